"""A run's throws, each with its rows and findings."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice

from django.core.paginator import Page, Paginator

from audit.models import Finding, Run
from games.trace import Step, trace

ROLLS_ON_A_PAGE = 150


@dataclass(frozen=True)
class Roll:
    step: Step
    findings: list[Finding]
    opened: bool

    @property
    def marked(self) -> set[int]:
        return {finding.line for finding in self.findings}

    @property
    def paid(self) -> int:
        return sum(row.amount or 0 for row in self.step.rows if row.kind == "pay")


def page_of_rolls(run: Run, number: str | None, line: int) -> tuple[Page, list[Roll]]:  # type: ignore[type-arg]
    """One page: that with the given number, or else that which holds a line of the log."""
    session = run.record.unpack()
    throw_lines = [0, *(event.line for event in session.events if event.kind in ("roll", "no_roll"))]
    wanted = 1 + (sum(each <= line for each in throw_lines) - 1) // ROLLS_ON_A_PAGE if line else number
    page = Paginator(throw_lines, ROLLS_ON_A_PAGE).get_page(wanted)
    steps = list(islice(trace(session, run.rules.rulebook), page.start_index() - 1, page.end_index()))
    findings = defaultdict(list)
    for finding in run.findings.filter(line__gte=page[0], line__lte=steps[-1].rows[-1].line if steps[-1].rows else 0):
        findings[finding.throw_line].append(finding)
    return page, [
        Roll(step, findings[step.throw.line if step.throw else None], any(row.line == line for row in step.rows))
        for step in steps
        if step.rows
    ]
