"""Roulette that penny-ante settles, written down in each of the ways that chips move. It imports nothing of ours.

penny-ante gives the wheels, the colours, and what each chip wins. It has no call bets, so each is a list of its bets.
"""

import csv
import io
import random
from collections import Counter
from typing import NamedTuple

from penny_ante.bet import Bet, BetType
from penny_ante.layout import Layout
from penny_ante.wheel import Wheel

CHIP = 5
RULEBOOKS = {"EUROPEAN": "roulette-single-zero", "AMERICAN": "roulette-double-zero"}
COLUMNS = ("event", "player", "wager", "number", "amount", "item", "value")

_BY_SIZE = {
    1: ("straight", BetType.STRAIGHT_UP),
    2: ("split", BetType.SPLIT),
    3: ("street", BetType.STREET),
    4: ("corner", BetType.CORNER),
    6: ("six_line", BetType.SIX_LINE),
}
_AT_THE_ZEROS = {
    "EUROPEAN": "0-1 0-2 0-3 0-1-2 0-2-3 0-1-2-3",
    "AMERICAN": "0-1 0-2 00-2 00-3 0-00 0-1-2 0-00-2 00-2-3",
}
_SECTIONS = {
    "voisins": "0-2-3 0-2-3 25-26-28-29 25-26-28-29 4-7 12-15 18-21 19-22 32-35",
    "tiers": "5-8 10-11 13-16 23-24 27-30 33-36",
    "orphelins": "1 6-9 14-17 17-20 31-34",
    "zero_game": "0-3 12-15 26 32-35",
}


class Spot(NamedTuple):
    wager: str
    number: str
    chips: list[Bet]  # of 1 each


class Mistake(NamedTuple):
    spin: int
    player: str | None
    effect: int  # in cents


def _inside(numbers):
    return Bet(_BY_SIZE[len(numbers)][1], list(numbers), 1)


def _spots(wheel):
    """Inside, outside and called."""
    grid = Layout(wheel).layout
    order = [space.value for space in wheel.spaces]
    shapes = [[value] for value in order] + [shape.split("-") for shape in _AT_THE_ZEROS[wheel.type].split()]
    for high, wide in ((1, 2), (2, 1), (3, 1), (2, 2), (3, 2)):
        for top in range(4 - high):
            for left in range(1, 14 - wide):
                shapes.append([space.value for row in grid[top : top + high] for space in row[left : left + wide]])
    inside = [Spot(_BY_SIZE[len(shape)][0], "-".join(shape), [_inside(shape)]) for shape in shapes]

    outside = [Spot(name, "", [Bet(BetType(name), [], 1)]) for name in ("red", "black", "odd", "even", "low", "high")]
    for number, ordinal in enumerate(("first", "second", "third"), start=1):
        for name in ("dozen", "column"):
            outside.append(Spot(name, str(number), [Bet(BetType(f"{ordinal}_{name}"), [], 1)]))

    called = []
    for place, value in enumerate(order):
        near = [order[(place + step) % len(order)] for step in range(-2, 3)]
        called.append(Spot("neighbours", value, [_inside([each]) for each in near]))
    if wheel.type == "EUROPEAN":
        for figure in "0123456789":
            called.append(Spot("finale", figure, [_inside([value]) for value in order if value.endswith(figure)]))
        for name, chips in _SECTIONS.items():
            called += 8 * [Spot(name, "", [_inside(shape.split("-")) for shape in chips.split()])]
    return inside, outside, called


class Decided(NamedTuple):
    spot: Spot
    each: int  # on each of its chips
    won: int
    lost: int


class Dealing:
    """One session. ``shown`` is ``all`` or ``wins``. One player's spin in ``slip_rate`` has a mistake."""

    def __init__(self, seed, wheel_type, shown, slip_rate=0.05):
        self._random = random.Random(seed)
        self._wheel = Wheel(wheel_type)
        self._spots = _spots(self._wheel)
        self._shown = shown
        self._slip_rate = slip_rate
        self._spins = 0
        self._layout = {player: {} for player in "AB"}  # by wager and number: the spot, and the stake on each chip
        self.rows = [{"event": "open", "value": "roulette"}, {"event": "setup", "item": "settlements", "value": shown}]
        self.mistakes = []
        self.wagers = Counter()

    def log(self, spins):
        for _ in range(spins):
            self._spin()
        out = io.StringIO()
        writer = csv.DictWriter(out, COLUMNS)
        writer.writeheader()
        writer.writerows([*self.rows, {"event": "close"}])
        return out.getvalue().encode()

    def _chance(self, share):
        return self._random.random() < share

    def _spin(self):
        for player in self._layout:
            self._bet(player)
        if self._chance(0.02):
            self.rows.append({"event": "no_spin"})
        space, other = self._random.sample(self._wheel.spaces, 2)
        self._spins += 1
        marked = self._random.choice(("", space.value))
        if self._chance(self._slip_rate / 5):
            marked = other.value
            self.mistakes.append(Mistake(self._spins, None, 0))
        self.rows.append({"event": "spin", "number": space.value, "value": marked})
        rows = [row for player in self._layout for row in self._settle(player, space)]
        self._random.shuffle(rows)
        self.rows += rows

    def _bet(self, player):
        for spots, most in zip(self._spots, (6, 2, 2), strict=True):
            for spot in self._random.choices(spots, k=self._random.randint(0, most)):
                each = CHIP * self._random.randint(1, 4)
                _, before = self._layout[player].get(spot[:2], (spot, 0))
                self._layout[player][spot[:2]] = (spot, before + each)
                self.rows.append(_row("bet", player, spot, each * len(spot.chips)))
                self.wagers[spot.wager] += 1

    def _settle(self, player, space):
        decided = []
        for spot, each in self._layout[player].values():
            returns = [chip.calculate_payout(space) for chip in spot.chips]
            won = sum(back - 1 for back in returns if back)
            decided.append(Decided(spot, each, each * won, each * returns.count(0)))
        self._layout[player] = {}
        winners = [wager for wager in decided if wager.won]
        losers = [wager for wager in decided if not wager.won]
        is_netted = self._chance(0.4)  # a call bet's losing chips come out of its winnings
        due = {wager[0][:2]: wager.won - (wager.lost if is_netted else 0) for wager in winners}

        payments = self._pay(player, winners, due)
        kept = self._keep_one_up(player, losers, payments)
        to_take = [wager for wager in losers + ([] if is_netted else winners) if wager.lost and wager is not kept]
        takes = self._take(player, to_take) if self._shown == "all" else []
        stays = [_row("return", player, kept.spot, value="stays")] if kept else []
        if self._chance(self._slip_rate):
            # Where a take has no amount or no row, a slip of whole chips may be just what correct dealing looks like.
            in_doubt = self._shown != "all" or kept or any(wager.lost for wager in winners)
            self._slip(player, payments, takes, in_doubt)
        return payments + takes + stays

    def _pay(self, player, winners, due):
        stacked = [wager for wager in winners if self._chance(0.7)] if self._chance(0.7) else []
        rows = [_row("pay", player, None, sum(due[wager.spot[:2]] for wager in stacked))] if stacked else []
        for wager in winners:
            if wager not in stacked:
                stays = not wager.lost and self._chance(0.3)
                rows.append(_row("pay", player, wager.spot, due[wager.spot[:2]], "stays" if stays else ""))
                if stays:
                    self._layout[player][wager.spot[:2]] = (wager.spot, wager.each)
        return rows

    def _keep_one_up(self, player, losers, payments):
        """A loser stays, and is paid for out of the winnings."""
        if not (losers and payments and self._chance(0.15)) or losers[0].lost >= payments[0]["amount"]:
            return None
        kept = losers[0]
        payments[0]["amount"] -= kept.lost
        self._layout[player][kept.spot[:2]] = (kept.spot, kept.each)
        return kept

    def _take(self, player, wagers):
        swept = [wager for wager in wagers if self._chance(0.8)] if self._chance(0.8) else []
        rows = []
        for wager in wagers:
            if wager not in swept:
                rows.append(_row("take", player, wager.spot, self._random.choice(("", wager.lost))))
        if swept:
            rows.append(_row("take", player, None, self._random.choice(("", sum(wager.lost for wager in swept)))))
        return rows

    def _slip(self, player, payments, takes, in_doubt):
        counted = [row for row in payments + takes if row["amount"]]
        if not counted:
            return
        row = self._random.choice(payments if payments and self._chance(0.7) else counted)
        sizes = (1, 2) if in_doubt else (1, CHIP, 2 * CHIP, 8 * CHIP, 17 * CHIP, row["amount"])
        error = self._random.choice([sign * size for size in sizes for sign in (1, -1) if size <= row["amount"]])
        row["amount"] += error
        to_player = error if row["event"] == "pay" else -error
        self.mistakes.append(Mistake(self._spins, player, 100 * to_player))


def _row(event, player, spot, amount="", value=""):
    wager, number = spot[:2] if spot else ("", "")
    return {"event": event, "player": player, "wager": wager, "number": number, "amount": amount, "value": value}


def compare(dealing, findings):
    """The findings that are false, and the mistakes that were missed."""
    found = Counter(Mistake(finding.roll, finding.player, finding.effect) for finding in findings)
    planted = Counter(dealing.mistakes)
    return list((found - planted).elements()), list((planted - found).elements())
