"""Making, raising, calling and taking down wagers."""

from fractions import Fraction

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.money import Cents, format_money, parse_money
from games.table.charges import judge_charge, judge_refund
from games.table.forbidden import Forbidden
from games.table.layout import Terms, Wager
from games.table.play import Play
from games.table.state import Table

_HALF = Fraction(1, 2)


@mypyc_attr(allow_interpreted_subclasses=True)
class Betting:
    def __init__(self, table: Table, play: Play) -> None:
        self._table = table
        self._play = play
        self.forbidden = Forbidden(table)
        self.made = 0
        self.markers_seen = 0

    def bet(self, row: Event) -> None:
        wager = self._wager_named(row)
        if wager is None:
            return
        old_stake, addition = wager.stake, wager.line != row.line
        self._add(wager, row.amount, _share(row) if wager.terms.divided else None, row)
        self._judge_timing(wager, row)
        if row.commission is not None or wager.terms.commission:
            judge_charge(self._table, wager, old_stake, row)
        needed = wager.terms.marker
        self.markers_seen += row.marker is not None
        if row.marker != needed and (row.marker or (needed != "none" and not addition)):
            self._judge_marker(row, wager, wager.describe(), needed, (wager.call, "none" if addition else None))
        if row.item and "verbal" in row.item and not self._table.book.flag("procedure.verbal_allowed"):
            message = f"{wager.describe(row.amount)} was accepted on a call, with no chips down."
            cited = self._table.book.cite("procedure.verbal_allowed")
            self._table.ledger.report("wager_verbal", row, cited, message, wagers=[wager])

    def standing(self, row: Event) -> None:
        wager = self._wager_named(row)
        if wager is None:
            return
        wager.stake, wager.unread, wager.unseen = 0, False, False  # the row says what stands; it adds nothing
        self._add(wager, row.amount, _share(row) if wager.terms.divided else None, row)
        if row.marker in ("on", "off") and wager.terms.callable:
            wager.call = row.marker
        if wager.terms.commission and not wager.terms.commission.on_win_only:
            wager.charged = None
            self._table.ledger.skip("commission", row.line, wager=wager)

    def renew(self, old: Wager, stake: Cents | None, row: Event) -> Wager:
        """Make the new bet for which ``stays`` is short."""
        wager = self._open(old.player, old.terms, None if old.terms.travels else old.number, row)
        wager.call = old.call
        self._add(wager, stake, old.share, row)
        self._judge_timing(wager, row)
        return wager

    def remove(self, wager: Wager, row: Event) -> None:
        table = self._table
        since = self._play.lock(wager) if wager.terms.locked else None
        if since:
            done = "reduced" if row.amount and row.amount < wager.stake else "taken down"
            message = f"{wager.describe()} was {done}, but it is locked {since}."
            table.ledger.report("wager_locked", row, wager.terms.cite("handling.locked"), message, wagers=[wager])
        if row.commission:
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
        self._table.touch(wager, row)

    def call(self, wager: Wager, row: Event) -> None:
        if not wager.terms.callable:
            message = f"{wager.describe()} was called {row.value}, but it cannot be called. The call does not count."
            cited = wager.terms.cite("handling.callable")
            self._table.ledger.report("call_not_allowed", row, cited, message, wagers=[wager])
            return
        wager.call = None if row.value == "normal" else row.value
        self._judge_call_marker(row, wager)

    def call_all(self, row: Event) -> None:
        player, call = row.player or "", None if row.value == "normal" else row.value
        self._table.calls.pop(player, None)
        if call:
            self._table.calls[player] = call
        for wager in self._table.layout:
            if wager.player == player and wager.terms.callable:
                wager.call = call
        self._judge_call_marker(row, None)

    def _wager_named(self, row: Event) -> Wager | None:
        self.made += 1
        player, terms = row.player or "", self._table.terms.get(row.wager or "")
        self._table.limits.plays(player)
        if terms is None or row.number not in terms.numbers:
            self.forbidden.bet(row)
            return None
        return self._open(player, terms, row.number, row)

    def _open(self, player: str, terms: Terms, number: int | None, row: Event) -> Wager:
        wager = self._table.layout.find(player, terms.name, number)
        if wager is None:
            wager = Wager(player, terms, number, row.line)
            if terms.callable:
                wager.call = self._table.calls.get(player)
            self._table.layout.put(wager)
        return wager

    def _add(self, wager: Wager, amount: Cents | None, share: Fraction | None, row: Event) -> None:
        if amount is None:
            wager.unread = True
        elif amount:
            if share is not None:
                wager.share = ((wager.share or 0) * wager.stake + share * amount) / (wager.stake + amount)
            wager.stake += amount
        self._table.touch(wager, row)

    def _judge_timing(self, wager: Wager, row: Event) -> None:
        table = self._table
        table.ledger.tested[wager.terms.cited.rule] += 1
        why = self._play.out_of_turn(wager)
        if why:
            cited = wager.terms.timing_cited
        elif row.item and "late" in row.item and table.ledger.runs("wager_late"):
            why, cited = "after the dice were out", table.book.cite("checks.wager_late")
        else:
            return
        done = f"{wager.describe()} was accepted"
        if wager.line != row.line and not wager.unread:
            done = f"{wager.label} was raised to {format_money(wager.stake)}"
        table.ledger.report("wager_out_of_turn", row, cited, f"{done} {why}.", wagers=[wager])
        wager.excused = True

    def _judge_call_marker(self, row: Event, wager: Wager | None) -> None:
        self.markers_seen += row.marker is not None
        needed = "none" if row.value == "normal" else row.value or ""
        if row.marker != needed and (row.marker or needed != "none"):
            subject = f"A call of {row.value} on {wager.describe() if wager else 'all of the wagers'}"
            self._judge_marker(row, wager, subject, needed, ())

    def _judge_marker(
        self, row: Event, wager: Wager | None, subject: str, needed: str, also_right: tuple[str | None, ...]
    ) -> None:
        ledger = self._table.ledger
        if row.marker is None:
            if ledger.runs("marker_wrong"):
                ledger.skip("marker", row.line)
        elif row.marker not in also_right:
            message = f"{subject} needs {_button(needed)}; {_button(row.marker)} was put on it."
            ledger.breach("marker_wrong", row, message, wagers=[wager] if wager else [])


def _share(row: Event) -> Fraction:
    return Fraction(parse_money(row.value), row.amount) if row.value and row.amount else _HALF


def _button(marker: str) -> str:
    return "no button" if marker == "none" else f"the {marker.title()} button"
