"""The posted minimums and maximums."""

from collections.abc import Iterator, Mapping

from mypy_extensions import mypyc_attr

from games.log.events import NO_LIMITS, Event, TableLimits
from games.log.vocabulary import DEALERS
from games.money import Cents, parse_money
from games.table.layout import Terms, Wager

_Posted = dict[tuple[str | None, str | None], Cents]  # by player and wager; None is any


@mypyc_attr(allow_interpreted_subclasses=True)
class Limits:
    def __init__(self, *, raised_minimum_spares: bool, groups: Mapping[str, str] | None = None) -> None:
        self._groups = dict(groups or {})  # by wager
        self._spares = raised_minimum_spares
        self.seated: dict[str, str | None] = {}  # each seat's patron, whose own limit follows them
        self._seats_taken: dict[str | None, list[str]] = {}  # by patron
        self.of_table: TableLimits = NO_LIMITS  # for where the log posts none
        self._minimums: _Posted = {}
        self._maximums: _Posted = {}
        self._any_personal = False
        self._any_spared = False
        # Most tables post one minimum and one maximum, and nothing else.
        self._only_general = True
        self._general_minimum: Cents | None = None
        self._general_maximum: Cents | None = None
        # For each player since their first wager, the lowest minimum that each wager has had.
        self._lowest: dict[str, dict[str, Cents]] = {}
        # A player is listed as they begin, and again whenever their own minimums may have changed.
        self._arrivals: list[str] = []
        self._table_minimums: dict[str | None, Cents] = {}  # by wager: those that are for anyone
        self._arrivals_given: dict[frozenset[tuple[str | None, Cents]], int] = {}  # how many have had each such set

    @property
    def any_posted(self) -> bool:
        return bool(self._minimums or self._maximums or self.of_table.minimum or self.of_table.maximum)

    def post(self, row: Event, wagers: dict[str, bool]) -> None:
        """Take a ``minimum`` or ``maximum`` row. ``wagers`` says which kinds fall under the general minimum."""
        if row.item == "minimum" and self._spares:
            self._remember_lowest(wagers)
        posted = self._minimums if row.item == "minimum" else self._maximums
        limit = parse_money(row.value or "")
        posted[row.player, row.wager] = limit
        if row.item == "minimum" and row.player is None:
            self._table_minimums[row.wager] = limit
        elif row.item == "minimum" and row.player:
            self._arrivals += [row.player, *self._seats_taken.get(row.player, [])]
        self._any_personal |= row.player is not None
        self._only_general &= row.player is None and row.wager is None
        self._general_minimum = self._minimums.get((None, None))
        self._general_maximum = self._maximums.get((None, None))

    def _remember_lowest(self, wagers: dict[str, bool]) -> None:
        for player in self._new_to_these_minimums():
            lowest = self._lowest[player]
            for name, general in wagers.items():
                minimum = self._applying(self._minimums, player, name, general)
                if minimum is None and general:
                    minimum = self.of_table.minimum
                if minimum is not None:
                    lowest[name] = min(minimum, lowest.get(name, minimum))
                    self._any_spared = True

    def _new_to_these_minimums(self) -> list[str]:
        """A table goes back and forth among a few minimums, and none lowers a player's lowest a second time."""
        minimums = frozenset(self._table_minimums.items())
        given = self._arrivals_given.get(minimums, 0)
        self._arrivals_given[minimums] = len(self._arrivals)
        if len(self._arrivals) - given > len(self._lowest):
            return list(self._lowest)
        return [player for player in self._arrivals[given:] if player in self._lowest]

    def seat(self, player: str, patron: str | None) -> None:
        self._vacate(player)
        self.seated[player] = patron
        self._seats_taken.setdefault(patron, []).append(player)
        self._arrivals.append(player)

    def _vacate(self, player: str) -> None:
        if player in self.seated:
            self._seats_taken[self.seated.pop(player)].remove(player)

    def plays(self, player: str) -> None:
        if self._spares and player not in self._lowest:
            self._lowest[player] = {}
            self._arrivals.append(player)

    def leaves(self, player: str) -> None:
        self._lowest.pop(player, None)
        self._vacate(player)

    def spared(self, terms: Mapping[str, Terms]) -> Iterator[tuple[str, str, Cents]]:
        """Each person and wager whose minimum is below the one that is posted."""
        for player, lowest in self._lowest.items():
            for name, minimum in lowest.items():
                general = name not in terms or terms[name].under_general_minimum  # a group's total is too
                if minimum < (self._applying(self._minimums, player, name, general) or 0):
                    yield self.seated.get(player) or player, name, minimum

    def minimum(self, wager: Wager) -> Cents | None:
        if wager.player == DEALERS:
            return 0
        posted = self._posted_minimum(wager)
        if posted is None:
            return self._minimum_of_table(wager)
        if not (posted and self._any_spared):
            return posted
        lowest = self._lowest.get(wager.player, {})
        return min(posted, lowest.get(wager.terms.name, posted))

    def maximum(self, wager: Wager) -> Cents | None:
        posted = self._posted_maximum(wager)
        return self._maximum_of_table(wager) if posted is None else posted

    def is_minimum_of_table(self, wager: Wager, minimum: Cents) -> bool:
        """Whether the table's settings gave it, and the log did not."""
        posted = self._posted_minimum(wager)
        return minimum == self.of_table.minimum and minimum != posted

    def is_maximum_of_table(self, wager: Wager) -> bool:
        return self._posted_maximum(wager) is None

    def _minimum_of_table(self, wager: Wager) -> Cents | None:
        """A maximum below it in the log shows that it was not the one on the sign."""
        minimum = self.of_table.minimum
        if minimum is None or not wager.terms.under_general_minimum:
            return None
        maximum = self._posted_maximum(wager)
        return None if maximum is not None and maximum < minimum else minimum

    def _maximum_of_table(self, wager: Wager) -> Cents | None:
        """Likewise, a minimum in the log that reaches it."""
        maximum = self.of_table.maximum
        if maximum is None or not wager.terms.posted_limits:
            return None
        minimum = self._posted_minimum(wager)
        return None if minimum is not None and minimum >= maximum else maximum

    def _posted_minimum(self, wager: Wager) -> Cents | None:
        general = wager.terms.under_general_minimum
        if self._only_general:
            return self._general_minimum if general else None
        return self._applying(self._minimums, wager.player, wager.terms.name, general)

    def _posted_maximum(self, wager: Wager) -> Cents | None:
        general = wager.terms.posted_limits
        if self._only_general:
            return self._general_maximum if general else None
        return self._applying(self._maximums, wager.player, wager.terms.name, general)

    def _applying(self, posted: _Posted, player: str, wager: str, general: bool) -> Cents | None:
        """A player's own limit comes before the table's, and one wager's before its group's and the general one."""
        owners: list[str | None] = [None]
        if self._any_personal:
            owners = [self.seated.get(player) or player, player, None]
        for owner in owners:
            limit = posted.get((owner, wager))
            if limit is None and general and wager in self._groups:
                limit = posted.get((owner, self._groups[wager]))
            if limit is None and general:
                limit = posted.get((owner, None))
            if limit is not None:
                return limit
        return None
