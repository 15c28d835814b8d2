"""Making, raising, calling and taking down wagers."""

from fractions import Fraction

from mypy_extensions import mypyc_attr

from games.findings import Finding
from games.log.events import Event
from games.money import Cents, format_money, parse_money
from games.table.betting_rules import BettingRules
from games.table.charges import judge_charge, judge_refund
from games.table.claims import Claim
from games.table.forbidden import Forbidden
from games.table.layout import Key, Terms, Wager
from games.table.markers import Markers
from games.table.outcomes import Fate
from games.table.state import Table

_HALF = Fraction(1, 2)


@mypyc_attr(allow_interpreted_subclasses=True)
class Act:
    """A wager made, or a locking one taken down. Whether it was in time hangs on where the game stood."""

    __slots__ = ("after_result", "finding", "removal", "row", "wager")

    def __init__(self, wager: Wager, row: Event, removal: bool = False) -> None:
        self.wager = wager
        self.row = row
        self.removal = removal
        self.finding: Finding | None = None
        self.after_result = False  # it went down after the last round, and was paid for that round


@mypyc_attr(allow_interpreted_subclasses=True)
class Betting:
    def __init__(self, table: Table, play: BettingRules) -> None:
        self._table = table
        self.play = play
        self.forbidden = Forbidden(table)
        self.markers = Markers(table)
        self.made = 0
        self.acts: list[Act] = []  # since the last round
        self._called_on: list[tuple[Event, list[Wager], Finding]] = []  # since then too, with no button
        self.provisional: list[Finding] = []  # others since then, which hang on where the game stood
        self.claims: dict[Key, Claim] = {}  # of the round that is being settled

    def forget_acts(self) -> None:
        self.acts.clear()
        self._called_on.clear()
        self.provisional.clear()

    def bet(self, row: Event) -> None:
        wager = self._wager_named(row)
        if wager is None:
            return
        old_stake = wager.stake
        if wager.unseen and wager.call and self._table.engine.nets_a_player:
            wager.call_in_doubt = True  # this may be a new wager, and the call that of one which has gone
        self._add_row(wager, row)
        self._time_wager(wager, row)
        if row.commission is not None or wager.commission:
            judge_charge(self._table, wager, old_stake, row, self._may_lie_beneath(wager))
        marker = row.marker
        if marker is not None:
            self.markers.seen += 1
        if (marker or "none") != wager.terms.marker:
            self.markers.judge_bet(row, wager)
        manner = row.item
        if manner:
            self._take_manner(wager, row, manner)

    def standing(self, row: Event) -> None:
        wager = self._wager_named(row)
        if wager is None:
            return
        # The row says what stands; it adds nothing.
        wager.stake = 0
        wager.coupon = 0
        wager.unread = False
        wager.unseen = False
        wager.call_in_doubt = False
        self._add_row(wager, row)
        if row.marker in ("on", "off") and wager.terms.callable:
            wager.call = row.marker
        commission = wager.commission
        if commission and not commission.on_a_win(wager.number):
            wager.charged = None
            self._table.ledger.skip("commission", row.line, wager=wager)

    def renew(self, old: Wager, stake: Cents | None, row: Event, *, timed: bool = True) -> Wager:
        """Make the new bet for which ``stays`` is short."""
        wager = self._open(old.player, old.terms, None if old.terms.travels else old.number, row)
        wager.call = old.call
        if old.unseen and self._table.engine.nets_a_player:
            wager.unseen = True
            wager.call_in_doubt = old.call_in_doubt
        self._add(wager, stake, old.share, row)
        if timed:
            self._time_wager(wager, row)
        elif old.terms.base:
            wager.excused = True  # it is left up with no base in front
        return wager

    def remove(self, wager: Wager, row: Event) -> None:
        table = self._table
        if wager.terms.locked:
            self._time_removal(wager, row)
        if row.commission or wager.commission:
            judge_refund(table, wager, row)
        if row.amount and row.amount > wager.stake and not wager.unread:
            table.no_such_wager(row, f"{format_money(row.amount)} was taken down, but only {wager.describe()} stood.")
        self.reduce(wager, row.amount, row)

    def reduce(self, wager: Wager, amount: Cents | None, row: Event) -> None:
        """Take some of a wager off the layout, or with no amount all of it."""
        if amount is None or (amount >= wager.stake and not wager.unread):
            self._table.layout.lift(wager)
        else:
            wager.stake = max(0, wager.stake - amount)
            wager.coupon = min(wager.coupon, wager.stake)
        self._table.touch(wager, row)

    def call(self, wager: Wager, row: Event) -> None:
        if not wager.terms.callable:
            message = f"{wager.describe()} was called {row.value}, but it cannot be called. The call does not count."
            cited = wager.terms.cite("handling.callable")
            self._table.ledger.report("call_not_allowed", row, cited, message, wagers=[wager])
            return
        wager.call = self._call_made(row, [wager])
        wager.call_in_doubt = False
        self._judge_call(row, wager.call, [wager])

    def call_all(self, row: Event) -> str | None:
        """Gives the call, which is None where it is back to normal."""
        table = self._table
        player = row.player or ""
        wagers = [wager for wager in table.layout.of_player(player) if wager.terms.callable]
        call = self._call_made(row, wagers)
        table.calls.pop(player, None)
        if call:
            table.calls[player] = call
        for wager in wagers:
            wager.call = call
            wager.call_in_doubt = False
        self._judge_call(row, call, wagers)
        return call

    def judge_again(self) -> None:
        """The game did not stand where the replay thought, so what was done since the last round is timed afresh."""
        for act in self.acts:
            if act.finding:
                self._table.ledger.withdraw(act.finding)
                act.finding = None
                act.wager.excused = False
        for act in self.acts:
            self._judge_act(act)
        for finding in self.provisional:
            self._table.ledger.withdraw(finding)
        for row, wagers, finding in self._called_on:
            if self._call_made(row, wagers) is None:
                self._table.ledger.withdraw(finding)
                self._lift_button(row, wagers)

    def _lift_button(self, row: Event, wagers: list[Wager]) -> None:
        if row.wager is None:
            self._table.calls.pop(row.player or "", None)
        for called in wagers:
            wager = self._table.layout.find(called.player, called.terms.name, called.number)
            if wager and wager.call == "on":
                wager.call = None

    def _judge_call(self, row: Event, call: str | None, wagers: list[Wager]) -> None:
        finding = self.markers.judge_call(row, call, wagers[0] if row.wager else None)
        if finding and call == "on":
            self._called_on.append((row, wagers, finding))

    def _may_lie_beneath(self, wager: Wager) -> Cents:
        """A stake on this spot that the replay has taken off, but that may yet prove to be kept up or put back."""
        claim = self.claims.get((wager.player, wager.terms.name, wager.number))
        if claim is None or claim.stays or not self._table.engine.nets_a_player:
            return 0
        kept_up = claim.fate is Fate.LOSES and claim.last is None
        put_back = claim.fate is not Fate.LOSES and claim.taken > 0
        return claim.stake if kept_up or put_back else 0

    def _call_made(self, row: Event, wagers: list[Wager]) -> str | None:
        button_lifted = row.value == "on" and row.marker == "none" and self._table.engine.knows_table_habits
        if row.value == "normal" or (button_lifted and all(self.play.works_uncalled(wager) for wager in wagers)):
            return None
        return row.value

    def _wager_named(self, row: Event) -> Wager | None:
        self.made += 1
        player = row.player or ""
        number = row.number
        terms = self._table.terms.get(row.wager or "")
        self._table.limits.plays(player)
        if terms is None or number not in terms.numbers:
            self.forbidden.bet(row)
            return None
        return self._open(player, terms, number, row)

    def _open(self, player: str, terms: Terms, number: int | None, row: Event) -> Wager:
        table = self._table
        wager = table.layout.at(terms.spot(number), player)
        if wager is None:
            wager = Wager(player, terms, number, row.line)
            if terms.callable and table.calls:
                wager.call = table.calls.get(player)
            table.layout.put(wager)
        return wager

    def _add_row(self, wager: Wager, row: Event) -> None:
        share = _share(row) if wager.terms.divided else None
        self._add(wager, row.amount, share, row)

    def _add(self, wager: Wager, amount: Cents | None, share: Fraction | None, row: Event) -> None:
        if amount is None:
            wager.unread = True
        else:
            wager.add(amount, share)
        self._table.touch(wager, row)

    def _take_manner(self, wager: Wager, row: Event, manner: str) -> None:
        book = self._table.book
        if "coupon" in manner:
            wager.coupon += row.amount or 0
        if "verbal" in manner and not book.flag("procedure.verbal_allowed") and not self._was_booked(row):
            message = f"{wager.describe(row.amount)} was accepted on a call, with no chips down."
            cited = book.cite("procedure.verbal_allowed")
            self._table.ledger.report("wager_verbal", row, cited, message, wagers=[wager])

    def _was_booked(self, row: Event) -> bool:
        """A late wager that was called aloud, where the house books those."""
        manner = row.item or ""
        return "late" in manner and "verbal" in manner and self._table.book.flag("procedure.late_call_allowed")

    def _time_wager(self, wager: Wager, row: Event) -> None:
        act = Act(wager, row)
        self.acts.append(act)
        self._table.ledger.count_wager_test(wager)
        act.finding = self._judge_timing(wager, row)

    def _time_removal(self, wager: Wager, row: Event) -> None:
        act = Act(wager, row, removal=True)
        self.acts.append(act)
        act.finding = self._judge_lock(wager, row)

    def _judge_act(self, act: Act) -> None:
        if act.removal:
            act.finding = self._judge_lock(act.wager, act.row)
        else:
            act.finding = self._judge_timing(act.wager, act.row)

    def _judge_lock(self, wager: Wager, row: Event) -> Finding | None:
        since = self.play.lock(wager)
        if not since:
            return None
        done = "reduced" if row.amount and row.amount < wager.stake else "taken down"
        message = f"{wager.describe()} was {done}, but it is locked {since}."
        cited = wager.terms.cite("handling.locked")
        return self._table.ledger.report("wager_locked", row, cited, message, wagers=[wager])

    def _judge_timing(self, wager: Wager, row: Event) -> Finding | None:
        table = self._table
        why = self.play.out_of_turn(wager)
        if why:
            cited = wager.terms.timing_cited
        elif row.item and "late" in row.item and table.ledger.runs("wager_late") and not self._was_booked(row):
            why = table.wording.too_late
            cited = table.book.cite("checks.wager_late")
        else:
            return None
        done = f"{wager.describe()} was accepted"
        if wager.line != row.line and not wager.unread:
            done = f"{wager.label} was raised to {format_money(wager.stake)}"
        wager.excused = True
        return table.ledger.report("wager_out_of_turn", row, cited, f"{done} {why}.", wagers=[wager])


def _share(row: Event) -> Fraction:
    return Fraction(parse_money(row.value), row.amount) if row.value and row.amount else _HALF
