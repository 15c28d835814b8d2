"""Asking for a report, and recording its delivery."""

from collections.abc import Iterable
from datetime import date

from django.core.exceptions import PermissionDenied
from django.db import transaction

from audit.core import jobs
from audit.core.casino import casino
from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account, Session, Table
from audit.core.roles import Right
from audit.core.selectors.sessions import counted_once, counted_sessions, visible_sessions, without_copies
from audit.core.trail import chain
from audit.reports import expiry
from audit.reports.models import Delivery, Report, Schedule
from audit.reports.selectors import issued_since, sessions_in_scope
from audit.reports.services.limits import require_report_fits


@transaction.atomic
def ask_for_report(
    by: Account | None,
    sessions: Iterable[Session] = (),
    *,
    draft: bool,
    days: tuple[date, date] | None = None,
    table: Table | None = None,
    pit: str = "",
    pseudonyms: bool = False,
    paper: str = "",
    supersedes: Report | None = None,
    reason: str = "",
    schedule: Schedule | None = None,
) -> Report:
    """For some sessions, or for the gaming days ``days``. Only a schedule's draft is asked for by nobody."""
    if not _may_ask(by, draft=draft, schedule=schedule):
        raise PermissionDenied("Only compliance issues a report. A reviewer may ask for a draft.")
    if not draft:
        expiry.refuse_if_expired()
    if supersedes:
        require_correctable(supersedes)
        if not reason.strip():
            raise RefusedError("A correction says why it is made.")
    first_day, last_day = days or (None, None)
    report = Report(
        asked_by=by,
        draft=draft,
        first_day=first_day,
        last_day=last_day,
        table=table,
        pit=pit,
        pseudonyms=pseudonyms,
        patterns=bool(days) and (by is None or by.may(Right.OVERSEE)),
        paper=paper or casino().paper,
        supersedes=supersedes,
        reason=reason,
        schedule=schedule,
    )
    if days:
        counted = counted_sessions(by) if by else Session.objects.filter(counted_once(None))
        sessions = sessions_in_scope(report, counted)
    chosen = without_copies(list(sessions))
    # A period with no session is worth a report: it says that nothing was checked.
    if not (chosen or days):
        raise RefusedError("A report needs at least one session, or a period.")
    require_report_fits(chosen)
    report.save()
    report.sessions.set(chosen)
    jobs.enqueue("report", [report.pk])
    return report


def _may_ask(by: Account | None, *, draft: bool, schedule: Schedule | None) -> bool:
    if by is None:
        return draft and schedule is not None
    return by.may(Right.REVIEW if draft else Right.ISSUE_REPORTS)


@transaction.atomic
def ask_again(by: Account, report: Report, *, draft: bool, reason: str = "") -> Report:
    """The same scope, as it stands now. Of an issued report, that is a correction which supersedes it."""
    issued = report.status == Report.Status.ISSUED
    if not (draft or issued) and by.may(Right.ISSUE_REPORTS):
        require_unissued(report)
    return ask_for_report(
        by,
        visible_sessions(by).filter(reports=report),
        draft=draft,
        days=(report.first_day, report.last_day) if report.first_day and report.last_day else None,
        table=report.table,
        pit=report.pit,
        pseudonyms=report.pseudonyms,
        paper=report.paper,
        supersedes=report if issued else report.supersedes,
        reason=reason if issued else report.reason,
    )


@chain.audited()
def record_delivery(report: Report, by: Account, note: str = "", *, downloaded: bool = False) -> Delivery:
    if report.status != Report.Status.ISSUED:
        raise ConflictError("Only an issued report is delivered.")
    delivery = Delivery.objects.create(report=report, by=by, downloaded=downloaded, note=note)
    chain.seal("report delivered", by, delivery)
    return delivery


def require_unissued(draft: Report) -> None:
    Report.objects.select_for_update().get(pk=draft.pk)  # so that two officers who press Issue come one at a time
    if issued_since(draft):
        raise ConflictError("This draft has been issued already. To issue another report, make a new draft.")


def require_correctable(report: Report, *, by_a: str = "report") -> None:
    """``by_a`` is the kind of its correction."""
    if report.kind != by_a:
        raise RefusedError("A report is corrected by a report, an evidence pack by a pack, and a packet by a packet.")
    if report.status != Report.Status.ISSUED:
        raise ConflictError("Only an issued report can be superseded.")
    later = report.corrections.filter(status=Report.Status.ISSUED).first()
    if later:
        raise ConflictError(f"{report} has been superseded by {str(later).lower()}. Correct that one.")
