"""How far a run went. Its finding is made at the card that proves it, and is reworded as more cards follow."""

from array import array
from bisect import bisect_left
from collections.abc import Sequence

from mypy_extensions import mypyc_attr

from games.cards.checks.runs import Match
from games.cards.deck import Dealt
from games.cards.wording import Extent
from games.findings import Finding


@mypyc_attr(allow_interpreted_subclasses=True)
class RoundsDealt:
    """Where each round's cards lie among the shoe's."""

    def __init__(self) -> None:
        self._firsts = array("q")
        self._lasts = array("q")

    def add(self, dealt: Sequence[Dealt], first: int) -> None:
        if dealt and (dealt[0][1].kind != "burn" or dealt[-1][1].kind != "burn"):
            self._firsts.append(first)
            self._lasts.append(first + len(dealt) - 1)

    def holding(self, first: int, last: int) -> range:
        """The rounds that have a card at any place from ``first`` to ``last``."""
        return range(bisect_left(self._lasts, first), bisect_left(self._firsts, last + 1))


@mypyc_attr(allow_interpreted_subclasses=True)
class Stretch:
    """All the runs of one kind in one shoe."""

    def __init__(self, finding: Finding, how: str, proof: str) -> None:
        self.finding = finding
        self.how = how
        self.proof = proof
        self._places: set[int] = set()
        self._lines: set[int] = set()
        self._rounds: set[int] = set()

    def add(self, match: Match, lines: Sequence[int], rounds: RoundsDealt) -> None:
        self._places.update(range(match.first, match.last + 1))
        self._lines.update(lines)
        self._rounds.update(rounds.holding(match.first, match.last))

    def extent(self) -> Extent:
        return Extent(len(self._places), min(self._lines), max(self._lines), len(self._rounds))
