"""How each kind of wager wins."""

from collections.abc import Callable
from typing import Final

from games.baccarat.tableau import BANKER, PLAYER, TIE, Fall, Score

# The keys of pay tables. A margin's is its figure.
ANY: Final = "any"
WITH_6: Final = "with_6"
TWO_CARDS: Final = "two_cards"
THREE_CARDS: Final = "three_cards"
NATURAL_WIN: Final = "natural"
MARGINS: Final = ("4", "5", "6", "7", "8", "9")

STANDS_OFF: Final = "stands_off"  # in place of a key
THREE_CARD_7: Final = "three_card_7"  # the win on which a rulebook may have Banker stand off

# From how a coup fell: the key of the pay table that applies. None is a loss.
Wins = Callable[[Fall], str | None]


class Mechanic:
    def __init__(self, wins: Wins | None, phrase: str, *, keys: tuple[str, ...] = (), pair_of: str = "") -> None:
        self.wins = wins  # None for a pair, which turns on two cards and not on the fall
        self.phrase = phrase
        self.keys = keys  # that its pay table may have, besides ``any``
        self.pair_of = pair_of  # a hand


def _player(fall: Fall) -> str | None:
    if fall.winner == TIE:
        return STANDS_OFF
    return ANY if fall.winner == PLAYER else None


def _banker(fall: Fall) -> str | None:
    if fall.winner != BANKER:
        return STANDS_OFF if fall.winner == TIE else None
    return WITH_6 if fall.banker.total == 6 else ANY


def _tie(fall: Fall) -> str | None:
    return ANY if fall.winner == TIE else None


def _lucky_6(fall: Fall) -> str | None:
    if fall.winner != BANKER or fall.banker.total != 6:
        return None
    return TWO_CARDS if fall.banker.cards == 2 else THREE_CARDS


def _dragon_bonus(own: Score, other: Score) -> str | None:
    margin = own.total - other.total
    if own.is_natural and margin >= 0:
        return NATURAL_WIN if margin else STANDS_OFF
    return str(margin) if margin >= 4 else None


def _dragon_bonus_player(fall: Fall) -> str | None:
    return _dragon_bonus(fall.player, fall.banker)


def _dragon_bonus_banker(fall: Fall) -> str | None:
    return _dragon_bonus(fall.banker, fall.player)


def is_dragon_7(fall: Fall) -> bool:
    return fall.winner == BANKER and fall.banker == Score(total=7, cards=3)


def _dragon_7(fall: Fall) -> str | None:
    return ANY if is_dragon_7(fall) else None


def _panda_8(fall: Fall) -> str | None:
    return ANY if fall.winner == PLAYER and fall.player == Score(total=8, cards=3) else None


_BONUS_KEYS: Final = (NATURAL_WIN, *MARGINS)
_BONUS: Final = "wins with a natural, or by 4 or more. A tie of naturals stands off"

MECHANICS: Final[dict[str, Mechanic]] = {
    PLAYER: Mechanic(_player, "Wins where Player has the higher total. A tie stands off"),
    BANKER: Mechanic(_banker, "Wins where Banker has the higher total. A tie stands off", keys=(WITH_6,)),
    TIE: Mechanic(_tie, "Wins where the totals are equal"),
    "player_pair": Mechanic(None, "Wins where Player's first two cards are of one rank", pair_of=PLAYER),
    "banker_pair": Mechanic(None, "Wins where Banker's first two cards are of one rank", pair_of=BANKER),
    "lucky_6": Mechanic(_lucky_6, "Wins where Banker wins with 6", keys=(TWO_CARDS, THREE_CARDS)),
    "dragon_bonus_player": Mechanic(_dragon_bonus_player, f"Wins where Player {_BONUS}", keys=_BONUS_KEYS),
    "dragon_bonus_banker": Mechanic(_dragon_bonus_banker, f"Wins where Banker {_BONUS}", keys=_BONUS_KEYS),
    "dragon_7": Mechanic(_dragon_7, "Wins where Banker wins with a three-card 7"),
    "panda_8": Mechanic(_panda_8, "Wins where Player wins with a three-card 8"),
}
