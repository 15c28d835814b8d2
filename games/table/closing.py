"""The end of a round, when no more of its rows can come: its money is judged, and what stays is put in place."""

from games.log.events import Event
from games.table import dues
from games.table.cancelling import cancel
from games.table.capping import follow_late_bets
from games.table.claims import Claim, Difference, Rows
from games.table.corrections import adjust
from games.table.judging import Judge, Settled
from games.table.losing_chips import set_apart
from games.table.net_of_commission import is_written_net
from games.table.netting import Netting, Stack, keeps_a_lost_share
from games.table.outcomes import Fate
from games.table.paid_losers import set_apart_paid_losers
from games.table.reporting import report
from games.table.settlement import Settlement
from games.table.subsets import fit
from games.table.win_charges import judge_win_charge


def close(settlement: Settlement, *, whole: bool, ends_hand: bool, so_far: bool = False) -> None:
    """Where the rows may not be ``whole``, a missing one proves nothing. ``so_far`` says that more are on their way."""
    table = settlement.table
    settlement.closed = True
    if settlement.claims or settlement.stack_rows or settlement.strays:
        _Closing(settlement, settlement.shown if whole else "some", so_far).judge(ends_hand)
    settlement.betting.forbidden.clear_gone()
    if ends_hand and settlement.round_row:
        table.unchecked.forget_before(settlement.round_row.line)
    for row in settlement.adjustments:
        adjust(table, row)


class _Closing:
    def __init__(self, settlement: Settlement, shown: str, so_far: bool) -> None:
        self._settlement = settlement
        self._table = settlement.table
        self._placing = settlement.placing
        self._shown = shown
        self._so_far = so_far
        self._charged_as_one: list[Settled] = []
        self._losing_chips: dict[str, list[Claim]] = {}  # of winners, by the player whose sweep holds them
        betting = settlement.betting
        in_turns = betting.play.sweeps_in_turns()
        self._judge = Judge(self._table, betting.forbidden, settlement.round_row, shown, sweeps_in_turns=in_turns)

    def judge(self, ends_hand: bool) -> None:
        settlement = self._settlement
        table = self._table
        judge = self._judge
        if settlement.stack_rows and settlement.betting.play.knows_winnings():
            set_apart_paid_losers(settlement, self._shown)
        if settlement.partly_lost:
            self._losing_chips = set_apart(settlement, self._shown)
        if settlement.stack_rows:
            self._judge_stacks()
        handled_afterwards = []
        for claim in settlement.claims.values():
            if claim.afterwards:
                handled_afterwards.append(claim)
            if not claim.in_stack:
                judge.wager(claim)
            if claim.fate is Fate.UNKNOWN:
                self._place_unknown(claim)
        for rows in settlement.strays.values():
            judge.stray(rows)
            if table.after_gap and not ends_hand and rows.paid and not rows.taken:
                self._placing.may_be_up(rows.last, None)

        for difference in self._unexplained(judge.differences):
            if not is_written_net(table, difference):
                report(table, settlement.round_row, difference)
            for claim in difference.claims:
                if claim.successor and keeps_a_lost_share(claim):
                    self._placing.leave_whole(claim)
        for claims, rows, row in self._chargeable():
            judge_win_charge(table, claims, rows, row)
        for claim in handled_afterwards:
            may_have_stood_off = table.rounds_stand_alone and claim.fate is Fate.UNKNOWN
            if not (claim.placed or may_have_stood_off or self._so_far):
                for row in claim.afterwards:
                    settlement.no_such_wager(row)

    def _judge_stacks(self) -> None:
        stack_rows = self._settlement.stack_rows
        judge = self._judge
        covers = {(player, kind): self._cover(player, kind, rows) for (player, kind), rows in stack_rows.items()}
        for (player, kind), claims in covers.items():
            if kind == "take" and not claims and player in self._settlement.swept_by_name:
                continue
            rows = judge.total(claims, stack_rows[player, kind])
            if self._table.engine.nets_a_player or self._table.after_gap or not self._right_in_parts(player, covers):
                judge.stack(claims, rows, stack_rows[player, kind][-1])
            else:
                for claim in claims:
                    judge.count(claim)
            self._settlement.stacks[player, kind] = (claims, rows)
            for claim in claims:
                claim.in_stack = True

    def _right_in_parts(self, player: str, covers: dict[tuple[str, str], list[Claim]]) -> bool:
        """A wager in parts is paid on one and swept on the others. Engine 1 knew no other kind of cancelling."""
        keys = [key for key in ((player, "pay"), (player, "take")) if key in covers]
        both = [(covers[key], self._settlement.stack_rows[key]) for key in keys]
        in_parts = len(both) == 2 and any(claim.wager.terms.in_parts for claim in both[0][0])
        return in_parts and self._judge.is_right(*both)

    def _cover(self, player: str, kind: str, rows: list[Event]) -> list[Claim]:
        """The wagers that a player's stack or sweep settles."""
        fate = Fate.WINS if kind == "pay" else Fate.LOSES
        own = [
            claim for claim in self._settlement.claims_of(player) if claim.fate is fate or claim.fate is Fate.UNKNOWN
        ]
        claims = [claim for claim in own if claim.last is None]
        # A winner whose only row hands back its stake was paid in the stack, if the stack adds up to it.
        returned = [claim for claim in own if _only_returned(claim)]
        if returned and kind == "pay" and self._stack_is_for(claims, returned, rows):
            claims += returned
        saying_what_stays = [row for row in rows if row.value]
        for row in saying_what_stays:
            for claim in claims:
                self._placing.decided(claim, row)
        if kind == "take" and self._losing_chips:
            claims += self._losing_chips.get(player, [])
        return claims

    def _stack_is_for(self, claims: list[Claim], returned: list[Claim], rows: list[Event]) -> bool:
        if self._judge.is_right((claims + returned, rows)):
            return True
        # A wrong stack is one finding with them, unless it is right without them.
        return self._table.engine.nets_a_player and not self._judge.is_right((claims, rows))

    def _place_unknown(self, claim: Claim) -> None:
        if claim.paid and not (claim.taken or claim.left_up or claim.taken_down):
            self._placing.may_be_up(claim.last, claim.wager)
        if self._table.rounds_stand_alone and not self._may_have_been_kept_up(claim):
            claim.placed = True  # it has left, and casts no doubt on the next round

    def _may_have_been_kept_up(self, claim: Claim) -> bool:
        """That takes winnings on the player's other wagers, and a payment that may be short of them."""
        player = claim.wager.player
        others = [other for other in self._settlement.claims_of(player) if other is not claim]
        winners = [other for other in others if other.fate is Fate.WINS]
        if any(other.fate is Fate.UNKNOWN for other in others) or any(winner.blind for winner in winners):
            return True
        if not winners:
            return False
        stack = self._settlement.stacks.get((player, "pay"))
        payment = stack[1].copy() if stack else Rows()
        for winner in winners:
            payment.include(winner)
        _, most = dues.right_range(self._table, winners, payment)
        return payment.unread or payment.net < most

    def _unexplained(self, differences: list[Difference]) -> list[Difference]:
        engine = self._table.engine
        differences = [difference for difference in differences if not self._may_take_unshown_chips(difference)]
        if differences and engine.sees_capping:
            follow_late_bets(self._table, self._settlement.betting, self._placing, differences)
        if not (differences or self._judge.unsure) or not engine.nets_a_player:
            return differences
        by_player: dict[str, list[Difference]] = {player: [] for player in sorted(self._judge.unsure)}
        for difference in differences:
            by_player.setdefault(difference.player, []).append(difference)
        unexplained = []
        for player, own in by_player.items():
            if self._so_far and self._has_unsettled_wager(player, own):
                continue
            not_netted = self._net(player, own)
            if not_netted:
                paid_rightly = self._paid_rightly(player, not_netted)
                not_cancelled = cancel(self._table, self._placing, not_netted, paid_rightly)
                unexplained += self._beyond_unchecked_wagers(player, not_cancelled)
        return unexplained

    def _may_take_unshown_chips(self, difference: Difference) -> bool:
        """A take may be of losers that the record leaves out, or of a winner's chips that it cannot count."""
        if difference.row.kind != "take" or difference.amount > 0:
            return False
        is_sweep = difference.row.wager is None
        if not self._settlement.shows_losers:
            return is_sweep or not difference.claims
        unknown = [claim for claim in self._settlement.partly_lost if claim.blind or claim.unread]
        return is_sweep and any(claim.wager.player == difference.player for claim in unknown)

    def _paid_rightly(self, player: str, differences: list[Difference]) -> list[Claim]:
        """Winners that owe a commission, and whose own rows are right."""
        wrong = {claim for difference in differences for claim in difference.claims}
        named = [claim for claim in self._settlement.claims_of(player) if claim.judged and not claim.in_stack]
        return [claim for claim in named if claim.commission and claim.fate is Fate.WINS and claim not in wrong]

    def _net(self, player: str, differences: list[Difference]) -> list[Difference]:
        stacks = self._settlement.stacks
        own_stacks = (stacks.get((player, "pay")), stacks.get((player, "take")))
        netting = Netting(
            self._table, self._placing, self._settlement.claims_of(player), own_stacks, differences, self._shown
        )
        netting.resolve()
        if netting.netted:
            self._judge_as_one(player, netting.netted, netting.sweep)
        return netting.differences

    def _judge_as_one(self, player: str, netted: Stack, sweep: Stack | None) -> None:
        stacks = self._settlement.stacks
        group, payment = netted
        stacks.pop((player, "pay"), None)
        stacks[player, "net"] = netted
        if sweep:
            stacks[player, "take"] = sweep
        for claim in group:
            claim.in_stack = True
        self._charge_as_one(group, payment)

    def _charge_as_one(self, group: list[Claim], payment: Rows) -> None:
        """A commission that no row shows may have come out of any part of a netted payment."""
        unshown = [claim for claim in group if claim.commission and not dues.shows_commission(claim, payment)]
        row = payment.pay_row or self._settlement.round_row
        if not unshown or row is None:
            return
        rest = Rows()
        others = [claim for claim in group if claim not in unshown]
        rest.paid = payment.net - sum([dues.won_or_lost(self._table, claim)[0] for claim in others])
        self._charged_as_one.append((unshown, rest, row))

    def _chargeable(self) -> list[Settled]:
        if not self._charged_as_one:
            return self._judge.chargeable
        netted = {claim for claims, _, _ in self._charged_as_one for claim in claims}
        apart = [settled for settled in self._judge.chargeable if netted.isdisjoint(settled[0])]
        return apart + self._charged_as_one

    def _beyond_unchecked_wagers(self, player: str, differences: list[Difference]) -> list[Difference]:
        """A stack may hold such a wager's winnings, a sweep its stake, and a payment may have kept it up."""
        stakes = self._table.unchecked.stakes_of(player)
        if not stakes:
            return differences
        remaining = []
        for difference in differences:
            row = difference.row
            in_stack = row.wager is None and row.kind == "pay" and difference.amount > 0
            in_sweep = row.wager is None and row.kind == "take" and difference.amount <= 0
            kept_up = row.kind == "pay" and fit([[stake] for stake in stakes], [-difference.amount]) is not None
            if in_stack or in_sweep or kept_up:
                self._table.ledger.skip("wager_unchecked", row.line)
            else:
                remaining.append(difference)
        return remaining

    def _has_unsettled_wager(self, player: str, differences: list[Difference]) -> bool:
        for claim in self._settlement.claims_of(player):
            if claim.decided and claim.fate is not Fate.GOES_BACK and claim.last is None and not claim.in_stack:
                return True
        return any(self._leaves_wagers_out(difference) for difference in differences)

    def _leaves_wagers_out(self, stack: Difference) -> bool:
        """Whether a stack or sweep falls short by just some of its wagers, whose own rows may yet come."""
        if stack.row.wager is not None or len(stack.claims) < 2:
            return False
        amounts = [[abs(net) for net in dues.right_nets(self._table, claim, stack.rows)] for claim in stack.claims]
        return fit(amounts, [-stack.amount if stack.row.kind == "pay" else stack.amount]) is not None


def _only_returned(claim: Claim) -> bool:
    return claim.last is not None and claim.last.kind == "return" and not (claim.paid or claim.taken)
