"""Sample play of blackjack. It does its own counting and paying, so that it is a second opinion on the replay."""

from games.blackjack.simulation.session import deal, mistakes_for
from games.cards.simulation.shoe import BAD_SHUFFLES
from games.game.sample_floor import SampleFloor, SampleTable
from games.game.simulator import Simulator

SIMULATOR = Simulator(
    table_prefix="BJ",
    mistakes=mistakes_for,
    deal=deal,
    sample_floor=SampleFloor(tables=[SampleTable(1, "North"), SampleTable(2, "South")], rounds=20, players=3),
    bad_shuffles=BAD_SHUFFLES,
)
