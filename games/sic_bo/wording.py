"""How findings are put into words at sic bo. It has no finding of its own."""

from dataclasses import replace

from games.dice.wording import DICE_WORDING

WORDING = replace(
    DICE_WORDING,
    reasons={**DICE_WORDING.reasons, "faces": "Not every die was recorded, and this wager turns on what is missing."},
    cites_settings_alone=True,
    too_late="after no more bets was called",
)
