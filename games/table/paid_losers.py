"""A stack that pays a wager which did not win. That wager is judged as if a row of its own had paid it."""

from itertools import product

from msgspec.structs import replace

from games.log.events import Event
from games.money import Cents
from games.table import dues
from games.table.claims import Claim, Rows
from games.table.outcomes import Fate
from games.table.settlement import Settlement
from games.table.subsets import fit

Prices = dict[Claim, tuple[Cents, ...]]  # what each would have been paid, had it won


def set_apart_paid_losers(settlement: Settlement, shown: str) -> None:
    """Their money leaves the stack, and a stack of nothing else goes."""
    for (player, kind), rows in list(settlement.stack_rows.items()):
        if kind != "pay":
            continue
        shares = _shares_of_losers(settlement, player, rows, shown)
        if not shares:
            continue
        last = rows[-1]
        for loser, share in shares.items():
            loser.add(replace(last, amount=share), loser.in_play)
            if last.value:
                settlement.placing.decided(loser, last)
        rest = sum([row.amount or 0 for row in rows]) - sum(shares.values())
        if rest:
            settlement.stack_rows[player, kind] = [replace(last, amount=rest)]
        else:
            del settlement.stack_rows[player, kind]


def _shares_of_losers(settlement: Settlement, player: str, rows: list[Event], shown: str) -> dict[Claim, Cents]:
    claims = settlement.claims_of(player)
    winners = [claim for claim in claims if claim.fate is Fate.WINS and claim.pay_row is None]
    stack = Rows()
    for row in rows:
        stack.add(row, 0)
    excess = stack.paid - dues.right_range(settlement.table, winners, stack)[1]
    if excess <= 0 or stack.unread or _may_pay_something_else(settlement, player, claims):
        return {}

    prices = _prices_of_losers(settlement, claims)
    sweep = settlement.stack_rows.get((player, "take"), [])
    # Otherwise a loser with no row has most likely been taken, and one whose price fits may do so by chance.
    is_known_untaken = bool(sweep) or shown == "all" or not settlement.shows_losers
    if not prices or (winners and not is_known_untaken):
        return {}
    shares = _at_their_prices(prices, excess)
    if not shares and not winners and is_known_untaken and len(prices) == 1:
        shares = dict.fromkeys(prices, excess)
    if sweep and not _leaves_out(settlement, sweep, [claim for claim in claims if claim not in shares]):
        return {}
    return shares


def _may_pay_something_else(settlement: Settlement, player: str, claims: list[Claim]) -> bool:
    table = settlement.table
    betting = settlement.betting
    if table.after_gap or table.unchecked.stakes_of(player) or betting.forbidden.just_played_for(player):
        return True
    if any(claim.blind or claim.fate is Fate.UNKNOWN for claim in claims):
        return True
    late = [act.wager for act in betting.acts if act.wager.player == player and "late" in (act.row.item or "")]
    return any(betting.play.would_have_won(wager) for wager in late)


def _prices_of_losers(settlement: Settlement, claims: list[Claim]) -> Prices:
    prices: Prices = {}
    for claim in claims:
        if claim.decided and claim.fate is not Fate.WINS and claim.untouched:
            winnings = settlement.betting.play.possible_winnings(claim.wager, claim.stake)
            if winnings:
                prices[claim] = winnings
    return prices


def _at_their_prices(prices: Prices, excess: Cents) -> dict[Claim, Cents]:
    """Nothing, unless just one set of them comes to it."""
    losers = list(prices)
    found = fit(list(prices.values()), [excess])
    if found is None or found.doubtful:
        return {}
    paid = [losers[place] for place in found.chosen]
    for shares in product(*[prices[loser] for loser in paid]):
        if sum(shares) == excess:
            return dict(zip(paid, shares, strict=True))
    return {}


def _leaves_out(settlement: Settlement, sweep: list[Event], others: list[Claim]) -> bool:
    """Whether the sweep is just the other losers. One with no amount is all of them."""
    if any(row.amount is None for row in sweep):
        return False
    swept = [claim for claim in others if claim.fate is Fate.LOSES and claim.last is None]
    lost = -sum([dues.won_or_lost(settlement.table, claim)[0] for claim in swept])
    return sum([row.amount or 0 for row in sweep]) == lost
