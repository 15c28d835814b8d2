"""Which jurisdiction is in force when."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import zip_longest
from typing import NamedTuple

from django.conf import settings
from django.db.models import Max, QuerySet

from audit.jurisdictions.models import JurisdictionChoice, JurisdictionVersion
from games.jurisdictions.library import shipped
from games.jurisdictions.model import Jurisdiction, Timeline


class Span(NamedTuple):
    jurisdiction: Jurisdiction
    version: JurisdictionVersion | None  # None while nothing has been judged by the first, so it is not stored
    start: datetime | None  # None is from the beginning
    end: datetime | None

    @property
    def own_version(self) -> JurisdictionVersion | None:
        return self.version if self.version and not self.version.shipped else None

    def holds(self, moment: datetime) -> bool:
        has_started = self.start is None or self.start <= moment
        return has_started and (self.end is None or moment < self.end)


class _Change(NamedTuple):
    moment: datetime
    version: JurisdictionVersion


def jurisdiction_at(moment: datetime) -> Jurisdiction:
    return span_at(moment).jurisdiction


def span_at(moment: datetime) -> Span:
    return next(span for span in spans() if span.holds(moment))


def timeline() -> Timeline:
    return as_timeline(spans())


def as_timeline(in_order: Sequence[Span]) -> Timeline:
    changes = tuple((span.start, span.jurisdiction) for span in in_order if span.start)
    return Timeline(in_order[0].jurisdiction, changes)


def spans() -> list[Span]:
    """The earliest first. They cover all time, and include versions that are approved but have not started."""
    choices = list(JurisdictionChoice.objects.select_related("version"))
    if not choices:
        return [Span(shipped(settings.JURISDICTION), None, None, None)]
    found = [Span(choices[0].version.jurisdiction, choices[0].version, None, None)]
    for choice, following in zip_longest(choices, choices[1:]):
        for moment, version in _changes_under(choice, following):
            if version == found[-1].version:
                continue
            ended = found.pop()._replace(end=moment)
            if ended.start != ended.end:
                found.append(ended)
            found.append(Span(version.jurisdiction, version, moment, None))
    return found


def approved_versions(name: str) -> QuerySet[JurisdictionVersion]:
    """Of one of the casino's own, in the order of their approval."""
    approved = JurisdictionVersion.objects.filter(name=name, shipped=False, state=JurisdictionVersion.State.APPROVED)
    return approved.alias(last_step=Max("steps__id")).order_by("last_step")


def leading(approved: Sequence[JurisdictionVersion], moment: datetime) -> JurisdictionVersion | None:
    """Of those that have started, the last to be approved. So two people can replace one that has not yet started."""
    started = [version for version in approved if version.starts <= moment]
    return started[-1] if started else None


def _changes_under(choice: JurisdictionChoice, following: JurisdictionChoice | None) -> Iterator[_Change]:
    yield _Change(choice.created, choice.version)
    if choice.version.shipped:
        return
    approved = list(approved_versions(choice.version.name))
    for moment in sorted({version.starts for version in approved}):
        if following and moment >= following.created:
            return
        if moment >= choice.created and (version := leading(approved, moment)):
            yield _Change(moment, version)
