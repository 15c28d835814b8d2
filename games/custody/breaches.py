"""What the custody checks report. A breach is data, and its sentence is rendered from that."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from typing import Any, NamedTuple

from games.custody.moments import as_iso
from games.custody.sentences import SENTENCES, Told
from games.findings import Code
from games.log.vocabulary import id_key

CODES = {
    "set_unknown": Code("Set never received", "high"),
    "set_not_inspected": Code("Set not inspected", "high"),
    "set_in_two_places": Code("Set in two places", "high"),
    "set_reused": Code("Set used again", "high"),
    "set_too_long_in_play": Code("Set too long in play", "medium"),
    "set_not_cancelled": Code("Set not cancelled in time", "medium"),
    "witness_missing": Code("Witness missing", "medium"),
    "count_differs": Code("Count differs", "high"),
    "set_not_in_play": Code("Set not logged as in play", "high"),
}
MOVED_ON_HOLD = "set_moved_on_hold"  # it takes an entry by hand, so no file alone gives it
ALL_CODES = CODES | {MOVED_ON_HOLD: Code("Set moved while on hold", "high")}


@dataclass(frozen=True, slots=True, kw_only=True)
class Breach:
    code: str
    set_id: str  # blank for a count
    kind: str
    line: int  # of the entry that it hangs on; for ``set_not_in_play``, of the session's row that names the set
    time: datetime  # when it became a breach
    table: str
    staff: str
    jurisdiction: str
    rule: str  # blank where none is cited
    basis: str
    facts: Mapping[str, Any] = field(default_factory=dict)  # plain JSON, with times as ISO

    @property
    def identity(self) -> str:
        """The same each time that the same entries are judged, whatever has been added since."""
        if self.code == "set_unknown":
            return f"{self.code}:{id_key(self.set_id)}"
        return f"{self.code}:{self.line}"

    @property
    def severity(self) -> str:
        return ALL_CODES[self.code].severity

    def sentence(self, zone: tzinfo | None) -> str:
        return SENTENCES[self.code](Told(self.set_id, self.kind, self.table, self.time, self.facts, zone))

    def as_dict(self, zone: tzinfo | None) -> dict[str, Any]:
        return {
            "code": self.code,
            "set": self.set_id or None,
            "line": self.line,
            "time": as_iso(self.time, zone),
            "kind": self.kind or None,
            "table": self.table or None,
            "staff": self.staff or None,
            "severity": self.severity,
            "jurisdiction": self.jurisdiction,
            "rule": self.rule or None,
            "basis": self.basis,
            "message": self.sentence(zone),
        }


class NotChecked(NamedTuple):
    check: str  # the code that could not be judged
    reason: str
    times: int = 1
    sets: tuple[str, ...] = ()  # those that it is true of, where it is about sets

    def as_dict(self) -> dict[str, Any]:
        return {"check": self.check, "reason": self.reason, "count": self.times, "sets": list(self.sets)}


def added_up(gaps: Iterable[NotChecked]) -> list[NotChecked]:
    """One for all that are alike."""
    totals: Counter[tuple[str, str]] = Counter()
    sets: dict[tuple[str, str], list[str]] = defaultdict(list)
    for gap in gaps:
        totals[gap.check, gap.reason] += gap.times
        sets[gap.check, gap.reason] += gap.sets
    return [NotChecked(*alike, times, tuple(dict.fromkeys(sets[alike]))) for alike, times in totals.items()]
