"""What a baccarat rulebook may say, and what follows from it."""

from pathlib import Path

from games.baccarat.edges import edges
from games.baccarat.phrases import CHOICE_NAMES, PHRASES, case_name, key_phrase
from games.baccarat.proof import prove, why_idle, why_overruled
from games.baccarat.schema import BACCARAT_PLACEHOLDERS, ROUND_NAME, SETTINGS
from games.baccarat.vocabulary import VOCABULARY
from games.cards.schema import SECTION_TITLES
from games.rulebooks.schema import Schema

RULES = Schema(
    vocabulary=VOCABULARY,
    folder=Path(__file__).with_name("rulebooks"),
    default_rulebook="baccarat",
    settings=SETTINGS,
    prove=prove,
    edges=edges,
    edge_places=4,  # a change of decks does not show in fewer
    placeholders=BACCARAT_PLACEHOLDERS,
    play_choices=("stands_off_on",),
    why_idle=why_idle,
    why_overruled=why_overruled,
    round_name=ROUND_NAME,
    key_name="win",
    section_titles=SECTION_TITLES,
    form_titles=SECTION_TITLES,
    phrases=PHRASES,
    choice_names=CHOICE_NAMES,
    key_phrase=key_phrase,
    case_name=case_name,
)
