"""Sample play at baccarat."""

from games.game.simulator import Simulator

SIMULATOR = Simulator(table_prefix="BA", mistakes=lambda book: [], deal=lambda script: None)
