"""A clock that a test moves."""

from datetime import UTC, datetime, timedelta


class _LikeDatetime(type):
    def __instancecheck__(cls, value):
        return isinstance(value, datetime)  # or templates would not show the casino's time


class Clock:
    def __init__(self, monkeypatch, now):
        self.now = now.astimezone(UTC)
        clock = self

        class Moved(datetime, metaclass=_LikeDatetime):
            @classmethod
            def now(cls, tz=None):
                return clock.now.astimezone(tz)

        monkeypatch.setattr("django.utils.timezone.datetime", Moved)

    def passes(self, **time):
        self.now += timedelta(**time)
