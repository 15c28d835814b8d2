"""The one list of games."""

from games.baccarat.game import BACCARAT
from games.blackjack.game import BLACKJACK
from games.craps.game import CRAPS
from games.findings import Code
from games.game import Game
from games.hazard.game import HAZARD
from games.hazard.shorthand import SHORTHAND as HAZARD_SHORTHAND
from games.hazard.vocabulary import VOCABULARY as HAZARD_VOCABULARY
from games.roulette.game import ROULETTE
from games.sic_bo.game import SIC_BO

GAMES: dict[str, Game] = {game.name: game for game in (CRAPS, HAZARD, ROULETTE, SIC_BO, BACCARAT, BLACKJACK)}
DEFAULT_GAME = CRAPS  # of a log that names none
FIRST_GAMES = (CRAPS.name, HAZARD.name)  # those that every release can replay

# These two have always had one log format: a word of either is read in a log of the other, and draws a finding.
HAZARD_VOCABULARY.share_format_with(CRAPS.vocabulary)
HAZARD_SHORTHAND.share_format_with(CRAPS.shorthand)


def finding_codes() -> dict[str, Code]:
    """Of all the games."""
    return {name: code for game in GAMES.values() for name, code in game.codes.items()}
