"""A session throw by throw, for people to read."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from games.log.events import Event, Session
from games.replay import Replay
from games.rulebooks.model import Rulebook


@dataclass(slots=True)
class Step:
    """A throw and the rows up to the next. The rows before the first throw are a step with none."""

    throw: Event | None
    roll: int  # valid rolls so far, this one included
    state: str  # as the dice went out
    rows: list[Event] = field(default_factory=list)


def trace(session: Session, rulebook: Rulebook) -> Iterator[Step]:
    replay = Replay.of(session, rulebook)
    step = Step(None, 0, replay.play.state)
    for event in session.events:
        if event.kind in ("roll", "no_roll"):
            yield step
            step = Step(event, step.roll + (event.kind == "roll"), replay.play.state)
        step.rows.append(event)
        replay.feed(event)
    yield step
