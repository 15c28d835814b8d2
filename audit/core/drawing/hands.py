"""Hands of cards, each laid out with its total and its notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from games.game.cloth import Position
from games.game.deal import NOT_SEEN, Face, ShownHand, ShownRun

CARD_WIDTH = 48
CARD_HEIGHT = 66
_GAP = 4
_LEAST_SHOWN = 23  # of a card that another overlaps: its rank and suit
_PLAQUE = 28  # the height of a total, with its margin
_NOTE = 17
_LETTER = 9  # about the width of one in a total
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_MARKS_IN_WORDS = ("disregarded", "missing")


class LaidCard(NamedTuple):
    face: Face
    position: Position  # of its top left, from that of its hand

    @property
    def suit(self) -> str:
        return _SUITS.get(self.face.suit, "")

    @property
    def is_unseen(self) -> bool:
        return self.face.rank == NOT_SEEN

    @property
    def look(self) -> str:
        return self.face.mark or ("unseen" if self.is_unseen else "plain")

    @property
    def width(self) -> int:
        return _width_of(self.face)

    @property
    def height(self) -> int:
        return CARD_WIDTH if self.face.is_turned else CARD_HEIGHT

    @property
    def middle(self) -> int:
        return self.width // 2

    @property
    def top(self) -> int:
        return self.position.y + (CARD_HEIGHT - self.height) // 2

    @property
    def suit_transform(self) -> str:
        """The print on a turned card stays upright, or a 6 could be taken for a 9."""
        return "translate(22 -23)" if self.face.is_turned else "translate(0 0)"


class Note(NamedTuple):
    text: str
    baseline: int


@dataclass(frozen=True)
class LaidHand:
    """Its parts are measured from its own top left. The whole is then moved and scaled."""

    hand: ShownHand
    cards: list[LaidCard]
    width: int
    lit: bool
    position: Position = Position(0, 0)  # noqa: RUF009 - a tuple
    scale: float = 1

    @property
    def transform(self) -> str:
        return f"translate({self.position.x} {self.position.y}) scale({self.scale:.2f})"

    @property
    def middle(self) -> int:
        return self.width // 2

    @property
    def foot_of_cards(self) -> int:
        return _foot_of(self.cards)

    @property
    def plaque_width(self) -> int:
        return min(self.width, _LETTER * len(self.hand.total) + 24)

    @property
    def plaque_left(self) -> int:
        return self.middle - self.plaque_width // 2

    @property
    def notes(self) -> list[Note]:
        """A mark is also said in words, which outlast a poor copy."""
        texts = list(self.hand.notes)
        for mark in _MARKS_IN_WORDS:
            count = sum(card.mark == mark for card in self.hand.cards)
            if count:
                texts.append(f"1 card {mark}" if count == 1 else f"{count} {mark}")
        top = self.foot_of_cards + _PLAQUE
        return [Note(text, top + _NOTE * place - 2) for place, text in enumerate(texts, start=1)]

    @property
    def height(self) -> int:
        return self.foot_of_cards + _PLAQUE + _NOTE * len(self.notes) + 3

    @property
    def in_words(self) -> str:
        hand = self.hand
        whose = ", ".join(part for part in (box_name(hand.player), hand.title) if part)
        cards = ", ".join(map(card_in_words, hand.cards)) or "no cards"
        return ". ".join(part for part in (f"{whose}: {cards}", hand.total, *hand.notes) if part) + "."


class LaidRun(NamedTuple):
    title: str
    cards: list[LaidCard]
    position: Position

    @property
    def height(self) -> int:
        return _foot_of(self.cards)

    @property
    def in_words(self) -> str:
        return f"{self.title}: {', '.join(card_in_words(card.face) for card in self.cards)}."


def laid_hand(hand: ShownHand, width: int, lit_line: int | None) -> LaidHand:
    return LaidHand(hand, _fanned(hand.cards, width), width, lit_line in hand.lines)


def laid_run(run: ShownRun, width: int, position: Position) -> LaidRun:
    """Side by side from the left, so that two runs can be compared card by card."""
    in_a_row = width // (CARD_WIDTH + _GAP)
    cards = []
    for index, face in enumerate(run.cards):
        row, column = divmod(index, in_a_row)
        cards.append(LaidCard(face, Position(column * (CARD_WIDTH + _GAP), row * (CARD_HEIGHT + _GAP))))
    return LaidRun(run.title, cards, position)


def box_name(player: str) -> str:
    number = player.removeprefix("seat-")
    return f"Box {number}" if number.isdecimal() and len(number) <= 2 else player


def in_brief(hand: ShownHand) -> str:
    """``Banker: K♦ 6♣ (2♦)``, where the card in brackets is disregarded."""
    cards = []
    for face in hand.cards:
        card = face.rank + _SYMBOLS.get(face.suit, "")
        cards.append(f"({card})" if face.mark == "disregarded" else card)
    return " ".join([f"{hand.title.capitalize() or 'Hand'}:", *filter(None, cards)])


def card_in_words(face: Face) -> str:
    if not face.rank:
        return "the next card" if face.mark == "next" else "a missing card"
    name = "a card not seen" if face.rank == NOT_SEEN else face.rank
    if face.suit:
        name += f" of {_SUITS[face.suit]}"
    return f"{name} ({face.mark})" if face.mark else name


def _foot_of(cards: Sequence[LaidCard]) -> int:
    return max((card.position.y for card in cards), default=0) + CARD_HEIGHT


def _fanned(faces: Sequence[Face], width: int) -> list[LaidCard]:
    """Cards overlap until they fit. Where that would hide a rank, they go on in another row."""
    if not faces:
        return []
    most_in_a_row = 1 + (width - max(map(_width_of, faces))) // _LEAST_SHOWN
    rows = ceil(len(faces) / most_in_a_row)
    in_a_row = ceil(len(faces) / rows)
    cards = []
    for row, first in enumerate(range(0, len(faces), in_a_row)):
        cards += _in_a_row(faces[first : first + in_a_row], width, row * (CARD_HEIGHT + _GAP))
    return cards


def _in_a_row(faces: Sequence[Face], width: int, top: int) -> list[LaidCard]:
    steps = [_width_of(face) + _GAP for face in faces[:-1]]
    room = width - _width_of(faces[-1])
    if sum(steps) > room:
        steps = [room // len(steps)] * len(steps)
    x = (room - sum(steps)) // 2
    cards = []
    for face, step in zip(faces, [*steps, 0], strict=True):
        cards.append(LaidCard(face, Position(x, top)))
        x += step
    return cards


def _width_of(face: Face) -> int:
    return CARD_HEIGHT if face.is_turned else CARD_WIDTH
