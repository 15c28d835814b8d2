"""How a hand fares against the dealer's."""

from typing import Final

from games.blackjack.hands import Hand
from games.blackjack.totals import BLACKJACK, BUST, HOLE, SHORT, Count

WINNING: Final = frozenset(("blackjack", "win", "even_money"))


def verdict_of(hand: Hand, dealers: Count) -> str | None:
    """``blackjack``, ``win``, ``stand_off``, ``lose``, ``bust``, ``surrender`` or ``even_money``; None if not known."""
    verdicts = {verdict_for(hand, own, theirs) for own in hand.count.endings for theirs in dealers.endings}
    if verdicts == {"bust", "lose"}:
        return "lose"
    return verdicts.pop() if len(verdicts) == 1 else None


def verdict_for(hand: Hand, own: int, dealers: int) -> str | None:
    """For one way in which each of the two hands may have ended."""
    if hand.took_even_money:
        return "even_money"
    if hand.surrendered:
        return "lose" if dealers == BLACKJACK else "surrender"
    if own == HOLE:
        return None
    if own == BUST:
        return "bust"
    if own == BLACKJACK:
        return "stand_off" if dealers == BLACKJACK else "blackjack"
    if dealers == BLACKJACK:
        return "lose"
    if own == SHORT or dealers in (SHORT, HOLE):
        return None
    if dealers == BUST or own > dealers:
        return "win"
    return "stand_off" if own == dealers else "lose"


def waits_for_dealer(hand: Hand) -> bool | None:
    """Whether its fate turns on what the dealer draws. None if that is not known."""
    if hand.surrendered or hand.took_even_money:
        return False
    waits = {ending not in (BUST, BLACKJACK) for ending in hand.count.endings}
    if len(waits) > 1 or HOLE in hand.count.endings or SHORT in hand.count.endings:
        return None
    return waits.pop()
