"""The games that can be replayed, by the name that an ``open`` row gives."""

from games.craps.game import CRAPS
from games.hazard.game import HAZARD
from games.table.play import Game

GAMES: dict[str, Game] = {"craps": CRAPS, "hazard": HAZARD}
