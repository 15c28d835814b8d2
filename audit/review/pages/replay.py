"""The table, replayed round by round."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render

from audit.core.drawing.picture import picture
from audit.core.models import Finding, Run
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.paging import whole_number
from audit.core.roles import Right
from audit.review.pages.session import run_for, session_for
from audit.review.selectors.rounds import Round, Rounds


@needs(Right.READ_FINDINGS)
def replay(request: SignedIn, pk: int) -> HttpResponse:
    session = session_for(request, pk)
    run = run_for(request, session)
    if run is None:
        return redirect(session)
    context = {"session": session} | table_at(request, run, None)
    return render_with_table(request, "review/replay.html", context)


def render_with_table(request: SignedIn, template: str, context: dict[str, Any]) -> HttpResponse:
    """The page's script asks for the table alone."""
    return render(request, "review/parts/replay.html" if request.headers.get("X-Part") else template, context)


def table_at(request: SignedIn, run: Run, finding: Finding | None) -> dict[str, Any]:
    rounds = Rounds(run)
    last_step = len(rounds) - 1
    own_step = rounds.step_of(finding) if finding else None
    index = min(_step_asked_for(request, rounds, own_step), last_step)
    shown = rounds.in_detail(index)
    lit = finding if index == own_step else None
    after = _shows_after(shown, lit, request.GET.get("view"))
    scene = shown.step.after if after else shown.step.before
    assert scene is not None
    results = {} if after else {(line.player, line.label): line.result for line in shown.step.settled}
    return {
        "run": run,
        "round": shown,
        "lit": lit,
        "own_step": own_step,
        "after": after,
        "scene": scene,
        "picture": picture(run.rules.rulebook, scene, shown.step.rows, results, lit, cleared=after),
        "last_step": last_step,
        "goes": _steps_to_go_to(run, rounds, index),
    }


def _step_asked_for(request: SignedIn, rounds: Rounds, own_step: int | None) -> int:
    """The step or line in the address, or else the finding's own, or else the first round."""
    if "step" in request.GET:
        return whole_number(request, "step")
    line = whole_number(request, "line")
    if line:
        return rounds.holding(line)
    return 1 if own_step is None else own_step


def _steps_to_go_to(run: Run, rounds: Rounds, index: int) -> dict[str, int | None]:
    lines = run.findings.values_list("line", "throw_line")
    with_findings = {rounds.holding(max(line or 0, round_line or 0)) for line, round_line in lines}
    return {
        "previous": index - 1 if index else None,
        "next": index + 1 if index + 1 < len(rounds) else None,
        "previous_finding": max((step for step in with_findings if step < index), default=None),
        "next_finding": min((step for step in with_findings if step > index), default=None),
    }


def _shows_after(shown: Round, lit: Finding | None, view_asked_for: str | None) -> bool:
    if shown.step.before is None:
        return True
    if view_asked_for:
        return view_asked_for == "after"
    return lit is not None and shown.is_best_seen_after(lit)
