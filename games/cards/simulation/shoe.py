"""A simulated shoe: shuffled, burnt from, and dealt down to its cut card."""

from collections.abc import Iterable

from games.cards.deck import CARDS_IN_DECK, DECK, Card
from games.cards.schema import decks_of
from games.game.script import Script

NOT_SHUFFLED = "none"
FALSE_SHUFFLE = "false"
BAD_SHUFFLES = (NOT_SHUFFLED, FALSE_SHUFFLE)

_NOTES = {NOT_SHUFFLED: "One deck is left in its new order", FALSE_SHUFFLE: "The last shoe's cards are left in order"}


def written(cards: Iterable[Card]) -> str:
    return " ".join(card.text for card in cards)


class Shoe:
    def __init__(self, script: Script, *, behind_cut_card: int, burns_by_first_card: bool) -> None:
        """With ``burns_by_first_card``, that card is shown, and as many more as its points are put aside unseen."""
        self._script = script
        self._decks = decks_of(script.book)
        self._behind_cut_card = behind_cut_card
        self._burns_by_first_card = burns_by_first_card
        self._cards: list[Card] = []  # the next is last
        self._dealt: list[Card] = []

    @property
    def most_cards(self) -> int:
        return self._decks * CARDS_IN_DECK

    def write_setup(self) -> None:
        script = self._script
        script.write("setup", item="decks", value=str(self._decks))
        script.write("setup", item="card_set", value=f"C-{script.random.randint(100, 999)}")
        script.write("setup", item="card_count", value=str(self.most_cards))

    def draw(self) -> Card:
        if not self._cards:  # a freak round has used up the shoe
            self._cards = self._script.random.sample(DECK * self._decks, self.most_cards)
        card = self._cards.pop()
        self._dealt.append(card)
        return card

    def shuffle_when_due(self, this_round: int) -> None:
        plan = self._script.plan
        if plan.bad_shuffle and this_round == plan.rounds // 2:
            self._shuffle(plan.bad_shuffle)
        elif len(self._cards) <= self._behind_cut_card:
            self._shuffle()

    def _shuffle(self, bad_shuffle: str = "") -> None:
        script = self._script
        in_order = {"": [], NOT_SHUFFLED: list(DECK), FALSE_SHUFFLE: self._dealt[-CARDS_IN_DECK:]}[bad_shuffle]
        others = list(DECK * self._decks)
        for card in in_order:
            others.remove(card)
        script.random.shuffle(others)
        self._cards = others + in_order[::-1]
        self._dealt = []
        if script.events[-1].kind != "setup":
            script.wait(60, 150)
        script.write("shuffle", note=_NOTES.get(bad_shuffle))
        if not bad_shuffle:  # whoever stacks a shoe sees that none of the run is burnt
            self._burn()

    def _burn(self) -> None:
        first = self._cards.pop()
        if not self._burns_by_first_card:
            self._script.write("burn")
            return
        del self._cards[-first.points :]
        self._script.write("burn", cards=first.text)
        self._script.write("burn")
