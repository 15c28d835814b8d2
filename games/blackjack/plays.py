"""Which plays a house allows."""

from typing import Final, NamedTuple

from games.blackjack.hands import Move
from games.blackjack.house import THREE_TO_TWO, House
from games.blackjack.schema import CHOICE_NAMES
from games.blackjack.totals import total_of
from games.blackjack.vocabulary import MAIN
from games.cards.deck import Card, with_article
from games.money import Cents, format_money

_DOUBLING_TOTALS: Final = {"hard_9_to_11": (9, 10, 11), "hard_10_or_11": (10, 11)}


class Refusal(NamedTuple):
    why: str  # follows "but"
    setting: str = ""  # the path of the house's choice on which it turns
    second_setting: str = ""


UNSURE: Final = Refusal("")  # it turns on a card that was not seen


def refusal(house: House, move: Move, up_card: Card, stake: Cents | None = None) -> Refusal | None:
    """``stake`` is the box's, where it is known."""
    if move.follows:
        return Refusal(f"the hand had already {move.follows}")
    if move.kind == "split":
        return _of_split(house, move)
    if move.kind == "double":
        return _of_amount(house, move, stake) or _of_double(house, move)
    if move.kind == "surrender":
        return _of_surrender(house, move)
    return _of_even_money(house, move, up_card)


def refusal_of_insurance(insured: Cents | None, stake: Cents | None, up_card: Card) -> Refusal | None:
    if up_card.seen and up_card.points != 1:
        return _no_ace(up_card)
    if stake == 0:
        return Refusal("the box had no main wager to insure")
    if insured and stake and 2 * insured > stake:
        return Refusal(f"insurance is for at most half the stake of {format_money(stake)}")
    return None if up_card.seen else UNSURE


def _of_split(house: House, move: Move) -> Refusal | None:
    if house.most_hands == 1:
        return Refusal("the house allows no splits", "play.most_hands")
    if move.hands >= house.most_hands:
        return Refusal(f"a box may have only {house.most_hands} hands", "play.most_hands")
    if len(move.cards) > 2:
        return Refusal("only two cards may be split")
    if move.split_aces and not house.resplit_aces:
        return Refusal("aces are split only once", "play.resplit_aces")
    if not _two_seen(move):
        return UNSURE
    if move.cards[0].points != move.cards[1].points:
        return Refusal("only two cards of one value may be split")
    return None


def _of_amount(house: House, move: Move, stake: Cents | None) -> Refusal | None:
    amount = move.row.amount
    if not amount or not stake:
        return None
    if amount > stake:
        return Refusal(f"a double is for at most the stake of {format_money(stake)}")
    if amount < stake and not house.double_for_less:
        return Refusal(f"a double is for the whole stake of {format_money(stake)}", "play.double_for_less")
    return None


def _of_double(house: House, move: Move) -> Refusal | None:
    if house.double_on == "nothing":
        return Refusal("the house allows no doubles", "play.double_on")
    if len(move.cards) > 2:
        return Refusal("a hand may double only on two cards")
    if move.split_aces and not house.hit_split_aces:
        return Refusal("split aces may not double", "play.hit_split_aces")
    if move.from_split and not house.double_after_split:
        return Refusal("a split hand may not double", "play.double_after_split")
    totals = _DOUBLING_TOTALS.get(house.double_on)
    if not _two_seen(move):
        may_be_blackjack = not move.from_split and all(card.points in (0, 1, 10) for card in move.cards)
        return UNSURE if totals or may_be_blackjack else None
    total, soft = total_of(move.cards)
    if total == 21 and not move.from_split:
        return Refusal("a blackjack may not double")
    if totals and (soft or total not in totals):
        return Refusal(f"a hand may double only on {CHOICE_NAMES['play.double_on'][house.double_on]}", "play.double_on")
    return None


def _of_surrender(house: House, move: Move) -> Refusal | None:
    if not house.surrender:
        return Refusal("the house allows no surrender", "play.surrender")
    if move.from_split or len(move.cards) > 2:
        return Refusal("only a box's first two cards may be surrendered")
    return None


def _of_even_money(house: House, move: Move, up_card: Card) -> Refusal | None:
    if house.blackjack_pays != THREE_TO_TWO:
        why = "even money is offered only where a blackjack pays 3 to 2"
        return Refusal(why, f"wagers.{MAIN}.pays.blackjack", "play.even_money")
    if not house.even_money:
        return Refusal("the house does not offer even money", "play.even_money")
    if up_card.seen and up_card.points != 1:
        return _no_ace(up_card)
    seen = sorted([card.points for card in move.cards if card.seen])
    if move.from_split or len(move.cards) > 2 or seen not in ([], [1], [10], [1, 10]):
        return Refusal("even money is only for a blackjack")
    return None if _two_seen(move) and up_card.seen else UNSURE


def _no_ace(up_card: Card) -> Refusal:
    return Refusal(f"the dealer showed {with_article(up_card.rank_name)}, not an ace")


def _two_seen(move: Move) -> bool:
    return len(move.cards) == 2 and move.cards[0].seen and move.cards[1].seen
