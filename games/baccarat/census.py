"""What baccarat counts for the patterns: what each wager stood to win, over every way in which its coup could fall."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from games.baccarat.chances import Ending, sequences_in, ways_to_end
from games.baccarat.checks.coup import Coup
from games.baccarat.tableau import BANKER, PLAYER
from games.baccarat.wagers.pay_table import Prices, pay_table_of
from games.cards.census import NO_TEST_OF_BIAS
from games.cards.deck import TEN_VALUE, cards_of
from games.cards.schema import decks_of
from games.game.census_taker import CensusTaker, Forecast, Prospect
from games.log.events import Event
from games.money import Cents, Rounding
from games.rulebooks.model import Rulebook
from games.table.layout import Wager
from games.table.outcomes import Fate, Outcome
from games.table.play import Play


class _Ways:
    """The ways in which a coup can end. Those that no wager of the rulebook tells apart are one."""

    def __init__(self, book: Rulebook) -> None:
        pay_table = pay_table_of(book)
        decks = decks_of(book)
        places: dict[tuple[object, ...], int] = {}
        sequences = Counter[int]()
        self.place_of: dict[Ending, int] = {}
        self.examples: list[Ending] = []
        for ending, count in ways_to_end(decks).items():
            payments = (ending.fall.winner, *(_outcome(prices, ending) for prices in pay_table.values()))
            if payments not in places:
                places[payments] = len(places)
                self.examples.append(ending)
            self.place_of[ending] = places[payments]
            sequences[places[payments]] += count
        self.chances = [count / sequences_in(decks) for count in sequences.values()]
        self.place_by_winner = {ending.fall.winner: place for place, ending in enumerate(self.examples)}
        self.told_by_winner = {wager for wager, prices in pay_table.items() if self._is_told_by_winner(prices)}

    def _is_told_by_winner(self, prices: Prices) -> bool:
        payments = {(ending.fall.winner, _outcome(prices, ending).ratio) for ending in self.examples}
        return len(payments) == len(self.place_by_winner)


@lru_cache(maxsize=16)
def _ways_of(book: Rulebook) -> _Ways:
    return _Ways(book)


def _outcome(prices: Prices, ending: Ending) -> Outcome:
    if prices.mechanic.pair_of:
        return prices.on_pair(ending.player_has_pair if prices.mechanic.pair_of == PLAYER else ending.banker_has_pair)
    return prices.on_fall(ending.fall)


def _forecasts(play: Play, rows: Sequence[Event]) -> list[Forecast]:
    """A wager counts only if such a record always decides it. What is counted must not hang on how the cards fell."""
    table = play.table
    if not table.layout.spots or any(row.kind == "void" for row in rows):
        return []
    ways = _ways_of(table.book)
    coup = Coup()
    for row in rows:
        coup.take(row)
    coup.end(True)

    fell = ways.place_of.get(ending) if (ending := _ending_of(coup)) else None
    told = set(table.book.wagers_judged)
    if fell is None:
        winner = None if coup.ruling.wrong_draw else coup.declared
        fell = ways.place_by_winner[winner] if winner else 0
        told = ways.told_by_winner if winner else set()

    prospects: list[tuple[Wager, Prospect | None]] = []
    for wager in table.layout:
        is_known = wager.terms.name in told and not (wager.unread or table.after_gap)
        prospect = _prospect(table.book, table.rounding, wager.terms.name, wager.stake) if is_known else None
        prospects.append((wager, prospect))
    return [Forecast(ways.chances, fell, prospects)]


def _ending_of(coup: Coup) -> Ending | None:
    fall = coup.ruling.fall
    if fall is None:
        return None
    return Ending(fall, _is_pair(coup, PLAYER), _is_pair(coup, BANKER))


def _is_pair(coup: Coup, hand: str) -> bool:
    first, second = coup.cards(hand)[:2]
    return bool(first.rank) and first.rank == second.rank


@lru_cache(maxsize=5_000)
def _prospect(book: Rulebook, rounding: Rounding, wager: str, stake: Cents) -> Prospect:
    prices = pay_table_of(book)[wager]
    commission = prices.terms.commission.owed(None, stake)[0] if prices.terms.commission else 0
    cash = []
    for ending in _ways_of(book).examples:
        outcome = _outcome(prices, ending)
        due = outcome.due(stake, rounding)
        cash.append(due - commission if outcome.fate is Fate.WINS else due)
    return Prospect(tuple(cash), tuple(cash))


def _pairs_where_ranks_are_missing(book: Rulebook, events: Sequence[Event]) -> set[str]:
    """A record that has 0 for every ten and picture shows all the pairs but theirs."""
    if not any(card.text[0] == TEN_VALUE for row in events for card in cards_of(row)):
        return set()
    return {wager for wager, prices in pay_table_of(book).items() if prices.mechanic.pair_of}


CENSUS_TAKER = CensusTaker(
    forecasts_from_rows=_forecasts,
    one_round_wagers=True,
    left_out_of=_pairs_where_ranks_are_missing,
    not_checked={"bias": NO_TEST_OF_BIAS},
)
