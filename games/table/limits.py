"""The posted minimums and maximums."""

from collections.abc import Iterator, Mapping

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.log.vocabulary import DEALERS
from games.money import Cents, parse_money
from games.table.layout import Terms, Wager

_Posted = dict[tuple[str | None, str | None], Cents]  # by player and wager; None is any


@mypyc_attr(allow_interpreted_subclasses=True)
class Limits:
    def __init__(self, *, raised_minimum_spares: bool) -> None:
        self._spares = raised_minimum_spares
        self.seated: dict[str, str | None] = {}  # each seat's patron, whose own limit follows them
        self._minimums: _Posted = {}
        self._maximums: _Posted = {}
        self._any_personal = False
        # For each player since their first wager, the lowest minimum that each wager has had.
        self._lowest: dict[str, dict[str, Cents]] = {}

    @property
    def any_posted(self) -> bool:
        return bool(self._minimums or self._maximums)

    def post(self, row: Event, wagers: dict[str, bool]) -> None:
        """Take a ``minimum`` or ``maximum`` row. ``wagers`` says which kinds fall under the general limits."""
        if row.item == "minimum" and self._spares:
            for player, lowest in self._lowest.items():
                for name, general in wagers.items():
                    if (minimum := self._applying(self._minimums, player, name, general)) is not None:
                        lowest[name] = min(minimum, lowest.get(name, minimum))
        posted = self._minimums if row.item == "minimum" else self._maximums
        self._any_personal |= row.player is not None
        posted[row.player, row.wager] = parse_money(row.value or "")

    def plays(self, player: str) -> None:
        if player not in self._lowest:
            self._lowest[player] = {}

    def leaves(self, player: str) -> None:
        self._lowest.pop(player, None)
        self.seated.pop(player, None)

    def spared(self, terms: Mapping[str, Terms]) -> Iterator[tuple[str, str, Cents]]:
        """Each person and wager whose minimum is below the one that is posted."""
        for player, lowest in self._lowest.items():
            for name, minimum in lowest.items():
                if minimum < (self._applying(self._minimums, player, name, terms[name].posted_limits) or 0):
                    yield self.seated.get(player) or player, name, minimum

    def minimum(self, wager: Wager) -> Cents | None:
        if wager.player == DEALERS:
            return 0
        posted = self._applying(self._minimums, wager.player, wager.terms.name, wager.terms.posted_limits)
        lowest = self._lowest.get(wager.player)
        return min(posted, lowest.get(wager.terms.name, posted)) if lowest and posted else posted

    def maximum(self, wager: Wager) -> Cents | None:
        return self._applying(self._maximums, wager.player, wager.terms.name, wager.terms.posted_limits)

    def _applying(self, posted: _Posted, player: str, wager: str, general: bool) -> Cents | None:
        """A player's own limit comes before the table's, and one wager's before the general one."""
        if not posted:
            return None
        for who in (self.seated.get(player) or player, player, None) if self._any_personal else (None,):
            if (limit := posted.get((who, wager))) is not None:
                return limit
            if general and (limit := posted.get((who, None))) is not None:
                return limit
        return None
