"""How the times of a custody log are shown."""

from datetime import datetime, timedelta, timezone, tzinfo

from games.problems import counted

# Of a file whose times have no offset, read with no time zone. They are then only the faces of a clock.
NO_ZONE = timezone(timedelta(), "no zone")


def local(moment: datetime, zone: tzinfo | None) -> datetime:
    """With no zone, as it was written."""
    return moment.astimezone(zone) if zone else moment


def as_iso(moment: datetime, zone: tzinfo | None) -> str:
    shown = local(moment, zone)
    return shown.replace(tzinfo=None).isoformat() if zone is NO_ZONE else shown.isoformat()


def in_words(moment: datetime, zone: tzinfo | None) -> str:
    return f"{local(moment, zone):%Y-%m-%d %H:%M}"


def length_in_words(length: timedelta) -> str:
    """Down to the second, so that a set which was only just late does not seem to have been in time."""
    minutes, seconds = divmod(round(length.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    parts = ((hours, "hour"), (minutes, "minute"), (seconds, "second"))
    return " ".join(counted(number, unit) for number, unit in parts if number) or "under a second"
