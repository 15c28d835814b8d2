"""The order of a log, where chips may be typed after the result that they were played on.

Entries are stored as they were typed. A row that belongs ahead of the last round is marked, and moved when read.
"""

from collections.abc import Iterable
from copy import deepcopy

from msgspec.structs import replace

from games.log.events import Event
from games.log.vocabulary import Vocabulary
from games.replay import Replay

_AHEAD = -1  # in place of its line, which no row has until the log is made


def put_ahead(row: Event) -> Event:
    return replace(row, line=_AHEAD)


def goes_ahead(row: Event) -> bool:
    return row.line == _AHEAD


def in_log_order(vocabulary: Vocabulary, typed: Iterable[Event]) -> list[Event]:
    """With their lines. A row that is moved takes the round's time, so that the clock never goes back."""
    earlier: list[Event] = []
    last_round: list[Event] = []  # and the rows since
    for row in typed:
        if goes_ahead(row):
            earlier.append(replace(row, time=last_round[0].time))
        elif row.kind in vocabulary.starts_round:
            earlier += last_round
            last_round = [row]
        elif last_round:
            last_round.append(row)
        else:
            earlier.append(row)
    return [replace(row, line=line) for line, row in enumerate(earlier + last_round, start=1)]


class _Numbering:
    """A replay that gives each row the next line."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self._lines = 0

    def feed(self, rows: Iterable[Event]) -> None:
        for row in rows:
            self._lines += 1
            self.replay.feed(replace(row, line=self._lines))


class ReplayInLogOrder:
    """A replay cannot go backwards, so this one stops short of the last round, and a copy of it goes on."""

    def __init__(self, replay: Replay) -> None:
        self._earlier = _Numbering(replay)
        self._last_round: list[Event] = []  # and the rows since
        self._whole: _Numbering | None = None  # the copy, once it has been asked for
        self._stops_short = replay.game.shorthand.winners_may_follow
        self._starts_round = replay.game.vocabulary.starts_round

    @property
    def replay(self) -> Replay:
        """It has taken every row."""
        if not self._last_round:
            return self._earlier.replay
        if self._whole is None:
            self._whole = deepcopy(self._earlier)
            self._whole.feed(self._last_round)
        return self._whole.replay

    def replay_that_took(self, row: Event) -> Replay:
        """As it stands just after the row that was taken last."""
        return self._earlier.replay if goes_ahead(row) else self.replay

    def take(self, row: Event) -> None:
        if goes_ahead(row):
            self._earlier.feed([replace(row, time=self._last_round[0].time)])
            self._whole = None
            return
        if self._stops_short and row.kind in self._starts_round:
            self._earlier.feed(self._last_round)
            self._last_round = [row]
        elif self._last_round:
            self._last_round.append(row)
        else:
            self._earlier.feed([row])
        if self._whole:
            self._whole.feed([row])
