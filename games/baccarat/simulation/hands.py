"""The two hands of a simulated coup: who draws, and what each wager wins with."""

from collections.abc import Sequence

from games.cards.deck import Card

LOSES = "loses"
STANDS_OFF = "stands off"

# The card that dealers learn. For each of Banker's totals, D is a draw against Player's third card of 0 to 9.
_TABLEAU = (
    "DDDDDDDDDD",
    "DDDDDDDDDD",
    "DDDDDDDDDD",
    "DDDDDDDD-D",
    "--DDDDDD--",
    "----DDDD--",
    "------DD--",
    "----------",
)


def total(cards: Sequence[Card]) -> int:
    return sum(card.points for card in cards) % 10


def _is_natural(cards: Sequence[Card]) -> bool:
    return len(cards) == 2 and total(cards) >= 8


class Hands:
    def __init__(self) -> None:
        self.cards: dict[str, list[Card]] = {"player": [], "banker": []}
        self._player = self.cards["player"]
        self._banker = self.cards["banker"]

    @property
    def has_natural(self) -> bool:
        return _is_natural(self._player) or _is_natural(self._banker)

    @property
    def player_draws(self) -> bool:
        return not self.has_natural and total(self._player) < 6

    @property
    def banker_draws(self) -> bool:
        """Once Player has drawn or stood."""
        if self.has_natural:
            return False
        if len(self._player) == 2:
            return total(self._banker) < 6
        return _TABLEAU[total(self._banker)][total(self._player[2:])] == "D"

    @property
    def winner(self) -> str:
        lead = total(self._player) - total(self._banker)
        if lead == 0:
            return "tie"
        return "player" if lead > 0 else "banker"

    def wins_with_three_cards(self, hand: str, points: int) -> bool:
        cards = self.cards[hand]
        return self.winner == hand and len(cards) == 3 and total(cards) == points

    def verdict_on(self, mechanic: str) -> str:
        """``LOSES``, ``STANDS_OFF``, or the key of the wager's pay table."""
        is_banker_6 = self.winner == "banker" and total(self._banker) == 6
        match mechanic:
            case "player" | "banker" if self.winner == "tie":
                return STANDS_OFF
            case "banker" if is_banker_6:
                return "with_6"
            case "lucky_6" if is_banker_6:
                return "two_cards" if len(self._banker) == 2 else "three_cards"
            case "dragon_bonus_player":
                return _dragon_bonus(self._player, self._banker)
            case "dragon_bonus_banker":
                return _dragon_bonus(self._banker, self._player)
        winners = {
            self.winner: True,
            "player_pair": self._player[0].rank == self._player[1].rank,
            "banker_pair": self._banker[0].rank == self._banker[1].rank,
            "dragon_7": self.wins_with_three_cards("banker", 7),
            "panda_8": self.wins_with_three_cards("player", 8),
        }
        return "any" if winners.get(mechanic) else LOSES


def _dragon_bonus(own: Sequence[Card], other: Sequence[Card]) -> str:
    lead = total(own) - total(other)
    if _is_natural(own) and lead > 0:
        return "natural"
    if _is_natural(own) and lead == 0:
        return STANDS_OFF
    return str(lead) if lead > 3 else LOSES
