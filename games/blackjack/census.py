"""What blackjack counts for the patterns."""

from games.game.census_taker import CensusTaker

CENSUS_TAKER = CensusTaker()
