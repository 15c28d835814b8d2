"""Shoes in a known order, dealt out as rounds with no wagers. The rules of drawing are written here afresh."""

from games.cards.events import CardEvent
from games.log.events import Session

RANKS = "A23456789TJQK"
ACE_HIGH = "23456789TJQKA"


def deck(suits="SHDC", ranks=RANKS, falling=""):
    return [rank + suit for suit in suits for rank in (ranks[::-1] if suit in falling else ranks)]


NEW_DECKS = {
    "rising": deck(),
    "falling": deck()[::-1],
    "kissing kings": deck("HCDS", falling="DS"),
    "ace high": deck("CDHS", ACE_HIGH),
}


def shuffled(random, decks=8):
    cards = deck() * decks
    random.shuffle(cards)
    return cards


def with_run(random, run, place, decks=8, length=60):
    """The start of a shoe that holds the right cards, and has this run at that place."""
    rest = shuffled(random, decks)
    for card in run:
        rest.remove(card)
    return (rest[:place] + run + rest[place:])[: place + len(run) + length]


def by_rank(card):
    return card[0]


def by_value(card):
    return "0" if card[0] in "TJQK" else card[0]


def points(card):
    return min(RANKS.index(card[0]) + 1, 10)


def coup(take):
    """Each card as (player, hand, card), in the order of dealing."""
    cards = [(None, hand, take()) for hand in ("player", "banker") * 2]
    player, banker = (sum(points(card) for _, _, card in cards[first::2]) % 10 for first in (0, 1))
    if max(player, banker) >= 8:
        return cards
    banker_draws = banker <= 5
    if player <= 5:
        cards.append((None, "player", take()))
        third = points(cards[-1][2]) % 10
        against = {3: set(range(10)) - {8}, 4: range(2, 8), 5: range(4, 8), 6: (6, 7)}
        banker_draws = banker <= 2 or third in against.get(banker, ())
    return [*cards, (None, "banker", take())] if banker_draws else cards


def total(cards):
    hard = sum(map(points, cards))
    return hard + 10 if hard <= 11 and any(card[0] == "A" for card in cards) else hard


def blackjack_round(take):
    """Two boxes that draw to 15, and a dealer who looks at the hole card."""
    boxes = (("1", None), ("2", None))
    dealer = (None, "dealer")
    cards = [(*hand, take()) for hand in (*boxes, dealer) * 2]

    def held(hand):
        return total([card for *whose, card in cards if tuple(whose) == hand])

    if held(dealer) == 21:
        return cards
    waiting = [box for box in boxes if held(box) < 21]
    for box in boxes:
        while held(box) < 15:
            cards.append((*box, take()))
    while any(held(box) <= 21 for box in waiting) and held(dealer) < 17:
        cards.append((*dealer, take()))
    return cards


class Dealer:
    """``lines`` gives the line that shows each card of the last shoe."""

    def __init__(self, game="baccarat", *, hand_by_hand=False, shown=str):
        self.session = Session("T", game, [])
        self.lines = []
        self._round = {"baccarat": coup, "blackjack": blackjack_round}[game]
        self._hand_by_hand = hand_by_hand
        self._shown = shown
        self.write("open", value=game)

    def write(self, kind, **cells):
        row = CardEvent(len(self.session.events) + 1, None, kind, **cells)
        self.session.events.append(row)
        return row

    def shoe(self, cards, *, unseen=(), before_round=None):
        """``before_round`` is given the dealer, and a way to take a card for a burn."""
        self.write("shuffle")
        self.lines = []
        left = list(enumerate(cards))[::-1]
        taken = []

        def take():
            place, card = left.pop()
            taken.append("?" if place in unseen else self._shown(card))
            return card

        while len(left) > 20:
            if before_round:
                before_round(self, take)
                self.lines += [len(self.session.events)] * (len(taken) - len(self.lines))
            self.write("round")
            first = len(taken)
            hands = [(player, hand) for player, hand, _ in self._round(take)]
            self._write_cards(hands, taken[first:])
        return self

    def _write_cards(self, hands, cards):
        rows = {}
        for hand, card in zip(hands, cards, strict=True):
            if self._hand_by_hand and hand in rows:
                rows[hand].cards += f" {card}"
            else:
                rows[hand] = self.write("deal", player=hand[0], hand=hand[1], cards=card)
            self.lines.append(rows[hand].line)

    def close(self):
        self.write("close")
        return self.session
