"""The largest findings that stand, each with the chips of its player. An evidence pack draws the whole table."""

from collections.abc import Sequence
from typing import NamedTuple

from audit.core.drawing.picture import Picture, picture
from audit.core.drawing.printing import address_of
from audit.core.models import Finding
from audit.reports.document.findings import largest
from audit.review.selectors.rounds import Rounds
from audit.verifying.bundle import Data
from games.registry import GAMES

_MOST = 3  # each costs a replay of its session


class Drawing(NamedTuple):
    finding: Data
    round_title: str
    picture: Picture

    @property
    def address(self) -> str:
        return address_of(self.picture)


def drawings_of(standing: Sequence[Data], sessions: Sequence[Data]) -> list[Drawing]:
    """Only where one round's chips tell the whole story."""
    drawable = {session["id"] for session in sessions if GAMES[session["game"]].cloth.rounds_stand_alone}
    of_money = [finding for finding in standing if finding["size"] and finding["player"] and finding["line"]]
    chosen = largest([finding for finding in of_money if finding["session"] in drawable], _MOST)
    return [drawing for drawing in map(_drawing, chosen) if drawing]


def _drawing(printed: Data) -> Drawing | None:
    """The player is named as the report names them, which may be by a pseudonym."""
    finding = Finding.objects.get(pk=printed["id"])
    if finding.run is None or finding.player is None:
        return None
    rounds = Rounds(finding.run)
    shown = rounds.in_detail(rounds.step_of(finding))
    step = shown.step
    if step.before is None:
        return None
    name = printed["player"]
    own = step.before.of_players({finding.player: name})
    results = {(name, line.label): line.result for line in step.settled if line.player == finding.player}
    finding.player = name
    return Drawing(printed, shown.title, picture(finding.run.rules.rulebook, own, step.rows, results, finding))
