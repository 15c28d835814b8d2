"""The order in which a round's cards left the shoe."""

from collections.abc import Collection

from games.blackjack.boxes import Box
from games.blackjack.rounds import Round
from games.cards.deck import UNKNOWN, Dealt
from games.log.events import Event
from games.log.vocabulary import player_key


def order_of_dealing(dealt: Round, backed: Collection[str], round_row: Event, *, up_card_last: bool) -> list[Dealt]:
    """Up to the first card whose place is not known. ``backed`` are the boxes that have a main wager."""
    boxes = _in_turn(dealt)
    if any(player not in dealt.boxes for player in backed):
        return []
    dealers = dealt.dealer.dealt
    at_first = 2 if dealt.house.hole_card else 1
    dealers_first = dealers[:at_first]
    while len(dealers_first) < at_first:
        dealers_first.append((UNKNOWN, round_row))
    if up_card_last:
        dealers_first.reverse()

    order: list[Dealt] = []
    openings = [box.opening for box in boxes]
    for turn in (0, 1):
        for opening in openings:
            if len(opening) <= turn:
                return order
            order.append(opening[turn])
        order += dealers_first[turn : turn + 1]
    for box in boxes:
        if box.is_muddled:
            return order
        hands = box.hands
        if len(hands) == 1:
            order += hands[0].dealt[2:]
        elif any(len(hand.dealt) < 2 for hand in hands):
            return order
        else:
            order += _drawn_after_split(box)
    return order + dealers[at_first:]


def order_of_first_cards(dealt: Round) -> list[Dealt] | None:
    """Of a void round that stopped before the dealer had a card, or any box its second. Otherwise ``None``."""
    boxes = _in_turn(dealt)
    if dealt.dealer.dealt or any(len(box.opening) > 1 for box in boxes):
        return None
    return [card for box in boxes for card in box.opening]


def _drawn_after_split(box: Box) -> list[Dealt]:
    """Houses play split hands in different orders, so the rows' own order is the best guide."""
    drawn = [dealt for hand in box.hands for dealt in hand.dealt]
    for dealt in box.opening:
        drawn.remove(dealt)  # by equality: a compiled tuple has no identity
    return sorted(drawn, key=_line)


def _line(dealt: Dealt) -> int:
    return dealt[1].line


def _in_turn(dealt: Round) -> list[Box]:
    """Cards that are written as they fall show the order of the boxes. Otherwise box 1 is first."""
    boxes = list(dealt.boxes.values())
    if len(boxes) < 2:
        return boxes
    opening = boxes[0].opening
    as_they_fell = len(opening) < 2 or opening[0][1] is not opening[1][1]
    if as_they_fell:
        return boxes
    seats = [player_key(box.player).removeprefix("seat-") for box in boxes]
    if not all(seat.isdecimal() for seat in seats):
        return boxes
    places = sorted([(int(seat), place) for place, seat in enumerate(seats)])
    return [boxes[place] for _, place in places]
