"""From an alert or a finding to its sets, and from a set to wherever it was used."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from django.db.models import QuerySet

from audit.core.models import Account, Finding, Record
from audit.core.roles import Right
from audit.core.selectors.sessions import counted_once, may_see, visible_to
from audit.custody.models import CustodyEntry, CustodySet, Hold, NamedSet, Stay
from audit.custody.selectors import log
from audit.custody.selectors.stock import find_set
from audit.patterns.models import PatternAlert
from games.custody.uses import Use, uses_in
from games.log.events import Event
from games.log.vocabulary import id_key
from games.registry import GAMES


class Uses(NamedTuple):
    stays: list[Stay]  # by the custody log
    sessions: list[NamedSet]  # by the sessions that this account may open


class Lead(NamedTuple):
    set_id: str
    kind: str
    known: CustodySet | None  # if the custody log has it


class SeenHold(NamedTuple):
    """``hold`` has the reason, and the alert or finding. It is None for whoever may know only that the set is held."""

    entry: CustodyEntry
    hold: Hold | None


def uses_in_record(record: Record) -> list[Use]:
    events = record.unpack()
    return uses_in(events, GAMES[events.game].vocabulary)


def named_sets(account: Account) -> QuerySet[NamedSet]:
    return NamedSet.objects.filter(visible_to(account, "session__"))


def uses_of(account: Account, set_id: str) -> Uses:
    key = id_key(set_id.strip())
    sessions = named_sets(account).filter(counted_once(account, "session__"), set_key=key)
    stays = Stay.objects.filter(set_key=key).order_by("since", "id")
    return Uses(list(stays), list(sessions.select_related("session__table").order_by("session__played", "id")))


def sets_behind_alert(account: Account, alert: PatternAlert) -> list[Lead]:
    """The set that an alert on dice names or, if it is on a table or a patron, each that it tested."""
    if alert.found["kind"] != "dice_bias" or not account.may(Right.OVERSEE):
        return []
    if alert.found["dice_set"]:
        return _leads([(alert.found["dice_set"], "dice")])
    in_use: list[tuple[str, str]] = []
    for place in alert.found.get("rolls", []):
        named_by_then = NamedSet.objects.filter(session=place["session"], line__lte=place["line"])
        in_use += named_by_then.order_by("-line").values_list("set_id", "kind")[:1]
    return _leads(in_use)


def sets_behind_finding(account: Account, finding: Finding) -> list[Lead]:
    """The set in use at its line or, for one added by hand, at its time. With neither, each that the session names."""
    if not may_see(account, finding.session):
        return []
    record = finding.run.record if finding.run else finding.session.records.order_by("revision").last()
    if record is None:
        return []
    play = record.unpack()
    uses = uses_in(play, GAMES[play.game].vocabulary)
    if finding.line:
        line = _end_of_checklist(play.events, finding.line)
        uses = [use for use in uses if use.line <= line][-1:]
    elif finding.time:
        uses = [use for use in uses if use.named and use.named <= finding.time][-1:] or uses
    return _leads((use.set_id, use.kind) for use in uses)


def _end_of_checklist(events: Sequence[Event], line: int) -> int:
    """Setup rows come in any order, so a fault among them may come before the id of its set. Another row is itself."""
    from_there = (row for row in events if row.line >= line)
    return max((row.line for row in takewhile(lambda row: row.kind == "setup", from_there)), default=line)


def holds_of(account: Account, set_id: str) -> list[SeenHold]:
    """Surveillance and compliance see why. Others see why only for their own, while they may see its finding."""
    entries = log.standing().filter(set_key=id_key(set_id.strip()), event="hold").order_by("time", "id")
    seen = []
    for entry in entries:
        holds = Hold.objects.filter(entry=entry.place).select_related("by", "alert", "finding__session").order_by("id")
        explained = [SeenHold(entry, hold) for hold in holds if _may_know_why(account, hold)]
        seen += explained or [SeenHold(entry, None)]
    return seen


def _may_know_why(account: Account, hold: Hold) -> bool:
    if account.may(Right.OVERSEE):
        return True
    is_own = hold.by == account and hold.alert is None
    return is_own and (hold.finding is None or may_see(account, hold.finding.session))


def _leads(sets: Iterable[tuple[str, str]]) -> list[Lead]:
    distinct = {id_key(set_id): (set_id, kind) for set_id, kind in sets}
    return [Lead(set_id, kind, find_set(set_id)) for set_id, kind in distinct.values()]
