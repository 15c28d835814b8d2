"""A clock that a test moves."""

from datetime import UTC, datetime, timedelta


class Clock:
    def __init__(self, monkeypatch, now):
        self.now = now.astimezone(UTC)
        clock = self

        class Moved(datetime):
            @classmethod
            def now(cls, tz=None):
                return clock.now.astimezone(tz)

        monkeypatch.setattr("django.utils.timezone.datetime", Moved)

    def passes(self, **time):
        self.now += timedelta(**time)
