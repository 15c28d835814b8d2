"""Rounds that engine-blackjack deals and settles, with planted mistakes; and the time that a rulebook's edges take.

The package gives the cards, the plays and the money. It splits only once, and has no even money.
"""

import csv
import io
import json
import random
from collections import Counter
from pathlib import Path

from games import check_session, read_log
from games.blackjack.edges import chances_of, edges
from games.money import format_money
from tests.benchmarks.measuring import Row, seconds, under
from tests.benchmarks.node import run_node
from tests.logs import house

PACKAGE = "engine-blackjack@0.9.2"
ROUNDS = {"stands": 100_000, "hits": 20_000}  # by what the dealer does on a soft 17
ROUNDS_IN_A_SESSION = 500
MISTAKE_CHANCE = 0.1  # on a round
MISTAKES = ("card_too_many", "card_too_few", "play", "money", "money")
COLUMNS = ("event", "player", "wager", "amount", "hand", "cards", "item", "value")


def cents(amount):
    return round(100 * amount)


def drew_on_hard_17(dealer):
    """The package takes any 17 that has an ace for soft. Gives the cards on which the dealer should have stood."""
    for held in range(3, len(dealer["cards"])):
        ranks = [card[:-1] for card in dealer["cards"][:held]]
        if sum(1 if rank == "A" else int(rank) if rank.isdecimal() else 10 for rank in ranks) == 17:
            return dealer["cards"][:held]
    return None


class Dealing:
    """One session's log, with the findings that it should draw."""

    def __init__(self, seed):
        self._random = random.Random(seed)
        self._rows = []
        self.planted = []  # each as its line, code and effect
        self.wrong_draws = {}  # the package's own, likewise, with the dealer's cards
        self.counts = Counter()

    def log(self, rounds):
        self._write("open", value="blackjack")
        self._write("setup", item="settlements", value="all")
        self._write("setup", item="shuffler", value="continuous")
        for dealt in rounds:
            self._play(dealt)
        self._write("close")
        out = io.StringIO()
        writer = csv.DictWriter(out, COLUMNS)
        writer.writeheader()
        writer.writerows(self._rows)
        return out.getvalue().encode()

    def _write(self, event, **cells):
        """Gives its line."""
        if "amount" in cells:
            cells["amount"] = format_money(cells["amount"])
        self._rows.append({"event": event, **cells})
        self.counts[cells.get("wager") if event == "bet" else event] += 1
        return len(self._rows) + 1

    def _play(self, dealt):
        should_have_stood = drew_on_hard_17(dealt["dealer"])
        if should_have_stood:
            # Its money follows from the wrong draw, so the round is written with no wager.
            self._write("round")
            self._deal_box(dealt, None)
            lines = [self._write("deal", hand="dealer", cards=card) for card in dealt["dealer"]["cards"]]
            self.wrong_draws[lines[len(should_have_stood)], "draw_wrong", 0] = dealt["dealer"]["cards"]
            return
        mistake = self._random.choice(MISTAKES) if self._random.random() < MISTAKE_CHANCE else None
        self._write("bet", player=1, wager="main", amount=cents(dealt["bet"]))
        self._write("round")
        self._write("deal", hand="dealer", cards=dealt["dealer"]["cards"][0])
        self._insure(dealt, mistake)
        self._deal_box(dealt, mistake)
        self._deal_dealer(dealt, mistake)
        self._settle(dealt, mistake)

    def _insure(self, dealt, mistake):
        insurance = dealt.get("insurance")
        if insurance and insurance["risk"]:
            self._write("bet", player=1, wager="insurance", amount=cents(insurance["risk"]))
            self._move_money(cents(insurance["win"] - insurance["risk"]), wager="insurance")
        elif mistake == "play" and dealt["dealer"]["cards"][0][0] != "A" and not dealt["dealer"]["blackjack"]:
            self.planted.append((self._write("bet", player=1, wager="insurance", amount=200), "play_not_allowed", 0))
            self._move_money(-200, wager="insurance")

    def _deal_box(self, dealt, mistake):
        hands = dealt["hands"]
        self._write("deal", player=1, cards=" ".join(dealt["opening"]))
        if len(hands) > 1:
            self._write("split", player=1)
        for number, hand in reversed(list(enumerate(hands, 1))):  # the package plays the right hand first
            doubled = hand["stake"] > dealt["bet"]
            for place, card in enumerate(hand["cards"]):
                if doubled and place == 2:
                    self._write("double", player=1, hand=number)
                if place >= 3 - len(hands):
                    self._write("deal", player=1, hand=number, cards=card)
            if hand["surrendered"]:
                self._write("surrender", player=1)
        if mistake == "card_too_many" and dealt["dealer"]["total"] < 17 and hands[0]["total"] >= 21:
            self.planted.append((self._write("deal", player=1, cards=dealt["spare"]), "draw_wrong", 0))

    def _deal_dealer(self, dealt, mistake):
        dealer = dealt["dealer"]
        cards = dealer["cards"][1:]
        lacks_card = mistake == "card_too_few" and len(cards) > 1
        lines = [self._write("deal", hand="dealer", cards=card) for card in (cards[:-1] if lacks_card else cards)]
        if lacks_card:
            self.planted.append((lines[-1], "draw_wrong", 0))
        elif mistake == "card_too_many" and dealer["total"] > 17:
            self.planted.append((self._write("deal", hand="dealer", cards=dealt["spare"]), "draw_wrong", 0))

    def _settle(self, dealt, mistake):
        gains = [cents(hand["back"] - hand["stake"]) for hand in dealt["hands"]]
        due = sum(gains)
        if mistake == "money":
            error = self._random.choice((-150, 150) if due else (150,))
            line = self._move_money(due + error, wager="main")
            if due > 0:
                code = "overpaid" if error > 0 else "underpaid"
            else:
                code = "wrongly_taken" if error < 0 else "loss_not_taken" if due else "wrongly_paid"
            self.planted.append((line, code, error))
        elif self._random.random() < 0.5:
            for number, gain in enumerate(gains, 1):
                self._move_money(gain, wager="main", hand=number)
        else:
            self._move_money(due)

    def _move_money(self, gain, **cells):
        return self._write("pay" if gain > 0 else "take", player=1, amount=abs(gain), **cells) if gain else None


def slowest_edges():
    times = []
    for decks in range(1, 13):
        chances_of.cache_clear()
        draft = f"shoe: {{decks: {decks}}}\nwagers: {{perfect_pairs: {{pays: {{perfect: 30 to 1}}}}}}"
        times.append(seconds(lambda text: edges(house(text, "blackjack")), draft))
    return max(times)


def beside_package(folder, on_soft_17, rounds):
    printed = run_node(PACKAGE, Path(__file__).with_name("blackjack_engine.js"), rounds, on_soft_17, folder=folder)
    dealt = [json.loads(line) for line in printed.splitlines()]
    book = house(f"play: {{dealer_hits_soft_17: {'yes' if on_soft_17 == 'hits' else 'no'}}}", "blackjack")
    counts = Counter()
    wrong_draws = []
    for first in range(0, len(dealt), ROUNDS_IN_A_SESSION):
        dealing = Dealing(first)
        (session,) = read_log(dealing.log(dealt[first : first + ROUNDS_IN_A_SESSION]))
        result = check_session(session, book)
        found = Counter((finding.line, finding.code, finding.effect) for finding in result.findings)
        expected = Counter([*dealing.planted, *dealing.wrong_draws])
        counts.update(dealing.counts, planted=len(dealing.planted))
        counts.update(false=(found - expected).total(), missed=(expected - found).total())
        wrong_draws += dealing.wrong_draws.values()

    plays = ", ".join(f"{counts[kind]:,} {kind}" for kind in ("split", "double", "surrender", "insurance"))
    played = f"{counts['round']:,} rounds of {PACKAGE} whose dealer {on_soft_17} on a soft 17 ({plays})"
    yield Row(f"False findings in {played}", f"{counts['false']}", "None", not counts["false"])
    yield Row(f"Missed, of {counts['planted']:,} planted mistakes", f"{counts['missed']}", "None", not counts["missed"])
    if wrong_draws:
        example = " ".join(wrong_draws[0]).upper()
        yield Row("Rounds in which the package's dealer hits a hard 17", f"{len(wrong_draws):,}, such as {example}")


def measure(folder):
    what = "Reading and proving a blackjack draft, with its edges: the slowest of 1 to 12 decks"
    yield under(what, slowest_edges(), 2, "s")
    for on_soft_17, rounds in ROUNDS.items():
        yield from beside_package(folder, on_soft_17, rounds)
