"""How findings are put into words at a card table. A game adds its own to each of these."""

from games.findings import Code
from games.table.wording import Wording

CARD_WORDING = Wording(
    codes={
        "draw_wrong": Code("Wrong draw", "high"),
        "shoe_nonconforming": Code("Shoe does not conform", "high"),
        "shoe_not_shuffled": Code("Shoe not shuffled", "high"),
        "shoe_repeated": Code("Shoe repeated", "high"),
    },
    reasons={
        "cards": "A card was not seen or not recorded, and what turns on it was not judged.",
        "suits": "A card's suit or rank was not recorded, and this wager turns on it.",
        "wrong_draw": "After a wrong draw, the right result cannot be known.",
        "no_round": "A row of the deal came with no round in progress, so it was not judged.",
    },
    check_titles={
        "cards": "Cards not seen",
        "suits": "Suits and ranks",
        "wrong_draw": "Wagers after a wrong draw",
        "no_round": "Cards outside a round",
    },
    too_late="after the cards were out",
)
