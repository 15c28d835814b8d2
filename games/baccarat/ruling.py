"""What the drawing rules make of the cards on record. Where a card was not seen, every value is tried."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from games.baccarat.tableau import BANKER, PLAYER, POINTS, Fall, banker_draws, player_draws, score_of
from games.shared import Shared


class Showing(NamedTuple):
    """One hand on record. ``None`` is what was not seen, or not dealt."""

    cards: int  # any more than four count as four
    first_two: int | None  # their total
    third: int | None


class WrongDraw(NamedTuple):
    hand: str
    right_cards: int  # how many it should have had


class Ruling(Shared):
    def __init__(
        self, falls: frozenset[Fall], *, wrong_draw: WrongDraw | None = None, draws_are_known: bool = True
    ) -> None:
        self.falls = falls  # those that the coup may have had, if rightly dealt. None, if a wrong draw has spoilt it.
        self.wrong_draw = wrong_draw  # one that is certain
        self.draws_are_known = draws_are_known  # to be right, or to be wrong
        self.winners = frozenset(fall.winner for fall in falls)
        self.fall = next(iter(falls)) if len(falls) == 1 else None
        self.winner = next(iter(self.winners)) if len(self.winners) == 1 else None


def _values(points: int | None) -> Sequence[int]:
    return POINTS if points is None else (points,)


def _openings(player: Showing, banker: Showing) -> Iterator[tuple[int, int]]:
    """The totals that the first four cards may have given."""
    return product(_values(player.first_two), _values(banker.first_two))


def _right_cards_for_player(player: Showing, banker: Showing) -> set[int]:
    return {2 + player_draws(*totals) for totals in _openings(player, banker)}


def _right_cards_for_banker(player: Showing, banker: Showing) -> set[int]:
    """By what Player did."""
    thirds = _values(player.third) if player.cards > 2 else [None]
    return {2 + banker_draws(*totals, third) for totals in _openings(player, banker) for third in thirds}


def _falls(player: Showing, banker: Showing) -> frozenset[Fall]:
    falls = set()
    for players_two, bankers_two in _openings(player, banker):
        should_draw = player_draws(players_two, bankers_two)
        # After a wrong draw for Player, another card would have come to Banker.
        bankers_third = banker.third if should_draw == (player.cards > 2) else None
        for third in _values(player.third) if should_draw else [None]:
            lasts = _values(bankers_third) if banker_draws(players_two, bankers_two, third) else [None]
            falls |= {Fall(score_of(players_two, third), score_of(bankers_two, last)) for last in lasts}
    return frozenset(falls)


@lru_cache(maxsize=1)
def with_a_hole() -> Ruling:
    """A hand lacks one of its first two cards. The other's may be misplaced, so they prove nothing."""
    unseen = Showing(3, None, None)
    return Ruling(_falls(unseen, unseen), draws_are_known=False)


@lru_cache(maxsize=1 << 15)
def ruling_on(player: Showing, banker: Showing, is_whole: bool) -> Ruling:
    """Unless the record of the coup ``is_whole``, a card that it lacks may have been dealt."""
    if player.cards < 2 or banker.cards < 2:
        return with_a_hole()
    falls = _falls(player, banker)

    for_player = _right_cards_for_player(player, banker)
    if player.cards > max(for_player):
        neither_draws = all(fall.player.cards == fall.banker.cards == 2 for fall in falls)
        return Ruling(falls if neither_draws else frozenset(), wrong_draw=WrongDraw(PLAYER, max(for_player)))
    if player.cards < min(for_player) and is_whole:
        return Ruling(frozenset(), wrong_draw=WrongDraw(PLAYER, 3))
    if player.cards < max(for_player) and not is_whole:
        return Ruling(falls, draws_are_known=False)

    for_banker = _right_cards_for_banker(player, banker)
    if banker.cards > max(for_banker):
        return Ruling(falls, wrong_draw=WrongDraw(BANKER, max(for_banker)))
    if banker.cards < min(for_banker) and is_whole:
        return Ruling(frozenset(), wrong_draw=WrongDraw(BANKER, 3))
    return Ruling(falls, draws_are_known=for_player == {player.cards} and for_banker == {banker.cards})


@lru_cache(maxsize=1 << 15)
def next_hands(player: Showing, banker: Showing) -> tuple[str | None, ...]:
    """Whose card is next, where None is nobody's. There is more than one answer only if a card was not seen."""
    if player.cards < 2 or banker.cards < 2:
        return (PLAYER if player.cards <= banker.cards else BANKER,)
    answers: set[str | None] = set()
    thirds = _values(player.third) if player.cards > 2 else [None]
    for totals, third in product(_openings(player, banker), thirds):
        if player.cards == 2 and player_draws(*totals):
            answers.add(PLAYER)
        elif banker.cards == 2 and banker_draws(*totals, third):
            answers.add(BANKER)
        else:
            answers.add(None)
    return tuple(answer for answer in (PLAYER, BANKER, None) if answer in answers)
