"""The settings of a baccarat rulebook."""

from games.baccarat.phrases import CASES
from games.baccarat.wagers.mechanics import ANY, MECHANICS, THREE_CARD_7
from games.cards.schema import card_settings
from games.problems import listed
from games.rulebooks import kinds
from games.rulebooks.settings import KEY, PLACEHOLDERS, ROUNDING, Placeholder, Setting, check, wager_setting

ROUND_NAME = "coup"

SETTINGS = (
    *card_settings(ROUND_NAME),
    Setting("money.commission_rounding", ROUNDING, "Commissions between units are rounded"),
    check("result_wrong", "The result that is declared is the one that the cards show"),
    wager_setting("play.mechanic", kinds.choice(*MECHANICS), "is played as"),
    wager_setting("play.stands_off_on", kinds.choice("no_win", THREE_CARD_7), "stands off on", "no_win"),
    wager_setting("commission.rate", kinds.PERCENT, "commission rate"),
    wager_setting("commission.when", kinds.choice("won"), "commission is due when"),
    wager_setting("commission.least", kinds.MONEY, "least commission", "0.00"),
)

_TABLE_KEYS = (ANY, *CASES)
BACCARAT_PLACEHOLDERS = PLACEHOLDERS | {
    KEY: Placeholder("|".join(_TABLE_KEYS), listed(_TABLE_KEYS, "or"), lambda book: _TABLE_KEYS),
}
