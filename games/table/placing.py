"""What stays on the layout after a round."""

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.money import Cents
from games.table.betting import Betting
from games.table.claims import Claim
from games.table.layout import Wager
from games.table.outcomes import Fate, Outcome
from games.table.state import Table


@mypyc_attr(allow_interpreted_subclasses=True)
class Placing:
    def __init__(self, table: Table, betting: Betting) -> None:
        self._table = table
        self._betting = betting
        self.round_row: Event | None = None

    def undecided(self, claim: Claim, row: Event) -> None:
        """A row that settles an undecided wager takes it off, unless it says that it stays."""
        on_layout = claim.wager.on_layout
        claim.left_up = row.value == "stays" and on_layout
        if row.value != "stays" and on_layout:
            self._betting.reduce(claim.wager, None, row)

    def decided(self, claim: Claim, row: Event) -> None:
        wager = claim.wager
        if row.value == "stays":
            if not (claim.stays or claim.taken_down):
                self._renew(claim, row)
        elif not claim.left_up or not wager.on_layout:
            claim.taken_down |= claim.left_up
            claim.left_up = False
        elif row.value == "down" or row.kind == "return" or claim.taken >= claim.stake:
            self.take_down(claim, row)
        elif row.unread:
            wager.unread = True  # it may have been the whole stake that was taken

    def take_down(self, claim: Claim, row: Event) -> None:
        """A winner that the rulebook had left up."""
        claim.left_up = False
        claim.taken_down = True
        if claim.behind and claim.behind.left_up and not _says_stays(claim.behind):
            self.take_down(claim.behind, row)
        wager = claim.wager
        # Where it is not paid off and on after all, the one in the box takes its place.
        if claim.stand_in and claim.stand_in.on_layout:
            wager = claim.stand_in
        if not wager.on_layout:
            return
        if wager.stake > claim.still_up and not claim.blind:  # a press came first, and is now a wager of its own
            self._betting.reduce(wager, claim.still_up, self._table.changed.get(wager, row))
        else:
            self._betting.reduce(wager, None, row)

    def undo_take(self, claim: Claim, row: Event) -> None:
        """A ``return`` has given back a stake that should not have been taken."""
        claim.taken = 0
        claim.stake_taken = False
        could_stay = not claim.decided or claim.taken_down
        claim.taken_down = False
        # With no word on the row, the chips may have gone back on the layout or to the rail.
        if row.value != "down" and could_stay and not claim.stays:
            self.put_back(claim, sure=row.value == "stays")
            claim.left_up = True

    def put_back(self, claim: Claim, *, sure: bool) -> None:
        """A wager that a row took off goes back as it was."""
        wager = claim.wager
        layout = self._table.layout
        if wager.on_layout and not claim.decided:
            return
        claim.placed = True
        stake = claim.still_up + (0 if claim.decided else claim.coupon)
        there = layout.find(wager.player, wager.terms.name, wager.number)
        if there:
            there.stake += stake
            there.unread |= wager.unread
            there.unseen |= wager.unseen
            claim.successor = there
        elif stake or wager.unread:
            wager.stake = stake
            layout.put(wager)
        if not sure:
            (there or wager).lose_sight()

    def stand_again(self, loser: Claim, *, sure: bool) -> None:
        """A loser that was not taken is up for the next round. One that stood behind a base cannot be."""
        if loser.placed or loser.left_up:
            return
        loser.placed = True
        if loser.wager.terms.base:
            if loser.successor:
                self.take_off(loser.successor, loser.stake)
            return
        if loser.successor is None:
            number = None if loser.wager.terms.travels else loser.wager.number
            loser.successor = self.put(loser.wager, number, loser.still_up)
        if loser.successor and not sure:
            loser.successor.lose_sight()
            loser.successor.call_in_doubt |= bool(loser.wager.call) and loser.successor.stake > loser.still_up

    def leave_whole(self, loser: Claim) -> None:
        """A wager that lost a share of its stake gave up none of it. With no row, it may have been handed back."""
        if loser.successor is None:
            self.stand_again(loser, sure=False)
        elif loser.outcome and not (loser.placed or loser.blind):
            loser.placed = True
            self.put(loser.wager, loser.wager.number, loser.stake - loser.coupon - self._left_of(loser, loser.outcome))

    def put(self, old: Wager, number: int | None, stake: Cents) -> Wager | None:
        """Chips that never left the layout. They join any that have been bet on the spot since the round."""
        if not stake and not old.unread:
            return None
        table = self._table
        wager = table.layout.find(old.player, old.terms.name, number)
        if wager is None:
            wager = Wager(old.player, old.terms, number, old.line)
            wager.call = old.call
            table.layout.put(wager)
            if self.round_row:
                table.changed[wager] = self.round_row
                wager.excused = True  # its stake was judged when it was made
        elif old.call:
            wager.call = old.call
        wager.add(stake, old.share)
        wager.unread |= old.unread
        wager.unseen |= old.unseen
        wager.call_in_doubt |= old.call_in_doubt
        return wager

    def take_off(self, wager: Wager, stake: Cents) -> None:
        """Chips that left with no row of their own. Any that have been bet on the spot since the round remain."""
        if not wager.on_layout:
            return
        if wager.stake > stake:
            wager.stake -= stake
            wager.coupon = min(wager.coupon, wager.stake)
        else:
            self._table.layout.lift(wager)

    def may_be_up(self, row: Event | None, old: Wager | None) -> None:
        """A wager that was paid, unseen or unjudged, has probably been left up, and a later bet may be a press."""
        table = self._table
        terms = table.terms.get(row.wager or "") if row else None
        if not row or not terms or row.number not in terms.numbers or not terms.left_up or table.winners_leave:
            return
        if row.kind != "pay" or row.value == "down" or (old and row.value == "stays"):
            return
        wager = table.layout.find(row.player or "", terms.name, row.number)
        if wager is None:
            wager = Wager(row.player or "", terms, row.number, row.line)
            wager.charged = None
            table.layout.put(wager)
        elif table.changed.get(wager, row).kind == "standing":
            return
        wager.lose_sight()

    def _renew(self, claim: Claim, row: Event) -> None:
        stake = claim.stake - claim.coupon
        if not stake and claim.coupon:
            return
        outcome = claim.outcome
        if outcome and outcome.fate is Fate.LOSES and not (outcome.loses_stake or claim.wager.terms.in_parts):
            stake = self._left_of(claim, outcome)
        # A loser that is left up is one mistake, or none if it is netted. It is not also a bet at the wrong time.
        left_up = row.kind == "return" and claim.fate is Fate.LOSES and self._table.engine.knows_table_habits
        known_stake = None if claim.wager.unread else stake
        claim.successor = self._betting.renew(claim.wager, known_stake, row, timed=not left_up)

    def _left_of(self, claim: Claim, outcome: Outcome) -> Cents:
        """What can stay of a wager that lost only a share of its stake."""
        lost = [-amount for amount in outcome.right_amounts(claim.in_play, self._table.rounding)]
        return max(0, claim.stake - claim.coupon - (claim.taken if claim.taken in lost else lost[0]))


def _says_stays(claim: Claim) -> bool:
    return claim.last is not None and claim.last.value == "stays"
