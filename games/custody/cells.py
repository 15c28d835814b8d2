"""Reading single cells of a custody log. Each reader raises ``ValueError`` to say why it cannot."""

import re

from games.custody.entries import EVENTS, KINDS, MOST_COUNTED, TITLES
from games.log.cells import as_word, read_id, read_word
from games.log.limits import LONGEST_CELL
from games.problems import quoted

# By each way to write one, in ``as_word``'s spelling.
NAMES_OF_EVENTS = (
    {event: event for event in EVENTS}
    | {as_word(title): event for event, title in TITLES.items()}
    | {"inplay": "in_play", "canceled": "cancel", "returned": "return", "held": "hold", "released": "release"}
)
_NAMES_OF_KINDS = {"die": "dice", "card": "cards", "deck": "cards", "decks": "cards"}
_BLANKS = frozenset(("", "-", "--", "\u2013", "\u2014", "n/a", "null"))
_NOBODY = frozenset(("?", "none", "nobody", "no witness"))
_DITTO = frozenset(('"', '""', "''", "\u201c", "\u201d", "\u3003", "ditto"))
_BETWEEN_IDS = re.compile(r"[,;&]| and ")
_RUN_OF_IDS = re.compile(r"([^\W\d]\D*)\d+(?:[-\u2013/+| ]+(?:to )?\1\d+)+|\d+ to \d+")  # A1 A2, or A1-A3
_GUARDED = re.compile("'[=+@\uff1d\uff0b\uff0d\uff20-]")
_COUNT = re.compile(r"(?P<grouped>[0-9]{1,3}[,. '\u2019\xa0\u202f][0-9]{3})|(?P<plain>[0-9]{1,6})(?:[.,]0+)?")


def read_event(text: str) -> str:
    return NAMES_OF_EVENTS.get(as_word(text)) or read_word(text, "an event of a custody log", EVENTS)


def read_kind(text: str) -> str:
    return _NAMES_OF_KINDS.get(as_word(text)) or read_word(text, "a kind of set", KINDS)


def read_text(text: str) -> str:
    """The id of a set or a table."""
    if text.endswith(".0") and text[:-2].isdecimal():  # from a column of floats
        return text[:-2]
    return read_id(_unguarded(text))


def ids_listed_in(set_id: str) -> list[str]:
    """``A1, A2 and A3`` has three."""
    return [part.strip() for part in _BETWEEN_IDS.split(set_id) if part.strip()]


def looks_like_several(set_id: str) -> bool:
    if _BETWEEN_IDS.search(set_id):
        return len(ids_listed_in(set_id)) > 1
    return bool(_RUN_OF_IDS.fullmatch(set_id))


def read_name(text: str) -> str:
    """A dash in the witness's column is no witness."""
    if text.casefold() in _DITTO:
        raise ValueError("A ditto mark is not a name. Write the name on each row.")
    return "" if is_blank(text) or text.casefold() in _NOBODY else read_text(text)


def is_blank(text: str) -> bool:
    """People strike through a cell that does not apply."""
    return text.strip().casefold() in _BLANKS


def read_count(text: str) -> int:
    """A count is whole, so 1,200 and 1.200 can only be twelve hundred. 1.000 may be one, or a thousand."""
    written = _COUNT.fullmatch(text)
    if not written:
        raise ValueError(f"{quoted(text)} is not a count. Use a whole number from 0 to {MOST_COUNTED}.")
    if text.endswith(".000") and written["grouped"]:
        raise ValueError(f"{quoted(text)} could be {text[:-4]} or {text[:-4]}000. Write it with no mark.")
    return int(written["plain"] or re.sub("[^0-9]", "", text))


def read_note(text: str) -> str:
    if len(text) > LONGEST_CELL:
        raise ValueError(f"The cell has {len(text):,} characters, and the limit is {LONGEST_CELL:,}.")
    if "\0" in text:
        raise ValueError("The cell holds a NUL character, which is no text.")
    return _unguarded(text)


def _unguarded(text: str) -> str:
    """An export puts an apostrophe before what a spreadsheet would take for a formula."""
    return text[1:] if _GUARDED.match(text) else text
