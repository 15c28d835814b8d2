"""The settings of a roulette rulebook."""

from games.rulebooks import kinds
from games.rulebooks.model import Rulebook
from games.rulebooks.settings import Setting, check, shared_settings, wager_setting

ON_ZERO = "play.even_money_on_zero"
ON_SECOND_ZERO = "play.prisoner_on_zero"

PHRASES = {
    "play.zeros": {
        "1": "The wheel has one zero",
        "2": "The wheel has 0 and 00",
        "3": "The wheel has 0, 00 and 000",
    },
    ON_ZERO: {
        "loses": "On a zero, an even-money wager loses",
        "loses_half": "On a zero, an even-money wager loses half",
        "en_prison": "On a zero, an even-money wager goes to prison",
        "en_prison_or_half": "On a zero, an even-money wager goes to prison, or loses half if the player prefers",
    },
    ON_SECOND_ZERO: {
        "loses": "On another zero, a wager in prison loses",
        "stays": "On another zero, a wager in prison stays there",
        "double_prison": "On another zero, a wager in prison then needs two wins, and a third zero takes it",
    },
    "wagers.<wager>.play.mechanic": {
        "inside": "Wins on a number that its chip touches",
        "outside": "Wins on a number of its kind, and never on a zero",
        "call_bet": "Is laid out in equal pieces, each paid as the wager where it lies",
    },
}

SETTINGS = (
    Setting("play.zeros", kinds.choice(*PHRASES["play.zeros"]), "Zeros on the wheel"),
    Setting(ON_ZERO, kinds.choice(*PHRASES[ON_ZERO]), "An even-money wager on a zero"),
    Setting(ON_SECOND_ZERO, kinds.choice(*PHRASES[ON_SECOND_ZERO]), "A wager in prison on a zero", required=False),
    Setting("stake.inside.least", kinds.CHIP, "Least total of a player's inside wagers", required=False),
    Setting("stake.inside.most", kinds.CHIP, "Most stake on one inside spot", required=False),
    Setting("stake.outside.least", kinds.CHIP, "Least stake on an outside wager", required=False),
    Setting("stake.outside.most", kinds.CHIP, "Most stake on an outside wager", required=False),
    *shared_settings("spin", "no more bets is called", has_commission=False),
    check("result_wrong", "The number that is marked is the one in which the ball fell"),
    check("stake_units", "A call bet has a whole number of units on each of its pieces"),
    wager_setting("play.mechanic", kinds.choice("inside", "outside", "call_bet"), "is played as"),
)


def has_prison(book: Rulebook) -> bool:
    return book.text(ON_ZERO) in ("en_prison", "en_prison_or_half")
