"""The spots that name several faces. A spot's number is its faces in rising order, run together: 2-5 is 25."""

import re
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from games.problems import quoted
from games.sic_bo.throws import FACES, WAYS, Faces

_APART = r"[1-6](?: *[-\u2013/,&+ ] *[1-6]){1,3}"
_RUN_TOGETHER = r"[1-6]{2,4}(?:\.0+)?"  # a column of floats has 25.0 for 25
_SOME_FACES = re.compile(f"{_APART}|{_RUN_TOGETHER}")


def number_of(faces: Iterable[int]) -> int:
    return int("".join(map(str, sorted(faces))))


def faces_of(number: int) -> Faces:
    return tuple(map(int, str(number)))


def spelled(number: int) -> str:
    return "-".join(str(number))


class Shape(NamedTuple):
    """The spots that one wager has."""

    numbers: tuple[int, ...]
    wanted: str  # completes "Give ..."

    def read(self, text: str) -> int:
        """The faces may come in any order."""
        if _SOME_FACES.fullmatch(text):
            number = number_of(map(int, re.findall("[1-6]", text)))
            if number in self.numbers:
                return number
        raise ValueError(f"{quoted(text)} is on no layout for this wager. Give {self.wanted}.")


def _shape(spots: Iterable[Faces], wanted: str) -> Shape:
    return Shape(tuple(map(number_of, spots)), wanted)


SHAPES = {
    "combination": _shape(combinations(FACES, 2), "two different faces, such as 2-5"),
    "three_faces": _shape(
        (throw for throw in WAYS if len(set(throw)) > 1), "three faces that are not all alike, such as 2-2-5 or 1-2-6"
    ),
    "three_of_four": _shape(combinations(FACES, 4), "four different faces, such as 2-3-5-6"),
}
