"""How findings are put into words at blackjack."""

from dataclasses import replace

from games.cards.wording import CARD_WORDING
from games.findings import Code

WORDING = replace(
    CARD_WORDING,
    codes={**CARD_WORDING.codes, "play_not_allowed": Code("Play not allowed", "medium")},
    reasons={
        **CARD_WORDING.reasons,
        "hands": "The rows do not show which cards made which of a box's hands. A split's row may be missing.",
        "draws": "A hand's cards were not all seen or recorded, so its draw was not judged.",
        "plays": "A play turns on a card or a stake that is not known, so it was not judged.",
    },
    checks_behind={**CARD_WORDING.checks_behind, "draws": "draw_wrong", "plays": "play_not_allowed"},
    check_titles={**CARD_WORDING.check_titles, "hands": "Split hands", "draws": "Draws", "plays": "Plays"},
)
