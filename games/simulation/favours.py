"""Planting in simulated play a dealer who overpays one regular, or a patron whose late bets win."""

from collections import defaultdict
from fractions import Fraction
from random import Random

from games.game import Game
from games.log.events import Event, Session
from games.log.vocabulary import DEALERS
from games.replay import Replay
from games.rulebooks.model import Rulebook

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


def let_bet_late(game: Game, session: Session, book: Rulebook, patron: str, times: int) -> None:
    """Put ``patron`` in the seat that has the longest shot, and make its best wins late bets."""
    replay = Replay.for_session(game, session, book)
    decided: list[tuple[Fraction, int]] = []  # each one's price, and the line of its bet
    for row in session.events:
        replay.feed(row)
        if row.kind in game.vocabulary.starts_round:
            claims = replay.settlement.claims.values()
            decided += [(claim.outcome.ratio, claim.wager.line) for claim in claims if claim.outcome]
    by_line = {row.line: row for row in session.events}
    bets = [by_line[line] for price, line in sorted(decided, reverse=True) if price > 0]
    seat = bets[0].player

    for row in session.events:
        if row.kind == "join" and row.player == seat:
            row.value = patron
    for bet in [bet for bet in bets if bet.player == seat][:times]:
        bet.item = "late"
