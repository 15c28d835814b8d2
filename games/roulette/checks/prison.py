"""En prison: a zero holds an even-money wager on the layout, and the next spin frees it or takes it.

A player may bet again beside a prisoner. A row cannot tell the two apart, so they are one wager with one settlement.
"""

from fractions import Fraction
from typing import Final, NamedTuple

from msgspec.structs import replace
from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.money import Cents, format_money
from games.roulette.schema import ON_SECOND_ZERO, ON_ZERO
from games.roulette.terms import Prices
from games.roulette.vocabulary import DOUBLE_PRISON, PRISON
from games.roulette.wheel import ZEROS, Pocket
from games.rulebooks.model import weakest
from games.table.claims import Claim
from games.table.layout import Wager
from games.table.outcomes import LOSS, Fate, Outcome
from games.table.settlement import Settlement
from games.table.state import Table

_NOTHING: Final = Fraction(0)
_ALL_LOST: Final = Fraction(-1)


class Held(NamedTuple):
    """Of a wager's stake, what one win would free and what would need two."""

    once: Cents = 0
    twice: Cents = 0


_FREE: Final = Held()


@mypyc_attr(allow_interpreted_subclasses=True)
class Prison:
    def __init__(self, table: Table, prices: Prices) -> None:
        book = table.book
        self._table = table
        self._prices = prices
        self._on_second_zero = book.text(ON_SECOND_ZERO)
        self._may_take_half = book.text(ON_ZERO) == "en_prison_or_half"
        self._cited = book.cite(ON_ZERO)
        self._cited_on_second_zero = weakest(book.cite(ON_SECOND_ZERO), self._cited)
        self._held: dict[Wager, Held] = {}
        self._released: dict[Claim, Cents] = {}  # by the last spin, from a wager of which some is still held
        self._findings_seen = 0
        self._wins_needed = 0  # by the deepest prisoner that there could be, on the record or not

    @property
    def may_hold_any(self) -> bool:
        return self._wins_needed > 0 or bool(self._held)

    def held(self, wager: Wager) -> Held:
        return self._held.get(wager, _FREE)

    def stakes(self) -> dict[Wager, Cents]:
        return {wager: held.once + held.twice for wager, held in self._held.items()}

    def lose_track(self) -> None:
        self._held = {}
        self._wins_needed = 2 if self._on_second_zero == "double_prison" else 1

    def take_standing(self, wager: Wager, row: Event) -> None:
        """With no marker, the row restates the stake and leaves the prisoner in it."""
        if row.marker == PRISON:
            self._hold(wager, Held(once=wager.stake))
        elif row.marker == DOUBLE_PRISON:
            self._hold(wager, Held(twice=wager.stake))
        elif row.marker or wager.stake < self.stakes().get(wager, 0):
            self._release(wager)

    def doubt_the_mishandled(self) -> None:
        """A prisoner that was taken or paid by mistake may be gone, and must not draw a second finding."""
        findings = self._table.ledger.findings
        for finding in findings[self._findings_seen :]:
            if finding.code not in ("wrongly_taken", "wrongly_paid"):
                continue
            for wager in self._held:
                if finding.player == wager.player and finding.wager in (None, wager.terms.name):
                    wager.lose_sight()
        self._findings_seen = len(findings)

    # A spin

    def decide(self, wagers: list[Wager], pocket: Pocket, settlement: Settlement) -> None:
        """``wagers`` are all those at even money."""
        before = self._held
        self._held = {}
        self._released = {}
        for wager in wagers:
            held = before.get(wager)
            outcome = self._prices.outcome(wager.spot, pocket)
            if pocket in ZEROS:
                self._decide_on_zero(wager, held or _FREE, settlement)
            elif held is None or outcome is LOSS:
                settlement.decide(wager, outcome)
            else:
                self._decide_on_win(wager, held, outcome, settlement)
        deepest = 2 if self._on_second_zero == "double_prison" else 1
        self._wins_needed = min(self._wins_needed + 1, deepest) if pocket in ZEROS else max(0, self._wins_needed - 1)

    def _decide_on_zero(self, wager: Wager, held: Held, settlement: Settlement) -> None:
        free = wager.stake - held.once - held.twice
        if self._on_second_zero == "stays":
            after = Held(once=wager.stake)
        elif self._on_second_zero == "double_prison":
            after = Held(once=free, twice=held.once)
        else:
            after = Held(once=free)
        lost = wager.stake - after.once - after.twice
        cited = self._cited if held == _FREE else self._cited_on_second_zero
        if lost:
            why = "while in prison" if lost == wager.stake else f"as to the {format_money(lost)} that was in prison"
            claim = settlement.decide(wager, Outcome(Fate.LOSES, _ALL_LOST, cited, why, by_setting_alone=True), lost)
        else:
            stays = Outcome(Fate.IS_HELD, _NOTHING, cited, "to stay in prison", by_setting_alone=True)
            claim = settlement.decide(wager, stays)
        if lost < wager.stake or wager.unread:
            self._hold_over(claim, after)

    def _decide_on_win(self, wager: Wager, held: Held, win: Outcome, settlement: Settlement) -> None:
        free = wager.stake - held.once - held.twice
        if free > 0:
            why = f"{win.why} on the {format_money(free)} that was not in prison"
            claim = settlement.decide(wager, Outcome(Fate.WINS, win.ratio, win.cited, why), free)
        elif held.once or wager.unread:
            claim = settlement.decide(wager, Outcome(Fate.GOES_BACK, _NOTHING, self._cited, "in prison"))
            claim.awaited = True
        else:
            why = "to move from double prison to prison"
            claim = settlement.decide(wager, Outcome(Fate.IS_HELD, _NOTHING, self._cited_on_second_zero, why))
        if held.twice:
            self._hold_over(claim, Held(once=held.twice))
            self._released[claim] = wager.stake - held.twice

    def _hold_over(self, claim: Claim, held: Held) -> None:
        old = claim.wager
        prisoner = Wager(old.player, old.terms, old.number, old.line)
        prisoner.stake = held.once + held.twice
        prisoner.coupon = min(old.coupon, prisoner.stake)
        prisoner.unread = old.unread
        prisoner.unseen = old.unseen
        self._table.layout.put(prisoner)
        self._hold(prisoner, held)
        claim.successor = prisoner
        claim.placed = True

    # The rows that follow it

    def see_row(self, row: Event, settlement: Settlement) -> Event:
        """Gives the row as the table is to take it."""
        key = (row.player or "", row.wager or "", row.number)
        prisoner = self._table.layout.find(*key)
        if prisoner is None or prisoner not in self._held:
            return row
        claim = settlement.claims.get(key)
        if claim is not None and claim.successor is not prisoner:
            claim = None
        if row.kind == "remove" or (row.kind == "return" and claim is None and row.value != "stays"):
            return self._remove(prisoner, row)
        if claim is None:
            return row
        if row.value == "stays":
            self._leave_up_the_released(prisoner, claim, row)
        if row.kind == "take":
            self._take(prisoner, claim, row, settlement)
        elif row.kind == "return" and row.value != "stays" and claim.fate is Fate.IS_HELD:
            self._hand_back(prisoner, claim, row, settlement)
        return row

    def _remove(self, prisoner: Wager, row: Event) -> Event:
        """What has been bet beside a prisoner comes down first."""
        free = prisoner.stake - self.stakes()[prisoner]
        if row.amount is None and free > 0:
            return replace(row, amount=free)
        if row.amount is not None and row.amount <= free:
            return row
        self._report_escape(prisoner, row)
        left = prisoner.stake - (row.amount or prisoner.stake)
        if left > 0:
            twice = min(left, self._held[prisoner].twice)
            self._hold(prisoner, Held(left - twice, twice))
        else:
            self._release(prisoner)
        return row

    def _take(self, prisoner: Wager, claim: Claim, row: Event, settlement: Settlement) -> None:
        if row.unread:
            prisoner.lose_sight()
            return
        half = self._prices.half_back
        halves = half.right_amounts(claim.stake, self._table.rounding)
        just_imprisoned = claim.fate is Fate.IS_HELD and claim.wager.call is None
        if self._may_take_half and just_imprisoned and -(claim.taken + (row.amount or claim.stake)) in halves:
            claim.outcome = half
            claim.successor = None
            claim.placed = False
            self._take_off(prisoner, settlement)

    def _hand_back(self, prisoner: Wager, claim: Claim, row: Event, settlement: Settlement) -> None:
        if claim.taken:
            prisoner.lose_sight()  # a wrong take was undone, and nothing says where the chips went
        elif self._may_take_half and claim.wager.call is None:
            claim.outcome = self._prices.half_back  # the house's half may yet be taken
            claim.successor = None
            self._take_off(prisoner, settlement)
        else:
            self._report_escape(prisoner, row)
            self._take_off(prisoner, settlement)

    def _leave_up_the_released(self, prisoner: Wager, claim: Claim, row: Event) -> None:
        released = self._released.pop(claim, 0)
        if released:
            prisoner.stake += released
            self._table.touch(prisoner, row)

    def _report_escape(self, prisoner: Wager, row: Event) -> None:
        if prisoner.unseen:
            self._table.ledger.skip("unread_wager", row.line, wager=prisoner)
            return
        stake = self.stakes()[prisoner]
        message = f"{prisoner.describe(stake)} was in prison, and was taken down before a spin had freed it."
        self._table.ledger.report("wager_locked", row, self._cited, message, wagers=[prisoner])

    def _take_off(self, prisoner: Wager, settlement: Settlement) -> None:
        settlement.placing.take_off(prisoner, self.stakes()[prisoner])
        self._release(prisoner)

    def _hold(self, wager: Wager, held: Held) -> None:
        self._held[wager] = held
        wager.call = DOUBLE_PRISON if held.twice else PRISON

    def _release(self, wager: Wager) -> None:
        self._held.pop(wager, None)
        wager.call = None
