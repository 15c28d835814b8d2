"""Planting in simulated play a dealer who overpays one regular, or a patron whose late bets win."""

from collections import defaultdict
from heapq import nlargest
from operator import itemgetter
from random import Random

from games.log.events import Event, Session
from games.log.vocabulary import DEALERS

_OVERPAYMENTS = (2500, 5000, 7500, 10000)


def favour(session: Session, staff: str, patron: str, times: int, random: Random) -> int:
    """Make the busiest seat's dealer ``staff`` and its player ``patron``. Gives how many payments were raised."""
    payments: dict[tuple[str | None, str | None], list[Event]] = defaultdict(list)
    for row in filter(_can_be_raised, session.events):
        payments[row.staff, row.player].append(row)
    dealer, seat = max(payments, key=lambda pair: len(payments[pair]))

    swapped = {dealer: staff, staff: dealer}
    for row in session.events:
        row.staff = swapped.get(row.staff, row.staff)
        if row.kind == "join" and row.player == seat:
            row.value = patron

    one_in_each_round = list({row.time: row for row in payments[dealer, seat]}.values())
    raised = random.sample(one_in_each_round, min(times, len(one_in_each_round)))
    for row in raised:
        row.amount = (row.amount or 0) + random.choice(_OVERPAYMENTS)
    return len(raised)


def _can_be_raised(row: Event) -> bool:
    if row.kind != "pay" or row.player == DEALERS:
        return False
    is_planted_already = bool(row.note)
    # It must name its wager: more on a netted stack would read as a loser left up.
    return bool(row.wager and row.amount) and not is_planted_already


def let_bet_late(session: Session, patron: str, times: int) -> None:
    """Put ``patron`` in the seat with the best wins, and make those bets late."""
    standing: dict[tuple[object, ...], Event] = {}
    wins: dict[str | None, list[tuple[float, Event]]] = defaultdict(list)  # by seat: what it paid, and its bet
    for row in session.events:
        spot = (row.player, row.wager, row.number)
        if row.kind == "bet":
            standing[spot] = row
        elif _can_be_raised(row) and spot in standing:
            bet = standing.pop(spot)
            wins[row.player].append(((row.amount or 0) / (bet.amount or 1), bet))
    seat = max(wins, key=lambda seat: sum(odds for odds, _ in wins[seat]))

    for row in session.events:
        if row.kind == "join" and row.player == seat:
            row.value = patron
    for _, bet in nlargest(times, wins[seat], key=itemgetter(0)):
        bet.item = "late"
