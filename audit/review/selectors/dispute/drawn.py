"""The drawing of a disputed round. The player may be handed the page, so it has nobody else's chips."""

from collections.abc import Sequence
from dataclasses import dataclass

from audit.core.drawing.picture import Picture, picture
from audit.review.selectors.dispute.turns import Turn


@dataclass(frozen=True)
class Drawn:
    turn: Turn
    picture: Picture


def can_be_drawn(turn: Turn) -> bool:
    return turn.round.game.cloth.rounds_stand_alone and bool(turn.settled)


def drawn_for(nearest_first: Sequence[Turn]) -> Drawn | None:
    """Of the nearest round with a finding that stands, or else the nearest in which a wager was decided."""
    decided = [turn for turn in nearest_first if can_be_drawn(turn)]
    if not decided:
        return None
    turn = next((turn for turn in decided if turn.standing), decided[0])
    step = turn.round.step
    if step.before is None or turn.session.run is None:
        return None
    own = step.before.of_players({line.player: line.player for line, _ in turn.settled})
    results = {(line.player, line.label): line.result for line in step.settled}
    lit = next(iter(turn.standing), None)
    return Drawn(turn, picture(turn.session.run.rules.rulebook, own, step.rows, results, lit))
