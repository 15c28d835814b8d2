"""What someone who relies on a jurisdiction, or approves one, should know."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from audit.core.casino import casino
from audit.jurisdictions.models import JurisdictionVersion
from audit.jurisdictions.selectors.in_force import approved_versions, span_at, spans
from games.jurisdictions.calendar import long_date
from games.jurisdictions.library import DEFAULT, shipped, shipped_names
from games.jurisdictions.model import Figure, Jurisdiction
from games.jurisdictions.schema import PERIOD_KINDS, SLOTS
from games.problems import counted

_HOLIDAYS_AHEAD = timedelta(days=60)  # time to have a longer list approved


def cautions_in_force() -> list[str]:
    now = span_at(timezone.now())
    return [
        *_about_the_variable(now.jurisdiction),
        *_about_a_later_release(now.version),
        *cautions_of(now.jurisdiction),
    ]


def cautions_of(jurisdiction: Jurisdiction) -> list[str]:
    return [*_about_video(jurisdiction), *_about_holidays(jurisdiction)]


def cautions_before_approval(version: JurisdictionVersion) -> list[str]:
    """A version is whole, so it undoes any other that it replaces."""
    if version.state not in (JurisdictionVersion.State.DRAFT, JurisdictionVersion.State.SUBMITTED):
        return []
    now = timezone.now()
    starts = max(now, version.in_force_from or now)
    cautions = []
    if version.in_force_from and version.in_force_from < now:
        cautions.append("The time from which it was to start has passed. It will start when it is approved.")
    for other in approved_versions(version.name):
        if other.starts > now and other.starts >= starts:
            day = long_date(timezone.localdate(other.starts))
            cautions.append(f"If this is approved, version {other.number}, which is to start on {day}, never will.")
        elif other.approved and other.approved > version.created:
            cautions.append(
                f"Version {other.number} was approved after this was begun. See that this keeps its changes."
            )
    return cautions


def _about_the_variable(in_force: Jurisdiction) -> Iterator[str]:
    first = spans()[0].jurisdiction
    if settings.JURISDICTION not in (DEFAULT, first.name, in_force.name):
        yield (
            f"BOXPERSON_JURISDICTION is {settings.JURISDICTION}, and has no effect: it names only the first "
            f"jurisdiction, and that was {first.title}. An admin changes it on the settings page."
        )


def _about_a_later_release(version: JurisdictionVersion | None) -> Iterator[str]:
    if version is None or not version.shipped or version.name not in shipped_names():
        return
    if version.jurisdiction != shipped(version.name):
        yield (
            f"This release ships other figures for {version.jurisdiction.title} than those in force. "
            "They apply once an admin chooses them on the settings page."
        )


def _about_video(jurisdiction: Jurisdiction) -> Iterator[str]:
    now = timezone.now()
    zone = casino().zone
    last_day_kept = timezone.localdate(now, zone) + timedelta(days=settings.VIDEO_DAYS)
    for key, what in (("video.keep", "an incident's"), ("video.keep_errors", "that of errors and violations")):
        figure = jurisdiction.figure(key)
        if figure is None:
            continue
        last_day_wanted = timezone.localdate(jurisdiction.due(figure, now, zone), zone)
        if last_day_wanted > last_day_kept:
            yield (
                f"Your video lasts {counted(settings.VIDEO_DAYS, 'day')} (BOXPERSON_VIDEO_DAYS), but {what} is to be "
                f"kept for {figure.text} {figure.source}. Copy it out before it is overwritten."
            )


def _about_holidays(jurisdiction: Jurisdiction) -> Iterator[str]:
    if not any(map(_is_in_business_days, jurisdiction.figures)):
        return
    holidays = jurisdiction.calendar.holidays
    if not holidays:
        yield "No holidays are listed, so business days leave out only the weekend. List them in a version of your own."
    elif holidays[-1].day < timezone.localdate() + _HOLIDAYS_AHEAD:
        yield f"The list of holidays ends on {long_date(holidays[-1].day)}. Add the later ones in a new version."


def _is_in_business_days(figure: Figure) -> bool:
    return SLOTS[figure.key].kind in PERIOD_KINDS and figure.period.unit == "business day"
