"""How findings are put into words at baccarat."""

from dataclasses import replace

from games.cards.wording import CARD_WORDING
from games.findings import Code

WORDING = replace(
    CARD_WORDING,
    codes={**CARD_WORDING.codes, "result_wrong": Code("Wrong result declared", "high")},
    reasons={
        **CARD_WORDING.reasons,
        "draws": "A card was not seen or not recorded, so the coup's draws were not judged.",
        "result": "The cards on record do not say who won, so the result that was declared was not judged.",
        "marked_commission": "A take was read as marked commission, but the record does not show what was owed.",
    },
    checks_behind={**CARD_WORDING.checks_behind, "draws": "draw_wrong", "result": "result_wrong"},
    check_titles={
        **CARD_WORDING.check_titles,
        "draws": "Third cards",
        "result": "Declared results",
        "marked_commission": "Marked commission",
    },
    round="coup",
)
