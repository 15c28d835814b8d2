"""The table as a reviewer has recorded it so far, and what they are asked next."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from games.live.carrying import row_about, standing_row
from games.log.events import Event
from games.log.vocabulary import wager_label
from games.replay import Replay
from games.rulebooks.model import Rulebook
from games.table.layout import Key
from games.table.outcomes import Fate
from games.table.play import Undertakings
from games.trace import due_on

_ANSWERS = ("pay", "take", "return", "standing", "note")


@dataclass(frozen=True, slots=True)
class Question:
    """Was this seen? ``row`` is what is recorded if the reviewer says so, and never before."""

    row: Event

    @property
    def label(self) -> str:
        return wager_label(self.row.wager or "", self.row.number)

    @property
    def needs_amount(self) -> bool:
        return self.row.kind == "pay" and self.row.amount is None


class Watching:
    def __init__(self, book: Rulebook, events: Iterable[Event] = ()) -> None:
        self.book = book
        self.replay = Replay(book, Undertakings())
        self.last_throw: Event | None = None
        self.stakes: dict[Key, int] = {}  # what each player last put on each spot
        self._lines = 0
        self._before_gap: list[Event] = []
        self._answered: set[tuple[str | None, str | None, int | None]] = set()
        self.take(events)

    def take(self, events: Iterable[Event]) -> None:
        for event in events:
            self._lines += 1
            if event.kind == "gap":
                earlier = [each.row for each in self.questions() if each.row.kind == "standing"]
                self._before_gap = [*earlier, *map(standing_row, self.replay.table.layout)]
                self._answered, self.last_throw = set(), None
            elif event.kind in ("roll", "no_roll"):
                self._before_gap, self._answered, self.last_throw = [], set(), event
            elif event.kind in _ANSWERS:
                self._answered.add((event.player, event.wager or event.kind, event.number))
            self.replay.feed(replace(event, line=self._lines))
            key = (event.player or "", event.wager or "", event.number)
            if event.kind in ("bet", "standing") and (wager := self.replay.table.layout.find(*key)) and wager.stake:
                self.stakes[key] = wager.stake

    def questions(self) -> list[Question]:
        """In the order of dealing: losers are taken, then winners are paid."""
        rows = list(self._before_gap)
        for (_, _, number), claim in self.replay.settlement.claims.items():
            if claim.decided and claim.fate is not Fate.GOES_BACK and claim.last is None:
                due = due_on(claim, self.replay)
                row = row_about("take" if claim.fate is Fate.LOSES else "pay", claim.wager, number)
                row.amount = None if due is None else abs(due)
                rows.append(row)
        rows.sort(key=lambda row: (row.kind == "pay", len(row.player or ""), row.player))
        return [
            Question(row)
            for row in rows
            if not {(row.player, row.wager, row.number), (row.player, row.kind, None)} & self._answered
        ]
