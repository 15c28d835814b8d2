"""What a roulette rulebook may say, and what follows from it."""

from pathlib import Path

from games.roulette.call_bets import wagers_of
from games.roulette.edges import edges
from games.roulette.proof import prove, why_idle, why_overruled
from games.roulette.schema import ON_ZERO, PHRASES, SETTINGS
from games.roulette.vocabulary import VOCABULARY
from games.rulebooks.schema import Schema

_CHOICE_NAMES = {
    ON_ZERO: {
        "loses": "lost",
        "loses_half": "half back (la partage)",
        "en_prison": "en prison",
        "en_prison_or_half": "en prison or half back, as the player chooses",
    },
}


def _off_the_layout(path: str, text: str) -> set[str]:
    if path != "play.zeros":
        return set()
    on_it = {chip.wager for chip in wagers_of(int(text))}
    return set(VOCABULARY.wager_groups) - on_it


RULES = Schema(
    vocabulary=VOCABULARY,
    folder=Path(__file__).with_name("rulebooks"),
    default_rulebook="roulette-single-zero",
    settings=SETTINGS,
    prove=prove,
    edges=edges,
    why_idle=why_idle,
    why_overruled=why_overruled,
    rules_out=_off_the_layout,
    round_name="spin",
    section_titles={"play": "The wheel and the zero", "stake": "Inside and outside limits"},
    form_titles={"stake": "Limits", "commission": "Money", "play": "The wheel and the zero"},
    phrases=PHRASES,
    choice_names=_CHOICE_NAMES,
)
