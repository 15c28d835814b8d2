"""Sample play at blackjack."""

from games.game.simulator import Simulator

SIMULATOR = Simulator(table_prefix="BJ", mistakes=lambda book: [], deal=lambda script: None)
