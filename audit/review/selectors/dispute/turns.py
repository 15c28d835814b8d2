"""One player's wagers, results and payments, round by round."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import games
from audit.core.drawing.hands import in_brief
from audit.core.models import Finding, Run, Session
from audit.review.models import Case
from audit.review.selectors.dispute.folding import fold_losers, plain_bets
from audit.review.selectors.dispute.names import name_key
from audit.review.selectors.dispute.seats import Seats
from audit.review.selectors.dispute.spans import Span
from audit.review.selectors.rounds import Round, Rounds
from games.money import Cents
from games.trace import Settled

_MOVES = ("bet", "standing", "remove", "call", "adjust")


@dataclass(frozen=True)
class Turn:
    """A round in which something happened to the player."""

    session: Session
    round: Round
    time: datetime
    settled: list[tuple[Settled, Finding | None]]
    moves: list[games.Event]
    findings: list[Finding]
    bets: Sequence[games.Event] = ()  # told as a sum, and not among the moves

    @property
    def staked(self) -> Cents:
        return sum(row.amount or 0 for row in self.bets)

    @property
    def standing(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.case.state != Case.State.DISMISSED]

    @property
    def hands(self) -> list[str]:
        """The table's and the player's own, each in a line."""
        deal = self.round.step.deal
        if deal is None or not self.settled:
            return []
        own = deal.of_players({line.player: line.player for line, _ in self.settled})
        return [in_brief(hand) for hand in own.hands if hand.cards]

    @property
    def is_a_round(self) -> bool:
        return not (self.round.is_opening or self.round.is_void)

    @property
    def only_opens_the_betting(self) -> bool:
        """The first round lists the same bets."""
        if not (self.round.is_opening and self.round.game.cloth.rounds_stand_alone) or self.findings or self.settled:
            return False
        return all(row.kind == "bet" and not row.item for row in self.moves)

    @property
    def rows(self) -> int:
        """Of the page's table."""
        return 1 + len(self.settled) + bool(self.findings) + bool(self.moves or self.bets)


class CheckedSession:
    """One that has times."""

    def __init__(self, session: Session, run: Run) -> None:
        self.session = session
        self.run = run
        self._rounds = Rounds(run)
        self._opened = session.opened or session.played
        self.seats = Seats(self._rounds.events, self._opened, session.ended or self._opened)
        self._player_by_line = {row.line: row.player for row in self._rounds.events.events}

    def turns(self, key: str, span: Span) -> list[Turn]:
        times = [row.time or self._opened for row in self._rounds.starts]
        inside = [index for index, time in enumerate(times) if span.holds(time)]
        if not inside or key not in self.seats.written:
            return []
        rounds = self._rounds.between(inside[0], inside[-1] + 1, detailed=True)
        turns = [self._turn(key, played, times[played.step.index]) for played in rounds]
        turns = [turn for turn in turns if turn.settled or turn.moves or turn.bets or turn.findings]
        return [turn for turn in turns if not turn.only_opens_the_betting] or turns

    def is_anothers(self, key: str, line: int) -> bool:
        """Whether a line of the log is a row of some other player."""
        player = self._player_by_line.get(line)
        seats_held = {name_key(stay.seat) for stay in self.seats.stays if key in stay.keys}
        return bool(player) and name_key(player) not in {key, *seats_held}

    def _turn(self, key: str, played: Round, time: datetime) -> Turn:
        first_line = self._rounds.starts[played.step.index].line
        settled = [
            (line, finding) for line, finding in played.settled if self.seats.is_of(key, line.player, first_line)
        ]
        moves = [row for row in played.step.rows if row.kind == "gap" or self._is_move_of(key, row)]
        moves = [row for row in moves if row.line not in played.step.own_bets]
        findings = [
            finding for finding in played.findings if key in (name_key(finding.player), name_key(finding.patron))
        ]
        if not played.game.cloth.rounds_stand_alone:
            return Turn(self.session, played, time, settled, moves, findings)
        bets = plain_bets(moves)
        summed = {row.line for row in bets}
        other_moves = [row for row in moves if row.line not in summed]
        return Turn(self.session, played, time, fold_losers(settled), other_moves, findings, bets)

    def _is_move_of(self, key: str, row: games.Event) -> bool:
        return row.kind in _MOVES and self.seats.is_of(key, row.player, row.line)
