"""Sample play of roulette."""

from games.game.simulator import Simulator
from games.roulette.simulation.sample_floor import SAMPLE_FLOOR
from games.roulette.simulation.session import deal, mistakes_for
from games.roulette.wheel import pocket_name, wheel_of
from games.rulebooks.model import Rulebook


def _pockets(book: Rulebook) -> list[str]:
    return [pocket_name(pocket) for pocket in wheel_of(book)]


SIMULATOR = Simulator(table_prefix="RO", mistakes=mistakes_for, deal=deal, sample_floor=SAMPLE_FLOOR, results=_pockets)
