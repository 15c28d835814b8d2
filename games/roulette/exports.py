"""What a wheel's display or a table system's export can say about a spin."""

import re
from collections.abc import Callable, Collection, Sequence

from games.log.exports import Exports
from games.problems import quoted
from games.roulette.wheel import colour_of, pocket_name, read_pocket

_WINNING_NUMBER = "winning_number"
_COLOURS = {
    "red": "red r rouge rot rojo rosso",
    "black": "black b noir n schwarz s negro nero",
    "green": "green g vert v grün verde zero",
}
_COLOUR_OF_WORD = {word: colour for colour, words in _COLOURS.items() for word in words.split()}
_WITH_COLOUR = re.compile(r"(?P<before>[^\W\d]*)\W*?(?P<number>[0-9]+)[ (]*(?P<after>[^\W\d]*)\)?")


def _read_shown(text: str) -> str:
    """A display may give the colour beside the number, as in ``17 Black`` or ``R32``."""
    shown = _WITH_COLOUR.fullmatch(text)
    colour = _COLOUR_OF_WORD.get((shown["before"] + shown["after"]).casefold()) if shown else None
    if not shown or not colour:
        return pocket_name(read_pocket(text))
    pocket = read_pocket(shown["number"])
    if colour != colour_of(pocket):
        raise ValueError(f"{quoted(text)} cannot be right: {pocket_name(pocket)} is {colour_of(pocket)}.")
    return pocket_name(pocket)


class WheelExports(Exports):
    """In a row for each wager, ``number`` is the wager's. So the spin's has a meaning of its own."""

    result_goes_in = {_WINNING_NUMBER: "number"}
    seen_with_round = ("number", "value")
    equipment = "wheel"
    listed_as = _WINNING_NUMBER
    titles = {_WINNING_NUMBER: "winning_number: of a spin"}

    def __init__(self) -> None:
        super().__init__((_WINNING_NUMBER,))

    def spell_out(self, cells: dict[str, str], in_file: Callable[[str], Collection[str]]) -> None:
        if cells.get(_WINNING_NUMBER):
            cells[_WINNING_NUMBER] = _read_shown(cells[_WINNING_NUMBER])

    def results_in(self, words: Sequence[str]) -> list[str]:
        shown: list[str] = []
        for word in words:
            if shown and word.casefold() in _COLOUR_OF_WORD:
                shown[-1] += f" {word}"
            else:
                shown.append(word)
        return [_read_shown(text) for text in shown]

    def result_lacking(self, given: Collection[str]) -> str | None:
        is_the_spins = "number" in given and "wager" not in given
        return None if is_the_spins or _WINNING_NUMBER in given else "Say which column holds the winning_number."
