"""The On/Off disc."""

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.table.ledger import Ledger


@mypyc_attr(allow_interpreted_subclasses=True)
class Disc:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.readings = 0
        self._runs = ledger.runs("puck_wrong")
        self._wrong: tuple[str, int | None] | None = None  # the reading and point of the mistake that is going on

    def judge(self, row: Event, point: int | None) -> None:
        reading = row.puck
        self.readings += reading is not None
        if self._wrong and self._wrong[1] != point:
            self._wrong = None
        if reading is None:
            if self._runs:
                self._ledger.skip("puck", row.line)
        elif reading in (("on", str(point)) if point else ("off",)):
            self._wrong = None
        elif self._wrong != (reading, point):
            self._wrong = (reading, point)
            truth = f"the point was {point}" if point else "no point was on"
            self._ledger.breach(
                "puck_wrong", row, f"The disc showed {reading.title()} as the dice went out, but {truth}."
            )

    def forget(self) -> None:
        self._wrong = None
