"""What a box's main wager wins or loses. Its hands are settled as one wager, whose due is their sum."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Final

from mypy_extensions import mypyc_attr

from games.blackjack.boxes import Box
from games.blackjack.hands import Hand
from games.blackjack.house import House
from games.blackjack.totals import BLACKJACK, BUST, SHORT, Count
from games.blackjack.verdicts import WINNING, verdict_for, verdict_of
from games.blackjack.vocabulary import MAIN
from games.cards.play import AFTER_WRONG_DRAW, CARDS_UNKNOWN
from games.money import Cents, Rounding, format_money
from games.rulebooks.model import Citation, weakest
from games.table.outcomes import Fate, Outcome

HANDS_UNKNOWN: Final = Outcome(Fate.UNKNOWN, why="hands")
DOUBLE_UNREAD: Final = Outcome(Fate.UNKNOWN, why="unread_wager")

_RATIOS: Final = {
    "even_money": Fraction(1),
    "stand_off": Fraction(0),
    "surrender": Fraction(-1, 2),
    "lose": Fraction(-1),
    "bust": Fraction(-1),
}


@mypyc_attr(allow_interpreted_subclasses=True)
class Share:
    """One hand's part of its box's wager."""

    def __init__(self, hand: Hand, stake: Cents, verdict: str | None) -> None:
        self.hand = hand
        self.stake = stake  # with its double
        self.verdict = verdict
        self.in_play = stake  # less what a dealer's blackjack does not take
        self.ratio = Fraction(0)
        self.amounts: tuple[Cents, ...] = ()  # what is due, then any other that is right too; none if not known

    @property
    def due(self) -> Cents | None:
        return self.amounts[0] if self.amounts else None

    @property
    def won(self) -> Cents:
        return max(0, self.due or 0)

    @property
    def lost(self) -> Cents:
        return max(0, -(self.due or 0))


class BoxOutcome(Outcome):
    """Each hand is rounded by itself, so the amounts are given, and do not follow from one ratio."""

    def __init__(self, fate: Fate, ratio: Fraction, cited: Citation | None, why: str, amounts: Sequence[Cents]) -> None:
        super().__init__(fate, ratio, cited, why)
        self._amounts = tuple(amounts)

    def due(self, stake: Cents, rounding: Rounding) -> Cents:
        return self._amounts[0]

    def right_amounts(self, stake: Cents, rounding: Rounding) -> tuple[Cents, ...]:
        return self._amounts


def plain_outcome(house: House, hand: Hand, dealers: Count) -> Outcome:
    """Of a box that made no play."""
    return _plain_outcome(house, hand.count, dealers)


@lru_cache(maxsize=65536)
def _plain_outcome(house: House, own: Count, dealers: Count) -> Outcome:
    hand = Hand(1, [])
    hand.count = own
    verdict = verdict_of(hand, dealers)
    if verdict is None:
        return _unknown([hand], dealers)
    return _outcome(house, verdict, _how(house, hand, verdict, dealers))


@lru_cache(maxsize=4096)
def _outcome(house: House, verdict: str, why: str) -> Outcome:
    ratio = _ratio(house, verdict)
    return Outcome(_fate(ratio.numerator), ratio, _cited(house, verdict), why)


def shares_of(house: House, box: Box, stake: Cents, dealers: Count) -> list[Share]:
    shares = []
    for hand in box.hands:
        verdict = None if box.is_muddled else verdict_of(hand, dealers)
        share = Share(hand, hand.stake(stake), verdict)
        in_play = _in_play(house, share, stake, dealers)
        if verdict and in_play is not None and not any(row.unread for row in hand.doubles):
            share.in_play = in_play
            share.ratio = _ratio(house, verdict)
            share.amounts = _outcome(house, verdict, "").right_amounts(in_play, house.rounding)
        shares.append(share)
    return shares


def _in_play(house: House, share: Share, original: Cents, dealers: Count) -> Cents | None:
    """None where it turns on a card that is not known. A bust is lost before the dealer's hand is."""
    hand = share.hand
    if BLACKJACK not in dealers.endings or house.dealer_blackjack_takes == "all_stakes":
        return share.stake
    left = original if hand.number == 1 else 0
    stakes = set()
    for own in hand.count.endings:
        for theirs in dealers.endings:
            is_spared = theirs == BLACKJACK and verdict_for(hand, own, theirs) == "lose"
            stakes.add(left if is_spared else share.stake)
    return stakes.pop() if len(stakes) == 1 else None


def box_outcome(house: House, box: Box, shares: Sequence[Share], dealers: Count) -> tuple[Outcome, Cents | None]:
    """Of some or all of a box's hands, with the stake to which its ratio applies."""
    if box.is_muddled:
        return HANDS_UNKNOWN, None
    if any(row.unread for share in shares for row in share.hand.doubles):
        return DOUBLE_UNREAD, None
    if not all(share.amounts for share in shares):
        return _unknown(box.hands, dealers), None

    exact = sum([share.in_play * share.ratio for share in shares], Fraction(0))
    amounts = _right_sums(house, shares, exact)
    in_play = sum([share.in_play for share in shares])
    if len(shares) > 1 and amounts[0] < 0:
        # As one losing stake, so that it is swept, netted and bet again as any other is.
        in_play = -amounts[0]
        exact = Fraction(amounts[0])
    citations = [cited for share in shares if (cited := _cited(house, share.verdict or ""))]
    if dealers.is_blackjack and any(share.hand.doubled or share.hand.from_split for share in shares):
        citations.append(house.book.cite("play.dealer_blackjack_takes"))
    cited = weakest(*citations) if citations else None
    why = _story(house, box, shares, dealers)
    ratio = exact / in_play if in_play else Fraction(0)
    return BoxOutcome(_fate(amounts[0]), ratio, cited, why, amounts), in_play


def _right_sums(house: House, shares: Sequence[Share], exact: Fraction) -> list[Cents]:
    sums = [0]
    for share in shares:
        sums = [before + amount for before in sums for amount in share.amounts]
    if any(len(share.amounts) > 1 for share in shares):
        sums.append(house.rounding.apply(exact))  # one stack is rounded once
    spared = [share for share in shares if not share.in_play]
    if spared and shares[0].verdict == "bust":
        # Hand 1 is gone, and houses differ on whether the blackjack then takes one stake from the others.
        sums.append(sums[0] - min([share.stake for share in spared]))
    return list(dict.fromkeys(sums))


def _unknown(hands: Sequence[Hand], dealers: Count) -> Outcome:
    is_short = dealers.is_short or any(hand.count.is_short for hand in hands)
    return AFTER_WRONG_DRAW if is_short else CARDS_UNKNOWN


def _ratio(house: House, verdict: str) -> Fraction:
    return _RATIOS[verdict] if verdict in _RATIOS else house.prices[MAIN][verdict].ratio


def _cited(house: House, verdict: str) -> Citation | None:
    if verdict in ("surrender", "even_money"):
        return house.book.cite(f"play.{verdict}")
    return house.prices[MAIN][verdict].cited if verdict in WINNING else None


def _fate(gain: int) -> Fate:
    if gain == 0:
        return Fate.STANDS_OFF
    return Fate.WINS if gain > 0 else Fate.LOSES


def _story(house: House, box: Box, shares: Sequence[Share], dealers: Count) -> str:
    """It follows "won" or "lost"."""
    is_spared = any(share.in_play < share.stake for share in shares)
    takes = ", which takes only the original stake" if is_spared else ""
    if len(box.hands) > 1:
        all_bust = all(share.verdict == "bust" for share in shares)
        against = "" if all_bust else f", against {_dealers(dealers)}{takes}"
        return f"after a split{against}: " + "; ".join([_hands_story(share) for share in shares])
    share = shares[0]
    story = _how(house, share.hand, share.verdict or "", dealers)
    if share.verdict == "surrender" and len(share.amounts) > 1:
        story += f", or {format_money(-share.amounts[1])} before rounding"
    if share.hand.doubled:
        story = f"after a double to {format_money(share.stake)}, {story}"
    return story + takes


def _hands_story(share: Share) -> str:
    hand = share.hand
    doubled = " doubled and" if hand.doubled else ""
    held = f" with {hand.label}" if hand.label else ""
    if share.won:
        return f"hand {hand.number}{doubled} won {format_money(share.won)}{held}"
    if share.verdict == "surrender":
        return f"hand {hand.number}{doubled} surrendered {format_money(share.lost)}"
    if share.lost:
        return f"hand {hand.number}{doubled} lost {format_money(share.lost)}{held}"
    return f"hand {hand.number}{doubled} {'stood off' if share.in_play else 'went back'}{held}"


def _how(house: House, hand: Hand, verdict: str, dealers: Count) -> str:
    if verdict == "even_money":
        return "by taking even money"
    if verdict == "surrender":
        return "by surrender, which gives up half"
    if verdict == "bust":
        return f"by busting with {hand.label}" if hand.label else "by busting"
    if verdict == "blackjack":
        return f"with a blackjack, at {house.prices[MAIN][verdict].text}"
    if hand.surrendered:
        return "in full, as a surrender does to the dealer's blackjack"
    held = f"with {hand.label} " if hand.label and SHORT not in hand.count.endings else ""
    price = house.prices[MAIN]["win"]
    at = f", at {price.text}" if verdict == "win" and price.ratio != 1 else ""
    return f"{held}against {_dealers(dealers)}{at}"


def _dealers(dealers: Count) -> str:
    if dealers.endings == (BUST,):
        return f"the dealer's bust of {dealers.label}" if dealers.label else "the dealer's bust"
    return f"the dealer's {dealers.label or 'hand'}"
