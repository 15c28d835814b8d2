"""How much of a dispute fits one printed page. Letter is the shorter paper, and A4 the narrower."""

import re
from dataclasses import dataclass
from datetime import datetime
from math import ceil

from django.utils.text import Truncator

from audit.core.models import Finding
from audit.review.models import Case
from audit.review.selectors.dispute.drawn import can_be_drawn, drawn_for
from audit.review.selectors.dispute.story import Story
from audit.review.selectors.dispute.turns import Turn
from audit.review.selectors.payments import Entry
from games.registry import GAMES

# Lines of a printed table, less those of the heading, the verdict and the foot. They go with the print styles.
_LINES_ON_A_PAGE = 43
_LINES_KEPT_FOR_TURNS = 12
_LINES_OF_A_HEADING = 2
_LETTERS_OF_A_FINDING = 62  # on one line
_MOVES_ON_A_LINE = 3
_LINES_OF_A_NOTE = 2
_LINES_OF_A_PAYMENT = 2
_LINES_OF_A_DRAWING = 16
_LETTERS_OF_WORKING = 40  # on one line
_LETTERS_OF_A_REASON = 40
_AROUND_A_TURN = 0.25  # its result and its ruled line
MOST_NOTES = 4  # of each kind, in print
LONGEST_MESSAGE = 200
_END_OF_WAGERS = re.compile(" (?:won|lost) on ")
_LONGEST_STACK = 330  # letters, with its wagers and its working


@dataclass(frozen=True)
class Listed:
    finding: Finding
    payments: list[Entry]
    printed: bool

    @property
    def message(self) -> str:
        return _shortened(self.finding)

    @property
    def left(self) -> int:
        return abs(self.finding.case.outstanding)


@dataclass(frozen=True)
class Group:
    title: str
    rows: list[Listed]

    @property
    def unprinted(self) -> int:
        return sum(not row.printed for row in self.rows)


class Sheet:
    """The screen lists every finding. Paper has the nearest, and says how many it leaves out."""

    def __init__(self, story: Story, moment: datetime) -> None:
        self._story = story
        self._moment = moment
        nearest_first = sorted(story.turns, key=lambda turn: self._distance(turn.time))
        kept_for_turns: float = _LINES_KEPT_FOR_TURNS
        if nearest_first:
            kept_for_turns = max(kept_for_turns, _lines_of_turn(nearest_first[0]))

        self._room = _LINES_ON_A_PAGE - self._lines_of_notes() - kept_for_turns
        self.groups = self._groups()

        self.prints_drawing = any(map(can_be_drawn, nearest_first)) and self._room >= _LINES_OF_A_DRAWING
        if self.prints_drawing:
            self._room -= _LINES_OF_A_DRAWING

        self._room += kept_for_turns
        fitting = self._fitting(nearest_first)
        places = [place for place, turn in enumerate(story.turns) if id(turn) in fitting]
        self.turns = [story.turns[place] for place in places]
        self.rounds_shown = sum(turn.is_a_round for turn in self.turns)
        self.rounds_in_all = sum(turn.is_a_round for turn in story.turns)
        self.drawn = drawn_for([turn for turn in nearest_first if id(turn) in fitting])
        # The times of the nearest turns that are left out.
        self.earlier = self._time_of_turn(places[0] - 1) if places else None
        self.later = self._time_of_turn(places[-1] + 1) if places else None

    def _time_of_turn(self, place: int) -> datetime | None:
        turns = self._story.turns
        return turns[place].time if 0 <= place < len(turns) else None

    def _groups(self) -> list[Group]:
        by_title = {
            "Findings": [*self._story.findings, *self._story.by_hand],
            "Other findings nearby": self._story.nearby,
            "Dismissed": self._story.dismissed,
        }
        titles = [title for title, findings in by_title.items() if findings]
        self._room -= _LINES_OF_A_HEADING * len(titles)
        return [self._group(title, by_title[title]) for title in titles]

    def _lines_of_notes(self) -> int:
        story = self._story
        kinds = (story.doubts, story.provisional, story.with_no_finding)
        lines = _LINES_OF_A_NOTE * sum(min(len(notes), MOST_NOTES + 1) for notes in kinds)
        return lines + ceil(len(story.player.seatings) / 2)

    def _distance(self, time: datetime) -> float:
        return abs(time.timestamp() - self._moment.timestamp())

    def _group(self, title: str, findings: list[Finding]) -> Group:
        nearest_first = sorted(findings, key=lambda finding: self._distance(finding.case.happened))
        rows = [self._listed(finding) for finding in nearest_first]
        return Group(title, sorted(rows, key=lambda row: row.finding.case.happened))

    def _listed(self, finding: Finding) -> Listed:
        payments = self._story.found.payments_on(finding)
        letters = len(_shortened(finding))
        lines_of_text = ceil(letters / _LETTERS_OF_A_FINDING) + 1  # and its number and dealer
        if finding.case.state == Case.State.DISMISSED:
            lines_of_text += 1  # for the reason
        lines = 1 + max(lines_of_text, _LINES_OF_A_PAYMENT * len(payments))
        fits = lines <= self._room
        if fits:
            self._room -= lines
        return Listed(finding, payments, printed=fits)

    def _fitting(self, nearest_first: list[Turn]) -> set[int]:
        fitting: set[int] = set()
        for turn in nearest_first:
            self._room -= _lines_of_turn(turn)
            if self._room < 0 and fitting:
                break
            fitting.add(id(turn))
        return fitting


def _shortened(finding: Finding) -> str:
    """A stack of many wagers gives their count in place of their list, which the round's own lines have."""
    message = finding.message
    if not (finding.run_id and GAMES[finding.session.game].cloth.rounds_stand_alone):
        return Truncator(message).chars(LONGEST_MESSAGE)
    wagers_end = _END_OF_WAGERS.search(message)
    if len(message) <= _LONGEST_STACK or len(finding.wagers) < 2 or wagers_end is None:
        return message
    wagers = f"{len(finding.wagers)} wagers"
    return wagers + message[wagers_end.start() :]


def _lines_of_turn(turn: Turn) -> float:
    lines = len(turn.settled)
    if turn.round.game.cloth.rounds_stand_alone:  # its working is shown
        lines += sum(len(line.working) // _LETTERS_OF_WORKING for line, _ in turn.settled)
        lines += sum(ceil(len(line.reason) / _LETTERS_OF_A_REASON) for line, _ in turn.settled)
    moves = len(turn.moves) + bool(turn.bets)
    lines += bool(turn.findings) + ceil(moves / _MOVES_ON_A_LINE)
    beside = len(turn.hands) + 1 if turn.hands else 0  # under the result
    return _AROUND_A_TURN + max(lines, beside)
