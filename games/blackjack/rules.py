"""What a blackjack rulebook may say, and what follows from it."""

from pathlib import Path

from games.blackjack.edges import edges
from games.blackjack.proof import prove, why_idle, why_overruled
from games.blackjack.schema import BLACKJACK_PLACEHOLDERS, CHOICE_NAMES, PHRASES, SETTINGS, case_name, key_phrase
from games.blackjack.vocabulary import MAIN, VOCABULARY
from games.cards.schema import SECTION_TITLES
from games.rulebooks.schema import Schema

_TITLES = {**SECTION_TITLES, "play": "The play of the hands"}

RULES = Schema(
    vocabulary=VOCABULARY,
    folder=Path(__file__).with_name("rulebooks"),
    default_rulebook="blackjack",
    settings=SETTINGS,
    prove=prove,
    edges=edges,
    edge_places=4,
    played_with_skill=(MAIN,),
    placeholders=BLACKJACK_PLACEHOLDERS,
    why_idle=why_idle,
    why_overruled=why_overruled,
    key_name="hand",
    section_titles=_TITLES,
    form_titles={**_TITLES, "commission": "Money"},
    phrases=PHRASES,
    choice_names=CHOICE_NAMES,
    key_phrase=key_phrase,
    case_name=case_name,
)
