"""A baccarat rulebook's choices in words."""

from games.baccarat.wagers.mechanics import (
    MARGINS,
    MECHANICS,
    NATURAL_WIN,
    THREE_CARD_7,
    THREE_CARDS,
    TWO_CARDS,
    WITH_6,
)

# By the key of a pay table: what follows "on".
CASES = {
    WITH_6: "a win with 6",
    TWO_CARDS: "two cards",
    THREE_CARDS: "three cards",
    NATURAL_WIN: "a natural",
    **{margin: f"a win by {margin}" for margin in MARGINS},
}

PHRASES = {
    "wagers.<wager>.play.mechanic": {name: mechanic.phrase for name, mechanic in MECHANICS.items()},
    "wagers.<wager>.play.stands_off_on": {
        "no_win": "Every win is paid",
        THREE_CARD_7: "Stands off where Banker wins with a three-card 7",
    },
    "wagers.<wager>.commission.when": {"won": "Commission is a share of the stake, and is due only on a win"},
}

CHOICE_NAMES = {
    "wagers.<wager>.play.stands_off_on": {"no_win": "a tie only", THREE_CARD_7: "a tie, or a win with a three-card 7"},
}


def case_name(key: str) -> str:
    return CASES.get(key, key)


def key_phrase(wager: str, key: str) -> str:
    return f"on {case_name(key)}"
