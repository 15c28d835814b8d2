"""Seats and patrons as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import product

from games.log.vocabulary import is_seat, player_key

_SEAT = re.compile(r"(?:(?:seat|box|spot|position)[ #_-]*|# ?)0*(?P<number>\d+)|seat[ _-]+(?P<name>.+)")
_ALIKE = 0.75
_MOST_OFFERED = 6


def name_key(name: str | None) -> str:
    """``Seat 3``, ``seat-3``, ``Box 3`` and ``3`` are one seat. Letter case and spacing do not matter."""
    tidy = " ".join(unicodedata.normalize("NFKC", name or "").casefold().split())
    seat = _SEAT.fullmatch(tidy)
    if seat:
        return f"seat-{seat['number'] or seat['name']}"
    return player_key(tidy)


def spoken(name: str) -> str:
    """``seat 3`` for a seat, and a patron as written."""
    key = name_key(name)
    return key.replace("-", " ", 1) if is_seat(key) else name


def near_matches(asked: str, names: Iterable[str], *, misspelt: bool) -> list[str]:
    """Patrons whose name holds what was asked and, if it may be ``misspelt``, those like it. The likeliest first."""
    if is_seat(name_key(asked)):
        return []
    scores = {}
    for name in names:
        if name_key(name) == name_key(asked) or is_seat(name_key(name)):
            continue
        if all(word in _plain(name) for word in _plain(asked).split()):
            scores[name] = 1.0
        elif misspelt:
            scores[name] = _likeness(_plain(asked), _plain(name))
    alike = [name for name, score in scores.items() if score >= _ALIKE]
    return sorted(alike, key=lambda name: (-scores[name], name))[:_MOST_OFFERED]


def _plain(name: str) -> str:
    """With no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.sub(r"[^\w\s]", "", letters.replace("-", " "))


def _likeness(asked: str, name: str) -> float:
    """Of the whole, or of the words that are most alike."""
    pairs = [(asked, name)]
    longer_words = [word for word in asked.split() if len(word) > 2]
    pairs += product(longer_words, name.split())
    return max(SequenceMatcher(None, typed, written).ratio() for typed, written in pairs)
