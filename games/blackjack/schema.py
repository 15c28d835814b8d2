"""The settings of a blackjack rulebook."""

from games.cards.schema import card_settings
from games.rulebooks import kinds
from games.rulebooks.settings import KEY, PLACEHOLDERS, Placeholder, Setting, check, wager_setting

# By mechanic: the keys of its pay table, best first. Insurance has one price.
PRICES = {
    "main": ("blackjack", "win"),
    "insurance": (),
    "perfect_pairs": ("perfect", "coloured", "mixed"),
    "twenty_one_plus_3": ("suited_trips", "straight_flush", "three_of_a_kind", "straight", "flush"),
}
CASES = {
    "blackjack": "a blackjack",
    "win": "an ordinary win",
    "perfect": "a pair in one suit",
    "coloured": "a pair in one colour",
    "mixed": "a pair of red and black",
    "suited_trips": "three of a rank in one suit",
    "straight_flush": "a straight flush",
    "three_of_a_kind": "three of a rank",
    "straight": "a straight",
    "flush": "a flush",
}

CHOICE_NAMES = {
    "play.dealer_blackjack_takes": {
        "original_stake": "only the original stake",
        "all_stakes": "doubles and splits too",
    },
    "play.double_on": {
        "any_two": "any two cards",
        "hard_9_to_11": "hard 9 to 11",
        "hard_10_or_11": "hard 10 or 11",
        "nothing": "no hand",
    },
}

PHRASES = {
    "play.hole_card": {
        "yes": "The dealer takes a hole card",
        "no": "The dealer takes no second card until the boxes have played",
    },
    "play.dealer_hits_soft_17": {"yes": "The dealer hits a soft 17", "no": "The dealer stands on all 17s"},
    "play.dealer_blackjack_takes": {
        name: f"A dealer's blackjack takes {words}"
        for name, words in CHOICE_NAMES["play.dealer_blackjack_takes"].items()
    },
    "play.double_on": {name: f"A box may double on {words}" for name, words in CHOICE_NAMES["play.double_on"].items()},
    "play.most_hands": {"1": "A box may not split"}
    | {str(most): f"A box may split to {most} hands" for most in (2, 3, 4)},
    "wagers.<wager>.play.mechanic": {
        "main": "Wins with a better hand than the dealer's, so its edge depends on how the box is played",
        "insurance": "Is made against an ace, and wins if the dealer has blackjack",
        "perfect_pairs": "Wins if the box's first two cards are of one rank",
        "twenty_one_plus_3": "Wins if the box's first two cards and the up card are a flush, a straight or of one rank",
    },
}


def _choice(path: str, label: str) -> Setting:
    return Setting(path, kinds.choice(*PHRASES[path]), label)


SETTINGS = (
    Setting("play.hole_card", kinds.FLAG, "The dealer takes a hole card"),
    Setting("play.dealer_hits_soft_17", kinds.FLAG, "The dealer hits a soft 17"),
    _choice("play.dealer_blackjack_takes", "A dealer's blackjack takes"),
    _choice("play.double_on", "A box may double on"),
    Setting("play.double_after_split", kinds.FLAG, "A split hand may double"),
    Setting("play.double_for_less", kinds.FLAG, "A double may be for less than the stake"),
    _choice("play.most_hands", "The most hands that a box may split to"),
    Setting("play.resplit_aces", kinds.FLAG, "Aces may be split again"),
    Setting("play.hit_split_aces", kinds.FLAG, "Split aces may draw and double"),
    Setting("play.surrender", kinds.FLAG, "The first two cards may be surrendered"),
    Setting("play.even_money", kinds.FLAG, "Even money is offered, where a blackjack pays 3 to 2"),
    *card_settings(has_commission=False),
    check("play_not_allowed", "A box makes only the plays that are allowed"),
    wager_setting("play.mechanic", kinds.choice(*PRICES), "is played as"),
)

_TABLE_KEYS = ("any", *CASES)
BLACKJACK_PLACEHOLDERS = PLACEHOLDERS | {
    KEY: Placeholder("|".join(_TABLE_KEYS), ", ".join(_TABLE_KEYS), lambda book: _TABLE_KEYS),
}


def case_name(key: str) -> str:
    return CASES.get(key, key)


def key_phrase(wager: str, key: str) -> str:
    return f"on {case_name(key)}"
