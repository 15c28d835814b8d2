"""The table as a reviewer has recorded it so far, and what they are asked next."""

import dataclasses
import hashlib
from collections.abc import Iterable, Mapping
from datetime import datetime

from msgspec.structs import replace

from games.game import Game
from games.game.shorthand import Spot, Turn
from games.live.carrying import standing_row
from games.log.events import NO_LIMITS, Event, TableLimits
from games.log.storage import encode_events
from games.money import Cents
from games.own_wagers import own_wagers_of
from games.recorder.chips import Colours, Purse
from games.recorder.ordering import ReplayInLogOrder, goes_ahead
from games.recorder.phrases import PhraseReader
from games.recorder.questions import Payment, Question, Seat
from games.recorder.unfolding import Unfolding
from games.recorder.unfolding_questions import UnfoldingSeat
from games.replay import Replay
from games.rulebooks.model import Rulebook
from games.table.layout import Key, Wager
from games.table.undertakings import Undertakings

# The setup item that says which wagers a log shows, and its values.
WAGERS = "wagers"
EVERY_WAGER = "all"
WINNERS_ONLY = "winners"


class TableSoFar:
    def __init__(
        self,
        game: Game,
        book: Rulebook,
        events: Iterable[Event] = (),
        limits: TableLimits = NO_LIMITS,
        *,
        blind: bool = False,
    ) -> None:
        self.game = game
        self.book = book
        self.blind = blind  # what is due is neither shown nor recorded until the amount has been typed
        self.own_wagers = own_wagers_of(game, book)
        self.phrase_reader = PhraseReader(game, self.own_wagers)
        replay = Replay(game, book, Undertakings())
        replay.take_table_limits(limits)
        self._in_log_order = ReplayInLogOrder(replay)
        self.unfolding = Unfolding(replay, blind=blind) if game.shorthand.rounds_unfold else None
        self.way: str | None = None  # which wagers are entered, once that has been said
        self._way_of_last_round: str | None = None
        self.colours = Colours()
        # Seats, since the last round began.
        self.revalued: set[str] = set()
        self.changed_hands: set[str] = set()
        self._played: set[str] = set()
        self.last_time: datetime | None = None
        self.last_round: list[Event] = []  # the row that began it, and those that belong to it
        self.stakes: dict[Key, Cents] = {}  # what each player last put on each spot, in chips
        self._lists_begun = 0  # one by each round, and by each gap
        self._before_gap: list[Event] = []  # a ``standing`` row for each wager that was up as the view was lost
        self._answers: list[Event] = []  # since the last round began, or the last gap
        self.take(events)

    @property
    def replay(self) -> Replay:
        return self.unfolding.as_if_decided() if self.unfolding else self._in_log_order.replay

    @property
    def turn(self) -> Turn | None:
        return self.unfolding.turn() if self.unfolding else None

    @property
    def has_result(self) -> bool:
        """Whether the last round was a valid one, with no gap since."""
        return bool(self.last_round) and self.last_round[0].kind in self.game.vocabulary.starts_round

    @property
    def takes_winners(self) -> bool:
        """Whether chips that are typed now were played on the last round, and not on the next."""
        return self.has_result and self.way == self._way_of_last_round == WINNERS_ONLY

    def has_played(self, player: str) -> bool:
        """Whether the seat has a row in the last round, or a wager that it decided."""
        return player in self._played or bool(self.replay.settlement.claims_of(player))

    def keys(self) -> Mapping[str, Spot]:
        return self.game.shorthand.keys(self.last_round, self.book) if self.has_result else {}

    def purse(self, player: str) -> Purse:
        return Purse(player, self.colours.values.get(player), counts_chips=self.game.shorthand.counts_chips)

    def take(self, events: Iterable[Event]) -> None:
        for event in events:
            if not goes_ahead(event):
                self._follow_round(event)
            self._follow_seat(event)
            self.last_time = event.time
            if self.unfolding:
                self.unfolding.see(event)
            self._in_log_order.take(event)
            if event.kind in ("bet", "standing"):
                self._remember_stake(event)

    def seat(self, player: str) -> Seat:
        answers = [row for row in self._answers if row.player == player]
        if self.unfolding:
            return UnfoldingSeat(player, self.unfolding, answers)
        return Seat(self.game, player, self.replay, answers)

    def questions(self) -> list[Question]:
        """As the reviewer may see them."""
        questions = self.questions_in_full()
        return [question.blinded() if self.blind else self._with_chips(question) for question in questions]

    def questions_in_full(self) -> list[Question]:
        """In the order of dealing: losers are taken, then winners are paid."""
        label = self.game.vocabulary.label
        standing = sorted(self._not_seen_since_the_gap(), key=lambda row: _seat_order(row.player or ""))
        questions = [Question(row, label(row.wager or "", row.number)) for row in standing]
        seats = self._seats()
        if self._lists_seat_by_seat():
            return questions + self._seat_by_seat(seats)
        for seat in seats:
            questions += seat.about_losers()
        for seat in seats:
            questions += seat.about_stakes_going_back()
        payments = [question for seat in seats for question in seat.about_winners()]
        return questions + sorted(payments, key=self._is_paid_last)

    def name_of_list(self) -> str:
        """It differs wherever an answer would mean something else. It tells nothing that the list does not show."""
        listed = encode_events([question.row for question in self.questions()])
        return f"{self._lists_begun}-{hashlib.sha256(listed).hexdigest()[:16]}"

    def payments(self) -> list[Payment]:
        """Those that have been typed for the last round."""
        return [payment for seat in self._seats() for payment in seat.payments()]

    def _lists_seat_by_seat(self) -> bool:
        """With the losers first, a blind list would tell who won."""
        if self.unfolding is None:
            return False
        return self.blind or (self.game.shorthand.settles_last_seat_first and not self.unfolding.is_cut_short)

    def _seat_by_seat(self, seats: list[Seat]) -> list[Question]:
        questions: list[Question] = []
        for seat in reversed(seats) if self.game.shorthand.settles_last_seat_first else seats:
            own = [*seat.about_losers(), *seat.about_winners()]
            questions += sorted(own, key=lambda question: question.label) if self.blind else own
        return questions

    def _is_paid_last(self, question: Question) -> bool:
        """Where some wagers are paid in stacks, the dealer pays all the others first."""
        stacked = self.game.shorthand.stacked
        return bool(stacked) and question.row.wager in (None, *stacked)

    def _with_chips(self, question: Question) -> Question:
        row = question.row
        chips = self.purse(row.player or "").in_chips(row.amount or 0)
        return dataclasses.replace(question, remark=f"{chips} {question.remark}".strip())

    def _follow_seat(self, row: Event) -> None:
        player = row.player
        if player is None:
            return
        if self.colours.take(row):
            self.revalued.add(player)
            self.stakes = {key: stake for key, stake in self.stakes.items() if key[0] != player}
        if goes_ahead(row):
            return
        self._played.add(player)
        if row.kind in ("join", "leave"):
            self.changed_hands.add(player)

    def _begin_list(self, round_rows: list[Event]) -> None:
        self._answers = []
        self._lists_begun += 1
        self.last_round = round_rows
        self._way_of_last_round = self.way
        self.revalued = set()
        self.changed_hands = set()
        self._played = set()

    def _seats(self) -> list[Seat]:
        players = {player for player, _, _ in self.replay.settlement.claims}
        return [self.seat(player) for player in sorted(players, key=_seat_order)]

    def _follow_round(self, event: Event) -> None:
        vocabulary = self.game.vocabulary
        if event.kind == "gap":
            on_the_layout = [self._as_it_stood(wager) for wager in self.replay.table.layout]
            self._before_gap = self._not_seen_since_the_gap() + on_the_layout
            self._begin_list([])
        elif event.kind in vocabulary.starts_round or event.kind in vocabulary.voids_round:
            self._before_gap = []
            self._begin_list([event])
        elif event.kind in vocabulary.ends_round:
            self._begin_list([])
        elif event.kind == "setup" and event.item == WAGERS:
            self.way = event.value
        elif event.kind in vocabulary.belongs_to_round and self.last_round:
            self.last_round.append(event)
        elif event.kind in vocabulary.settles or event.kind in ("standing", "note"):
            self._answers.append(event)

    def _not_seen_since_the_gap(self) -> list[Event]:
        answered = {(row.player, row.wager, row.number) for row in self._answers}
        return [row for row in self._before_gap if (row.player, row.wager, row.number) not in answered]

    def _as_it_stood(self, wager: Wager) -> Event:
        """A ``standing`` row cannot say what part is a coupon, so such a stake is not known after a gap."""
        row = standing_row(self.game.vocabulary, wager)
        return replace(row, amount=None, unread=True) if wager.coupon else row

    def _remember_stake(self, row: Event) -> None:
        key = (row.player or "", row.wager or "", row.number)
        replay = self.replay if self.unfolding else self._in_log_order.replay_that_took(row)
        wager = replay.table.layout.find(*key)
        # A name that stands for several wagers is not itself on the layout.
        stake = wager.stake - wager.coupon if wager else row.amount
        if stake and "coupon" not in (row.item or ""):
            self.stakes[key] = stake


def _seat_order(player: str) -> tuple[int, str]:
    """Seat 2 comes before seat 10."""
    return len(player), player
