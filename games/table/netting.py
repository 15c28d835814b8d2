"""Losers that the dealer kept up, and paid for out of the same player's winnings."""

from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from games.log.events import Event
from games.money import Cents
from games.table import dues
from games.table.claims import Claim, Difference, Rows
from games.table.outcomes import Fate
from games.table.placing import Placing
from games.table.state import Table
from games.table.subsets import fit

Stack = tuple[list[Claim], Rows]


class Kept(NamedTuple):
    losers: list[Claim]  # one set that fits the amounts
    doubtful: list[Claim]  # those that are in some sets which fit, and not in others
    fits_sweep: bool


NONE_KEPT: Final = Kept([], [], False)


class Netting:
    """One player's round, in which something differs. ``differences`` ends as those that netting does not explain."""

    def __init__(
        self,
        table: Table,
        placing: Placing,
        claims: Sequence[Claim],
        stacks: tuple[Stack | None, Stack | None],
        differences: list[Difference],
        shown: str,
    ) -> None:
        self._table = table
        self._placing = placing
        self._claims = claims
        self._shown = shown
        self._stack, self.sweep = stacks
        self.differences = differences
        self.netted: Stack | None = None  # the winners and the losers that were judged as one

        self._winners = [claim for claim in claims if claim.fate is Fate.WINS and _is_shown(claim, shown)]
        self._payment = self._stack[1].copy() if self._stack else Rows()
        for winner in self._winners:
            self._payment.include(winner)

        losers = [claim for claim in claims if loses_its_stake(claim) and claim.untouched and not claim.blind]
        self._swept = [claim for claim in losers if claim.in_stack]
        others = [claim for claim in losers if not claim.in_stack]
        self._left = [claim for claim in others if claim.last or shown == "all"]
        self._unrecorded = [claim for claim in others if not (claim.last or shown == "all")]

    def resolve(self) -> None:
        if any(winner.net < 0 for winner in self._winners):
            return
        if self._payment_is_unknown():
            self._leave_unchecked(None)
        elif self._winners and self._loss_is_unknown():
            self._leave_unchecked(self._most_kept())
        elif self._winners:
            self._net()

    def _net(self) -> None:
        losers = [*self._left, *self._swept, *self._unrecorded]
        short_sweep = sweep_shortfalls(self._table, *self.sweep) if self.sweep else set()
        for loser in losers:
            loser.kept_up = True  # for the moment, so that each has the amounts that it would cost to keep
        found = self._losers_not_seen_to_stay(short_sweep)
        kept = self._left + found.losers
        if not self._was_netted(kept):
            kept = []
        for loser in losers:
            loser.kept_up = loser in kept
        if not kept:
            return

        group = [*self._winners, *kept]
        self.netted = (group, self._payment)
        self._drop(group)
        self._judge(group, self._payment, self._payment.pay_row)
        if self.sweep and found.losers:
            self._judge_rest_of_sweep(self.sweep, found)
        elif found.losers:
            self._table.ledger.skip("netting", self._line())
        for loser in (*kept, *found.doubtful):
            self._placing.stand_again(loser, sure=loser not in found.doubtful)

    def _was_netted(self, kept: list[Claim]) -> bool:
        payment = self._payment
        least, most = dues.right_range(self._table, self._winners, payment)
        covered = most > sum([loser.stake - loser.coupon for loser in kept])
        if covered and 0 < payment.net < least:
            return True
        return payment.net in dues.right_totals(self._table, [*self._winners, *kept], payment)

    def _losers_not_seen_to_stay(self, short_sweep: set[Cents]) -> Kept:
        """Those that only the amounts show to have been kept up."""
        seen = self._winners + self._left
        totals = dues.right_totals(self._table, seen, self._payment)
        shortfalls = [] if self._payment.net in totals else [total - self._payment.net for total in totals]
        if not self.sweep and not self._unrecorded:
            return NONE_KEPT
        if not self.sweep and not shortfalls:
            # The payment is right if a commission came out of it, and also if small losers were kept up instead.
            short = dues.due_in_all(self._table, seen, self._payment) - self._payment.net
            either = self._costing(self._unrecorded, [short])
            return Kept([], [*either.losers, *either.doubtful], fits_sweep=False)
        if not self.sweep:
            return self._costing(self._unrecorded, shortfalls)
        swept, sweep = self.sweep
        if sweep.stake_taken:
            return NONE_KEPT
        if sweep.unread:
            return self._costing(self._swept, shortfalls)

        by_both = self._costing(self._swept, [short for short in shortfalls if short in short_sweep])
        if by_both.losers:
            return Kept(by_both.losers, by_both.doubtful, fits_sweep=True)
        if 0 in short_sweep:
            return NONE_KEPT
        covered = [short for short in short_sweep if 0 < short <= max(totals)]
        by_sweep = losers_left_by(swept, covered)
        by_payment = self._costing(self._swept, shortfalls)
        if not by_sweep.losers:  # the sweep is wrong too, and the payment says which were meant to stay
            return by_payment if max(short_sweep) > 0 else NONE_KEPT
        group = seen + by_sweep.losers
        if not by_payment.losers or self._payment.net in dues.right_totals(self._table, group, self._payment):
            return by_sweep
        # One of the two amounts is wrong, and nothing says which.
        disputed = [claim for claim in self._swept if (claim in by_sweep.losers) != (claim in by_payment.losers)]
        return Kept(by_sweep.losers, [*by_sweep.doubtful, *by_payment.doubtful, *disputed], fits_sweep=True)

    def _costing(self, losers: list[Claim], shortfalls: Collection[Cents]) -> Kept:
        if not losers or not shortfalls:
            return NONE_KEPT
        costs = [[-net for net in dues.right_nets(self._table, loser, self._payment)] for loser in losers]
        return _fitting(losers, costs, shortfalls, fits_sweep=False)

    def _judge_rest_of_sweep(self, sweep: Stack, kept: Kept) -> None:
        swept, rows = sweep
        rest = [claim for claim in swept if claim not in kept.losers]
        self.sweep = (rest, rows)
        if not (kept.fits_sweep or rows.unread):
            self._judge(rest, rows, rows.last)

    def _judge(self, claims: list[Claim], rows: Rows, row: Event | None) -> None:
        if row and not dues.is_right(self._table, claims, rows):
            self.differences.append(Difference(claims, rows, row, dues.due_in_all(self._table, claims, rows)))

    def _payment_is_unknown(self) -> bool:
        """Whether what the player won, or what they were paid, is not known."""
        for claim in self._claims:
            if claim.fate is Fate.WINS and (claim.blind or not _is_shown(claim, self._shown)):
                return True
            if claim.pay_row and (claim.fate is Fate.UNKNOWN or claim.wager.unseen):
                return True
        if self._stack is None:
            return self._payment.unread
        stacked, rows = self._stack
        if self._payment.unread or self._table.after_gap or any(_is_unknown(claim) for claim in stacked):
            return True
        player = rows.last.player if rows.last else None
        above = rows.net > dues.right_range(self._table, self._winners, rows)[1]
        return above and bool(self._table.unchecked.stakes_of(player or ""))

    def _most_kept(self) -> Cents:
        """What the winners were paid short by, which is the most that can have gone to keep losers up."""
        least, most = dues.right_range(self._table, self._winners, self._payment)
        return most - self._payment.net if self._payment.net < least else 0

    def _loss_is_unknown(self) -> bool:
        """Whether a payment that is short may have kept up a wager whose stake or fate is not known."""
        unknown = self._unknown_losers()
        if self._table.after_gap:
            unknown += self._swept  # the sweep is not judged
        if not unknown:
            return False
        most_kept = self._most_kept()
        return most_kept > 0 and any(claim.blind or claim.stake <= most_kept for claim in unknown)

    def _unknown_losers(self) -> list[Claim]:
        unknown = [claim for claim in self._claims if _is_unknown(claim) and claim.fate in (Fate.LOSES, Fate.UNKNOWN)]
        if self._table.rounds_stand_alone:
            unknown = [claim for claim in unknown if not claim.placed]  # those are known to have left
        all_swept = self.sweep is not None and self.sweep[1].stake_taken
        return [claim for claim in unknown if claim.untouched and not (claim.in_stack and all_swept)]

    def _leave_unchecked(self, most_kept: Cents | None) -> None:
        """Each loser that may have been kept up is in doubt. With no ``most_kept``, any may have been."""
        unrecorded = self._unrecorded if self._payment.pay_row or self._shown != "some" else []
        known = [*unrecorded, *(self._swept if self._sweep_may_be_short() else [])]
        may_stand = [loser for loser in known if most_kept is None or loser.stake - loser.coupon <= most_kept]
        may_stand += [*self._left, *self._unknown_losers()]
        remaining = [difference for difference in self.differences if not self._may_be_right(difference, may_stand)]
        if may_stand or len(remaining) < len(self.differences):
            self._table.ledger.skip("netting", self._line())
        self.differences = remaining
        for loser in may_stand:
            self._placing.stand_again(loser, sure=loser.last is not None)

    def _may_be_right(self, difference: Difference, may_stand: list[Claim]) -> bool:
        if not any(claim in self._winners for claim in difference.claims):
            not_all_taken = difference.rows.net > dues.right_range(self._table, difference.claims, difference.rows)[0]
            return not_all_taken and any(claim in may_stand for claim in difference.claims)
        # A payment may be short by the losers that it kept up, and may hold the winnings of a wager in doubt.
        in_doubt = any(winner.blind and winner.wager.unseen for winner in self._winners)
        not_over = self._payment.net <= dues.right_range(self._table, self._winners, self._payment)[1]
        return in_doubt or (bool(may_stand) and (difference.amount < 0 or not_over))

    def _sweep_may_be_short(self) -> bool:
        if self.sweep is None or self.sweep[1].stake_taken:
            return False
        swept, rows = self.sweep
        if rows.unread or self._table.after_gap or any(_is_unknown(claim) for claim in swept):
            return True
        return rows.net > dues.right_range(self._table, swept, rows)[0]

    def _drop(self, claims: list[Claim]) -> None:
        stack_rows = self._stack[1] if self._stack else None
        self.differences = [
            difference
            for difference in self.differences
            if difference.rows is not stack_rows and not any(claim in claims for claim in difference.claims)
        ]

    def _line(self) -> int | None:
        row = self._payment.pay_row or self._placing.round_row
        return row.line if row else None


def loses_its_stake(claim: Claim) -> bool:
    """Not a wager in parts that lost only some of them, nor one whose stake is not what it plays for."""
    return claim.outcome is not None and claim.outcome.loses_stake and claim.in_play == claim.stake


def keeps_a_lost_share(claim: Claim) -> bool:
    """It lost less than its stake, as at half back, and nothing was taken."""
    outcome = claim.outcome
    if outcome is None or claim.wager.terms.in_parts or claim.in_play != claim.stake or claim.in_stack:
        return False
    return claim.fate is Fate.LOSES and outcome.ratio > -1 and claim.untouched


def sweep_shortfalls(table: Table, swept: Sequence[Claim], sweep: Rows) -> set[Cents]:
    """What it is short by. There is more than one answer where a coupon may or may not have been counted."""
    return {sweep.net - total for total in dues.right_totals(table, swept, sweep)}


def losers_left_by(swept: Sequence[Claim], shortfalls: Collection[Cents]) -> Kept:
    """The losers by whose stakes a sweep falls short."""
    losers = [claim for claim in swept if loses_its_stake(claim) and not claim.blind]
    return _fitting(losers, [[loser.stake - loser.coupon] for loser in losers], shortfalls, fits_sweep=True)


def _fitting(
    losers: list[Claim], amounts: Sequence[Collection[Cents]], targets: Collection[Cents], *, fits_sweep: bool
) -> Kept:
    found = fit(amounts, targets)
    if found is None:
        return NONE_KEPT
    return Kept([losers[place] for place in found.chosen], [losers[place] for place in found.doubtful], fits_sweep)


def _is_shown(winner: Claim, shown: str) -> bool:
    return winner.last is not None or winner.in_stack or shown != "some"


def _is_unknown(claim: Claim) -> bool:
    return claim.blind or claim.fate is Fate.UNKNOWN
