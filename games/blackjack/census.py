"""What blackjack counts for the patterns: what each side wager stood to win. The rest depends on the player."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from games.blackjack.house import House, house_of
from games.blackjack.rounds import round_of
from games.blackjack.vocabulary import INSURANCE, MAIN
from games.blackjack.wagers.sides import LOSES, pair_key, poker_key
from games.cards.census import NO_TEST_OF_BIAS
from games.cards.deck import DECK, RANKS, Card
from games.game.census_taker import CensusTaker, Forecast, Prospect
from games.log.events import Event
from games.log.vocabulary import player_key
from games.money import Cents
from games.table.layout import Wager
from games.table.play import Play

_SKILLED = frozenset((MAIN, INSURANCE))


class _Opening(NamedTuple):
    """What a box's two cards and the up card make, as keys of the pay tables."""

    pair: str
    poker_hand: str


def _opening_of(cards: Sequence[Card]) -> _Opening:
    ranks = [card.rank for card in cards]
    suits = [card.suit for card in cards]
    return _Opening(pair_key(ranks, suits), poker_key(ranks, suits))


@lru_cache(maxsize=16)
def _chances(decks: int) -> dict[_Opening, float]:
    ways = Counter[_Opening]()
    one_suit = DECK[: len(RANKS)]  # the first card's makes no difference
    for first, second, up in product(one_suit, DECK, DECK):
        seconds_left = decks - (second is first)
        ups_left = decks - (up is first) - (up is second)
        ways[_opening_of((first, second, up))] += seconds_left * ups_left
    return {opening: count / ways.total() for opening, count in ways.items()}


def _forecasts(play: Play, rows: Sequence[Event]) -> list[Forecast]:
    """One for each box, as each has cards of its own."""
    table = play.table
    by_box: dict[str, list[Wager]] = defaultdict(list)
    for wager in table.layout:
        if wager.terms.name not in _SKILLED:
            by_box[wager.player].append(wager)
    if not by_box or any(row.kind == "void" for row in rows):
        return []
    house = house_of(table.book)
    chances = _chances(house.decks)
    dealt = round_of([replace(row, player=player_key(row.player or "")) for row in rows], house)
    forecasts = []
    for player, wagers in by_box.items():
        box = dealt.boxes.get(player_key(player))
        cards = [*box.first_two, dealt.up_card] if box else []
        # Without suits, only losers could be told. What is counted must not hang on how the cards fell.
        is_told = bool(cards) and all(card.suit for card in cards) and not table.after_gap
        prospects = [(wager, _prospect_of(house, wager) if is_told else None) for wager in wagers]
        fell = list(chances).index(_opening_of(cards)) if is_told else 0
        forecasts.append(Forecast(list(chances.values()), fell, prospects))
    return forecasts


def _prospect_of(house: House, wager: Wager) -> Prospect | None:
    return None if wager.unread else _prospect(house, wager.terms.name, wager.stake)


@lru_cache(maxsize=2_000)
def _prospect(house: House, wager: str, stake: Cents) -> Prospect:
    cash = []
    for opening in _chances(house.decks):
        key = opening.pair if house.mechanics[wager] == "perfect_pairs" else opening.poker_hand
        cash.append(-stake if key == LOSES else house.rounding.apply(stake * house.prices[wager][key].ratio))
    return Prospect(tuple(cash), tuple(cash))


CENSUS_TAKER = CensusTaker(
    forecasts_from_rows=_forecasts,
    one_round_wagers=True,
    skilled_wagers=_SKILLED,
    not_checked={
        "bias": NO_TEST_OF_BIAS,
        "results": "The edge on the main wager and on insurance depends on how a patron plays. So the results, and the "
        "test of whether late bets win too often, hold only the side wagers.",
    },
)
