"""What a card table has beside its areas: its own hands, the players' boxes, and any run of cards from the shoe."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from audit.core.drawing.boxes import LaidBox, foot_of, laid_boxes
from audit.core.drawing.hands import LaidHand, LaidRun, laid_hand, laid_run
from games.game.cloth import Plan, Position
from games.game.deal import Deal
from games.trace import Chips

_MARGIN = 14
_LARGEST = 1.45
_RUN_TITLE = 26


class CardTable(NamedTuple):
    hands: list[LaidHand]  # all of them, the table's first
    boxes: list[LaidBox]
    runs: list[LaidRun]
    height: int  # of the whole cloth

    @property
    def has_lit_hand(self) -> bool:
        return any(hand.lit for hand in self.hands)

    @property
    def marks(self) -> set[str]:
        return {card.face.mark for hand in self.hands for card in hand.cards}

    @property
    def ranks(self) -> set[str]:
        return {card.face.rank for hand in self.hands for card in hand.cards}


def card_table(plan: Plan, deal: Deal, in_boxes: Sequence[Chips], lit_line: int | None) -> CardTable:
    # A run is no fault of the hand that got its last card.
    hands_line = None if any(run.line == lit_line for run in deal.runs) else lit_line
    boxes = laid_boxes(plan.boxes, plan.width, deal, in_boxes, hands_line) if plan.boxes else []
    hands = [*_own_hands(plan, deal, hands_line), *(hand for box in boxes for hand in box.hands)]
    foot = max(plan.height, foot_of(boxes))
    runs = []
    for run in deal.runs:
        runs.append(laid_run(run, plan.width - 2 * _MARGIN, Position(_MARGIN, foot + _RUN_TITLE)))
        foot += _RUN_TITLE + runs[-1].height + _MARGIN
    return CardTable(hands, boxes, runs, foot)


def _own_hands(plan: Plan, deal: Deal, lit_line: int | None) -> Iterator[LaidHand]:
    """Each is shrunk until it fits its place."""
    for hand in deal.hands:
        place = None if hand.player else plan.hands.get(hand.name)
        if place is None:
            continue
        scale = _LARGEST
        while (laid := laid_hand(hand, int(place.width / scale), lit_line)).height * scale > place.height:
            scale *= 0.95
        yield replace(laid, position=Position(place.x, place.y), scale=scale)
