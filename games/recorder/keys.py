"""Letters for the wagers that touch the last result. They run together with their counts, as in ``s2d3``."""

import re

from games.game.shorthand import EntryError
from games.problems import listed
from games.recorder.chips import SUM
from games.recorder.table_so_far import TableSoFar

_PIECE = re.compile(f"([a-z]+)({SUM})?")
_RUN = re.compile(f"(?:[a-z]+{SUM})*(?:[a-z]+)?")


def spell_out(text: str, table: TableSoFar) -> str:
    """What follows a seat, with each key as its wager's name."""
    words = []
    for word in text.replace("=", " =").split():
        pieces = _pieces(word.removeprefix("-"), table)
        if not pieces:
            words.append(word)
            continue
        sign = "-" if word.startswith("-") else ""
        words += [f"{sign}{_name(letters, table)} {count}" for letters, count in pieces]
    return " ".join(words)


def uses_keys(text: str, table: TableSoFar) -> bool:
    words = text.replace("=", " =").split()
    letters = {letters for word in words for letters, _ in _pieces(word.removeprefix("-"), table)}
    return not letters.isdisjoint(table.game.shorthand.key_letters)


def _pieces(word: str, table: TableSoFar) -> list[tuple[str, str]]:
    """Nothing, unless the word is made of keys and of short names that need no number."""
    shorthand = table.game.shorthand
    if not shorthand.key_letters or not _RUN.fullmatch(word):
        return []
    numbered = table.game.vocabulary.takes_number | shorthand.always_numbered
    plain = {short for short, wager in shorthand.short_names.items() if wager not in numbered}
    pieces = _PIECE.findall(word)
    return pieces if all(letters in shorthand.key_letters or letters in plain for letters, _ in pieces) else []


def _name(letters: str, table: TableSoFar) -> str:
    shorthand = table.game.shorthand
    if letters not in shorthand.key_letters:
        return letters
    if not table.has_result:
        raise EntryError(f"{letters} is a place by the result, so type that first: {shorthand.examples.round_typed}.")
    keys = table.keys()
    if letters not in keys:
        result = table.game.vocabulary.describe_round(table.last_round[0])
        raise EntryError(
            f"No wager lies at {letters} for {result}. Use {listed(keys, 'or')}, tap the cloth, "
            f"or name the wager: 3 {shorthand.examples.wager} 2."
        )
    return shorthand.typed(table.game.vocabulary, *keys[letters])
