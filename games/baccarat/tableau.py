"""The drawing rules, and the ways in which a coup can fall."""

from typing import Final, NamedTuple

PLAYER: Final = "player"
BANKER: Final = "banker"
TIE: Final = "tie"
HANDS: Final = (PLAYER, BANKER)  # in the order of dealing
RESULTS: Final = (PLAYER, BANKER, TIE)

POINTS: Final = range(10)  # of a card, or of a hand
NATURAL: Final = 8  # or more, on two cards

# By Banker's total, where it matters: the points of Player's third card against which Banker draws.
DRAWS_AGAINST: Final = {
    3: (0, 1, 2, 3, 4, 5, 6, 7, 9),
    4: (2, 3, 4, 5, 6, 7),
    5: (4, 5, 6, 7),
    6: (6, 7),
}


def player_draws(player: int, banker: int) -> bool:
    """From the totals of the first two cards."""
    return player <= 5 and banker < NATURAL


def banker_draws(player: int, banker: int, players_third: int | None) -> bool:
    """``players_third`` is None where Player stood."""
    if player >= NATURAL:
        return False
    if players_third is None or banker not in DRAWS_AGAINST:
        return banker <= 5
    return players_third in DRAWS_AGAINST[banker]


class Score(NamedTuple):
    """How one hand ended."""

    total: int
    cards: int

    @property
    def is_natural(self) -> bool:
        return self.cards == 2 and self.total >= NATURAL


class Fall(NamedTuple):
    """How a coup ended. Every wager but a pair turns on this alone."""

    player: Score
    banker: Score

    @property
    def winner(self) -> str:
        if self.player.total == self.banker.total:
            return TIE
        return PLAYER if self.player.total > self.banker.total else BANKER


def score_of(first_two: int, third: int | None) -> Score:
    return Score(first_two, 2) if third is None else Score((first_two + third) % 10, 3)
