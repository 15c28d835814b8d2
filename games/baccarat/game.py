"""Baccarat, as the registry knows it."""

from typing import TYPE_CHECKING

from games.baccarat.cloth import CLOTH
from games.baccarat.play import BaccaratPlay
from games.baccarat.rules import RULES
from games.baccarat.shorthand import SHORTHAND
from games.baccarat.vocabulary import VOCABULARY
from games.baccarat.wagers.pay_table import terms_of
from games.baccarat.wording import WORDING
from games.game import Game

if TYPE_CHECKING:  # a check starts sooner without them
    from games.game.census_taker import CensusTaker
    from games.game.simulator import Simulator


def _load_simulator() -> "Simulator":
    from games.baccarat.simulation import SIMULATOR

    return SIMULATOR


def _load_census() -> "CensusTaker":
    from games.baccarat.census import CENSUS_TAKER

    return CENSUS_TAKER


BACCARAT = Game(
    name="baccarat",
    title="Baccarat",
    vocabulary=VOCABULARY,
    rules=RULES,
    terms=terms_of,
    wording=WORDING,
    play=BaccaratPlay,
    cloth=CLOTH,
    shorthand=SHORTHAND,
    load_simulator=_load_simulator,
    load_census=_load_census,
)
