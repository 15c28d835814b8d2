"""What a roulette rulebook may say, and what follows from it."""

from pathlib import Path

from games.roulette.edges import edges
from games.roulette.schema import SETTINGS
from games.roulette.vocabulary import VOCABULARY
from games.rulebooks.schema import Schema

RULES = Schema(
    vocabulary=VOCABULARY,
    folder=Path(__file__).with_name("rulebooks"),
    default_rulebook="roulette-single-zero",
    settings=SETTINGS,
    prove=lambda book: [],
    edges=edges,
    round_name="spin",
)
