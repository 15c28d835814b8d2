"""What the recorder's page shows of the table."""

from collections.abc import Sequence
from dataclasses import replace

from games.log.events import Event
from games.recorder.table_so_far import TableSoFar
from games.recorder.unfolding import Unfolding
from games.table.outcomes import Fate
from games.trace import Chips, Scene, scene_of

Results = dict[tuple[str, str], str]  # by player and label


def scene_and_results(table: TableSoFar) -> tuple[Scene, Results]:
    """Chips that are entered after their result are decided at once, and must be seen all the same."""
    scene = scene_of(table.replay)
    if table.unfolding:
        return _as_it_unfolds(scene, table, table.unfolding)
    is_settling = table.game.shorthand.winners_may_follow and not scene.chips and table.questions()
    if not (table.takes_winners or is_settling):
        return scene, {}
    decided, results = _decided(table)
    return Scene(scene.state, scene.numbers, decided + scene.chips), results


def rows_shown(table: TableSoFar) -> Sequence[Event]:
    """Those from which the result is drawn. A round that unfolds is all in its scene."""
    return () if table.unfolding else table.last_round


def is_cleared(table: TableSoFar, scene: Scene) -> bool:
    """Whether the next bets are going down."""
    return bool(scene.chips) and not (table.takes_winners or table.questions())


def _as_it_unfolds(scene: Scene, table: TableSoFar, unfolding: Unfolding) -> tuple[Scene, Results]:
    turn = unfolding.turn()
    name = table.game.wording.round.capitalize()
    rounds = table.replay.table.ledger.rounds
    if not table.last_round or (turn.is_over and scene.chips and not table.questions()):
        return replace(scene, state=f"{name} {rounds + 1}", deal=None), {}
    decided, results = _decided(table)
    is_void = table.game.vocabulary.is_void(table.last_round)
    scene = replace(scene, state=f"{name} void" if is_void else f"{name} {rounds}", chips=decided or scene.chips)
    if table.blind:
        scene = scene.unjudged()
    if turn.place:
        scene = scene.with_next_card(*turn.place)
    return scene, {wager: result for wager, result in results.items() if result != Fate.UNKNOWN.value}


def _decided(table: TableSoFar) -> tuple[list[Chips], Results]:
    decided = []
    results = {}
    for claim in table.replay.settlement.claims.values():
        wager = claim.wager
        if wager.on_layout or not claim.fate:
            continue
        stake = None if claim.blind else claim.stake
        decided.append(Chips(wager.player, wager.terms.name, wager.number, stake, None, wager.label))
        results[wager.player, wager.label] = claim.fate.value
    return decided, {} if table.blind else results
