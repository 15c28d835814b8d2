"""The player's money comes first: one player's differences on one round that cancel exactly are no finding."""

from collections.abc import Sequence

from games.table import dues
from games.table.claims import Claim, Difference
from games.table.netting import keeps_a_lost_share, losers_left_by, loses_its_stake, sweep_shortfalls
from games.table.outcomes import Fate
from games.table.placing import Placing
from games.table.state import Table


def cancel(
    table: Table, placing: Placing, differences: list[Difference], paid_rightly: list[Claim]
) -> list[Difference]:
    """Gives those that remain. The commission of a winner that was ``paid_rightly`` may have come off another row."""
    in_money = [difference for difference in differences if difference.amount]
    winners = [Difference([winner], winner, winner.last, winner.net) for winner in paid_rightly if winner.last]
    all_cancel = bool(in_money) and _come_to_nothing(table, [*in_money, *winners])
    cancelled = in_money if all_cancel else _cancelling(in_money)
    # Stakes that were swept under another wager's name have gone all the same.
    swept_elsewhere = any(_takes_too_much(difference) for difference in cancelled)
    for difference in cancelled:
        for claim in difference.claims:
            claim.cancelled = True
        if difference.amount > 0 and not swept_elsewhere:
            _leave_standing(table, placing, difference)
    return [difference for difference in differences if difference not in cancelled]


def _cancelling(differences: list[Difference]) -> list[Difference]:
    """Where they do not all cancel: all but one, or else each pair."""
    total = sum([difference.amount for difference in differences])
    for remaining in reversed(differences):
        if remaining.amount == total:
            return [difference for difference in differences if difference is not remaining]
    paired: list[Difference] = []
    waiting: list[Difference] = []
    for difference in differences:
        match = next((other for other in waiting if other.amount == -difference.amount), None)
        if match is None:
            waiting.append(difference)
        else:
            waiting.remove(match)
            paired += [match, difference]
    return paired


def _come_to_nothing(table: Table, differences: Sequence[Difference]) -> bool:
    amounts = {0}
    for difference in differences:
        totals = dues.right_totals(table, difference.claims, difference.rows)
        amounts = {amount + difference.rows.net - total for total in totals for amount in amounts}
    return 0 in amounts


def _takes_too_much(difference: Difference) -> bool:
    on_losers = all(claim.fate is Fate.LOSES for claim in difference.claims)
    return on_losers and difference.amount < 0


def _leave_standing(table: Table, placing: Placing, difference: Difference) -> None:
    claims = difference.claims
    row = difference.row
    if row.kind == "take" and row.wager is None:
        left = losers_left_by(claims, sweep_shortfalls(table, claims, difference.rows))
        for loser in (*left.losers, *left.doubtful):
            placing.stand_again(loser, sure=loser not in left.doubtful)
    elif len(claims) != 1 or claims[0].placed:
        return
    elif loses_its_stake(claims[0]) and claims[0].untouched:
        placing.stand_again(claims[0], sure=True)
    elif keeps_a_lost_share(claims[0]):
        placing.leave_whole(claims[0])
    elif not claims[0].decided and row.kind == "pay" and row.value is None:
        placing.put_back(claims[0], sure=True)  # it was only named in place of the winner
