"""Sample play of baccarat. It does its own drawing and paying, so that it is a second opinion on the replay."""

from games.baccarat.simulation.session import deal, mistakes_for
from games.cards.simulation.shoe import BAD_SHUFFLES, NOT_SHUFFLED
from games.game.sample_floor import SampleFloor, SampleTable
from games.game.simulator import Simulator

SIMULATOR = Simulator(
    table_prefix="BA",
    mistakes=mistakes_for,
    deal=deal,
    sample_floor=SampleFloor(tables=[SampleTable(1, "Salon")], rounds=24, players=3, bad_shuffle=NOT_SHUFFLED),
    bad_shuffles=BAD_SHUFFLES,
)
