"""Replaying a period under a version that is not yet approved."""

from collections import Counter
from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

import games
from audit.core import jobs
from audit.core.errors import RefusedError
from audit.core.models import Account, Session, Table
from audit.core.selectors.sessions import counted_once, played_between
from audit.core.selectors.table_settings import limits_for
from audit.rulebooks.models import Impact, Rulebook, RulebookVersion
from audit.rulebooks.selectors.timeline import NoRulesError, Timeline
from games.findings import place_of
from games.money import format_money
from games.registry import GAMES

MOST_LISTED = 500  # findings on each side; the counts and the money cover them all


@transaction.atomic
def ask_for_impact(
    version: RulebookVersion, by: Account, first_day: date, last_day: date, table: Table | None
) -> Impact:
    if first_day > last_day:
        raise RefusedError("The first day is after the last.")
    impact = Impact.objects.create(
        version=version, source=version.source, first_day=first_day, last_day=last_day, table=table, asked_by=by
    )
    jobs.enqueue("impact", [impact.pk])
    return impact


class _Side:
    """The findings that would come, or those that would go."""

    def __init__(self) -> None:
        self._count = 0
        self._owed = 0
        self._overpaid = 0
        self._listed: list[dict[str, Any]] = []

    def add(self, session: Session, findings: list[games.Finding]) -> None:
        for finding in findings:
            self._count += 1
            if not finding.corrected:
                self._owed += max(0, -finding.effect)
                self._overpaid += max(0, finding.effect)
            if len(self._listed) < MOST_LISTED:
                self._listed.append(_listing(session, finding))

    def as_dict(self) -> dict[str, Any]:
        return {
            "count": self._count,
            "owed_to_players": format_money(self._owed),
            "overpaid": format_money(self._overpaid),
            "findings": self._listed,
        }


def _listing(session: Session, finding: games.Finding) -> dict[str, Any]:
    return {
        "session": session.pk,
        "table": session.table.code if session.table else None,
        "title": GAMES[session.game].codes[finding.code].title,
        **finding.as_dict(),
    }


class MeasureImpact:
    def __init__(self, subject: int) -> None:
        self._impact = Impact.objects.select_related("version__rulebook").get(pk=subject)

    def prepare(self) -> None:
        timeline = Timeline()
        version = self._impact.version
        version.source = self._impact.source  # in memory only: the draft may have been edited since
        as_if_assigned = not timeline.is_used(version.rulebook)
        come = _Side()
        go = _Side()
        counts = {"sessions": 0, "changed": 0, "under_other_rules": 0, "not_compared": 0}
        for session in self._sessions():
            assigned = timeline.rulebook_at(session.game, session.table_id, session.played)
            rulebook = version.rulebook if as_if_assigned else assigned
            if version.rulebook not in timeline.lineage(rulebook.pk):
                counts["under_other_rules"] += 1
                continue
            try:
                old_rules = timeline.ruling(session).book
                new_rules = _rules_under(version, rulebook, session.played, timeline)
            except (NoRulesError, games.InputError):
                counts["not_compared"] += 1
                continue
            events = session.records.latest().unpack()
            events.table_limits = limits_for(session)
            before = games.check_session(events, old_rules).findings
            after = games.check_session(events, new_rules).findings
            going = _only_in(before, after)
            coming = _only_in(after, before)
            go.add(session, going)
            come.add(session, coming)
            counts["sessions"] += 1
            if going or coming:
                counts["changed"] += 1
        self._result = {**counts, "as_if_assigned": as_if_assigned, "come": come.as_dict(), "go": go.as_dict()}

    def _sessions(self) -> QuerySet[Session]:
        impact = self._impact
        sessions = Session.objects.filter(game=impact.version.rulebook.game)
        sessions = played_between(sessions, impact.first_day, impact.last_day)
        sessions = sessions.filter(counted_once(None)).exclude(status=Session.Status.OPEN)
        if impact.table:
            sessions = sessions.filter(table=impact.table)
        return sessions.select_related("table").order_by("played")

    def store(self) -> None:
        Impact.objects.filter(pk=self._impact.pk).update(status=Impact.Status.DONE, result=self._result)

    def fail(self, reason: str) -> None:
        Impact.objects.filter(pk=self._impact.pk).update(status=Impact.Status.FAILED, failure=reason)


def _rules_under(version: RulebookVersion, rulebook: Rulebook, played: datetime, timeline: Timeline) -> games.Rulebook:
    """As if the version had started by then. An amendment changes only what it names in that day's rules."""
    if not timeline.is_amendment(version):
        return timeline.rules(rulebook.pk, played, version)
    starts = min(version.in_force_from or played, played)
    return timeline.once_approved(version, starts).rules(rulebook.pk, played)


def _only_in(these: list[games.Finding], those: list[games.Finding]) -> list[games.Finding]:
    unmatched = Counter(map(_gist, those))
    only_here = []
    for finding in these:
        gist = _gist(finding)
        if unmatched[gist]:
            unmatched[gist] -= 1
        else:
            only_here.append(finding)
    return only_here


def _gist(finding: games.Finding) -> tuple[object, ...]:
    return finding.line, finding.code, finding.player, *place_of(finding), finding.effect
