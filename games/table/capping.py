"""Capping and past-posting: a late bet that was paid for the round before it."""

from collections.abc import Sequence

from games.log.events import Event
from games.table.betting import Act, Betting
from games.table.claims import Claim, Difference
from games.table.placing import Placing
from games.table.sentences import name_round
from games.table.state import Table


def follow_late_bets(table: Table, betting: Betting, placing: Placing, differences: Sequence[Difference]) -> None:
    """What such a bet gained is in the payment's difference. It goes where that payment's wager goes."""
    round_row = placing.round_row
    if round_row is None or round_row.kind not in table.vocabulary.starts_round:
        return
    by_player: dict[str, list[Difference]] = {}
    for difference in differences:
        by_player.setdefault(difference.player, []).append(difference)
    for act in betting.acts:
        if act.row.kind != "bet" or "late" not in (act.row.item or ""):
            continue
        own = by_player.get(act.wager.player, [])
        payment = next((difference for difference in own if _pays_for(betting, difference, act)), None)
        if payment is not None:
            act.after_result = True
            _report(table, act, round_row)
            if betting.play.knows_winnings():
                payment.late.append((act.wager, act.row.amount))
            _place(table, betting, placing, act, payment)


def _pays_for(betting: Betting, difference: Difference, act: Act) -> bool:
    if difference.amount <= 0 or not difference.rows.paid:
        return False
    if difference.row.wager is None:
        return betting.play.would_have_won(act.wager)
    if difference.claims:
        return _claim_on_spot(difference, act) is not None
    return (difference.row.wager, difference.row.number) == (act.row.wager, act.row.number)


def _claim_on_spot(difference: Difference, act: Act) -> Claim | None:
    spot = (act.wager.terms, act.wager.number)
    return next((claim for claim in difference.claims if (claim.wager.terms, claim.wager.number) == spot), None)


def _report(table: Table, act: Act, round_row: Event) -> None:
    bet = act.wager.describe(act.row.amount)
    message = f"{bet} went down after {name_round(table, round_row)}, and was paid as if it had been there."
    if act.finding:
        act.finding.message = message
    elif table.ledger.runs("wager_late"):
        cited = table.book.cite("checks.wager_late")
        table.ledger.report("wager_out_of_turn", act.row, cited, message, wagers=[act.wager])
    table.ledger.keep_in_this_round(act.row)


def _place(table: Table, betting: Betting, placing: Placing, act: Act, payment: Difference) -> None:
    wager = act.wager
    claim = _claim_on_spot(payment, act)
    if claim and claim.decided:
        stays = claim.stays
    else:
        row = payment.row
        left_up = wager.terms.left_up and not table.winners_leave and betting.play.would_have_won(wager)
        stays = row.value == "stays" or (left_up and row.kind == "pay" and row.value is None)
    if not stays:
        placing.take_off(wager, wager.stake if act.row.amount is None else act.row.amount)
    elif claim and not claim.decided:
        placing.put_back(claim, sure=True)
