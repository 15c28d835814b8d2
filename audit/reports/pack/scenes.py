"""The round of a finding: its drawing, its arithmetic and its rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from audit.core.drawing.picture import Picture, picture
from audit.core.drawing.printing import address_of
from audit.core.models import Finding, Run
from audit.review.selectors.rounds import Round, Rounds
from games import Event
from games.log.vocabulary import BETTING_EVENTS, player_key
from games.registry import GAMES
from games.trace import Settled, trace

_MOST_ROWS = 16


@dataclass(frozen=True)
class Scene:
    round: Round
    picture: Picture
    after: bool  # it is drawn as it was after settling
    settled: list[tuple[Settled, bool]]  # the player's wagers, each with whether the finding is on it
    rows: list[Event]
    rows_left_out: int

    @property
    def address(self) -> str:
        return address_of(self.picture)


def scenes_of(run: Run, rounds: Rounds, findings: Sequence[Finding]) -> dict[int, Scene]:
    """By finding, from one replay. One with neither a line nor a time within the session has none."""
    placed = [finding for finding in findings if finding.line or _is_during(rounds, finding)]
    index_of = {finding.pk: rounds.step_of(finding) for finding in placed}
    wanted = set(index_of.values())
    game = GAMES[rounds.events.game]
    replayed = trace(game, rounds.events, run.rules.rulebook, wanted, run.engine)
    steps = {step.index: step for step in islice(replayed, max(wanted, default=-1) + 1) if step.index in wanted}
    scenes = {}
    for finding in placed:
        shown = Round(game, steps[index_of[finding.pk]], [finding])
        scenes[finding.pk] = _scene(run, rounds, shown, finding)
    return scenes


def scene_at(run: Run, rounds: Rounds, index: int) -> Scene:
    """A round with no finding to point out: every player's wagers, as its result came."""
    shown = rounds.in_detail(index)
    step = shown.step
    layout = step.before or step.after
    assert layout is not None
    results = {(line.player, line.label): line.result for line in step.settled}
    return Scene(
        round=shown,
        picture=picture(run.rules.rulebook, layout, step.rows, results, None),
        after=False,
        settled=[(line, bool(about)) for line, about in shown.settled],
        rows=[],
        rows_left_out=0,
    )


def _scene(run: Run, rounds: Rounds, shown: Round, finding: Finding) -> Scene:
    after = shown.is_best_seen_after(finding)
    layout = shown.step.after if after else shown.step.before
    assert layout is not None
    results = {} if after else {(line.player, line.label): line.result for line in shown.step.settled}
    around = _rows_around(rounds, shown, after=after)
    rows = _rows_about(shown, around, finding)
    return Scene(
        round=shown,
        picture=picture(run.rules.rulebook, layout, shown.step.rows, results, finding, cleared=after),
        after=after,
        settled=[(line, bool(about)) for line, about in shown.settled if line.player == finding.player],
        rows=rows,
        rows_left_out=len(around) - len(rows),
    )


def _is_during(rounds: Rounds, finding: Finding) -> bool:
    opened = rounds.events.opened
    ended = rounds.events.ended
    return bool(opened and ended and finding.time and opened <= finding.time <= ended)


def _rows_around(rounds: Rounds, shown: Round, *, after: bool) -> list[Event]:
    """Where each round has its own bets, those in the drawing went down before it, and the later ones are not its."""
    step = shown.step
    if after or step.throw is None or not shown.game.cloth.rounds_stand_alone:
        return step.rows
    betting = range(rounds.starts[step.index - 1].line, step.throw.line)
    before = [row for row in rounds.events.events if row.line in betting and row.kind in BETTING_EVENTS]
    late_lines = {row.line for row in step.rows if "late" in (row.item or "")}
    kept = shown.marked_lines | late_lines | step.own_bets
    return before + [row for row in step.rows if row.kind not in BETTING_EVENTS or row.line in kept]


def _rows_about(shown: Round, around: Sequence[Event], finding: Finding) -> list[Event]:
    """The round's own rows, the finding's, and the player's that are nearest to it."""
    words = shown.game.vocabulary
    own_kinds = words.starts_round | words.belongs_to_round | words.voids_round
    needed = []
    of_the_player = []
    for row in around:
        if row.kind in own_kinds or row.line == finding.line:
            needed.append(row)
        elif row.player and player_key(row.player) == player_key(finding.player or ""):
            of_the_player.append(row)
    of_the_player.sort(key=lambda row: abs(row.line - (finding.line or 0)))
    return sorted(needed + of_the_player[:_MOST_ROWS], key=lambda row: row.line)
