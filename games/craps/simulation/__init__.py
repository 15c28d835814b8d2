"""Sample play of craps."""

from games.craps.simulation.sample_floor import SAMPLE_FLOOR
from games.craps.simulation.session import deal, mistakes_for
from games.dice.simulation import faces
from games.game.simulator import Simulator

SIMULATOR = Simulator(table_prefix="CR", mistakes=mistakes_for, deal=deal, sample_floor=SAMPLE_FLOOR, results=faces)
