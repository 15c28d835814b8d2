"""The settings of a roulette rulebook."""

from games.rulebooks import kinds
from games.rulebooks.settings import Setting, check, shared_settings, wager_setting

SETTINGS = (
    Setting("play.zeros", kinds.choice("1", "2", "3"), "Zeros on the wheel"),
    Setting("play.even_money_on_zero", kinds.choice("loses", "loses_half"), "On a zero, an even-money wager"),
    *shared_settings("spin", "no more bets is called"),
    check("result_wrong", "The number that is marked is the one in which the ball fell"),
    check("stake_units", "A call bet is a whole number of units on each of its pieces"),
    wager_setting("play.mechanic", kinds.choice("inside", "outside", "call_bet"), "is played as"),
)
