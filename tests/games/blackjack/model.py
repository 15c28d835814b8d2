"""A plain dealer of blackjack that shares no code with the engine. It writes each round as a log might have it."""

from dataclasses import dataclass, field
from fractions import Fraction

RANKS = "A23456789TJQK"
UNIT = 50
SIDES = ("perfect_pairs", "twenty_one_plus_3")
DOUBLING = {"any_two": None, "hard_9_to_11": (9, 10, 11), "hard_10_or_11": (10, 11), "nothing": ()}
FLAGS = (
    "hole_card",
    "dealer_hits_soft_17",
    "double_after_split",
    "double_for_less",
    "resplit_aces",
    "hit_split_aces",
    "surrender",
    "even_money",
)


def any_rules(random):
    rules = {flag: random.random() < 0.6 for flag in FLAGS}
    rules["dealer_blackjack_takes"] = random.choice(("original_stake", "all_stakes"))
    rules["double_on"] = random.choice(("any_two", "any_two", *DOUBLING))
    rules["most_hands"] = random.choice((1, 2, 3, 4, 4, 4))
    return rules, random.choice((Fraction(3, 2), Fraction(3, 2), Fraction(6, 5)))


def rulebook_text(rules, blackjack_pays):
    play = ", ".join(f"{name}: {str(choice).lower()}" for name, choice in rules.items())
    price = f"{blackjack_pays.numerator} to {blackjack_pays.denominator}"
    poker = "{suited_trips: 100 to 1, straight_flush: 40 to 1, three_of_a_kind: 30 to 1, flush: 5 to 1}"
    return (
        f"play: {{{play}}}\nwagers:\n  main: {{pays: {{blackjack: {price}}}}}\n  twenty_one_plus_3: {{pays: {poker}}}\n"
    )


def value(card):
    return min(10, RANKS.index(card[0]) + 1)


def is_soft(cards):
    return any(card[0] == "A" for card in cards) and sum(map(value, cards)) <= 11


def total(cards):
    return sum(map(value, cards)) + 10 * is_soft(cards)


def is_natural(cards):
    return len(cards) == 2 and total(cards) == 21


def pair_pays(one, other):
    if one[0] != other[0]:
        return -1
    if one == other:
        return 25
    return 12 if {one[1], other[1]} in ({"H", "D"}, {"S", "C"}) else 6


def poker_pays(*cards):
    ranks = {card[0] for card in cards}
    suited = len({card[1] for card in cards}) == 1
    if len(ranks) == 1:
        return 100 if suited else 30
    if any(ranks == set((RANKS + "A")[start : start + 3]) for start in range(12)):
        return 40 if suited else 9
    return 5 if suited else -1


@dataclass(eq=False)
class Hand:
    number: int
    cards: list
    stake: int
    split: bool = False
    closed_by: str = ""
    due: int = 0


@dataclass(eq=False)
class Box:
    seat: int
    stake: int
    opening: list
    hands: list
    sides: dict = field(default_factory=dict)  # each stake, by wager
    rows: list = field(default_factory=list)  # its cards after the first two, and its plays
    is_faulty: bool = False


class Dealer:
    """A row that should draw a finding of procedure has that code under ``expect``."""

    def __init__(self, random, rules, blackjack_pays, slips):
        self.random = random
        self.rules = rules
        self.blackjack_pays = blackjack_pays
        self.slips = slips  # how often a chance to go wrong is taken

    def card(self, like=None):
        """Pairs and aces come often."""
        rank = like[0] if like and self.random.random() < 0.4 else self.random.choice(RANKS + "AA")
        return rank + self.random.choice("SHDC")

    def slip(self):
        return self.random.random() < self.slips

    def deal(self):
        self.boxes = [self.open_box(seat) for seat in range(1, self.random.randint(1, 3) + 1)]
        self.own = [self.card(), self.card()]
        self.own_rows = [{"event": "deal", "hand": "dealer", "cards": card} for card in self.own]
        for box in self.boxes:
            self.insure(box)
            for hand in box.hands:  # a split adds to them
                self.play(box, hand)
        self.draw()
        for box in self.boxes:
            for hand in box.hands:
                hand.due = self.due(box, hand)

    def open_box(self, seat):
        stake = self.random.choice((500, 750, 1000, 1250, 2500))
        first = self.card()
        opening = [first, self.card(first)]
        box = Box(seat, stake, opening, [Hand(1, list(opening), stake)])
        box.sides = {name: 100 for name in SIDES if self.random.random() < 0.3}
        return box

    def write(self, box, hand, event, allowed=True, **cells):
        row = {"event": event, "player": box.seat, "hand": hand and hand.number, **cells}
        if not allowed:
            row["expect"] = "draw_wrong" if event == "deal" else "play_not_allowed"
            box.is_faulty = True
        box.rows.append(row)

    def hit(self, box, hand):
        hand.cards.append(self.card(hand.cards[0] if len(hand.cards) == 1 else None))
        self.write(box, hand, "deal", cards=hand.cards[-1])

    def insure(self, box):
        against_ace = self.own[0][0] == "A"
        if self.random.random() < 0.5 if against_ace else self.slip() and self.slip():
            amount = box.stake if self.slip() else box.stake // 200 * 100
            box.sides["insurance"] = amount
            self.write(box, None, "bet", against_ace and amount < box.stake, wager="insurance", amount=amount)

    def wants(self, allowed, how_often):
        return self.random.random() < how_often and (allowed or self.slip())

    def play(self, box, hand):
        rules = self.rules
        if len(hand.cards) == 1:
            self.hit(box, hand)
        aces = hand.split and hand.cards[0][0] == "A"
        one_card = aces and not rules["hit_split_aces"]
        natural = is_natural(hand.cards) and not hand.split
        if value(hand.cards[0]) == value(hand.cards[1]) and len(box.hands) < 4:
            allowed = len(box.hands) < rules["most_hands"] and (rules["resplit_aces"] or not aces)
            if self.wants(allowed, 0.9):
                self.write(box, hand, "split", allowed)
                box.hands.append(Hand(len(box.hands) + 1, [hand.cards.pop()], box.stake, split=True))
                hand.split = True
                return self.play(box, hand)
        even_money = self.own[0][0] == "A" and rules["even_money"] and self.blackjack_pays == Fraction(3, 2)
        totals = DOUBLING[rules["double_on"]]
        on_total = totals is None or (total(hand.cards) in totals and not is_soft(hand.cards))
        may_double = on_total and not natural and not one_card and (rules["double_after_split"] or not hand.split)
        may_surrender = rules["surrender"] and not hand.split
        if natural and self.wants(even_money, 0.5):
            self.write(box, hand, "even_money", even_money)
            hand.closed_by = "even_money"
        elif self.wants(may_double, 0.3):
            amount = self.random.choice((None, None, box.stake, 200, box.stake + 500 if self.slip() else None))
            fits = amount in (None, box.stake) or (amount < box.stake and rules["double_for_less"])
            if not fits and not self.slip():
                amount = None
                fits = True
            self.write(box, hand, "double", may_double and fits, amount=amount)
            hand.stake += amount or box.stake
            hand.closed_by = "double"
            self.hit(box, hand)
        elif self.wants(may_surrender, 0.1):
            self.write(box, hand, "surrender", may_surrender)
            hand.closed_by = "surrender"
        elif not one_card:
            while total(hand.cards) < self.random.choice((12, 17, 17, 21)):
                self.hit(box, hand)
        if (hand.closed_by or one_card or total(hand.cards) >= 21) and self.slip():
            self.write(box, hand, "deal", allowed=False, cards=self.card())
        return None

    def must_draw(self):
        points = total(self.own)
        return points < 17 or (points == 17 and is_soft(self.own) and self.rules["dealer_hits_soft_17"])

    def waits(self, hand):
        natural = is_natural(hand.cards) and not hand.split
        return total(hand.cards) <= 21 and not natural and hand.closed_by not in ("surrender", "even_money")

    def draw(self):
        draws_out = any(self.waits(hand) for box in self.boxes for hand in box.hands) or self.random.random() < 0.3
        while draws_out and self.must_draw():
            self.own.append(self.card())
            self.own_rows.append({"event": "deal", "hand": "dealer", "cards": self.own[-1]})
        if not self.must_draw() and self.slip():
            self.own_rows.append({"event": "deal", "hand": "dealer", "cards": self.card(), "expect": "draw_wrong"})

    def due(self, box, hand):
        points = total(hand.cards)
        natural = is_natural(hand.cards) and not hand.split
        if hand.closed_by == "even_money":
            return hand.stake
        if points > 21:
            return -hand.stake
        if is_natural(self.own):
            if natural and hand.closed_by != "surrender":
                return 0
            if self.rules["dealer_blackjack_takes"] == "all_stakes":
                return -hand.stake
            return -box.stake if hand.number == 1 else 0
        if hand.closed_by == "surrender":
            return -hand.stake // (2 * UNIT) * UNIT
        if natural:
            return int(hand.stake * self.blackjack_pays) // UNIT * UNIT
        if total(self.own) > 21 or points > total(self.own):
            return hand.stake
        return 0 if points == total(self.own) else -hand.stake

    def side_dues(self, box):
        pays = {
            "perfect_pairs": pair_pays(*box.opening),
            "twenty_one_plus_3": poker_pays(*box.opening, self.own[0]),
            "insurance": 2 if is_natural(self.own) else -1,
        }
        return {name: stake * pays[name] for name, stake in box.sides.items()}

    # Writing it down

    def bets(self):
        return [
            {"event": "bet", "player": box.seat, "wager": name, "amount": stake}
            for box in self.boxes
            for name, stake in {"main": box.stake, **box.sides}.items()
            if name != "insurance"
        ]

    def card_rows(self, box):
        """As they fell; with each run of cards on one row; or each hand whole, with the plays before or after."""
        opening = [{"event": "deal", "player": box.seat, "cards": card} for card in box.opening]
        style = self.random.choice(("fell", "runs", "whole"))
        first = box.hands[0].cards
        has_two_readings = len(box.hands) > 1 and value(first[0]) == value(first[1])
        if style == "whole" and not box.is_faulty and not has_two_readings:
            plays = [row for row in box.rows if row["event"] != "deal"]
            hands = [
                {"event": "deal", "player": box.seat, "hand": hand.number, "cards": " ".join(hand.cards)}
                for hand in self.random.sample(box.hands, len(box.hands))
            ]
            return plays + hands if self.random.random() < 0.5 else hands + plays
        return in_runs(opening) + in_runs(box.rows) if style == "runs" else opening + box.rows

    def money_rows(self, box):
        """By wager, by hand, in a stack and a sweep, or some of each. A take's amount may be left blank."""
        random = self.random
        by_hand = random.random() < 0.6
        sums = [("main", hand, hand.due) for hand in box.hands]
        if not by_hand:
            sums = [("main", None, sum(hand.due for hand in box.hands))]
        sums += [(name, None, due) for name, due in self.side_dues(box).items()]
        named = random.choice((0, 0.5, 1))
        rows = []
        stacks = {"pay": 0, "take": 0}
        for wager, hand, due in sums:
            kind = "pay" if due > 0 else "take"
            row = {"event": kind, "player": box.seat, "wager": wager, "hand": hand and hand.number, "amount": abs(due)}
            if not due and random.random() < 0.5:
                rows.append(row | {"event": "return", "amount": None})
            elif due and random.random() < named:
                whole_stake = -due == (hand.stake if hand else box.sides.get(wager))
                rows.append(row | {"amount": None} if whole_stake and random.random() < 0.5 else row)
            else:
                stacks[kind] += abs(due)
        rows += [{"event": kind, "player": box.seat, "amount": amount} for kind, amount in stacks.items() if amount]
        every_loser = sum(-due for due in (*(hand.due for hand in box.hands), *self.side_dues(box).values()) if due < 0)
        if stacks["take"] == every_loser > 0 and random.random() < 0.5:
            rows[-1]["amount"] = None
        return random.sample(rows, len(rows))


def in_runs(rows):
    joined = []
    for row in rows:
        last = joined[-1] if joined else {}
        if row["event"] == last.get("event") == "deal" and row.get("hand") == last.get("hand") and "expect" not in last:
            joined[-1] = row | {"cards": f"{last['cards']} {row['cards']}"}
        else:
            joined.append(row)
    return joined


def interleaved(random, lists):
    """Any order that keeps each list's own."""
    turns = [place for place, rows in enumerate(lists) for _ in rows]
    random.shuffle(turns)
    rows = [iter(own) for own in lists]
    return [next(rows[place]) for place in turns]
