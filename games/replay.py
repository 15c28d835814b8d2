"""The replay: it takes a session's events one at a time, follows the game and the rulebook, and compares."""

from datetime import datetime
from operator import attrgetter

from mypy_extensions import mypyc_attr

from games.engines import ENGINES
from games.findings import ENGINE_VERSION, Result
from games.game import Game
from games.log.events import Event, Session, TableLimits
from games.log.times import is_earlier
from games.money import parse_money
from games.rulebooks.model import Rulebook
from games.table.betting import Betting
from games.table.cells import Cells
from games.table.closing import close
from games.table.dues import hold_to_most_payout
from games.table.settlement import Settlement
from games.table.spellings import Spellings
from games.table.state import Table
from games.table.timing import judge_step_back
from games.table.undertakings import Undertakings, undertakings_of


def replay_session(game: Game, session: Session, rulebook: Rulebook, engine: str = ENGINE_VERSION) -> Result:
    replay = Replay.for_session(game, session, rulebook, engine)
    for event in session.events:
        replay.feed(event)
    return replay.finish()


@mypyc_attr(allow_interpreted_subclasses=True)
class Replay:
    """Call ``feed`` with each event in order, then ``finish`` once."""

    def __init__(
        self,
        game: Game,
        rulebook: Rulebook,
        undertakings: Undertakings,
        table: str | None = None,
        engine: str = ENGINE_VERSION,
    ) -> None:
        if engine not in ENGINES:
            raise ValueError(f"Engine version {engine} needs a later release of Boxperson.")
        self.game = game
        self._table_id = table
        self.table = Table(
            rulebook, game.terms(rulebook), undertakings.settlements, ENGINES[engine], game.vocabulary, game.wording
        )
        self.play = game.play(self.table, undertakings)
        self.betting = Betting(self.table, self.play)
        self.settlement = Settlement(self.table, self.betting)
        self._cells = Cells(self.table, self.play)
        self.spellings = Spellings()
        self._short_names = self.play.short_names()
        self._unchecked = frozenset(rulebook.wagers_unchecked)
        self._special_names = {*self._short_names, *self._unchecked}
        self._opened: datetime | None = None
        self._time: datetime | None = None
        self._closed = False
        self.table.rounds_stand_alone = game.cloth.rounds_stand_alone
        self.table.ledger.takes_next_bets = self.table.rounds_stand_alone
        self.last_line_staked_in_round = 0  # of a wager that was made in the course of its round
        words = game.vocabulary
        # The kinds of row that belong to a round in progress, or end it.
        self._bearing_on_round = frozenset(
            (*words.belongs_to_round, *words.starts_round, *words.voids_round, *words.ends_round, "gap", "close")
        )
        self._undecided: Event | None = None  # the row that started a round which is not yet complete
        self._waiting: list[Event] = []  # the rows since then that are not the round's own

    @staticmethod
    def for_session(game: Game, session: Session, rulebook: Rulebook, engine: str = ENGINE_VERSION) -> "Replay":
        """A replay that is ready for this session's first event."""
        replay = Replay(game, rulebook, undertakings_of(session.events), session.table, engine)
        replay.take_table_limits(session.table_limits)
        return replay

    def take_table_limits(self, limits: TableLimits) -> None:
        """Before the first event."""
        self.table.limits.of_table = limits

    @property
    def in_mid_round(self) -> bool:
        """Whether a round has started, and still waits for its result."""
        return self._undecided is not None and not self.play.can_be_judged()

    def judge_so_far(self) -> None:
        """For a copy of a live replay. A card that is still to come is not a card too few."""
        may_change = self._undecided is not None and self.play.result_may_change()
        if self.in_mid_round or may_change:
            self.play.judge_so_far()
        else:
            self.end_round(whole=False, so_far=True)

    def feed(self, event: Event) -> None:
        engine = self.table.engine
        kind = event.kind
        time = event.time
        if time is not self._time and time is not None:
            self._follow_clock(event, time)
        if event.unread:
            self.table.ledger.skip("unread", event.line)
        if engine.lists_unused_cells:
            self._cells.take(event, kind)
        if engine.joins_spellings and not self.spellings.is_joined(event, kind):
            event = self.spellings.joined(event)
        if self._undecided is not None and kind not in self._bearing_on_round:
            if not self.play.cannot_wait(event):
                self._waiting.append(event)
                return
            if event.wager is not None:
                self.last_line_staked_in_round = event.line
        if event.wager in self._special_names:
            self._take_special_name(event, kind)
        else:
            self._take(event, kind)

    def _follow_clock(self, row: Event, time: datetime) -> None:
        if self._time is None:
            self._opened = time
        elif is_earlier(time, self._time):
            judge_step_back(self.table.ledger, row, time, self._time)
        self._time = time

    def _take_special_name(self, event: Event, kind: str) -> None:
        """The row's wager is short for others, or one that the rulebook does not check."""
        rows = self.play.spell_out(event, self.settlement) if event.wager in self._short_names else [event]
        for row in rows:
            if row.wager in self._unchecked and kind != "setup":
                self._leave_unchecked(row)
            else:
                self._take(row, kind)

    def _take(self, event: Event, kind: str) -> None:
        if kind == "bet":
            self.betting.bet(event)
        elif kind == "take" or kind == "pay" or kind == "return":
            self.settlement.settle(event)
        else:
            self._take_rarer(event, kind)

    def _take_rarer(self, event: Event, kind: str) -> None:
        match kind:
            case "remove":
                self.settlement.remove(event)
            case "call":
                self.settlement.call(event)
            case "setup":
                self._setup(event)
            case "crew":
                self._crew(event)
            case "join":
                self._join(event)
            case "leave":
                self._leave(event)
            case "standing":
                self.betting.standing(event)
                self.play.take_row(event)
            case "adjust":
                self.settlement.adjustments.append(event)
            case "gap":
                self._gap(event)
            case "close":
                self.end_round(whole=True)
                self._closed = True
            case "open" | "note":
                pass
            case _:
                self._take_row_of_game(event)

    def finish(self) -> Result:
        table = self.table
        ledger = self.table.ledger
        self.end_round(whole=False)
        self.play.finish()
        ledger.count_test("wager_not_permitted", self.betting.made)
        ledger.count_test("marker_wrong", self.betting.markers.seen)
        if not table.limits.any_posted and table.expects_limits and "limits" not in ledger.not_checked:
            ledger.skip("limits")
        if not self.betting.made:
            ledger.skip("wagers")
        if not ledger.rounds:
            ledger.skip("rolls")
        if not self._closed:
            ledger.skip("close")
        ledger.move_to_their_rounds()
        findings = sorted(ledger.upheld(), key=attrgetter("line"))
        return Result(
            self._table_id,
            self._opened,
            table.book,
            ledger.rounds,
            findings,
            [*ledger.not_checked.values()],
            ledger.tally(),
            table.engine.version,
        )

    def _setup(self, row: Event) -> None:
        table = self.table
        if row.item == "settlements":
            table.settlements = row.value or table.settlements
        elif row.item == "wagers":
            table.shows_losers = row.value == "all"
        elif row.item == "winners":
            table.winners_leave = row.value == "leave"
        elif row.item in ("minimum", "maximum"):
            under_general_minimum = {name: terms.under_general_minimum for name, terms in table.terms.items()}
            table.limits.post(row, under_general_minimum | dict.fromkeys(table.vocabulary.totalled_groups, True))
        elif row.item == "chip_value":
            table.chip_values[row.player] = parse_money(row.value or "")
        self.play.take_row(row)

    def _crew(self, row: Event) -> None:
        if self.table.vocabulary.gives_whole_table(row):
            self.table.people.take_table(row)
        elif self.table.vocabulary.may_relieve_dealer(row):
            self.table.people.relieve_others(row)
        else:
            self.table.people.crew(row)
        self.play.take_row(row)

    def _join(self, row: Event) -> None:
        player = row.player or ""
        if self.table.people.patron(player, row.line) not in (None, player, row.value):
            self._leave(row)  # someone else was in the seat
        self.table.people.seat(player, row.line, row.value)
        self.table.limits.seat(player, row.value)

    def _leave(self, row: Event) -> None:
        player = row.player or ""
        self.table.people.seat(player, row.line, None)
        self.table.limits.leaves(player)
        self.table.calls.pop(player, None)

    def _leave_unchecked(self, row: Event) -> None:
        table = self.table
        self.betting.made += row.kind in ("bet", "standing")
        table.unchecked.take_row(row)
        table.ledger.skip("wager_unchecked", row.line)
        table.ledger.untested[table.book.cite(f"wagers.{row.wager}.checked").rule] += 1

    def _take_row_of_game(self, row: Event) -> None:
        words = self.table.vocabulary
        if row.kind in words.starts_round:
            self._start_round(row)
        elif row.kind in words.voids_round:
            self._begin_settlement(row, void=True)
        else:
            if row.kind in words.ends_round:
                self.end_round(whole=True)
            self.play.take_row(row)
        if self._undecided is not None and self.play.is_complete():
            self._decide(whole=True)

    def _begin_settlement(self, row: Event, *, void: bool) -> None:
        self.end_round(whole=True, next_round=row)
        self.settlement.begin(row)
        self.table.ledger.count_round(row, void=void)

    def _start_round(self, row: Event) -> None:
        self._begin_settlement(row, void=False)
        if not self.table.shows_losers:
            self.table.ledger.skip("losers", row.line)
        self.play.start_round(row)
        self.table.ledger.close_betting(row)
        self.table.changed.clear()
        self.betting.forget_acts()
        self._undecided = row

    def _decide(self, *, whole: bool) -> None:
        """Decide the round in progress, if there is one, and take the rows that have waited for it."""
        round_row = self._undecided
        if round_row is None:
            return
        self._undecided = None
        self.play.see_end_of_round(whole)
        self.play.decide(round_row, self.settlement)
        self.table.ledger.takes_next_bets = self.table.rounds_stand_alone
        waiting = self.play.after_waiting(self._waiting, self.settlement)
        self.table.ledger.forget_next_bets()  # any so far were made in the course of this round
        if self.table.most_payout:
            hold_to_most_payout(self.table, self.settlement.claims.values())
        for row in waiting:
            take = self._take_special_name if row.wager in self._special_names else self._take
            take(row, row.kind)
        self._waiting.clear()

    def decide_so_far(self) -> None:
        """For a copy of a replay: decide the round on the rows that have come, and leave its settlement open."""
        self._decide(whole=False)

    def _gap(self, row: Event) -> None:
        self.end_round(whole=False)
        table = self.table
        table.ledger.skip("gap", row.line)
        table.ledger.forget_next_bets()
        table.after_gap = True
        table.layout.clear()
        table.calls.clear()
        table.changed.clear()
        self.betting.forbidden.clear()
        self.betting.forget_acts()
        self.play.take_row(row)

    def end_round(self, *, whole: bool, next_round: Event | None = None, so_far: bool = False) -> None:
        """Judge the last round. Call it only where no more of its rows can come.

        ``so_far`` is for a copy of a live replay: a difference that the player's other rows may explain is left out.
        """
        self._decide(whole=whole)
        if next_round is not None:
            self.play.see_next_round(next_round, self.settlement)
        close(self.settlement, whole=whole, ends_hand=self.play.ends_hand, so_far=so_far)
        self.play.see_round_judged(self.settlement)
        if self.play.ends_hand:
            self.table.after_gap = False
            self.play.ends_hand = False
        self.settlement = Settlement(self.table, self.betting)
