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
        if not (claim.taken or claim.stake_taken):
            untaken.setdefault(claim.wager.player, []).append(claim)
        elif claim.pay_row is None and claim.taken == claim.losing_chips:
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
    """Its own rows took just its losing chips. What is left is a winner that a stack may pay."""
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
    by_sweep = _coming_to(winners, [beyond])
    by_payment = _paid_in_full(settlement, player, winners)
    agree = sum([winner.losing_chips for winner in by_payment]) == beyond
    return by_payment if agree or not by_sweep else by_sweep


def _paid_in_full(settlement: Settlement, player: str, winners: list[Claim]) -> list[Claim]:
    """Those of the winners whose payment had nothing taken out of it for their losing chips."""
    claims = settlement.claims_of(player)
    in_full = [winner for winner in winners if winner.pay_row and _is_nearer_to_full(settlement, winner)]
    stack = settlement.stack_rows.get((player, "pay"))
    stacked = [winner for winner in winners if winner.pay_row is None]
    if not stack or not stacked:
        return in_full
    unpaid = [claim for claim in claims if claim.fate is Fate.WINS and claim.pay_row is None]
    over = sum([row.amount or 0 for row in stack]) - _won_or_lost(settlement, unpaid)
    kept_up = _kept_up(claims)
    if 0 in (over, over + kept_up):
        return in_full
    fitting = _coming_to(stacked, [over, over + kept_up])
    # A stack that is wrong either way is held to the nearer of the two.
    is_nearer_to_full = 2 * (over + kept_up) > sum([winner.losing_chips for winner in stacked])
    return in_full + (fitting or (stacked if is_nearer_to_full else []))


def _is_nearer_to_full(settlement: Settlement, winner: Claim) -> bool:
    over = winner.paid - _won_or_lost(settlement, [winner])
    kept_up = _kept_up(settlement.claims_of(winner.wager.player))
    return 2 * over > winner.losing_chips or (over != 0 and over + kept_up == winner.losing_chips)


def _kept_up(claims: list[Claim]) -> Cents:
    return sum([claim.stake for claim in claims if claim.fate is Fate.LOSES and claim.stays and claim.untouched])


def _coming_to(winners: list[Claim], amounts: list[Cents]) -> list[Claim]:
    found = fit([[winner.losing_chips] for winner in winners], amounts)
    return [winners[place] for place in found.chosen] if found else []


def _won_or_lost(settlement: Settlement, claims: list[Claim]) -> Cents:
    return sum([dues.won_or_lost(settlement.table, claim)[0] for claim in claims])


def _line_of_round(settlement: Settlement) -> int | None:
    return settlement.round_row.line if settlement.round_row else None
