"""The blackjack layout: the dealer's hand, the house's rules beside it, and a box for each player."""

from collections.abc import Iterator, Sequence

from games.blackjack.boxes import Box
from games.blackjack.hands import Hand
from games.blackjack.house import House, house_of
from games.blackjack.play import BlackjackPlay
from games.blackjack.vocabulary import DEALER, INSURANCE, MAIN, VOCABULARY
from games.blackjack.wagers.main import Share
from games.cards.cloth import MISSING, face_of, runs_of
from games.game.cloth import IN_BOX, Area, Boxes, Cloth, Legend, Plan, Position
from games.game.deal import Deal, Face, ShownHand
from games.money import Cents, format_money
from games.rulebooks.model import Rulebook
from games.table.outcomes import Fate
from games.table.play import Play

_TAGS = {MAIN: "", INSURANCE: "INS", "perfect_pairs": "PP", "twenty_one_plus_3": "21+3"}


def _plan(book: Rulebook) -> Plan:
    lines = _printed_rules(house_of(book))
    return Plan(
        width=900,
        height=380,
        areas={},
        area_of=lambda wager, number: IN_BOX,
        result_at=Position(700, 40),
        hands={DEALER: Area(300, 16, 300, 164, "")},
        boxes=Boxes(top=190, printed=7),
        legends=[Legend(line, Position(22, 44 + 26 * place)) for place, line in enumerate(lines)],
    )


def _printed_rules(house: House) -> Iterator[str]:
    yield f"Blackjack pays {house.prices[MAIN]['blackjack'].text}"
    yield "Dealer hits a soft 17" if house.dealer_hits_soft_17 else "Dealer stands on all 17s"
    if INSURANCE in house.prices:
        yield f"Insurance pays {house.prices[INSURANCE]['any'].text}"


def _tag(wager: str, number: int | None) -> str:
    """A house's own wager has its initials."""
    if wager in _TAGS:
        return _TAGS[wager]
    return "".join(word[0] for word in VOCABULARY.title(wager).split())[:4]


def _deal(play: Play) -> Deal:
    assert isinstance(play, BlackjackPlay)
    if play.round_row is None:
        return Deal(runs=runs_of(play))
    dealt = play.round
    is_over = not play.in_round or play.has_result()
    hands = [_dealers_hand(play)]
    workings = {}
    for player, box in dealt.boxes.items():
        if box.is_muddled:
            hands += _as_written(box)
            continue
        shares = play.shares(player)
        hands += [_boxes_hand(play, box, share, is_over=is_over) for share in shares]
        if len(shares) > 1:
            workings[player, MAIN] = _sum_of(shares)

    deal = Deal(hands, workings=workings, runs=runs_of(play))
    if play.is_void:
        return deal.voided("round")
    if not is_over:
        return deal
    result = _result(dealt.dealer)
    return deal._replace(caption=result, figure=result, story=_story(play))


def _result(dealer: Hand) -> str:
    if dealer.is_bust:
        return "Dealer busts"
    if dealer.is_blackjack:
        return "Dealer blackjack"
    if len(dealer.dealt) == 1 and dealer.dealt[0][0].seen:
        return f"Dealer shows {face_of(dealer.dealt[0][0]).rank}"
    return "Dealer not known" if dealer.total is None else f"Dealer has {dealer.total}"


def _story(play: BlackjackPlay) -> list[str]:
    dealer = play.round.dealer
    if dealer.extra:
        return [f"The dealer should have stood on {dealer.label or 'fewer cards'}, so the hand counts as that."]
    if _dealer_lacks_card(play):
        return [f"The dealer should have drawn to {dealer.label}, so how the round should have ended cannot be known."]
    return []


def _dealer_lacks_card(play: BlackjackPlay) -> bool:
    return play.is_whole and play.round.dealer.count.is_short and any(play.round.waiting())


def _dealers_hand(play: BlackjackPlay) -> ShownHand:
    dealer = play.round.dealer
    faces = _faces(dealer, lacks_card=_dealer_lacks_card(play))
    lines = {row.line for _, row in dealer.dealt}
    return ShownHand("", DEALER, "Dealer", faces, _total(dealer), lines=lines)


def _boxes_hand(play: BlackjackPlay, box: Box, share: Share, *, is_over: bool) -> ShownHand:
    hand = share.hand
    lacks_card = play.is_whole and hand.count.is_short and not play.round.dealer.is_blackjack
    lines = {row.line for _, row in hand.dealt} | {move.row.line for move in box.moves if move.number == hand.number}
    notes = list(_plays_made(share))
    is_judged = is_over and share.stake > 0 and share.due is not None
    if is_judged:
        notes.append(_money_note(share))
    return ShownHand(
        player=box.player,
        name=str(hand.number),
        title=f"hand {hand.number}" if hand.from_split else "",
        cards=_faces(hand, lacks_card=lacks_card),
        total=_total(hand),
        fate=_fate(share).value if is_judged else "",
        notes=notes,
        lines=lines,
    )


def _as_written(box: Box) -> Iterator[ShownHand]:
    """Where the rows do not show which cards made which hand, no total is guessed."""
    for number, dealt in sorted(box.dealt.items()):
        faces = [face_of(card) for card, _ in dealt]
        lines = {row.line for _, row in dealt} | {move.row.line for move in box.moves}
        yield ShownHand(box.player, str(number), f"hand {number}", faces, "Not known", lines=lines)


def _faces(hand: Hand, *, lacks_card: bool) -> list[Face]:
    faces = [face_of(card) for card in hand.cards]
    if lacks_card:
        faces.append(MISSING)
    if hand.doubled and len(faces) > 2:
        faces[-1] = faces[-1]._replace(is_turned=True)
    return faces + [face_of(card, is_disregarded=True) for card in hand.extra]


def _total(hand: Hand) -> str:
    if len(hand.dealt) < 2:
        return ""
    if hand.is_bust:
        return f"Bust {hand.label}".strip()
    return hand.label.capitalize() or "Not known"


def _plays_made(share: Share) -> Iterator[str]:
    hand = share.hand
    if hand.from_split:
        yield f"Split hand {hand.number}"
    if hand.doubled:
        is_known = share.stake > 0 and not any(row.unread for row in hand.doubles)
        yield f"Doubled to {_short(share.stake)}" if is_known else "Doubled"
    if hand.surrendered:
        yield "Surrendered"
    if hand.took_even_money:
        yield "Even money"


def _fate(share: Share) -> Fate:
    if share.won:
        return Fate.WINS
    if share.lost:
        return Fate.LOSES
    return Fate.STANDS_OFF if share.in_play else Fate.GOES_BACK


def _money_note(share: Share) -> str:
    amount = share.won or share.lost
    said = _fate(share).value.capitalize()
    return f"{said} {_short(amount)}" if amount else said


def _short(amount: Cents) -> str:
    return format_money(amount).removesuffix(".00")


def _sum_of(shares: Sequence[Share]) -> str:
    dues = [share.due or 0 for share in shares]
    working = format_money(dues[0])
    for due in dues[1:]:
        sign = "\u2212" if due < 0 else "+"
        working += f" {sign} {format_money(abs(due))}"
    return f"{working} = {format_money(sum(dues))}"


CLOTH = Cloth(plan=_plan, tag=_tag, rounds_stand_alone=True, deal=_deal)
