"""A blackjack rulebook's choices and prices, read once."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Final

from games.blackjack.schema import PRICES
from games.blackjack.vocabulary import MAIN, VOCABULARY
from games.cards.schema import decks_of
from games.money import Rounding, parse_money
from games.rulebooks.kinds import parse_ratio
from games.rulebooks.model import Rulebook, Value
from games.shared import Shared
from games.table.terms import Terms

THREE_TO_TWO: Final = Fraction(3, 2)


class Price(Shared):
    def __init__(self, entry: Value) -> None:
        self.ratio = parse_ratio(entry.text)
        self.text = entry.text
        self.cited = entry.cited


class House(Shared):
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.decks = decks_of(book)
        self.rounding = Rounding(parse_money(book.text("money.unit")), book.text("money.winnings_rounding"))
        self.hole_card = book.flag("play.hole_card")
        self.dealer_hits_soft_17 = book.flag("play.dealer_hits_soft_17")
        self.dealer_blackjack_takes = book.text("play.dealer_blackjack_takes")
        self.double_on = book.text("play.double_on")
        self.double_after_split = book.flag("play.double_after_split")
        self.double_for_less = book.flag("play.double_for_less")
        self.most_hands = int(book.text("play.most_hands"))
        self.resplit_aces = book.flag("play.resplit_aces")
        self.hit_split_aces = book.flag("play.hit_split_aces")
        self.surrender = book.flag("play.surrender")
        # By wager.
        self.terms = {name: Terms(book, name, frozenset({None}), VOCABULARY) for name in book.wagers_judged}
        self.mechanics = {name: book.text(f"wagers.{name}.play.mechanic") for name in book.wagers_judged}
        self.prices = {name: _prices(book, name) for name in (*book.wagers_judged, MAIN)}
        self.blackjack_pays = self.prices[MAIN]["blackjack"].ratio
        self.even_money = book.flag("play.even_money") and self.blackjack_pays == THREE_TO_TWO


def _prices(book: Rulebook, wager: str) -> dict[str, Price]:
    keys = PRICES[book.text(f"wagers.{wager}.play.mechanic")] or ("any",)
    entries = {key: book.entry(f"wagers.{wager}.pays", key) for key in keys}
    return {key: Price(entry) for key, entry in entries.items() if entry}


@lru_cache(maxsize=32)
def house_of(book: Rulebook) -> House:
    return House(book)


def terms_of(book: Rulebook) -> Mapping[str, Terms]:
    return house_of(book).terms
