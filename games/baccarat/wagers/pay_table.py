"""What one rulebook pays on each wager for each coup. The replay, the edges and the census all ask this."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Final

from games.baccarat.checks.coup import Coup
from games.baccarat.tableau import RESULTS, Fall
from games.baccarat.vocabulary import VOCABULARY
from games.baccarat.wagers.mechanics import ANY, MECHANICS, STANDS_OFF, THREE_CARD_7, Mechanic, is_dragon_7
from games.cards.deck import Card, with_article
from games.cards.play import AFTER_WRONG_DRAW, CARDS_UNKNOWN, SUITS_UNKNOWN
from games.rulebooks.kinds import parse_ratio
from games.rulebooks.model import Rulebook
from games.shared import Shared
from games.table.outcomes import LOSS, STAND_OFF, Fate, Outcome
from games.table.terms import Terms

_NO_NUMBER: Final[frozenset[int | None]] = frozenset((None,))


def mechanic_of(book: Rulebook, wager: str) -> Mechanic | None:
    return MECHANICS.get(book.text(f"wagers.{wager}.play.mechanic"))


class Prices(Shared):
    """Those of one wager."""

    def __init__(self, book: Rulebook, wager: str) -> None:
        path = f"wagers.{wager}"
        played_as = book.text(f"{path}.play.mechanic")
        self.mechanic = MECHANICS[played_as]
        self.terms = Terms(book, wager, _NO_NUMBER, VOCABULARY)
        commission = self.terms.commission
        if commission and commission.exact(None, 1):
            commission.is_deducted = True
        else:
            self.terms.commission = None  # a rate of 0%
        self._follows_declared = played_as in RESULTS

        self._outcomes: dict[str | None, Outcome] = {None: LOSS, STANDS_OFF: STAND_OFF}
        for key in (ANY, *self.mechanic.keys):
            price = book.entry(f"{path}.pays", key)
            if price is not None:
                self._outcomes[key] = Outcome(Fate.WINS, parse_ratio(price.text), price.cited, f"at {price.text}")
        self._on_dragon_7: Outcome | None = None
        if book.text(f"{path}.play.stands_off_on") == THREE_CARD_7:
            self._on_dragon_7 = Outcome(Fate.STANDS_OFF, decided_by=book.cite(f"{path}.play.stands_off_on"))

        self._by_falls: dict[tuple[frozenset[Fall], str | None], Outcome] = {}
        self._by_ranks: dict[tuple[str, str], Outcome] = {}

    @property
    def outcomes(self) -> list[Outcome]:
        return list(self._outcomes.values())

    def on_fall(self, fall: Fall) -> Outcome:
        """For any wager but a pair."""
        wins = self.mechanic.wins
        if wins is None:
            raise KeyError(f"{self.terms.name} does not turn on the totals")
        if self._on_dragon_7 and is_dragon_7(fall):
            return self._on_dragon_7
        return self._outcomes[wins(fall)]

    def on_pair(self, is_pair: bool) -> Outcome:
        return self._outcomes[ANY] if is_pair else LOSS

    def gain(self, outcome: Outcome) -> Fraction:
        """For each unit staked, less any commission and before rounding."""
        commission = self.terms.commission
        if commission and outcome.fate is Fate.WINS:
            return outcome.ratio - commission.exact(None, 1)
        return outcome.ratio

    def on_coup(self, coup: Coup) -> Outcome:
        """A wager is decided if it comes to the same on every coup that fits the record."""
        if self.mechanic.pair_of:
            dealt = coup.hands[self.mechanic.pair_of]
            return CARDS_UNKNOWN if len(dealt) < 2 else self._on_first_two(dealt[0][0], dealt[1][0])
        ruling = coup.ruling
        declared = coup.winner if ruling.winner is None and self._follows_declared else None
        key = (ruling.falls, declared)
        outcome = self._by_falls.get(key)
        if outcome is None:
            outcome = self._on_any_of([fall for fall in ruling.falls if declared is None or fall.winner == declared])
            self._by_falls[key] = outcome
        return outcome

    def _on_any_of(self, falls: Iterable[Fall]) -> Outcome:
        outcomes = [self.on_fall(fall) for fall in sorted(falls)]
        if not outcomes:
            return AFTER_WRONG_DRAW
        first = outcomes[0]
        return first if all(outcome.ratio == first.ratio for outcome in outcomes) else CARDS_UNKNOWN

    def _on_first_two(self, first: Card, second: Card) -> Outcome:
        key = (first.text[0], second.text[0])
        outcome = self._by_ranks.get(key)
        if outcome is None:
            outcome = self._judge_pair(first, second)
            self._by_ranks[key] = outcome
        return outcome

    def _judge_pair(self, first: Card, second: Card) -> Outcome:
        if not (first.seen and second.seen):
            return CARDS_UNKNOWN
        if first.points == second.points and not (first.rank and second.rank):
            return SUITS_UNKNOWN  # two ten-values, and a rank is not known
        if first.rank == second.rank:
            win = self._outcomes[ANY]
            return Outcome(Fate.WINS, win.ratio, win.cited, f"with a pair of {first.rank_name}s {win.why}")
        held = f"{with_article(first.rank_name)} and {with_article(second.rank_name)}"
        return Outcome(Fate.LOSES, LOSS.ratio, why=f"with {held}")


@lru_cache(maxsize=64)
def pay_table_of(book: Rulebook) -> dict[str, Prices]:
    """By wager."""
    return {name: Prices(book, name) for name in book.wagers_judged}


def terms_of(book: Rulebook) -> dict[str, Terms]:
    return {name: prices.terms for name, prices in pay_table_of(book).items()}
