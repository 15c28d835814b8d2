"""How a simulated patron plays a hand: nearly basic strategy. ``up`` is the dealer's card, with 11 for an ace."""

from games.blackjack.simulation.hands import Hand

# The up cards against which each is done.
_SPLITS = {  # by the points of one card
    1: range(2, 12),
    2: range(2, 8),
    3: range(2, 8),
    4: range(5, 7),
    6: range(2, 7),
    7: range(2, 8),
    8: range(2, 12),
    9: (2, 3, 4, 5, 6, 8, 9),
}
_HARD_DOUBLES = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
_SOFT_DOUBLES = {13: (5, 6), 14: (5, 6), 15: range(4, 7), 16: range(4, 7), 17: range(3, 7), 18: range(3, 7)}
_SURRENDERS = {15: (10,), 16: (9, 10, 11)}


def wants_to_split(hand: Hand, up: int) -> bool:
    return up in _SPLITS.get(hand.cards[0].points, ())


def wants_to_double(hand: Hand, up: int) -> bool:
    doubles = _SOFT_DOUBLES if hand.is_soft else _HARD_DOUBLES
    return up in doubles.get(hand.total, ())


def wants_to_surrender(hand: Hand, up: int) -> bool:
    return not (hand.is_soft or hand.is_pair) and up in _SURRENDERS.get(hand.total, ())


def wants_a_card(hand: Hand, up: int) -> bool:
    if hand.is_soft:
        return hand.total < (19 if up >= 9 else 18)
    if up >= 7:
        return hand.total < 17
    return hand.total < (13 if up <= 3 else 12)
