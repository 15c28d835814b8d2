"""Taking a session's census, by watching the one replay."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.findings import ENGINE_VERSION, SETTLEMENT_CODES, Finding
from games.game import Game
from games.game.census import Census, Dealt, Mistake, Tally, repeats_of, sequels_of
from games.game.census_taker import Forecast
from games.game.patrons import Patrons, as_person
from games.game.randomiser import Randomiser, Result
from games.log.events import Event, Session
from games.log.vocabulary import Vocabulary
from games.money import Cents
from games.patterns.last_moment import LastMoment, is_marked_late
from games.patterns.luck import Luck
from games.replay import Replay
from games.rulebooks.model import Rulebook
from games.table.betting import Act
from games.table.claims import Claim
from games.table.outcomes import Fate, Outcome
from games.table.settlement import Settlement


class _Kind(NamedTuple):
    """A kind of settlement: one wager with one result."""

    wager: str
    number: int | None
    outcome: Outcome | None  # None where it was not decided


def take_census(game: Game, session: Session, rulebook: Rulebook, engine: str = ENGINE_VERSION) -> Census:
    counting = _Counting(Replay.for_session(game, session, rulebook, engine), session.events)
    own_rows = _own_rows_by_round(game.vocabulary, session.events)
    for place, row in enumerate(session.events):
        counting.feed(row, own_rows.get(place, ()))
    return counting.finish()


def _own_rows_by_round(vocabulary: Vocabulary, events: Sequence[Event]) -> dict[int, list[Event]]:
    """The rows that belong to each round, by the place of the one that starts it."""
    by_round: dict[int, list[Event]] = {}
    own: list[Event] = []
    for place, row in enumerate(events):
        if row.kind in vocabulary.starts_round:
            own = by_round[place] = []
        elif row.kind in vocabulary.belongs_to_round:
            own.append(row)
        elif row.kind in vocabulary.voids_round or row.kind in vocabulary.ends_round or row.kind == "gap":
            own = []
    return by_round


class _Counting:
    def __init__(self, replay: Replay, events: Sequence[Event]) -> None:
        self._replay = replay
        self._table = replay.table
        self._vocabulary = replay.game.vocabulary
        self._taker = replay.game.load_census()
        self._left_out = self._taker.left_out_of(self._table.book, events) if self._taker.left_out_of else ()
        self._census = Census()
        self._patrons = Patrons(replay.table.people)
        self._luck = Luck(replay, self._taker, self._census, self._patrons)
        self._set_id = ""  # of the randomiser in use
        self._after_gap = False
        self._last_results: dict[str, Result] = {}  # by measure, of the round before
        self._winners_only = False  # as the record says of itself
        self._last_moment = LastMoment(replay, self._patrons)
        self._late_acts: list[Act] = []
        self._rounds_with_wagers = 0
        self._settled = Counter[tuple[str, str, _Kind]]()  # by dealer, patron and kind
        self._stakes: dict[int, dict[str, Cents]] = {}  # by the id() of a finding

    def feed(self, row: Event, own_rows: Sequence[Event]) -> None:
        """``own_rows`` are those of the round that the row starts."""
        starts_round = row.kind in self._vocabulary.starts_round
        if starts_round:
            self._see_round(row, own_rows)
        elif row.kind == "gap":
            if self._taker.one_round_wagers:
                self._end_last_round(next_round=None)
            self._after_gap = True
            self._last_results = {}
        elif row.kind == "setup":
            self._see_setup(row)

        marked = self._replay.play.numbers if starts_round else None
        settlement = self._replay.settlement
        earlier_findings = len(self._table.ledger.findings)
        self._replay.feed(row)
        if self._replay.settlement is not settlement:
            self._count_round(settlement, earlier_findings)
        if marked is not None:  # only now, as that row has also ended the round before
            self._luck.marked = marked

    def _see_setup(self, row: Event) -> None:
        randomiser = self._taker.randomiser
        if randomiser and row.item == randomiser.set_item:
            if (row.value or "") != self._set_id:
                self._last_results = {}
            self._set_id = row.value or ""
        elif row.item == "wagers":
            self._winners_only = row.value == "winners"

    def _see_round(self, row: Event, own_rows: Sequence[Event]) -> None:
        """The row is about to start one."""
        taker = self._taker
        find_stranger = taker.randomiser.stranger_in if taker.randomiser else None
        if find_stranger and (stranger := find_stranger(self._table.book, row)):
            self._census.strangers[stranger] += 1
        # An export that shows only the rounds which settled something would make any randomiser look biased.
        tallies = self._tally(taker.randomiser, row) if taker.randomiser and not self._after_gap else []
        self._after_gap = False
        if not taker.has_forecasts:
            return
        if taker.one_round_wagers:
            self._end_last_round(row)
        forecasts = self._forecasts(row, own_rows)
        self._rounds_with_wagers += any(forecast.prospects for forecast in forecasts)
        if self._winners_only:
            self._census.winners_only += 1
            return
        for forecast in forecasts:
            self._luck.forecast(row, forecast, tallies)
            if taker.one_round_wagers:
                self._last_moment.take(row, forecast)

    def _forecasts(self, row: Event, own_rows: Sequence[Event]) -> list[Forecast]:
        taker = self._taker
        if taker.forecasts_from_rows:
            forecasts = taker.forecasts_from_rows(self._replay.play, own_rows)
        else:
            forecasts = [taker.forecast(self._replay.play, row)] if taker.forecast else []
        for forecast in forecasts:
            for place, (wager, _) in enumerate(forecast.prospects):
                if wager.terms.name in self._left_out:
                    forecast.prospects[place] = (wager, None)
        return forecasts

    def _end_last_round(self, next_round: Event | None) -> None:
        """Only its end shows which chips are still up: a loser may be kept up, and a late bet be for that round.

        With no ``next_round``, a gap has cut it short.
        """
        settlement = self._replay.settlement
        earlier_findings = len(self._table.ledger.findings)
        self._replay.end_round(whole=next_round is not None, next_round=next_round)
        self._count_round(settlement, earlier_findings)
        self._keep_late_acts()

    def _keep_late_acts(self) -> None:
        """Before the table forgets them. A bet among a round's rows is taken only when that round ends."""
        if self._taker.one_round_wagers:
            self._late_acts += [act for act in self._replay.betting.acts if is_marked_late(act.row)]

    def finish(self) -> Census:
        settlement = self._replay.settlement
        earlier_findings = len(self._table.ledger.findings)
        result = self._replay.finish()
        self._count_round(settlement, earlier_findings)
        self._keep_late_acts()
        if self._last_moment.losers_are_missing:
            self._census.winners_only = max(self._census.winners_only, self._rounds_with_wagers)
            self._luck.forget()
        else:
            self._census.late_bets = self._last_moment.late_bets
        self._luck.finish()

        census = self._census
        for (staff, patron, kind), times in self._settled.items():
            dealt = census.dealers.setdefault(staff, Dealt())
            dealt.patrons[patron] += times
            dealt.wagers[kind.wager] += times
            dealt.kinds[self._name_of(kind)] += times
        census.mistakes = self._mistakes_among(result.findings)
        return census

    def _tally(self, randomiser: Randomiser, row: Event) -> list[Tally]:
        """Count the round's results. Gives the tallies that hold them."""
        tallies = [self._tally_in(self._census.tallies, row)]
        find_handler = self._taker.handler
        handler = find_handler(self._replay.play, row, self._patrons) if find_handler else None
        if handler:
            own_tallies = self._census.handlers.setdefault(handler, {})
            tallies.append(self._tally_in(own_tallies, row))
        last_results = self._last_results
        self._last_results = {}
        for measure, result in randomiser.results_of(self._table.book, row):
            results = randomiser.measures[measure].results
            for tally in tallies:
                counts = tally.counts.setdefault(measure, [0] * len(results))
                counts[results.index(result)] += 1
            if randomiser.measures[measure].is_ring:
                self._last_results[measure] = result
            if measure in last_results:
                for tally in tallies:
                    tally.counts.setdefault(sequels_of(measure), [0])[0] += 1
                    repeats = tally.counts.setdefault(repeats_of(measure), [0] * len(results))
                    repeats[results.index(result)] += result == last_results[measure]
        return tallies

    def _tally_in(self, by_set: dict[str, Tally], row: Event) -> Tally:
        if self._set_id not in by_set:
            by_set[self._set_id] = Tally(first_round=self._table.ledger.rounds + 1, first_line=row.line)
        return by_set[self._set_id]

    def _count_round(self, settlement: Settlement, earlier_findings: int) -> None:
        """It has just been judged."""
        self._count_settlements(settlement)
        self._luck.reckon(settlement)
        for finding in self._table.ledger.findings[earlier_findings:]:
            if finding.code in SETTLEMENT_CODES:
                self._stakes[id(finding)] = self._stakes_behind(finding, settlement)

    def _count_settlements(self, settlement: Settlement) -> None:
        stack_row_of = {id(claim): rows.last for claims, rows in settlement.stacks.values() for claim in claims}
        paid = set()
        for claim in settlement.claims.values():
            row = stack_row_of.get(id(claim)) or claim.last or settlement.round_row
            if claim.judged and row:
                staff = self._dealer_of(claim, row)
                patron = self._patrons.owner_of(claim.wager, row.line) or ""
                self._settled[staff, patron, _kind_of(claim)] += 1
                if self._taker.one_round_wagers and claim.fate is Fate.WINS:
                    paid.add((staff, patron, claim.wager.player))
        for staff, patron, _ in sorted(paid):
            self._census.dealers.setdefault(staff, Dealt()).payments[patron] += 1

    def _dealer_of(self, claim: Claim, row: Event) -> str:
        # Whoever starts a round need not be the one who settles it.
        if row.staff and row.kind not in self._vocabulary.starts_round:
            return row.staff
        return self._table.people.dealer(claim.wager.player, row.line) or ""

    def _stakes_behind(self, finding: Finding, settlement: Settlement) -> dict[str, Cents]:
        stakes = {}
        for claim in settlement.claims_of(finding.player or ""):
            if claim.wager.label in finding.wagers:
                stakes[self._name_of(_kind_of(claim))] = claim.in_play
        return stakes

    def _name_of(self, kind: _Kind) -> str:
        # Where a wager has dozens of spots that pay alike, a dealer who has one wrong has them all wrong.
        number = None if self._taker.one_round_wagers else kind.number
        label = self._vocabulary.label(kind.wager, number)
        if kind.outcome is None or not kind.outcome.ratio:
            return f"{label}, not decided"
        ratio = kind.outcome.ratio
        if ratio < 0:
            return f"{label}, lost"
        return f"{label}, won at {ratio.numerator} to {ratio.denominator}"

    def _mistakes_among(self, findings: list[Finding]) -> list[Mistake]:
        late_lines = {act.row.line for act in self._late_acts}
        lines_after_result = {act.row.line for act in self._late_acts if act.after_result}
        mistakes = []
        for finding in findings:
            is_late_bet = finding.code == "wager_out_of_turn" and finding.line in late_lines
            if finding.staff or finding.effect or is_late_bet:
                mistakes.append(self._mistake(finding, after_result=is_late_bet and finding.line in lines_after_result))
        return mistakes

    def _mistake(self, finding: Finding, *, after_result: bool) -> Mistake:
        return Mistake(
            code=finding.code,
            line=finding.line,
            round=finding.roll,
            round_line=finding.throw_line,
            staff=finding.staff,
            player=finding.player,
            patron=as_person(finding.patron),
            wager=finding.wager,
            effect=finding.effect,
            corrected=finding.corrected,
            stakes=self._stakes.get(id(finding), {}),
            after_result=after_result,
        )


def _kind_of(claim: Claim) -> _Kind:
    outcome = claim.outcome if claim.decided else None
    return _Kind(claim.wager.terms.name, claim.wager.number, outcome)
