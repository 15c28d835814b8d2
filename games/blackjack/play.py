"""A game of blackjack in progress."""

from operator import attrgetter

from msgspec.structs import replace
from mypy_extensions import mypyc_attr

from games.blackjack.boxes import Box
from games.blackjack.checks.draws import judge_dealer_so_far, judge_draws
from games.blackjack.checks.plays import judge_insurance, judge_moves
from games.blackjack.dealing import order_of_dealing, order_of_first_cards
from games.blackjack.house import house_of
from games.blackjack.rounds import Round
from games.blackjack.totals import BLACKJACK
from games.blackjack.vocabulary import INSURANCE, MAIN, UP_CARD_LAST
from games.blackjack.wagers.box_rows import BoxRows, is_blank_take
from games.blackjack.wagers.main import Share, box_outcome, plain_outcome, shares_of
from games.blackjack.wagers.sides import insurance_outcome, side_outcome
from games.cards.deck import Dealt, hand_of
from games.cards.play import AFTER_WRONG_DRAW, CARDS_UNKNOWN, CardPlay
from games.log.events import Event
from games.money import Cents
from games.table.claims import Claim
from games.table.layout import Wager
from games.table.outcomes import Fate, Outcome, winnings_among
from games.table.play import Undertakings
from games.table.settlement import Settlement
from games.table.stakes import judge_limits
from games.table.state import Table


@mypyc_attr(allow_interpreted_subclasses=True)
class BlackjackPlay(CardPlay):
    def __init__(self, table: Table, undertakings: Undertakings) -> None:
        super().__init__(table)
        self.house = house_of(table.book)
        self.round = Round(self.house)  # the one in progress, or else the last
        self.stakes: dict[str, Cents] = {}  # of its main wagers, by box
        self.up_card_last = False
        self._insured_early: dict[Wager, Event] = {}  # before the round's own row
        self._played: list[Claim] = []  # the main wagers of boxes that made a play

    @property
    def state(self) -> str:
        return "Dealing" if self.in_round and not self.can_be_judged() else "Bets are open"

    def shares(self, player: str) -> list[Share]:
        """Each of a box's hands with its stake and what it is due, on the cards so far."""
        return shares_of(self.house, self._box(player), self.stakes.get(player, 0), self.round.dealer.count)

    def take_row(self, row: Event) -> None:
        if row.kind == "setup" and row.item == "deal_order":
            self.up_card_last = row.value == UP_CARD_LAST
        super().take_row(row)

    # A round

    def clear_hands(self) -> None:
        self.round = Round(self.house)
        self.stakes = {wager.player: wager.stake for wager in self._on_layout(MAIN)}
        self._insured_early = {}
        for insurance in self._on_layout(INSURANCE):
            row = self.table.changed.get(insurance)
            if row and row.kind in ("bet", "standing"):
                self._insured_early[insurance] = row
            else:
                self.table.layout.lift(insurance)  # it was paid for out of the winnings, and cannot ride

    def take_round_row(self, row: Event) -> None:
        self.round.take(row)

    def joins_round(self, row: Event) -> bool:
        if row.wager != INSURANCE:
            return False
        return row.kind == "bet" or len(self.round.dealer.dealt) < 2  # after that, it is a winner being picked up

    def has_result(self) -> bool:
        dealt = self.round
        if not dealt.dealer.dealt or not dealt.boxes or any(player not in dealt.boxes for player in self.stakes):
            return False
        hands = [hand for box in dealt.boxes.values() for hand in box.hands]
        if dealt.dealer.is_blackjack:
            return all(len(box.opening) == 2 for box in dealt.boxes.values())
        if dealt.dealer_must_draw or any(hand.must_draw for hand in hands):
            return False
        if len(dealt.dealer.dealt) > 1 or BLACKJACK not in dealt.dealer.count.endings:
            return True
        return not self._on_layout(INSURANCE) and all(dealt.verdict(hand) for hand in hands)

    def result_may_change(self) -> bool:
        return True  # no row says that a box stood, so a card, a double or a split may yet come

    def judge_so_far(self) -> None:
        super().judge_so_far()
        if not self.is_void:
            judge_dealer_so_far(self.table, self.round)

    def order_of_dealing(self) -> list[Dealt]:
        if self.round_row is None:
            return []
        first_cards = order_of_first_cards(self.round) if self.is_void else None
        if first_cards is not None:
            return first_cards
        up_card_last = self.up_card_last and self.house.hole_card
        return order_of_dealing(self.round, self.stakes, self.round_row, up_card_last=up_card_last)

    def decide_round(self, row: Event, settlement: Settlement) -> None:
        table = self.table
        dealt = self.round
        judge_draws(table, dealt, row, is_whole=self.is_whole)
        for box in dealt.boxes.values():
            if box.moves:
                judge_moves(table, dealt, box)
        for insurance in self._on_layout(INSURANCE):
            self._judge_insurance(insurance, row)
        for wagers in list(table.layout.spots.values()):
            for wager in list(wagers.values()):
                self._decide_wager(wager, settlement)

    def _judge_insurance(self, insurance: Wager, round_row: Event) -> None:
        bet = self.table.changed.get(insurance)
        if bet and not (insurance.excused or insurance.unread):
            judge_limits(self.table, insurance, bet)
        judge_insurance(self.table, self.round, insurance, bet or self._insured_early.get(insurance, round_row))

    def _decide_wager(self, wager: Wager, settlement: Settlement) -> None:
        box = self._box(wager.player)
        if wager.terms.name != MAIN:
            claim = settlement.decide(wager, self._side_outcome(wager, box))
        elif not box.moves and len(box.dealt) == 1:
            claim = settlement.decide(wager, plain_outcome(self.house, box.hands[0], self.round.dealer.count))
        else:
            outcome, in_play = box_outcome(self.house, box, self.shares(wager.player), self.round.dealer.count)
            claim = settlement.decide(wager, outcome, in_play)
            self._played.append(claim)
        if claim.outcome is AFTER_WRONG_DRAW and not self.is_whole:
            claim.outcome = CARDS_UNKNOWN  # the record ends before the hand does, which is no wrong draw
        claim.placed = claim.fate is Fate.STANDS_OFF  # so a row may say that the player picked it up

    def _side_outcome(self, wager: Wager, box: Box) -> Outcome:
        name = wager.terms.name
        mechanic = self.house.mechanics[name]
        if mechanic == INSURANCE:
            return insurance_outcome(self.house, name, self.round.dealer.count)
        first, second = box.first_two
        if mechanic == "perfect_pairs":
            return side_outcome(self.house, name, (first, second))
        return side_outcome(self.house, name, (first, second, self.round.up_card))

    def would_have_won(self, wager: Wager) -> bool:
        if self.is_void or wager.player not in self.round.boxes:
            return False
        if wager.terms.name != MAIN:
            return self._side_outcome(wager, self._box(wager.player)).fate is Fate.WINS
        shares = shares_of(self.house, self._box(wager.player), wager.stake, self.round.dealer.count)
        return any(share.won for share in shares)

    def knows_winnings(self) -> bool:
        return True

    def possible_winnings(self, wager: Wager, stake: Cents) -> tuple[Cents, ...]:
        name = wager.terms.name
        wins = [Outcome(Fate.WINS, price.ratio) for price in self.house.prices[name].values()]
        if name == MAIN:
            stake = max(stake, sum([hand.stake(stake) for hand in self._box(wager.player).hands]))
        return winnings_among(wins, stake, self.table.rounding)

    # Its settlement

    def after_waiting(self, rows: list[Event], settlement: Settlement) -> list[Event]:
        for place, row in enumerate(rows):
            if row.wager is None and is_blank_take(row) and hand_of(row):
                rows[place] = replace(row, wager=MAIN)
        if not self._played:
            return rows
        by_player: dict[str | None, list[Event]] = {claim.wager.player: [] for claim in self._played}
        others: list[Event] = []
        for row in rows:
            by_player.get(row.player, others).append(row)
        for claim in self._played:
            own = by_player[claim.wager.player]
            self._settle_by_hand(claim, own, settlement)
            others += own
        self._played.clear()
        return sorted(others, key=attrgetter("line"))

    def _settle_by_hand(self, claim: Claim, rows: list[Event], settlement: Settlement) -> None:
        player = claim.wager.player
        shares = self.shares(player)
        box_rows = BoxRows(settlement, player, shares, rows)
        if claim.outcome is None or claim.fate is Fate.UNKNOWN or claim.blind:
            if len(shares) > 1 or self._box(player).is_muddled:
                box_rows.leave_stacks_unjudged()
            return
        box_rows.rewrite()
        shown = settlement.shown if self.is_whole else "some"
        if len(shares) == 1 or shown == "all":
            return
        right = claim.outcome.right_amounts(claim.in_play, self.table.rounding)
        settled = box_rows.hands_shown(shown, right, is_whole=self.is_whole)
        if settled and any(share.due and share not in settled for share in shares):
            claim.outcome, in_play = box_outcome(self.house, self._box(player), settled, self.round.dealer.count)
            claim.in_play = in_play or 0
            self.table.ledger.skip("settlement", self.round_row.line if self.round_row else None, wager=claim.wager)

    def _box(self, player: str) -> Box:
        return self.round.boxes.get(player) or Box(player, self.house)

    def _on_layout(self, name: str) -> list[Wager]:
        terms = self.table.terms.get(name)
        wagers = self.table.layout.spots.get(terms.spot(None)) if terms else None
        return list(wagers.values()) if wagers else []
