"""A player may cover twenty spots in a round. Their plain losers, and their next bets, are each told in one line."""

from collections import defaultdict
from collections.abc import Sequence

from audit.core.models import Finding
from games import Event
from games.money import format_money
from games.table.outcomes import Fate
from games.trace import Settled

_FEWEST_FOLDED = 3

Line = tuple[Settled, Finding | None]


def fold_losers(lines: Sequence[Line]) -> list[Line]:
    """Only those that were settled alike are put together, and they follow the other wagers."""
    alike: dict[tuple[str, bool, bool, Finding | None], list[Settled]] = defaultdict(list)
    for line, finding in lines:
        if _is_plain_loser(line):
            alike[line.player, line.in_stack, line.net is None, finding].append(line)
    folded = {key: losers for key, losers in alike.items() if len(losers) >= _FEWEST_FOLDED}
    put_away = {id(line) for losers in folded.values() for line in losers}

    wagers = [(line, finding) for line, finding in lines if line.result and id(line) not in put_away]
    together = [(_as_one(losers), finding) for (*_, finding), losers in folded.items()]
    stacks = [(line, finding) for line, finding in lines if not line.result]
    return wagers + together + stacks


def _is_plain_loser(line: Settled) -> bool:
    lost_its_stake = line.result == Fate.LOSES.value and line.stake is not None and line.due == -line.stake
    return lost_its_stake and line.net in (None, line.due) and not line.reason


def _as_one(losers: Sequence[Settled]) -> Settled:
    first = losers[0]
    stake = sum(line.stake or 0 for line in losers)
    each = "; ".join(f"{line.label} for {format_money(line.stake or 0)}" for line in losers)
    net = None if first.net is None else -stake
    return Settled(first.player, f"{len(losers)} other wagers", stake, "lose", -stake, net, each, first.in_stack)


def plain_bets(moves: Sequence[Event]) -> list[Event]:
    """Those to be told as a sum, since the next round lists them."""
    bets = [row for row in moves if row.kind == "bet" and row.amount and not row.item]
    return bets if len(bets) >= _FEWEST_FOLDED else []
