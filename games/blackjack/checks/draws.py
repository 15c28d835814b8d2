"""A card too many or too few, once for a hand."""

from games.blackjack.boxes import Box
from games.blackjack.hands import Hand
from games.blackjack.rounds import Round
from games.blackjack.totals import HOLE, SHORT
from games.cards.deck import with_article
from games.log.events import Event
from games.problems import listed
from games.table.state import Table

_CHECK = "draw_wrong"


def judge_draws(table: Table, dealt: Round, round_row: Event, *, is_whole: bool) -> None:
    """Unless the round ``is_whole``, a card that is lacking may only be unrecorded."""
    if not table.ledger.runs(_CHECK):
        return
    dealer = dealt.dealer
    tested = 0
    for box in dealt.boxes.values():
        for hand in box.hands:
            count = hand.count
            # Nearly every hand is so.
            is_plainly_right = count.counted == len(hand.dealt) and count.is_sure and count.endings[0] > HOLE
            if not box.is_muddled and (is_plainly_right or _judge_hand(table, box, hand, dealer, is_whole)):
                tested += 1
            else:
                table.ledger.skip("draws", round_row.line)
    if _judge_dealer(table, dealt, is_whole):
        tested += 1
    else:
        table.ledger.skip("draws", round_row.line)
    table.ledger.count_test(_CHECK, tested)


def judge_dealer_so_far(table: Table, dealt: Round) -> None:
    """No later row explains a card too many for the dealer, as a split may for a box."""
    if table.ledger.runs(_CHECK):
        _judge_dealer(table, dealt, is_whole=False)


def _judge_hand(table: Table, box: Box, hand: Hand, dealer: Hand, is_whole: bool) -> bool:
    """Gives whether it could be judged."""
    who = "The box" if len(box.hands) == 1 else f"Hand {hand.number}"
    if hand.extra:
        card, row = hand.dealt[hand.count.counted]
        setting = ""
        if hand.doubled and hand.count.counted > 2:
            why = f"{who} had doubled and had its one card, for {_held(hand)}"
        elif hand.surrendered:
            why = f"{who} had surrendered"
        elif hand.split_aces and hand.total != 21 and hand.count.counted == 2:
            why = f"{who} was a split ace and had its one card, for {_held(hand)}"
            setting = "play.hit_split_aces"
        else:
            why = f"{who} had {_held(hand)}"
        drew = with_article(card.rank_name)
        _report(
            table, row, f"{why}, so it should have had no more. It was dealt {drew}, which is disregarded.", setting
        )
        return True
    if not hand.count.is_short:
        return False
    if dealer.is_blackjack:  # which may have ended the round first
        return True
    if is_whole:
        message = f"{who} doubled on {_held(hand)}, so it should have had one more card. It had none."
        _report(table, _last_row(hand), message, "")
    return is_whole


def _judge_dealer(table: Table, dealt: Round, is_whole: bool) -> bool:
    dealer = dealt.dealer
    count = dealer.count
    setting = "play.dealer_hits_soft_17" if count.total == 17 and count.soft else ""
    if count.counted < len(dealer.dealt):
        card, row = dealer.dealt[count.counted]
        drew = f"The dealer drew {with_article(card.rank_name)}, which is disregarded."
        _report(table, row, f"The dealer had {_held(dealer)}, and should have stood. {drew}", setting)
        return True
    if SHORT not in count.endings and HOLE not in count.endings:
        return count.is_sure
    waiting = dealt.waiting()
    if waiting and all(waits is False for waits in waiting):
        return count.is_sure
    if not (count.is_short and is_whole and any(waiting)):
        return False
    message = f"The dealer had {_held(dealer)} and a hand was waiting, so the dealer should have drawn."
    _report(table, _last_row(dealer), message, setting)
    return True


def _held(hand: Hand) -> str:
    cards = listed([card.shown for card in hand.cards])
    return f"{hand.label} ({cards})" if hand.label else cards


def _last_row(hand: Hand) -> Event:
    return hand.dealt[-1][1]


def _report(table: Table, row: Event, message: str, setting: str) -> None:
    cited = table.ledger.cite_check(_CHECK, [table.book.cite(setting)] if setting else [])
    table.ledger.report(_CHECK, row, cited, message)
