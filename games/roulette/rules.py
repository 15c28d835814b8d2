"""What a roulette rulebook may say, and what follows from it."""

from pathlib import Path

from games.roulette.edges import edges
from games.roulette.proof import prove, why_idle, why_overruled
from games.roulette.schema import PHRASES, SETTINGS
from games.roulette.vocabulary import VOCABULARY
from games.rulebooks.schema import Schema

RULES = Schema(
    vocabulary=VOCABULARY,
    folder=Path(__file__).with_name("rulebooks"),
    default_rulebook="roulette-single-zero",
    settings=SETTINGS,
    prove=prove,
    edges=edges,
    why_idle=why_idle,
    why_overruled=why_overruled,
    round_name="spin",
    section_titles={"stake": "Inside and outside limits"},
    form_titles={"commission": "Money", "play": "The wheel and the zero"},
    phrases=PHRASES,
)
