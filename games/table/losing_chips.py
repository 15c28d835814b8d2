"""A wager of several chips may win on some and lose the others. It is paid the net, or those are taken apart."""

from games.log.events import Event
from games.money import Cents
from games.table import dues
from games.table.claims import Claim
from games.table.outcomes import LOSS, Fate
from games.table.settlement import Settlement
from games.table.subsets import fit


def set_apart(settlement: Settlement, shown: str) -> dict[str, list[Claim]]:
    """Mark each winner whose losing chips were taken apart. Gives, by player, those chips that a sweep holds."""
    untaken: dict[str, list[Claim]] = {}
    for claim in settlement.partly_lost:
        if claim.blind or claim.unread:
            continue
        player = claim.wager.player
        may_be_in_stack = (player, "pay") in settlement.stack_rows and claim.taken < claim.stake
        if not (claim.taken or claim.stake_taken):
            untaken.setdefault(player, []).append(claim)
        elif claim.pay_row is None and (claim.taken == claim.losing_chips or may_be_in_stack):
            _await_payment(claim)

    in_sweeps = {}
    for player, winners in untaken.items():
        sweep = settlement.stack_rows.get((player, "take"))
        if sweep:
            in_sweeps[player] = [_take_apart(winner) for winner in _swept(settlement, player, winners, sweep)]
        elif shown != "all" or not settlement.shows_losers:
            for winner in _paid_in_full(settlement, player, winners):
                chips = _take_apart(winner)
                settlement.table.ledger.skip("settlement", _line_of_round(settlement), wager=chips.wager)
    return in_sweeps


def _await_payment(claim: Claim) -> None:
    """Its own rows only took its losing chips. What is left is a winner that a stack may pay."""
    claim.taken_apart = claim.taken
    claim.taken = 0
    claim.stake_taken = False
    if claim.last and claim.last.kind == "take":
        claim.last = None


def _take_apart(winner: Claim) -> Claim:
    winner.taken_apart = winner.losing_chips
    return Claim(winner.wager, LOSS, decided=True, in_play=winner.losing_chips)


def _swept(settlement: Settlement, player: str, winners: list[Claim], sweep: list[Event]) -> list[Claim]:
    """The sweep's amount says whose chips it holds. Where it has none, or a wrong one, the payment does."""
    if not settlement.shows_losers:
        return _paid_in_full(settlement, player, winners)
    losers = [claim for claim in settlement.claims_of(player) if claim.fate is Fate.LOSES and claim.last is None]
    if any(row.amount is None for row in sweep):
        paid_in_full = _paid_in_full(settlement, player, winners)
        return paid_in_full if losers else paid_in_full or winners
    beyond = sum([row.amount or 0 for row in sweep]) + _won_or_lost(settlement, losers)
    if beyond == 0:
        return []
    by_sweep = _coming_to(winners, beyond)
    by_payment = _paid_in_full(settlement, player, winners)
    agree = _losing_chips_of(by_payment) == beyond
    return by_payment if agree or not by_sweep else by_sweep


def _paid_in_full(settlement: Settlement, player: str, winners: list[Claim]) -> list[Claim]:
    """Those of the winners whose payment had nothing taken out of it for their losing chips."""
    claims = settlement.claims_of(player)
    all_winners = [claim for claim in claims if claim.fate is Fate.WINS]
    stack = sum([row.amount or 0 for row in settlement.stack_rows.get((player, "pay"), [])])
    in_stack = [claim for claim in all_winners if claim.pay_row is None]

    by_rows = _in_payment(stack - _won_or_lost(settlement, in_stack), [own for own in winners if own in in_stack])
    for winner in winners:
        if winner.pay_row:
            by_rows += _in_payment(winner.paid - _won_or_lost(settlement, [winner]), [winner])
    kept_up = _kept_up(claims)
    if not kept_up:
        return by_rows
    # Losers were kept up out of one row or another, so only the sum of the rows tells.
    over = stack + sum([claim.net for claim in all_winners]) + kept_up - _won_or_lost(settlement, all_winners)
    return by_rows if _losing_chips_of(by_rows) == over else _in_payment(over, winners)


def _in_payment(over: Cents, winners: list[Claim]) -> list[Claim]:
    """``over`` is what was paid beyond the net. A payment that is wrong either way is held to the nearer."""
    fitting = _coming_to(winners, over)
    if fitting:
        return fitting
    return winners if 2 * over > _losing_chips_of(winners) else []


def _losing_chips_of(winners: list[Claim]) -> Cents:
    return sum([winner.losing_chips for winner in winners])


def _kept_up(claims: list[Claim]) -> Cents:
    return sum([claim.stake for claim in claims if claim.fate is Fate.LOSES and claim.stays and claim.untouched])


def _coming_to(winners: list[Claim], amount: Cents) -> list[Claim]:
    found = fit([[winner.losing_chips] for winner in winners], [amount])
    return [winners[place] for place in found.chosen] if found else []


def _won_or_lost(settlement: Settlement, claims: list[Claim]) -> Cents:
    return sum([dues.won_or_lost(settlement.table, claim)[0] for claim in claims])


def _line_of_round(settlement: Settlement) -> int | None:
    return settlement.round_row.line if settlement.round_row else None
