"""Sic bo, as the registry knows it."""

from typing import TYPE_CHECKING

from games.game import Game
from games.sic_bo.cloth import CLOTH
from games.sic_bo.play import SicBoPlay
from games.sic_bo.rules import RULES
from games.sic_bo.shorthand import SHORTHAND
from games.sic_bo.vocabulary import VOCABULARY
from games.sic_bo.wagers.pay_table import terms_of
from games.sic_bo.wording import WORDING

if TYPE_CHECKING:  # a check starts sooner without them
    from games.game.census_taker import CensusTaker
    from games.game.simulator import Simulator


def _load_simulator() -> "Simulator":
    from games.sic_bo.simulation import SIMULATOR

    return SIMULATOR


def _load_census() -> "CensusTaker":
    from games.sic_bo.census import CENSUS_TAKER

    return CENSUS_TAKER


SIC_BO = Game(
    name="sic_bo",
    title="Sic bo",
    vocabulary=VOCABULARY,
    rules=RULES,
    terms=terms_of,
    wording=WORDING,
    play=SicBoPlay,
    cloth=CLOTH,
    shorthand=SHORTHAND,
    load_simulator=_load_simulator,
    load_census=_load_census,
)
