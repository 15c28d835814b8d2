"""Asking for an evidence pack."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import PermissionDenied

from audit.core import jobs
from audit.core.casino import casino
from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account, Finding, Session
from audit.core.roles import Right
from audit.core.selectors.sessions import without_copies
from audit.core.trail import chain
from audit.reports import expiry
from audit.reports.models import Pack, PackItem, Report
from audit.reports.selectors import cases_in
from audit.reports.services.limits import require_pack_fits
from audit.reports.services.reporting import require_correctable, require_unissued
from audit.review.models import Case
from games.problems import listed

MOST_FINDINGS = 100  # each has a drawing, and the renderer holds them all at once
_MOST_NAMED = 10


@chain.audited()
def ask_for_pack(
    by: Account,
    findings: Iterable[Finding],
    *,
    draft: bool,
    title: str = "",
    chosen_by: str = "",
    all_stills: bool = False,
    pseudonyms: bool = False,
    paper: str = "",
    supersedes: Report | None = None,
    reason: str = "",
) -> Report:
    """The findings must be ones that ``by`` may see. One of an earlier run stands for the same one in the latest."""
    if not by.may(Right.REVIEW if draft else Right.ISSUE_REPORTS):
        raise PermissionDenied("Only compliance issues an evidence pack. A reviewer may ask for a draft.")
    if not draft:
        expiry.refuse_if_expired()
    if all_stills and not by.may(Right.OVERSEE):
        raise PermissionDenied("Only surveillance and compliance put in stills that were not meant for the regulator.")
    if all_stills and pseudonyms:
        raise RefusedError("A still shows faces, so a pack with pseudonyms has none. Choose one or the other.")
    if supersedes:
        require_correctable(supersedes, by_a="evidence pack")
        if not reason.strip():
            raise RefusedError("A correction says why it is made.")
    cases = _cases_of(findings)
    require_provable(cases)
    require_pack_fits(cases)
    report = Report.objects.create(
        asked_by=by,
        draft=draft,
        pseudonyms=pseudonyms,
        paper=paper or casino().paper,
        supersedes=supersedes,
        reason=reason,
    )
    pack = Pack.objects.create(report=report, title=title, chosen_by=chosen_by, all_stills=all_stills)
    PackItem.objects.bulk_create(PackItem(pack=pack, case=case, finding=case.finding) for case in cases)
    chain.seal("findings chosen", by, pack)
    jobs.enqueue("pack", [report.pk])
    return report


@chain.audited()
def ask_again(
    by: Account, report: Report, *, draft: bool, title: str, all_stills: bool, pseudonyms: bool, reason: str = ""
) -> Report:
    """The same findings, as they stand now. Of an issued pack, that is a correction which supersedes it."""
    issued = report.status == Report.Status.ISSUED
    if not (draft or issued) and by.may(Right.ISSUE_REPORTS):
        require_unissued(report)
    cases = cases_in(report.pack)
    if draft:  # nobody issues fewer findings than they were shown
        cases = cases.filter(current=True)
    return ask_for_pack(
        by,
        [case.finding for case in cases],
        draft=draft,
        title=title,
        chosen_by=report.pack.chosen_by,
        all_stills=all_stills,
        pseudonyms=pseudonyms,
        paper=report.paper,
        supersedes=report if issued else report.supersedes,
        reason=reason if issued else report.reason,
    )


def require_provable(cases: Sequence[Case]) -> None:
    """A finding of the replay must be one that its session's current run has."""
    gone = [case for case in cases if not case.current]
    if gone:
        raise ConflictError(f"The latest check no longer finds {_named(gone)}. Make a new draft without that.")
    unchecked = [case for case in cases if case.finding.run_id and case.session.status == Session.Status.FAILED]
    if unchecked:
        raise ConflictError(f"The last check failed for the session of {_named(unchecked)}. Check it again first.")


def _cases_of(findings: Iterable[Finding]) -> list[Case]:
    origins = {finding.origin_id or finding.pk for finding in findings}
    if not origins:
        raise RefusedError("An evidence pack needs at least one finding. Tick some, or widen the filter.")
    if len(origins) > MOST_FINDINGS:
        raise RefusedError(f"An evidence pack holds at most {MOST_FINDINGS} findings. Narrow the list.")
    cases = Case.objects.filter(origin__in=origins).select_related("finding", "session")
    return _counted_once(list(cases.order_by("happened", "finding")))


def _counted_once(cases: list[Case]) -> list[Case]:
    """A copy's finding is left out where the same one was chosen in its original."""
    counted_sessions = set(without_copies([case.session for case in cases]))
    counted = [case for case in cases if case.session in counted_sessions]
    identities = {case.finding.identity for case in counted if case.finding.identity}
    return [case for case in cases if case.session in counted_sessions or case.finding.identity not in identities]


def _named(cases: Sequence[Case]) -> str:
    numbers = [case.short_number for case in cases[:_MOST_NAMED]]
    if len(cases) > _MOST_NAMED:
        numbers.append(f"{len(cases) - _MOST_NAMED} more")
    return listed(numbers, "and")
