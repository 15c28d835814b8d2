"""Blackjack, as the registry knows it."""

from typing import TYPE_CHECKING

from games.blackjack.cloth import CLOTH
from games.blackjack.house import terms_of
from games.blackjack.play import BlackjackPlay
from games.blackjack.rules import RULES
from games.blackjack.shorthand import SHORTHAND
from games.blackjack.vocabulary import VOCABULARY
from games.blackjack.wording import WORDING
from games.game import Game

if TYPE_CHECKING:  # a check starts sooner without them
    from games.game.census_taker import CensusTaker
    from games.game.simulator import Simulator


def _load_simulator() -> "Simulator":
    from games.blackjack.simulation import SIMULATOR

    return SIMULATOR


def _load_census() -> "CensusTaker":
    from games.blackjack.census import CENSUS_TAKER

    return CENSUS_TAKER


BLACKJACK = Game(
    name="blackjack",
    title="Blackjack",
    vocabulary=VOCABULARY,
    rules=RULES,
    terms=terms_of,
    wording=WORDING,
    play=BlackjackPlay,
    cloth=CLOTH,
    shorthand=SHORTHAND,
    default_rules_caution="A blackjack pays 3 to 2, the dealer stands on a soft 17, and a box may surrender.",
    load_simulator=_load_simulator,
    load_census=_load_census,
)
