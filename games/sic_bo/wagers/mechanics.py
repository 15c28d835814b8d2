"""How each kind of wager wins."""

from collections.abc import Callable
from typing import Final

from games.sic_bo.spots import SHAPES, faces_of
from games.sic_bo.throws import FACES, Faces

ANY: Final = "any"
PAIR: Final = "pair"
DIFFERENT: Final = "different"

# From a spot's number (0 where it has none) and a throw: the key of the pay table that applies. None is a loss.
Wins = Callable[[int, Faces], str | None]


class Mechanic:
    def __init__(self, wins: Wins, numbers: tuple[int | None, ...], keys: tuple[str, ...], phrase: str) -> None:
        self.wins = wins
        self.numbers = numbers  # of its spots
        self.keys = keys  # that its pay table may have, besides ``any``
        self.phrase = phrase


def _is_triple(throw: Faces) -> bool:
    return throw[0] == throw[2]


def _small(number: int, throw: Faces) -> str | None:
    return ANY if sum(throw) <= 10 and not _is_triple(throw) else None


def _big(number: int, throw: Faces) -> str | None:
    return ANY if sum(throw) >= 11 and not _is_triple(throw) else None


def _odd(number: int, throw: Faces) -> str | None:
    return ANY if sum(throw) % 2 == 1 and not _is_triple(throw) else None


def _even(number: int, throw: Faces) -> str | None:
    return ANY if sum(throw) % 2 == 0 and not _is_triple(throw) else None


def _total(total: int, throw: Faces) -> str | None:
    return str(total) if sum(throw) == total else None


def _single(face: int, throw: Faces) -> str | None:
    return str(throw.count(face)) if face in throw else None


def _double(face: int, throw: Faces) -> str | None:
    return ANY if throw.count(face) >= 2 else None


def _triple(face: int, throw: Faces) -> str | None:
    return ANY if throw.count(face) == 3 else None


def _any_triple(number: int, throw: Faces) -> str | None:
    return ANY if _is_triple(throw) else None


def _combination(number: int, throw: Faces) -> str | None:
    return ANY if set(faces_of(number)) <= set(throw) else None


def _three_faces(number: int, throw: Faces) -> str | None:
    if faces_of(number) != throw:
        return None
    return DIFFERENT if len(set(throw)) == 3 else PAIR


def _three_of_four(number: int, throw: Faces) -> str | None:
    named_and_thrown = set(faces_of(number)) & set(throw)
    return ANY if len(named_and_thrown) == 3 else None


_NO_NUMBER: Final = (None,)
_A_FACE: Final = tuple(FACES)
TOTALS: Final = tuple(range(4, 18))

MECHANICS: Final[dict[str, Mechanic]] = {
    "small": Mechanic(_small, _NO_NUMBER, (), "Wins on a total of 4 to 10, but not on a triple"),
    "big": Mechanic(_big, _NO_NUMBER, (), "Wins on a total of 11 to 17, but not on a triple"),
    "odd": Mechanic(_odd, _NO_NUMBER, (), "Wins on an odd total, but not on a triple"),
    "even": Mechanic(_even, _NO_NUMBER, (), "Wins on an even total, but not on a triple"),
    "total": Mechanic(_total, TOTALS, tuple(map(str, TOTALS)), "Wins on its total, on a triple too"),
    "single": Mechanic(_single, _A_FACE, ("1", "2", "3"), "Wins by how many dice show its face"),
    "double": Mechanic(_double, _A_FACE, (), "Wins once where two or three dice show its face"),
    "triple": Mechanic(_triple, _A_FACE, (), "Wins where all three dice show its face"),
    "any_triple": Mechanic(_any_triple, _NO_NUMBER, (), "Wins where all three dice are alike"),
    "combination": Mechanic(_combination, SHAPES["combination"].numbers, (), "Wins once where both its faces show"),
    "three_faces": Mechanic(
        _three_faces, SHAPES["three_faces"].numbers, (PAIR, DIFFERENT), "Wins where the dice show just its three faces"
    ),
    "three_of_four": Mechanic(
        _three_of_four, SHAPES["three_of_four"].numbers, (), "Wins where the dice show three of its four faces"
    ),
}
