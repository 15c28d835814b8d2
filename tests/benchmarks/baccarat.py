"""100,000 coups that baccarat-engine deals, with planted mistakes; and the time that a rulebook's edges take.

The package gives the cards, the totals, the winner and the pairs. It handles no money, so the prices are applied here.
"""

import csv
import io
import json
import random
from collections import Counter
from itertools import cycle
from pathlib import Path

from games import check_session, load_rulebook, read_log
from games.baccarat.chances import ways_to_fall
from games.baccarat.edges import edges
from games.money import format_money
from tests.benchmarks.measuring import Row, seconds, under
from tests.benchmarks.node import run_node
from tests.logs import house

PACKAGE = "baccarat-engine@1.1.5"
COUPS = 100_000
SHOES_IN_A_SESSION = 4
MISTAKE_CHANCE = 0.1  # on a coup
COLUMNS = ("event", "player", "wager", "amount", "commission", "hand", "cards", "item", "value")
HANDS = ("player", "banker")
ANY_TABLE = (*HANDS, "tie", "player_pair", "banker_pair", "lucky_6", "dragon_bonus_player", "dragon_bonus_banker")
OFFERED = {"baccarat": ANY_TABLE, "baccarat-ez": (*ANY_TABLE, "dragon_7", "panda_8"), "baccarat-super-6": ANY_TABLE}
BONUS_BY_MARGIN = {4: 1, 5: 2, 6: 4, 7: 6, 8: 10, 9: 30}


def wins_with(coup, hand, total, cards=None):
    has_cards = cards in (None, len(coup["cards"][hand]))
    return coup["outcome"] == hand and coup["totals"][hand] == total and has_cards


def dragon_bonus(coup, hand):
    if coup["outcome"] == "tie":
        has_natural = len(coup["cards"][hand]) == 2 and coup["totals"][hand] >= 8
        return 0 if has_natural else -1
    if coup["outcome"] != hand:
        return -1
    margin = abs(coup["totals"]["player"] - coup["totals"]["banker"])
    return 1 if coup["natural"].startswith(hand) else BONUS_BY_MARGIN.get(margin, -1)


def gain(coup, wager, stake, rulebook):
    """In cents, before any commission."""
    if wager == "banker" and rulebook == "baccarat-ez" and wins_with(coup, "banker", 7, 3):
        return 0
    if wager == "banker" and rulebook == "baccarat-super-6" and wins_with(coup, "banker", 6):
        return stake // 2
    if wager in HANDS:
        return stake * {wager: 1, "tie": 0}.get(coup["outcome"], -1)
    if wager.startswith("dragon_bonus"):
        return stake * dragon_bonus(coup, wager.rpartition("_")[2])
    has_won, price = {
        "tie": (coup["outcome"] == "tie", 8),
        "player_pair": (coup["pair"] in ("player", "both"), 11),
        "banker_pair": (coup["pair"] in ("banker", "both"), 11),
        "lucky_6": (wins_with(coup, "banker", 6), 12 if len(coup["cards"]["banker"]) == 2 else 20),
        "dragon_7": (wins_with(coup, "banker", 7, 3), 40),
        "panda_8": (wins_with(coup, "player", 8, 3), 25),
    }[wager]
    return stake * price if has_won else -stake


def has_overlooked_pair(coup, wager):
    """The package sees no pair in a hand that drew a third card."""
    cards = coup["cards"].get(wager.removesuffix("_pair")) if wager.endswith("_pair") else None
    return cards is not None and cards[0][:-1] == cards[1][:-1] and gain(coup, wager, 1, "") < 0


class Dealing:
    """One session's log, with the findings that it should draw."""

    def __init__(self, seed, rulebook):
        self._random = random.Random(seed)
        self._rulebook = rulebook
        self._rows = [{"event": "open", "value": "baccarat"}, {"event": "setup", "item": "settlements", "value": "all"}]
        self.planted = []  # each as its line, code and effect
        self.overlooked_pairs = {}  # the same, with the hand
        self.wagers = 0

    def log(self, shoes):
        for shoe in shoes:
            self._write("shuffle")
            self._write("burn", cards=" ".join(shoe["burnt"]))
            for coup in shoe["coups"]:
                self._play(coup)
        self._write("close")
        out = io.StringIO()
        writer = csv.DictWriter(out, COLUMNS)
        writer.writeheader()
        writer.writerows(self._rows)
        return out.getvalue().encode()

    def _write(self, event, **cells):
        """Gives its line."""
        for column in {"amount", "commission"} & set(cells):
            cells[column] = format_money(cells[column])
        self._rows.append({"event": event, **cells})
        return len(self._rows) + 1

    def _play(self, coup):
        """A seat has one wager, so that no mistake can be cancelled by another."""
        wagers = [self._random.choice(choices) for choices in (HANDS, HANDS, OFFERED[self._rulebook])]
        bets = [(seat, wager, 100 * self._random.randint(5, 200)) for seat, wager in enumerate(wagers, start=1)]
        for seat, wager, stake in bets:
            self._write("bet", player=seat, wager=wager, amount=stake)
        self.wagers += len(bets)
        round_line = self._write("round")
        slips = self._random.random() < MISTAKE_CHANCE
        mistake = self._random.choice(("card_too_few", "result", "money", "money", "money")) if slips else None
        if self._deal(coup, mistake):
            mistake = None
        declared = coup["outcome"]
        if mistake == "result":
            declared = self._random.choice([result for result in (*HANDS, "tie") if result != declared])
        line = self._write("result", value=declared)
        if mistake == "result":
            self.planted.append((line, "result_wrong", 0))
        wronged = self._random.choice(bets) if mistake == "money" else None
        for bet in bets:
            self._settle(coup, *bet, round_line, slips=bet is wronged)

    def _deal(self, coup, mistake):
        """Gives whether a draw is wrong."""
        cards = coup["cards"]
        order = [(hand, cards[hand][place]) for place in range(3) for hand in HANDS if place < len(cards[hand])]
        lacking = order.pop()[0] if mistake == "card_too_few" and len(order) > 4 and not coup["spare"] else None
        if self._random.random() < 0.5:
            order = [(hand, " ".join(card for holder, card in order if holder == hand)) for hand in HANDS]
        last_lines = {hand: self._write("deal", hand=hand, cards=dealt) for hand, dealt in order}
        if lacking:
            self.planted.append((last_lines[lacking], "draw_wrong", 0))
        elif coup["spare"]:
            line = self._write("deal", hand=self._random.choice(HANDS), cards=coup["spare"])
            self.planted.append((line, "draw_wrong", 0))
        return bool(lacking or coup["spare"])

    def _settle(self, coup, seat, wager, stake, round_line, *, slips):
        due = gain(coup, wager, stake, self._rulebook)
        on = {"player": seat, "wager": wager}
        if has_overlooked_pair(coup, wager):
            line = self._write("take", **on)
            self.overlooked_pairs[line, "wrongly_taken", -12 * stake] = coup["cards"][wager.removesuffix("_pair")]
        elif due > 0:
            commission = -(-stake // 500) * 25 if (wager, self._rulebook) == ("banker", "baccarat") else 0
            self._pay(on, due, commission, round_line, slips=slips)
        elif due == 0 and slips:
            self.planted.append((self._write("take", **on), "wrongly_taken", -stake))
        elif due < 0 and slips:
            self.planted.append((self._write("pay", **on, amount=stake), "wrongly_paid", 2 * stake))
        elif due < 0:
            self._write("take", **on)

    def _pay(self, on, won, commission, round_line, *, slips):
        error = self._random.choice((-100, 100, 2500)) if slips else 0
        if slips and self._random.random() < 0.2:
            self.planted.append((round_line, "win_not_paid", commission - won))
        elif commission and self._random.random() < 0.5:
            line = self._write("pay", **on, amount=won, commission=commission + abs(error))
            self.planted += [(line, "commission_wrong", -abs(error))] if slips else []
        else:
            error = commission if commission and error == 2500 else error  # it was forgotten
            line = self._write("pay", **on, amount=won - commission + error)
            self.planted += [(line, "overpaid" if error > 0 else "underpaid", error)] if slips else []


def slowest_edges():
    times = []
    for decks in range(1, 13):
        ways_to_fall.cache_clear()
        draft = f"shoe: {{decks: {decks}, other_decks: []}}\nwagers: {{tie: {{pays: 9 to 1}}}}"
        times.append(seconds(lambda text: edges(house(text, "baccarat-ez")), draft))
    return max(times)


def measure(folder, coups=COUPS):
    yield under(
        "Reading and proving a baccarat draft, with its edges: the slowest of 1 to 12 decks", slowest_edges(), 2, "s"
    )

    printed = run_node(PACKAGE, Path(__file__).with_name("baccarat_engine.js"), coups, folder=folder)
    shoes = [json.loads(line) for line in printed.splitlines()]
    counts = Counter()
    overlooked = []
    for first, rulebook in zip(range(0, len(shoes), SHOES_IN_A_SESSION), cycle(OFFERED)):
        dealing = Dealing(first, rulebook)
        (session,) = read_log(dealing.log(shoes[first : first + SHOES_IN_A_SESSION]))
        result = check_session(session, load_rulebook(rulebook))
        found = Counter((finding.line, finding.code, finding.effect) for finding in result.findings)
        expected = Counter([*dealing.planted, *dealing.overlooked_pairs])
        counts.update(coups=result.rolls, wagers=dealing.wagers, planted=len(dealing.planted))
        counts.update(false=(found - expected).total(), missed=(expected - found).total())
        overlooked += dealing.overlooked_pairs.values()
    played = f"{counts['coups']:,} coups and {counts['wagers']:,} wagers"
    yield Row(f"False findings in {played} that {PACKAGE} dealt", f"{counts['false']}", "None", not counts["false"])
    yield Row(f"Missed, of {counts['planted']:,} planted mistakes", f"{counts['missed']}", "None", not counts["missed"])
    example = " ".join(overlooked[0]).upper() if overlooked else "none"
    yield Row("Pair wagers that the package has lose because the hand drew", f"{len(overlooked):,}, such as {example}")
