"""Cards as people and programs write them, to the one spelling that is stored."""

import re
import unicodedata

from games.cards.deck import CARDS, NOT_SEEN, TEN_VALUE
from games.log.spots import KEEP_AS_TEXT, is_date
from games.problems import quoted

MOST_CARDS = 60  # in one cell

_HOW = "A card is A, 2 to 10, J, Q or K, and perhaps S, H, D or C, as in 8H. Use ? for one that was not seen."
_SYMBOLS = str.maketrans("♠♤♥♡♦♢♣♧", "SSHHDDCC", "\ufe0e\ufe0f")
_RANK_WORDS = ("ACE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN", "JACK", "QUEEN", "KING")
_WORDS = {
    **dict(zip(_RANK_WORDS, "A23456789TJQK", strict=True)),
    **{suit + plural: suit[0] for suit in ("SPADE", "HEART", "DIAMOND", "CLUB") for plural in ("", "S")},
    "OF": "",
    "AND": "",
}
_WORD = re.compile(r"[A-Z]{2,}")
_FLOAT = re.compile(r"([0-9]+)\.0+")  # a spreadsheet may write 8 as 8.0
_BETWEEN = re.compile(r"""[\s,;/|+&_()\[\]{}'"\u2018\u2019\u201c\u201d\u3001]+|(?<=\S)[-\u2013]|[-\u2013](?=\s)""")
_SUIT_FIRST = re.compile(r"([SHDC])(10|[02-9ATJQK])")
_CARD = re.compile(r"(?:10|[02-9])(?:[SHDC]|(?![0-9]))|[ATJQK][SHDC]?")

# What a spreadsheet makes of cards. It takes "9 A" for nine in the morning, and "4,5" for a decimal.
_MORNING = re.compile(r"(?:1899-12-3[01][T ])?(?P<hour>0?[02-9]|10|12(?=.*[Aa][Mm]))(?::00){1,2}(?: ?[Aa][Mm])?")
_DECIMAL = re.compile(r"(10|[02-9])\.([2-9])")
_ANY_DECIMAL = re.compile(r"[0-9]{1,2}[.,](?:1|[0-9]{2,})|[0-9]{1,2}:[0-9]{2}.*")
_LOST_SYMBOL = re.compile(r"[0-9ATJQKatjqk][?\ufffd]")
# The symbols in UTF-8, read as Windows-1252. A spade's ends in a space, which may have been stripped.
_MISREAD_SYMBOLS = {"\xe2\u2122\xa5": "H", "\xe2\u2122\xa6": "D", "\xe2\u2122\xa3": "C", "\xe2\u2122": "S"}


def read_cards(text: str, *, ten_values: bool = False) -> str:
    """``ten_values`` allows 0, for a ten-value card of unknown rank."""
    try:
        return _read(_as_typed(text), ten_values)
    except ValueError as error:
        raise ValueError(_spoilt_by_spreadsheet(text) or str(error)) from None


def _as_typed(text: str) -> str:
    """Undoes what a spreadsheet has done, where only one thing can have been typed."""
    if morning := _MORNING.fullmatch(text):
        return f"{int(morning['hour']) % 12} A"
    if decimal := _DECIMAL.fullmatch(text):
        return " ".join(decimal.groups())
    for misread, suit in _MISREAD_SYMBOLS.items():
        text = text.replace(misread, suit)
    return text


def _spoilt_by_spreadsheet(text: str) -> str | None:
    if is_date(text):
        return f"{quoted(text)} is a date, which a spreadsheet makes of cards such as 4-5. {KEEP_AS_TEXT}"
    if _ANY_DECIMAL.fullmatch(text):
        return f"{quoted(text)} is not a card. A spreadsheet may have made a number or a time of it. {KEEP_AS_TEXT}"
    if _LOST_SYMBOL.search(text):
        return (
            f"{quoted(text)} has ? in place of a suit, as when a spreadsheet saves a symbol in plain CSV. "
            "Save it as CSV UTF-8, or write suits as S, H, D and C. A card that was not seen is a ? on its own."
        )
    return None


def _read(text: str, ten_values: bool) -> str:
    cards: list[str] = []
    for word in _words(text):
        lacks_suit = bool(cards) and len(cards[-1]) == 1 and cards[-1] != NOT_SEEN
        if word in ("S", "H", "D", "C") and lacks_suit:
            cards[-1] += word
        else:
            cards += _cards_in_word(word, text)
    if not cards:
        raise ValueError(f"{quoted(text)} holds no card. {_HOW}")
    if len(cards) > MOST_CARDS:
        raise ValueError(f"The cell has {len(cards)} cards, and the limit is {MOST_CARDS}.")
    if not ten_values and any(card[0] == TEN_VALUE for card in cards):
        raise ValueError(f"{quoted(text)} has a 0, which is no card in this game. Use 10, J, Q or K, or ? if not seen.")
    return " ".join(CARDS[card].text for card in cards)


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text).translate(_SYMBOLS).upper()
    plain = _WORD.sub(lambda word: _WORDS.get(word[0], word[0]), plain)
    words = [word for word in _BETWEEN.split(plain) if word]
    return [figures[1] if (figures := _FLOAT.fullmatch(word)) else word for word in words]


def _cards_in_word(word: str, cell: str) -> list[str]:
    """Cards may be run together, as in 8H8C, but figures may not: 45 may be anything."""
    if word == NOT_SEEN:
        return [word]
    suit_first = _SUIT_FIRST.fullmatch(word)
    cards = [suit_first[2] + suit_first[1]] if suit_first else _CARD.findall(word)
    if not suit_first and "".join(cards) != word:
        named = quoted(cell) if word == cell.upper() else f"{quoted(word)}, in {quoted(cell)},"
        raise ValueError(f"{named} is not a card. {_HOW}")
    return [card.replace("10", "T") for card in cards]
