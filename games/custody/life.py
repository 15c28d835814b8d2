"""Judging the life of one set, from its entries alone."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from msgspec.structs import replace

from games.custody import gaps
from games.custody.breaches import MOVED_ON_HOLD, Breach, NotChecked
from games.custody.cells import looks_like_several
from games.custody.clocks import SetClock
from games.custody.entries import BY_DAY, WITNESSED, Entry
from games.custody.ordering import in_order
from games.custody.rules import Rules
from games.log.vocabulary import id_key

STATES = ("in_store", "issued", "in_play", "withdrawn", "collected", "cancelled")


class Stint(NamedTuple):
    """A time in play at one table."""

    table: str  # blank if the log does not say
    start: datetime
    end: datetime | None  # None while it lasts
    line: int
    is_rough: bool = False  # an end of it is known only by its day, and is put as far out as it could be


class Move(NamedTuple):
    """Sets going into the store, or out of it."""

    time: datetime
    place: int  # as in ``Entry.order``
    kind: str
    change: int


@dataclass(slots=True)
class Life:
    set_id: str  # as it was first written
    kind: str  # blank if no entry says
    since: datetime  # when it came to its state
    state: str = "in_store"
    is_held: bool = False
    is_used: bool = False  # so that it may not be played with again
    table: str = ""  # that it was last at, or issued for
    due: datetime | None = None  # after which time alone makes a new breach
    due_code: str | None = None
    due_basis: str = ""  # of the figure that gives ``due``
    breaches: list[Breach] = field(default_factory=list)
    not_checked: list[NotChecked] = field(default_factory=list)
    stints: list[Stint] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)


def judge_set(entries: Iterable[Entry], rules: Rules, now: datetime, now_at_latest: datetime | None = None) -> Life:
    """``entries`` are all of one set, in any order, and there is at least one.

    ``now_at_latest`` is for a log whose last row has a date and no time.
    """
    ordered = in_order(entries)
    keeper = _Keeper(ordered, rules)
    for entry in ordered:
        keeper.take(entry)
    return keeper.finish(now, now_at_latest or now)


class _Keeper:
    """After a breach it carries on as if the step had been right, so that one mistake draws one breach."""

    def __init__(self, entries: list[Entry], rules: Rules) -> None:
        first = entries[0]
        self._rules = rules
        self._life = Life(first.set_id, _first_kind(entries), first.time)
        self._entries = entries
        self._is_in_store = False
        self._is_held_by_hand = False
        self._issue: Entry | None = None
        self._is_inspected = False
        self._used_up_by: Entry | None = None  # after which it may not be played with
        self._awaits_cancelling = False
        self._uncollected_since: datetime | None = None  # it is used, and its time to cancel has not started
        self._clock: SetClock | None = None
        self._awaiting_withdrawal: list[int] = []  # stints, by their place, that no ``withdraw`` has yet named

    def take(self, entry: Entry) -> None:
        if entry is self._entries[0] and entry.event != "receive":
            self._meet_unknown(entry)
        if entry.event in WITNESSED:
            self._require_witness(entry)
        match entry.event:
            case "receive":
                self._receive(entry)
            case "issue":
                self._take_issue(entry)
            case "inspect":
                self._inspect(entry)
            case "in_play":
                self._put_in_play(entry)
            case "withdraw":
                self._withdraw(entry)
            case "collect":
                self._collect(entry)
            case "cancel":
                self._cancel(entry)
            case "return":
                self._return(entry)
            case "hold":
                self._hold(entry)
            case "release":
                self._end_hold(entry)
        self._note_move(entry)

    def finish(self, now: datetime, now_at_latest: datetime) -> Life:
        life = self._life
        life.is_used = self._used_up_by is not None
        clock = self._clock
        if clock and clock.has_run_out(now):
            life.breaches.append(clock.breach(None))
        elif clock and clock.due:
            life.due = clock.due
            life.due_code = clock.code
            life.due_basis = clock.basis
            self._doubt_clock(now_at_latest)
        if not life.is_held:
            self._doubt_where_it_is_left(now)
        if looks_like_several(life.set_id):
            self._leave_open(gaps.SEVERAL_SETS)
        return life

    # The steps

    def _receive(self, entry: Entry) -> None:
        """A receipt that is written twice, or late, changes nothing."""
        if self._life.state == "cancelled":  # its number has come round again, on a new set
            self._life.kind = entry.kind or self._life.kind
            self._used_up_by = None
            self._end_hold(entry)
            self._put_in_store(entry)

    def _take_issue(self, entry: Entry) -> None:
        self._end_hold(entry)
        self._issue = entry
        self._is_inspected = False
        if self._life.state != "in_play":  # it is on its table until it is withdrawn
            self._life.table = entry.table
            self._become("issued", entry)

    def _inspect(self, entry: Entry) -> None:
        self._is_inspected = True
        if self._life.state == "issued":
            self._life.table = entry.table or self._life.table

    def _put_in_play(self, entry: Entry) -> None:
        life = self._life
        self._uncollected_since = None
        if life.state == "issued" and not entry.table:
            entry = replace(entry, table=life.table)
        self._end_hold(entry)
        if life.state == "in_play":
            if not self._judge_second_place(entry):
                return
        else:
            self._judge_reuse(entry)
            self._end_clock(entry)
            self._awaits_cancelling = False
            self._awaiting_withdrawal = []
            self._start_clock("set_too_long_in_play", "longest_in_play", entry)
        self._judge_inspection(entry)
        self._awaiting_withdrawal.append(len(life.stints))
        start = entry.earliest(self._rules.zone)
        life.stints.append(Stint(entry.table, start, None, entry.line, is_rough=entry.time_known == BY_DAY))
        life.table = entry.table
        self._become("in_play", entry)

    def _withdraw(self, entry: Entry) -> None:
        if self._life.state != "in_play" and not self._used_up_by:
            self._leave_open(gaps.NO_START)
        self._doubt_table(entry)
        self._leave_play(entry)
        self._end_named_stints(entry)
        if not self._used_up_by:
            self._used_up_by = entry
            self._uncollected_since = entry.time
        if self._life.state not in ("collected", "cancelled"):
            self._become("withdrawn", entry)

    def _collect(self, entry: Entry) -> None:
        if self._life.state == "cancelled":
            return
        self._leave_play(entry)
        self._awaiting_withdrawal = []
        self._used_up_by = self._used_up_by or entry
        self._uncollected_since = None
        self._become("collected", entry)
        if not self._awaits_cancelling:  # a second collection does not put the deadline back
            self._awaits_cancelling = True
            self._start_clock("set_not_cancelled", "cancel_within", entry)
            if self._clock and self._life.is_held:
                self._clock.stop(entry)

    def _cancel(self, entry: Entry) -> None:
        if not self._life.is_held and self._is_long_uncollected(entry.time):
            self._leave_open(gaps.CANCELLED_UNCOLLECTED)
        self._leave_play(entry)
        self._uncollected_since = None
        self._end_clock(entry)
        self._awaiting_withdrawal = []
        self._awaits_cancelling = False
        self._used_up_by = entry
        self._end_hold(entry)
        self._become("cancelled", entry)

    def _return(self, entry: Entry) -> None:
        """A used set that is put back is in the store, where a count finds it, and must still be cancelled."""
        self._end_hold(entry)
        if self._life.state == "in_play":
            self._leave_play(entry)
            self._used_up_by = replace(entry, event="withdraw")
        self._put_in_store(entry)

    def _hold(self, entry: Entry) -> None:
        life = self._life
        if life.state == "in_play":
            self._leave_play(entry)
            self._used_up_by = entry
            self._become("withdrawn", entry)
        if self._clock and self._clock.has_run_out(entry.earliest(self._rules.zone)):
            self._end_clock(entry)
        if self._clock:
            self._doubt_clock(entry.latest(self._rules.zone))
            self._clock.stop(entry)
        life.is_held = True
        self._is_held_by_hand = self._is_held_by_hand or entry.by_hand

    def _end_hold(self, entry: Entry) -> None:
        """A file may end a file's hold. Any other ends only by a release by hand, which takes an overseer."""
        if not self._life.is_held:
            return
        may_end_it = entry.event == "release" if entry.by_hand else not self._is_held_by_hand
        if not may_end_it:
            if entry.event != "release":
                self._report(MOVED_ON_HOLD, entry, None, {"event": entry.event})
            return
        self._life.is_held = False
        self._is_held_by_hand = False
        if self._uncollected_since:
            self._uncollected_since = entry.time
        if self._clock:
            self._clock.restart(entry)

    # The checks

    def _meet_unknown(self, entry: Entry) -> None:
        """The steps before its first entry are missing with its receipt, and are no further mistakes."""
        self._report("set_unknown", entry, None, {"event": entry.event})
        self._is_inspected = True
        if entry.event in ("inspect", "in_play", "hold", "release"):
            self._life.state = "issued"  # nothing says that it is in the store

    def _require_witness(self, entry: Entry) -> None:
        if entry.staff and entry.witness and id_key(entry.staff) != id_key(entry.witness):
            return
        facts = {"event": entry.event, "staff": entry.staff, "witness": entry.witness}
        self._report("witness_missing", entry, f"{entry.event}_witnessed", facts)

    def _judge_second_place(self, entry: Entry) -> bool:
        """Whether the entry puts the set at another table, rather than saying again where it is."""
        lasting = [self._life.stints[place] for place in self._awaiting_withdrawal]
        if any(id_key(stint.table) == id_key(entry.table) for stint in lasting) and entry.table:
            return False
        other = lasting[-1]
        if not entry.table or not other.table:
            self._leave_open(gaps.NO_TABLE)
            return bool(entry.table)
        self._report("set_in_two_places", entry, None, {"other_table": other.table, "since": other.start.isoformat()})
        return True

    def _judge_reuse(self, entry: Entry) -> None:
        before = self._used_up_by
        if before:
            self._report("set_reused", entry, "not_reused", {"after": before.event, "since": before.time.isoformat()})
            self._used_up_by = None
            self._is_inspected = self._is_inspected or self._issue is None  # only a new issue calls for another

    def _judge_inspection(self, entry: Entry) -> None:
        if not self._is_inspected:
            issued = self._issue.time.isoformat() if self._issue else None
            self._report("set_not_inspected", entry, "inspected_before_play", {"issued": issued})
            self._is_inspected = True
        elif self._life.state == "in_store" and not self._life.stints:
            self._leave_open(gaps.NO_ISSUE)

    def _report(self, code: str, entry: Entry, figure_name: str | None, facts: dict[str, Any]) -> None:
        self._life.breaches.append(self._rules.breach(code, entry, self._life.kind, figure_name, facts))

    # What is left open

    def _doubt_table(self, entry: Entry) -> None:
        """Of an entry that takes the set off a table."""
        if not entry.table:
            return
        tables = [id_key(self._life.stints[place].table) for place in self._awaiting_withdrawal]
        if tables and all(tables) and id_key(entry.table) not in tables:
            self._leave_open(gaps.OTHER_TABLE)

    def _doubt_clock(self, at_latest: datetime) -> None:
        if self._clock and self._clock.may_have_run_out(at_latest):
            self._leave_open(gaps.TIMES_MISSING[self._clock.code])

    def _doubt_where_it_is_left(self, now: datetime) -> None:
        life = self._life
        if self._uncollected_since and life.state == "in_store":
            self._leave_open(gaps.USED_AND_RETURNED)
        elif self._is_long_uncollected(now):
            self._leave_open(gaps.NOT_COLLECTED)
        if life.state == "issued" and now - life.since > gaps.LONGEST_UNSEEN:
            self._leave_open(gaps.UNSEEN)

    def _is_long_uncollected(self, moment: datetime) -> bool:
        """Whether its time to cancel would have run out, had it been collected as it left play."""
        if self._uncollected_since is None:
            return False
        limit = self._rules.limit(self._life.kind, "cancel_within", self._uncollected_since)
        return limit is not None and moment > limit.due

    def _leave_open(self, gap: NotChecked) -> None:
        if gap not in self._life.not_checked:
            self._life.not_checked.append(gap)

    # Where it is

    def _become(self, state: str, entry: Entry) -> None:
        if state != self._life.state:
            self._life.state = state
            self._life.since = entry.time

    def _put_in_store(self, entry: Entry) -> None:
        self._issue = None
        self._is_inspected = False
        self._life.table = ""
        self._become("in_store", entry)

    def _note_move(self, entry: Entry) -> None:
        life = self._life
        is_in_store = life.state == "in_store" and not life.is_held
        if is_in_store != self._is_in_store:
            life.moves.append(Move(entry.time, entry.place or entry.line, life.kind, 1 if is_in_store else -1))
            self._is_in_store = is_in_store

    def _leave_play(self, entry: Entry) -> None:
        if self._life.state != "in_play":
            return
        self._doubt_table(entry)
        self._end_clock(entry)
        self._uncollected_since = entry.time
        for place in self._awaiting_withdrawal:
            self._end_stint(place, entry)

    def _end_stint(self, place: int, entry: Entry) -> None:
        stint = self._life.stints[place]
        is_rough = stint.is_rough or entry.time_known == BY_DAY
        self._life.stints[place] = Stint(stint.table, stint.start, entry.latest(self._rules.zone), stint.line, is_rough)

    def _end_named_stints(self, withdrawal: Entry) -> None:
        """A hold is often written at a desk, a little before the set is lifted. The table's own entry says when."""
        stints = self._life.stints
        for place in list(self._awaiting_withdrawal):
            if not withdrawal.table or id_key(stints[place].table) == id_key(withdrawal.table):
                self._end_stint(place, withdrawal)
                self._awaiting_withdrawal.remove(place)

    # Its clock

    def _start_clock(self, code: str, figure_name: str, entry: Entry) -> None:
        kind = self._life.kind
        limit = self._rules.limit(kind, figure_name, entry.time)
        if limit is None:
            self._life.not_checked.append(self._rules.not_set(code, kind, figure_name, entry.time))
        else:
            self._clock = SetClock(code, entry, kind, limit, self._rules)

    def _end_clock(self, entry: Entry) -> None:
        if self._clock and self._clock.has_run_out(entry.earliest(self._rules.zone)):
            self._life.breaches.append(self._clock.breach(entry))
        else:
            self._doubt_clock(entry.latest(self._rules.zone))
        self._clock = None


def _first_kind(entries: list[Entry]) -> str:
    return next((entry.kind for entry in entries if entry.kind), "")
