"""The cards of one round, as plain data for the drawing. A game's cloth reads them from its play."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

NOT_SEEN = "?"

# A card that is ``missing`` should have been drawn, and one that is ``next`` is still to come. Neither has a rank.
Mark = Literal["", "disregarded", "missing", "next"]


class Face(NamedTuple):
    """A card, as it is shown."""

    rank: str = ""  # as it is printed, or ``NOT_SEEN``
    suit: str = ""  # S, H, D or C; blank if it was not recorded
    mark: Mark = ""
    is_turned: bool = False  # it lies on its side


class ShownHand(NamedTuple):
    player: str  # whose box it lies in; blank for a hand of the table's own
    name: str  # as a log's rows give it
    title: str
    cards: Sequence[Face]
    total: str = ""  # in the table's words, such as "Soft 17"
    fate: str = ""  # a ``Fate``'s value, once it is known
    notes: Sequence[str] = ()  # each of two or three words
    lines: Collection[int] = ()  # of the rows about it


class ShownRun(NamedTuple):
    """Cards in the order in which they left a shoe."""

    title: str
    cards: Sequence[Face]
    line: int  # of the finding that they show


class Deal(NamedTuple):
    hands: Sequence[ShownHand] = ()
    caption: str = ""  # the result, on the cloth
    figure: str = ""  # and in a line of text
    winning_areas: Collection[str] = ()
    story: Sequence[str] = ()  # sentences on the table's own hands
    reasons: Mapping[str, str] = {}  # by wager: how the cards decided it, where its outcome does not say
    workings: Mapping[tuple[str, str], str] = {}  # by player and wager, where what is due is no stake times a price
    runs: Sequence[ShownRun] = ()
    is_partial: bool = False  # other players' boxes are left out

    def voided(self, round_name: str) -> "Deal":
        """Its cards decide nothing."""
        story = [f"The {round_name} was void, so no wager won or lost."]
        return Deal(self.unjudged().hands, f"Void {round_name}", "Void", story=story, runs=self.runs)

    def of_players(self, names: Mapping[str, str]) -> "Deal":
        """With the table's hands and these players' alone, each player under the name that is given for them."""
        kept = {"": "", **names}
        hands = [hand._replace(player=kept[hand.player]) for hand in self.hands if hand.player in kept]
        return self._replace(hands=hands, workings={}, runs=(), is_partial=True)

    def with_next_card(self, player: str, name: str) -> "Deal":
        """A round that is still being dealt has no result, and lacks no card."""
        hands = list(self.hands)
        if not any((hand.player, hand.name) == (player, name) for hand in hands):
            hands.append(ShownHand(player, name, "" if player else name.capitalize(), ()))
        waiting = []
        for hand in hands:
            cards = [card for card in hand.cards if card.mark != "missing"]
            if (hand.player, hand.name) == (player, name):
                cards.append(Face(mark="next"))
            waiting.append(hand._replace(cards=cards, fate=""))
        return Deal(waiting, runs=self.runs)

    def unjudged(self) -> "Deal":
        """The cards alone, for someone who must not be told what the rules make of them."""
        hands = []
        for hand in self.hands:
            cards = [card._replace(mark="") for card in hand.cards if card.rank]
            hands.append(ShownHand(hand.player, hand.name, hand.title, cards, lines=hand.lines))
        return Deal(hands)

    def is_about(self, line: int | None) -> bool:
        """Whether a row of the log is one of a hand's, or shows a run."""
        return any(line in hand.lines for hand in self.hands) or any(run.line == line for run in self.runs)
