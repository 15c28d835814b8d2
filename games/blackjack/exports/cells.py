"""The words on one hand's row: how it was played, and how it came out."""

import re

from games.log.cells import YES_OR_NO, as_word, read_word
from games.log.exports import CellError, Meanings
from games.problems import quoted

HAND_CARDS = "hand_cards"
DEALER_CARDS = "dealer_cards"

PLAY_WORDS = ("hit", "stand", "double", "split", "surrender", "even_money", "insurance")
_LETTERS = {"h": "hit", "s": "stand", "d": "double", "p": "split", "r": "surrender", "i": "insurance"}
_PLAY_SPELLINGS = {"dd": "double", "dbl": "double", "doubled": "double", "sp": "split", "surrendered": "surrender"}
_BETWEEN_PLAYS = re.compile(r"[^a-z_]+")
_FLAGS = {"doubled": "double", "surrendered": "surrender"}

# By an export's word for how a hand came out: the result, and any play that it shows.
_RESULTS = {
    **dict.fromkeys(("blackjack", "bj", "won"), ("win", "")),
    **dict.fromkeys(("bust", "lost", "loss"), ("lose", "")),
    **dict.fromkeys(("tie", "stand_off"), ("push", "")),
    **dict.fromkeys(("surrender", "surrendered"), ("lose", "surrender")),
    "even_money": ("win", "even_money"),
}


def read_hand_cells(cells: Meanings) -> None:
    """Leaves all its plays in ``play``, in our words, and ``result`` as any game has it."""
    try:
        plays = _plays_in(cells.get("play", ""))
    except ValueError as error:
        raise CellError("play", str(error)) from None
    shown = [play for meaning, play in _FLAGS.items() if _is_flagged(cells, meaning)]
    result = _RESULTS.get(as_word(cells.get("result", "")))
    if result:
        cells["result"], play_behind = result
        shown.append(play_behind)
    plays += [play for play in shown if play and play not in plays]
    cells["play"] = " ".join(plays)


def _plays_in(text: str) -> list[str]:
    """As ``hit, stand``, ``Double down`` or ``HHS``."""
    plain = re.sub("even[ -]money", "even_money", text.casefold())
    plain = re.sub("double[ _-]?down", "double", plain)
    plays = []
    for word in filter(None, _BETWEEN_PLAYS.split(plain)):
        if word in _PLAY_SPELLINGS:
            plays.append(_PLAY_SPELLINGS[word])
        elif set(word) <= set(_LETTERS):
            plays += [_LETTERS[letter] for letter in word]
        elif word != "none":
            plays.append(read_word(word, "a play", PLAY_WORDS))
    if not plays and any(letter.isdigit() for letter in text):
        raise ValueError(f"{quoted(text)} is not a play. Say in the profile what it stands for.")
    return plays


def _is_flagged(cells: Meanings, meaning: str) -> bool:
    cell = cells.get(meaning, "")
    answer = YES_OR_NO.get(cell.casefold().removesuffix(".0") or "no")
    if answer is None:
        raise CellError(meaning, f"{quoted(cell)} does not say whether the hand was {meaning}. Use yes or no.")
    return answer == "yes"
