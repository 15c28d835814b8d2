"""The settings of a sic bo rulebook."""

from games.dice.schema import ROUND_NAME
from games.rulebooks import kinds
from games.rulebooks.settings import KEY, PLACEHOLDERS, Placeholder, shared_settings, wager_setting
from games.sic_bo.wagers.mechanics import ANY, DIFFERENT, MECHANICS, PAIR
from games.sic_bo.wagers.pay_table import DICE_SHOWING

SETTINGS = (
    *shared_settings(ROUND_NAME, too_late="no more bets is called", has_commission=False),
    wager_setting("play.mechanic", kinds.choice(*MECHANICS), "is played as"),
)

_TABLE_KEYS = (ANY, *(key for mechanic in MECHANICS.values() for key in mechanic.keys))
SIC_BO_PLACEHOLDERS = PLACEHOLDERS | {
    KEY: Placeholder(
        f"{ANY}|{PAIR}|{DIFFERENT}|{kinds.COUNT_PATTERN}",
        f"any, a total, a count of dice, {PAIR}, {DIFFERENT}",
        lambda book: _TABLE_KEYS,
    ),
}

PHRASES = {"wagers.<wager>.play.mechanic": {name: mechanic.phrase for name, mechanic in MECHANICS.items()}}

# No total on the layout is under 4, so the counts of dice cannot be taken for totals.
_CASES = {**DICE_SHOWING, PAIR: "a pair and another face", DIFFERENT: "three different faces"}


def case_name(key: str) -> str:
    return _CASES.get(key, key)


def key_phrase(wager: str, key: str) -> str:
    return f"on {case_name(key)}"
