"""Roulette, as the registry knows it."""

from typing import TYPE_CHECKING

from games.game import Game
from games.roulette.cloth import CLOTH
from games.roulette.play import RoulettePlay
from games.roulette.rules import RULES
from games.roulette.shorthand import SHORTHAND
from games.roulette.terms import terms_of
from games.roulette.vocabulary import VOCABULARY
from games.roulette.wording import WORDING

if TYPE_CHECKING:  # a check starts sooner without them
    from games.game.census_taker import CensusTaker
    from games.game.simulator import Simulator


def _load_simulator() -> "Simulator":
    from games.roulette.simulation import SIMULATOR

    return SIMULATOR


def _load_census() -> "CensusTaker":
    from games.roulette.census import CENSUS_TAKER

    return CENSUS_TAKER


ROULETTE = Game(
    name="roulette",
    title="Roulette",
    vocabulary=VOCABULARY,
    rules=RULES,
    terms=terms_of,
    wording=WORDING,
    play=RoulettePlay,
    cloth=CLOTH,
    shorthand=SHORTHAND,
    default_rules_caution="Its wheel has one zero, on which every outside wager loses.",
    dealers_titles=("croupier",),
    load_simulator=_load_simulator,
    load_census=_load_census,
)
