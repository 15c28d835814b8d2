"""The round of a finding: its drawing, its arithmetic and its rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from urllib.parse import quote

from django.template.loader import render_to_string

from audit.core.drawing.picture import Picture, picture
from audit.core.models import Finding, Run
from audit.review.selectors.rounds import Round, Rounds
from games import Event
from games.log.vocabulary import player_key
from games.registry import GAMES
from games.trace import Settled, trace

_MOST_ROWS = 16
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_ASCII = re.compile("[ -~]+")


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
        """The drawing as a data URL. Set in the page itself, every shape would be styled as HTML, at a great cost.

        Letters beyond ASCII stay as they are, so that the renderer can replace one that no font has.
        """
        drawing: str = render_to_string("core/parts/table.html", {"picture": self.picture, "on_paper": True})
        drawing = drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        drawing = " ".join(_NOT_XML.sub(" ", drawing).split())
        return "data:image/svg+xml;charset=utf-8," + _ASCII.sub(lambda found: quote(found[0]), drawing)


def scenes_of(run: Run, rounds: Rounds, findings: Sequence[Finding]) -> dict[int, Scene]:
    """By finding, from one replay. One with neither a line nor a time within the session has none."""
    placed = [finding for finding in findings if finding.line or _is_during(rounds, finding)]
    index_of = {finding.pk: rounds.step_of(finding) for finding in placed}
    wanted = set(index_of.values())
    game = GAMES[rounds.events.game]
    replayed = trace(game, rounds.events, run.rules.rulebook, wanted, run.engine)
    steps = {step.index: step for step in islice(replayed, max(wanted, default=-1) + 1) if step.index in wanted}
    return {finding.pk: _scene(run, Round(game, steps[index_of[finding.pk]], [finding]), finding) for finding in placed}


def _scene(run: Run, shown: Round, finding: Finding) -> Scene:
    after = shown.is_best_seen_after(finding)
    layout = shown.step.after if after else shown.step.before
    assert layout is not None
    results = {} if after else {(line.player, line.label): line.result for line in shown.step.settled}
    rows = _rows_about(shown, finding)
    return Scene(
        round=shown,
        picture=picture(run.rules.rulebook, layout, shown.step.rows, results, finding, cleared=after),
        after=after,
        settled=[(line, bool(about)) for line, about in shown.settled if line.player == finding.player],
        rows=rows,
        rows_left_out=len(shown.step.rows) - len(rows),
    )


def _is_during(rounds: Rounds, finding: Finding) -> bool:
    opened = rounds.events.opened
    ended = rounds.events.ended
    return bool(opened and ended and finding.time and opened <= finding.time <= ended)


def _rows_about(shown: Round, finding: Finding) -> list[Event]:
    """The round's own rows, the finding's, and the player's that are nearest to it."""
    words = shown.game.vocabulary
    own_kinds = words.starts_round | words.belongs_to_round | words.voids_round
    needed = []
    of_the_player = []
    for row in shown.step.rows:
        if row.kind in own_kinds or row.line == finding.line:
            needed.append(row)
        elif row.player and player_key(row.player) == player_key(finding.player or ""):
            of_the_player.append(row)
    of_the_player.sort(key=lambda row: abs(row.line - (finding.line or 0)))
    return sorted(needed + of_the_player[:_MOST_ROWS], key=lambda row: row.line)
