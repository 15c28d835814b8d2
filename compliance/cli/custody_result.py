"""What ``boxperson custody`` found, for a terminal and as JSON."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import Any

from compliance.cli.printing import VERDICTS, plain, print_table, wrapped
from games.custody.breaches import Breach, NotChecked
from games.custody.checking import ON_HOLD, USED, Checked, CountDue
from games.custody.counts import Count
from games.custody.life import STATES
from games.custody.moments import as_iso, in_words
from games.custody.sentences import first_few
from games.jurisdictions.model import BASES, Jurisdiction
from games.problems import counted

_HEADINGS = ("Line", "Finding", "Set", "Table", "Rule")
_STATES_IN_WORDS = {state: state.replace("_", " ") for state in (*STATES, ON_HOLD)} | {
    "collected": "awaiting cancellation",
    USED: "used and back in store",
}


@dataclass(slots=True)
class Found:
    file: str  # that its line is in
    breach: Breach


@dataclass
class CustodyResult:
    name: str  # of the custody log
    rows: int
    checked: Checked
    jurisdiction: Jurisdiction
    zone: tzinfo | None
    uses: int  # of a set by a session

    @cached_property
    def findings(self) -> list[Found]:
        own = [Found(self.name, breach) for breach in self.checked.breaches]
        return own + [Found(use.source, breach) for use, breach in self.checked.breaches_in_play]

    @property
    def verdict(self) -> str:
        if self.findings:
            return "findings"
        return "incomplete" if self.checked.not_checked else "compliant"

    @property
    def stock(self) -> dict[str, dict[str, int]]:
        """By kind, and then by state."""
        by_kind: dict[str, dict[str, int]] = defaultdict(lambda: dict.fromkeys(_STATES_IN_WORDS, 0))
        for (kind, state), sets in self.checked.stock.items():
            by_kind[kind or "unknown"][state] = sets
        return dict(sorted(by_kind.items()))

    def finding_as_dict(self, found: Found) -> dict[str, Any]:
        return {"file": found.file, **found.breach.as_dict(self.zone)}

    def as_dict(self) -> dict[str, Any]:
        """Each finding is left for ``finding_as_dict``, as a hundred thousand at once would take too much memory."""
        checked = self.checked
        return {
            "verdict": self.verdict,
            "findings": self.findings,
            "not_checked": [gap.as_dict() for gap in checked.not_checked],
            "jurisdiction": self.jurisdiction.name,
            "rows": self.rows,
            "first": self._iso(checked.first),
            "last": self._iso(checked.last),
            "sets_named_in_play": self.uses,
            "stock": self.stock,
            "counts": [self._count_as_dict(count) for count in checked.counts],
            "counts_due": [self._due_as_dict(due) for due in checked.counts_due],
        }

    def _count_as_dict(self, count: Count) -> dict[str, Any]:
        entry = count.entry
        return {
            "line": entry.line,
            "kind": entry.kind,
            "found": entry.count,
            "expected": count.expected,
            "repeats": count.repeats,
        }

    def _due_as_dict(self, due: CountDue) -> dict[str, Any]:
        is_overdue = due.due < self.checked.last if due.due else None
        return {"kind": due.kind, "last": self._iso(due.last), "due": self._iso(due.due), "overdue": is_overdue}

    def _iso(self, moment: datetime | None) -> str | None:
        return as_iso(moment, self.zone) if moment else None

    def print(self) -> None:
        checked = self.checked
        span = f"{in_words(checked.first, self.zone)} to {in_words(checked.last, self.zone)}"
        print(plain(f"{self.name}: {counted(self.rows, 'row')}, {counted(checked.stock.total(), 'set')}, {span}"))
        print(wrapped(f"Jurisdiction: {self.jurisdiction.title}. {self.jurisdiction.note}", ""))
        print(counted(len(self.findings), "finding").upper() if self.findings else VERDICTS[self.verdict])
        self._print_findings()
        self._print_stock()
        if checked.not_checked:
            print("\nNot checked")
            for gap in checked.not_checked:
                print(wrapped(_gap_in_words(gap), "  ", "    "))

    def _print_findings(self) -> None:
        for name, of_file in groupby(self.findings, key=attrgetter("file")):
            breaches = [found.breach for found in of_file]
            print("" if name == self.name else f"\nIn {plain(name)}")
            sentences = [breach.sentence(self.zone) for breach in breaches]
            print_table(_HEADINGS, [_cells(breach) for breach in breaches], sentences)

    def _print_stock(self) -> None:
        print("\nAt the last row")
        lines = []
        for kind, by_state in self.stock.items():
            totals = [f"{sets:,} {_STATES_IN_WORDS[state]}" for state, sets in by_state.items() if sets]
            lines.append(f"{kind.capitalize()}: {', '.join(totals)}.")
        lines += [self._due_in_words(due) for due in self.checked.counts_due]
        lines += [
            f"The count on line {count.entry.line} still differs, by as much as that on line {count.repeats}."
            for count in self.checked.counts
            if count.repeats
        ]
        for line in lines:
            print(wrapped(line, "  ", "    "))

    def _due_in_words(self, due: CountDue) -> str:
        if due.due is None:
            return f"How often {due.kind} are counted is not set."
        if due.due < self.checked.last:
            return f"A count of {due.kind} is OVERDUE: it was due by {in_words(due.due, self.zone)}."
        return f"The next count of {due.kind} is due by {in_words(due.due, self.zone)}."


def _gap_in_words(gap: NotChecked) -> str:
    told = f"{gap.check} ({gap.times:,}): {gap.reason}"
    if not gap.sets:
        return told
    return f"{told} {'Set' if len(gap.sets) == 1 else 'Sets'} {first_few(gap.sets)}."


def _cells(breach: Breach) -> list[str]:
    basis = BASES[breach.basis]
    rule = f"{breach.rule} ({basis})" if breach.rule else basis
    return [plain(cell) for cell in (str(breach.line), breach.code, breach.set_id or "-", breach.table or "-", rule)]
