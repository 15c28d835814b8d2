"""What a sic bo rulebook may say, and what follows from it."""

from pathlib import Path

from games.dice.schema import KEY_NAME, ROUND_NAME
from games.rulebooks.schema import Schema
from games.sic_bo.edges import edges
from games.sic_bo.proof import prove, why_idle, why_overruled
from games.sic_bo.schema import PHRASES, SETTINGS, SIC_BO_PLACEHOLDERS, case_name, key_phrase
from games.sic_bo.vocabulary import VOCABULARY

RULES = Schema(
    vocabulary=VOCABULARY,
    folder=Path(__file__).with_name("rulebooks"),
    default_rulebook="sic-bo",
    settings=SETTINGS,
    prove=prove,
    edges=edges,
    placeholders=SIC_BO_PLACEHOLDERS,
    why_idle=why_idle,
    why_overruled=why_overruled,
    round_name=ROUND_NAME,
    key_name=KEY_NAME,
    form_titles={"commission": "Money"},
    phrases=PHRASES,
    key_phrase=key_phrase,
    case_name=case_name,
)
