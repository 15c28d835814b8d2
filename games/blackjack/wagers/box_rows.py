"""The rows that settle a box which has made a play, rewritten so that the table can judge them as one wager's.

A split box may win on one hand and lose on another, so its money may lie in a stack, a sweep and rows of its own.
"""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace
from mypy_extensions import mypyc_attr

from games.blackjack.rounds import hand_number
from games.blackjack.vocabulary import MAIN
from games.blackjack.wagers.main import Share
from games.cards.deck import hand_of
from games.log.events import Event
from games.money import Cents
from games.table import dues
from games.table.claims import Claim, Rows
from games.table.outcomes import Fate
from games.table.settlement import Settlement


def is_blank_take(row: Event) -> bool:
    return row.kind == "take" and row.amount is None and not row.unread


@mypyc_attr(allow_interpreted_subclasses=True)
class BoxRows:
    """``rows`` are the player's that waited for the round. They are changed in place, and keep their order."""

    def __init__(self, settlement: Settlement, player: str, shares: Sequence[Share], rows: list[Event]) -> None:
        self._settlement = settlement
        self._player = player
        self._shares = shares
        self._won = sum([share.won for share in shares])
        self._lost = sum([share.lost for share in shares])
        self.rows = rows

    def rewrite(self) -> None:
        if len(self._shares) > 1:
            self._name_rows_of_hands()
            self._take_out_of_stacks()
        self._fill_blank_takes()
        first = self._shares[0]
        if len(self._shares) == 1 and 0 < first.lost < first.stake:
            self._count_part_returned(first)
        elif len(self._shares) > 1 and not all(share.lost for share in self._shares):
            self._count_returns()

    def leave_stacks_unjudged(self) -> None:
        """The box's due is not known, and any stack may hold one hand's part of it."""
        for place in reversed(self._places(None, "pay", "take")):
            row = replace(self.rows[place], amount=None, unread=True)
            self._share_row(place, replace(row, wager=MAIN), row)
        for place in self._places(MAIN, "return"):
            self.rows[place] = replace(self.rows[place], kind="pay", amount=0)

    def _places(self, wager: str | None, *kinds: str) -> list[int]:
        return [place for place, row in enumerate(self.rows) if row.wager == wager and row.kind in kinds]

    def _moved(self, kind: str) -> Cents:
        return sum([self.rows[place].amount or 0 for place in self._places(MAIN, kind)])

    def _name_rows_of_hands(self) -> None:
        for place in self._places(None, "pay", "take"):
            if hand_of(self.rows[place]):
                self.rows[place] = replace(self.rows[place], wager=MAIN)

    def _take_out_of_stacks(self) -> None:
        """The table's own stacks will do for a box that went one way, and has no row of its own."""
        if not (self._won and self._lost) and not self._places(MAIN, "pay", "take", "return"):
            return
        if self._lost:
            self._take_out_of_stack("take", Fate.LOSES)
        if self._won:
            self._take_out_of_stack("pay", Fate.WINS)

    def _take_out_of_stack(self, kind: str, fate: Fate) -> None:
        """The player's side wagers get their due, and the box the rest."""
        places = self._places(None, kind)
        if not places:
            return
        stack = [self.rows[place] for place in places]
        last = places[-1]
        sides = self._sides_in_stack(fate)
        if any(is_blank_take(row) for row in stack):
            self._share_row(last, replace(stack[-1], wager=MAIN, amount=None), stack[-1] if sides else None)
        elif any(row.unread for row in stack) or self._has_unknown_wager(sides):
            self._share_row(last, replace(stack[-1], wager=MAIN, amount=None, unread=True), stack[-1])
        else:
            rest = self._beyond(sides, sum([row.amount or 0 for row in stack]))
            for place in reversed(places):
                row = self.rows[place]
                amount = row.amount or 0
                own = min(rest, amount)
                if own > 0:
                    for_sides = replace(row, amount=amount - own) if own < amount else None
                    self._share_row(place, replace(row, wager=MAIN, amount=own), for_sides)
                    rest -= own

    def _share_row(self, place: int, for_box: Event, for_sides: Event | None) -> None:
        self.rows[place] = for_box
        if for_sides is not None:
            self.rows.insert(place + 1, for_sides)

    def _sides_in_stack(self, fate: Fate) -> list[Claim]:
        sides = []
        for claim in self._settlement.claims_of(self._player):
            name = claim.wager.terms.name
            if name != MAIN and claim.fate in (fate, Fate.UNKNOWN) and not self._places(name, "pay", "take", "return"):
                sides.append(claim)
        return sides

    def _has_unknown_wager(self, sides: list[Claim]) -> bool:
        table = self._settlement.table
        if table.after_gap or table.unchecked.stakes_of(self._player):
            return True
        if self._settlement.betting.forbidden.just_played_for(self._player):
            return True
        return any(claim.blind or claim.fate is Fate.UNKNOWN for claim in sides)

    def _beyond(self, sides: list[Claim], stack: Cents) -> Cents:
        """Rounding may make two amounts right for the side wagers. That which leaves the box its due is taken."""
        rests = [stack - abs(total) for total in dues.right_totals(self._settlement.table, sides, Rows())]
        owed = (self._won, self._lost, abs(self._won - self._lost))
        fitting = [rest for rest in rests if rest in owed]
        return max(fitting or rests)

    def _fill_blank_takes(self) -> None:
        blanks = [place for place in self._places(MAIN, "take") if is_blank_take(self.rows[place])]
        of_losers = []
        for place in blanks:
            row = self.rows[place]
            if len(self._shares) > 1 and not hand_of(row):
                of_losers.append(place)
            elif hand_number(row) <= len(self._shares):
                self.rows[place] = replace(row, amount=self._shares[hand_number(row) - 1].stake)
            else:
                self.rows[place] = replace(row, unread=True)
                self._settlement.table.ledger.skip("hands", row.line)
        for place in of_losers:
            still_there = max(0, self._lost - self._moved("take"))
            self.rows[place] = replace(self.rows[place], amount=still_there)

    def _count_returns(self) -> None:
        """One hand's stake going back undoes only a wrong take, and never the take of a hand that lost."""
        wrongly_taken = max(0, self._moved("take") - self._lost)
        takes = self._places(MAIN, "take")
        for place in self._places(MAIN, "return"):
            row = self.rows[place]
            given_back = wrongly_taken if takes and place > takes[0] else 0
            if hand_of(row) and hand_number(row) <= len(self._shares):
                share = self._shares[hand_number(row) - 1]
                given_back = min(given_back, share.stake - share.lost)
            wrongly_taken -= given_back
            self.rows[place] = replace(row, kind="pay", amount=given_back)

    def _count_part_returned(self, share: Share) -> None:
        """A surrender, or a double that a blackjack spares, may be written as the chips that went back."""
        if self._places(MAIN, "take"):
            self._count_returns()
            return
        for place in self._places(MAIN, "return")[:1]:
            row = self.rows[place]
            if row.amount and row.amount < share.stake and not self._places(None, "take"):
                self.rows[place] = replace(row, kind="take", amount=share.stake - row.amount)

    def hands_shown(self, shown: str, right: Sequence[Cents], *, is_whole: bool) -> Sequence[Share]:
        """Those whose settlement the rows give, in a record that need not show every one."""
        rows = [self.rows[place] for place in self._places(MAIN, "pay", "take")]
        net = self._moved("pay") - self._moved("take")
        if not rows or net in right:
            return self._shares
        undertaken = [share for share in self._shares if share.won and shown == "wins"]
        if all(hand_of(row) for row in rows):
            named = {hand_number(row) for row in rows}
            return [share for share in self._shares if share.hand.number in named or share in undertaken]
        if not is_whole:
            for size in range(1, len(self._shares)):
                for some in combinations(self._shares, size):
                    if net == _due(some):
                        return some
        one_way = self._shares
        if not self._moved("take") and self._won:
            one_way = [share for share in self._shares if not share.lost]
        elif not self._moved("pay") and self._lost and not undertaken:
            one_way = [share for share in self._shares if not share.won]
        return one_way if abs(net - _due(one_way)) < abs(net - right[0]) else self._shares


def _due(shares: Sequence[Share]) -> Cents:
    return sum([share.won - share.lost for share in shares])
