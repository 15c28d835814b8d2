"""Comparing what was due on a round with what was done. It gives differences, which may yet be explained."""

from collections.abc import Sequence

from games.log.events import Event
from games.table import dues
from games.table.claims import Claim, Difference, Rows
from games.table.forbidden import Forbidden
from games.table.outcomes import Fate
from games.table.state import Table

Settled = tuple[Sequence[Claim], Rows, Event]  # some wagers, the rows that settle them, and the last of those


class Judge:
    def __init__(
        self, table: Table, forbidden: Forbidden, round_row: Event | None, shown: str, *, sweeps_in_turns: bool
    ) -> None:
        self._table = table
        self._ledger = table.ledger
        self._forbidden = forbidden
        self._round_row = round_row
        self._shown = shown
        self._sweeps_in_turns = sweeps_in_turns
        self.differences: list[Difference] = []
        self.unsure: set[str] = set()  # players whose round may have been netted although nothing differs
        self.chargeable: list[Settled] = []  # where a commission is due or was charged

    def wager(self, claim: Claim) -> None:
        """Judge a wager that has rows of its own, or none at all."""
        row = self._round_row if claim.last is None else claim.last
        if row is None:
            return
        if claim.charge_row is not None:
            dues.overlook_nil_charge(self._table, [claim], claim)
        if dues.is_exact(self._table, claim):
            self.count(claim)
        elif self._can_judge(claim, claim, row):
            self._compare(claim, row)
        if claim.charge_row is not None or claim.commission:
            self.chargeable.append(([claim], claim, row))

    def _compare(self, claim: Claim, row: Event) -> None:
        right = dues.right_nets(self._table, claim, claim)
        if claim.last is not None or self._undertaken(claim):
            self.count(claim)
            if claim.net not in right:
                self._differs([claim], claim, row)
        elif right[0] or claim.awaited:
            self._ledger.skip("settlement", row.line, wager=claim.wager)

    def count(self, claim: Claim) -> None:
        claim.judged = True
        self._ledger.count_wager_test(claim.wager)

    def is_right(self, *stacks: tuple[Sequence[Claim], Sequence[Event]]) -> bool:
        """Whether these stacks, taken together, are a right settlement of their wagers."""
        least = 0
        most = 0
        net = 0
        for claims, stack in stacks:
            rows = self.total(claims, stack)
            low, high = dues.right_range(self._table, claims, rows)
            least += low
            most += high
            net += rows.net
        return least <= net <= most

    def stack(self, claims: Sequence[Claim], rows: Rows, row: Event) -> None:
        """Judge one player's rows that name no wager as if they settled one."""
        if rows.unread or self._table.after_gap:
            self.unsure.add(row.player or "")
        if self._table.after_gap:
            self._ledger.skip("after_gap", row.line)
            rows = rows.copy()
            rows.unread = True
        elif not rows.unread and all(self._can_judge(claim, rows, row) for claim in claims):
            self._judge_stack(claims, rows, row)
        if claims and (rows.charge_row or any(claim.commission for claim in claims)):
            self.chargeable.append((claims, rows, row))

    def stray(self, rows: Rows) -> None:
        """Judge the rows that name a wager which is not there."""
        if rows.last is None or rows.unread:
            return
        if self._table.after_gap:
            self._ledger.skip("after_gap", rows.last.line)
        else:
            self._differs([], rows, rows.last)

    def total(self, claims: Sequence[Claim], stack: Sequence[Event]) -> Rows:
        rows = Rows()
        lost = -sum(dues.won_or_lost(self._table, claim)[0] for claim in claims if claim.fate is Fate.LOSES)
        for row in stack:
            rows.add(row, lost)
        if rows.stake_taken and self._sweeps_in_turns:
            rows.taken = max(lost, sum([row.amount or 0 for row in stack]))
        if rows.charge_row is not None:
            dues.overlook_nil_charge(self._table, claims, rows)
        return rows

    def _judge_stack(self, claims: Sequence[Claim], rows: Rows, row: Event) -> None:
        for claim in claims:
            self.count(claim)
        least, most = dues.right_range(self._table, claims, rows)
        beyond = rows.net > most if row.kind == "pay" else rows.net < least
        swept_blank = not claims and row.kind == "take" and row.amount is None
        forbidden = self._forbidden.just_played_for(row.player or "")
        if forbidden and (beyond or swept_blank):
            # The rest of the stack belongs to a wager that has its finding already.
            rest = rows.net - dues.due_in_all(self._table, claims, rows)
            self._forbidden.add(forbidden, -forbidden.stake if swept_blank else rest)
        elif swept_blank or not (rows.net == most or dues.is_right(self._table, claims, rows)):
            self._differs(claims, rows, row)
        elif least < rows.net < most and row.kind == "pay":
            self.unsure.add(row.player or "")  # it passes, but a small loser may have been kept up out of it

    def _differs(self, claims: Sequence[Claim], rows: Rows, row: Event) -> None:
        self.differences.append(Difference(claims, rows, row, dues.due_in_all(self._table, claims, rows)))

    def _can_judge(self, claim: Claim, rows: Rows, row: Event) -> bool:
        outcome = claim.outcome
        # An undecided wager is due nothing, whatever its stake.
        if claim.blind and (claim.decided or claim.wager.unseen or rows.stake_taken):
            self._ledger.skip("unread_wager", row.line, wager=claim.wager)
        elif outcome and outcome.fate is Fate.UNKNOWN:
            self._ledger.skip(outcome.why, (self._round_row or row).line, wager=claim.wager)
        elif rows.unread:
            self._ledger.untested[claim.wager.terms.rule] += 1  # the row itself has been listed
        else:
            return True
        self.unsure.add(claim.wager.player)
        return False

    def _undertaken(self, claim: Claim) -> bool:
        return self._shown == "all" or (self._shown == "wins" and claim.fate is Fate.WINS)
