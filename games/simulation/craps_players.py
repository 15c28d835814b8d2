"""Kinds of craps player. Each makes its moves before a roll; the dealer turns down what the rules do not allow."""

from collections.abc import Callable
from dataclasses import dataclass

from games.log.vocabulary import DEALERS
from games.money import Cents
from games.simulation.craps_dealer import CrapsDealer


@dataclass(slots=True)
class Player:
    seat: str
    stake: Cents  # their usual flat bet
    dealer: CrapsDealer
    style: Callable[["Player"], None]

    def keep(self, wager: str, stake: Cents | None = None, number: int | None = None) -> None:
        """Make a wager unless it is up already."""
        if not self.dealer.find(self.seat, wager, number):
            self.dealer.bet(self.seat, wager, stake or self.stake, number)

    def in_units(self, chips: int) -> Cents:
        """The usual stake, raised to a multiple that pays evenly."""
        step = chips * self.dealer.unit
        return -(-self.stake // step) * step

    def chance(self, percent: int) -> bool:
        return self.dealer.script.chance(percent)


def line_and_odds(player: Player) -> None:
    player.keep("pass")
    for base in player.dealer.held(player.seat, "pass", "come"):
        if base.wager == "pass" or base.number:
            player.dealer.back_with_odds(base)


def come_bettor(player: Player) -> None:
    line_and_odds(player)
    if len(player.dealer.held(player.seat, "come")) < 3:
        player.keep("come")


def place_presser(player: Player) -> None:
    dealer = player.dealer
    for chips in dealer.held(player.seat, "place", "buy"):
        if chips.just_won and 2 * chips.stake <= dealer.maximum and player.chance(50):
            dealer.bet(player.seat, chips.wager, chips.stake, chips.number)
        elif chips.just_won and player.chance(20):
            dealer.take_down(chips)
        elif chips.call and player.chance(40):
            dealer.call(chips, "normal")
        elif not chips.call and player.chance(2):
            dealer.call(chips, "off" if dealer.turn.point else "on")
    if dealer.turn.point:
        for number in (6, 8):
            player.keep("place", player.in_units(6), number)
        if player.chance(15):
            player.keep("place", player.in_units(5), dealer.script.random.choice((4, 5, 9, 10)))


def buyer(player: Player) -> None:
    place_presser(player)
    if player.dealer.turn.point and player.chance(40):
        player.keep("buy", player.in_units(20), player.dealer.script.random.choice((4, 10)))


def dark_side(player: Player) -> None:
    dealer = player.dealer
    player.keep("dont_pass")
    for base in dealer.held(player.seat, "dont_pass", "dont_come"):
        if base.wager == "dont_pass" or base.number:
            dealer.back_with_odds(base)
    if len(dealer.held(player.seat, "dont_come")) < 2 and player.chance(40):
        player.keep("dont_come")
    if player.chance(8):
        player.keep("lay", player.in_units(40), dealer.script.random.choice((4, 10)))
    if player.chance(5):
        player.keep("place_to_lose", player.in_units(5), dealer.script.random.choice((6, 8)))


_PROPOSITIONS = (
    ("any_7", 1, None), ("any_craps", 1, None), ("craps_2", 1, None), ("craps_3", 1, None), ("craps_12", 1, None),
    ("eleven", 1, None), ("horn", 4, None), ("horn_high", 5, 11), ("horn_high", 5, 12), ("world", 5, None),
    ("c_and_e", 2, None), ("hardway", 1, 4), ("hardway", 1, 6), ("hardway", 1, 8), ("hardway", 1, 10),
    ("hop", 1, 25), ("hop", 1, 33),
)  # fmt: skip


def centre_action(player: Player) -> None:
    dealer, random = player.dealer, player.dealer.script.random
    player.keep("pass")
    if player.chance(70):
        wager, parts, number = random.choice(_PROPOSITIONS)
        player.keep(wager, parts * dealer.unit * random.choice((1, 1, 2, 5)), number)
    for wager in ("fire", "small", "tall", "all"):
        if player.chance(40):
            player.keep(wager, dealer.unit * random.choice((1, 5)))
    if player.chance(5) and not dealer.held(DEALERS):
        dealer.bet(DEALERS, "hardway", dealer.unit, random.choice((6, 8)))


def newcomer(player: Player) -> None:
    dealer = player.dealer
    if not dealer.find(player.seat, "field") and dealer.may_bet("field", None) and player.chance(60):
        short = dealer.script.slips("stake_outside_limits")
        row = dealer.bet(player.seat, "field", dealer.minimum - dealer.unit if short else player.stake)
        if row and short:
            dealer.script.plant("stake_outside_limits", row)
    if player.chance(10):
        player.keep(dealer.script.random.choice(("big_6", "big_8")))
    if player.chance(3) and not dealer.held(DEALERS, "pass"):
        dealer.bet(DEALERS, "pass", dealer.unit)


STYLES = (line_and_odds, buyer, centre_action, newcomer, come_bettor, dark_side, place_presser)
