"""The amounts that are right for a wager on a round. Rounding and commission often make more than one."""

from collections.abc import Iterable, Sequence

from games.money import Cents
from games.table.claims import Claim, Rows
from games.table.outcomes import Fate
from games.table.state import Table


def is_exact(table: Table, claim: Claim) -> bool:
    """Whether its own rows moved just what it won or lost. Nearly every wager is so, and needs no more thought."""
    outcome = claim.outcome
    if claim.last is None or outcome is None or outcome.fate is Fate.UNKNOWN:
        return False
    if claim.blind or claim.unread or claim.coupon or claim.withheld or claim.taken_apart:
        return False
    if claim.commission is not None and claim.charge_row is None and deducts_commission(claim):
        return False
    return claim.net == outcome.due(claim.in_play, table.rounding)


def won_or_lost(table: Table, claim: Claim) -> tuple[Cents, ...]:
    """Before any commission: the amount by the rulebook, then any other that is right too."""
    outcome = claim.outcome
    if outcome is None:
        return (0,)
    amounts = outcome.right_amounts(claim.in_play, table.rounding)
    if claim.withheld or claim.taken_apart:
        return tuple([max(0, amount - claim.withheld) + claim.taken_apart for amount in amounts])
    if claim.coupon and outcome.loses_stake:
        chips = claim.coupon - claim.in_play
        return (chips,) if claim.kept_up else (chips, -claim.in_play)  # a coupon that is taken may be counted as money
    return amounts


def right_nets(table: Table, claim: Claim, rows: Rows) -> tuple[Cents, ...]:
    """As ``won_or_lost``, and less each commission that the dealer may have taken out without showing it."""
    amounts = won_or_lost(table, claim)
    commission = claim.commission
    if commission is None or shows_commission(claim, rows):
        return amounts
    owed = commission.owed(claim.wager.number, claim.stake)
    on_a_win = commission.on_a_win(claim.wager.number)
    if claim.kept_up and not on_a_win:
        return (*amounts, *[lost - charge for lost in amounts for charge in owed])
    if claim.fate is not Fate.WINS:
        return amounts
    if commission.is_deducted:
        return tuple([max(0, won - charge) for won in amounts for charge in owed])
    may_be_charged_now = claim.stays or claim.charged is None or on_a_win
    charges = owed if may_be_charged_now else ()
    missed = missed_commission(claim)
    if missed:
        charges = (*charges, missed, *[charge + missed for charge in charges])
    return (*amounts, *[won - charge for won in amounts for charge in charges if won > charge])


def shows_commission(claim: Claim, rows: Rows) -> bool:
    """On its own pay rows or, where it has none, on the stack's."""
    return (claim if claim.pay_row else rows).charge_row is not None


def deducts_commission(claim: Claim) -> bool:
    """Whether it is a winner that is paid net, unless a row shows its commission apart."""
    return claim.commission is not None and claim.commission.is_deducted and claim.fate is Fate.WINS


def overlook_nil_charge(table: Table, claims: Sequence[Claim], rows: Rows) -> None:
    """A commission of 0 beside winnings that are paid net says only that no more was collected."""
    if rows.charge or not any(deducts_commission(claim) for claim in claims):
        return
    if rows.net < sum([min(won_or_lost(table, claim)) for claim in claims]):
        rows.charge_row = None


def due(table: Table, claim: Claim, rows: Rows) -> Cents:
    """What the dealer should hand over; negative for what they should take."""
    return won_or_lost(table, claim)[0] - deducted(table, claim, rows)


def deducted(table: Table, claim: Claim, rows: Rows) -> Cents:
    """A commission on the win comes out of the winnings, unless the rows show it apart."""
    commission = claim.commission
    if commission is None or claim.fate is not Fate.WINS or not table.engine.deducts_commission:
        return 0
    if shows_commission(claim, rows) or not commission.on_a_win(claim.wager.number):
        return 0
    return min(commission.owed(claim.wager.number, claim.stake)[0], won_or_lost(table, claim)[0])


def due_in_all(table: Table, claims: Sequence[Claim], rows: Rows) -> Cents:
    total = 0
    coupons = 0
    for claim in claims:
        total += due(table, claim, rows)
        coupons += _coupon_lost(claim)
    counted_as_money = rows.net < total - coupons
    return total - coupons if counted_as_money else total


def _coupon_lost(claim: Claim) -> Cents:
    return claim.coupon if claim.fate is Fate.LOSES and not claim.kept_up else 0


def right_range(table: Table, claims: Sequence[Claim], rows: Rows) -> tuple[Cents, Cents]:
    """The least and the most that these wagers could rightly come to."""
    least = 0
    most = 0
    for claim in claims:
        nets = right_nets(table, claim, rows)
        least += nets[0] if len(nets) == 1 else min(nets)
        most += nets[0] if len(nets) == 1 else max(nets)
    return least, most


def is_right(table: Table, claims: Sequence[Claim], rows: Rows) -> bool:
    """Rounding and commission give a range. A coupon is counted wholly or not at all."""
    least, most = right_range(table, claims, rows)
    coupons = [claim.coupon for claim in claims if _coupon_lost(claim)]
    if not coupons:
        return least <= rows.net <= most
    counted = {0}
    for coupon in coupons:
        counted |= {before + coupon for before in counted}
    in_chips = least + sum(coupons)
    return any(in_chips <= rows.net + as_money <= most for as_money in counted)


def right_totals(table: Table, claims: Sequence[Claim], rows: Rows) -> set[Cents]:
    """Every sum that these wagers could rightly come to."""
    certain = 0  # of those with one right amount
    totals = {0}
    for claim in claims:
        nets = right_nets(table, claim, rows)
        if len(nets) == 1:
            certain += nets[0]
        else:
            totals = {total + net for net in set(nets) for total in totals}
    return {total + certain for total in totals}


def missed_commission(claim: Claim) -> Cents:
    """What was not charged when it was due, and has not been made good."""
    return sum(finding.effect for finding in claim.wager.missed if not finding.corrected)


def hold_to_most_payout(table: Table, claims: Iterable[Claim]) -> None:
    """Cut each player's winnings to the most that one round pays. The largest win is cut first."""
    winners: dict[str, list[Claim]] = {}
    for claim in claims:
        if claim.fate is Fate.WINS:
            winners.setdefault(claim.wager.player, []).append(claim)
    for own in winners.values():
        won = {claim: _won_net(table, claim) for claim in own}
        excess = sum(won.values()) - table.most_payout
        for claim in sorted(own, key=lambda winner: -won[winner]):
            claim.withheld = max(0, min(excess, won[claim]))
            excess -= claim.withheld


def _won_net(table: Table, claim: Claim) -> Cents:
    won = won_or_lost(table, claim)[0]
    return won - deducted(table, claim, Rows()) if deducts_commission(claim) else won
