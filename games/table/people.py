"""Who sat in each seat and who dealt to it, at any line of the log."""

from bisect import bisect_right
from collections import defaultdict
from typing import Final

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.log.vocabulary import is_seat, player_key

_History = dict[str, list[tuple[int, str | None]]]
_EVERY_SEAT: Final = ","  # no seat that a crew row lists has a comma


@mypyc_attr(allow_interpreted_subclasses=True)
class People:
    """A round is judged after its rows have ended, when the crew may have changed, so history is kept."""

    def __init__(self, *, joins_spellings: bool = True) -> None:
        self._joins_spellings = joins_spellings
        self._dealers: _History = defaultdict(list)
        self._patrons: _History = defaultdict(list)

    def crew(self, row: Event) -> None:
        for player in (row.value or "").split(","):
            self._dealers[player].append((row.line, row.staff))

    def take_table(self, row: Event) -> None:
        """One dealer serves every seat from here."""
        self._dealers.setdefault(_EVERY_SEAT, [])
        for changes in self._dealers.values():
            changes.append((row.line, row.staff))

    def relieve_others(self, row: Event) -> None:
        """From here, nobody is known to serve the seats that anyone else had."""
        for changes in self._dealers.values():
            if changes[-1][1] != row.staff:
                changes.append((row.line, None))

    def seat(self, player: str, line: int, patron: str | None) -> None:
        self._patrons[player].append((line, patron))

    def dealer(self, player: str, line: int) -> str | None:
        return _at(self._dealers, player, line) or _at(self._dealers, _EVERY_SEAT, line)

    def only_dealer(self, line: int) -> str | None:
        """The one who serves all the seats that anyone serves."""
        dealers = {_at(self._dealers, player, line) for player in self._dealers if player} - {None}
        return dealers.pop() if len(dealers) == 1 else None

    def joined(self, player: str, line: int) -> str | None:
        return _at(self._patrons, player, line)

    def patron(self, player: str, line: int) -> str | None:
        patron = self.joined(player, line)
        if patron or is_seat(player_key(player) if self._joins_spellings else player):
            return patron
        return player


def _at(history: _History, player: str, line: int) -> str | None:
    changes = history.get(player, ())
    place = bisect_right(changes, line, key=lambda change: change[0])
    return changes[place - 1][1] if place else None
