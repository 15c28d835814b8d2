"""What the recorder's page shows of the table."""

from games.recorder.table_so_far import TableSoFar
from games.trace import Chips, Scene, scene_of


def scene_and_results(table: TableSoFar) -> tuple[Scene, dict[tuple[str, str], str]]:
    """Chips that are entered after their result are decided at once, and must be seen all the same."""
    scene = scene_of(table.replay)
    is_settling = table.game.shorthand.winners_may_follow and not scene.chips and table.questions()
    if not (table.takes_winners or is_settling):
        return scene, {}
    decided = []
    results = {}
    for claim in table.replay.settlement.claims.values():
        wager = claim.wager
        if wager.on_layout or not claim.fate:
            continue
        stake = None if claim.blind else claim.stake
        decided.append(Chips(wager.player, wager.terms.name, wager.number, stake, None, wager.label))
        results[wager.player, wager.label] = claim.fate.value
    return Scene(scene.state, scene.numbers, decided + scene.chips), {} if table.blind else results
