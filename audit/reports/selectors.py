"""The reports that an account may see, and what a report covers."""

from collections.abc import Iterable

from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery

from audit.core.models import Account, Session, Table
from audit.core.selectors import floor
from audit.core.selectors.sessions import known_tables, report_visible_to
from audit.incidents.models import Incident
from audit.incidents.selectors.incidents import visible_links
from audit.reports.models import Delivery, Pack, Packet, Report
from audit.review.models import Case, Note
from audit.review.selectors.notes import open_to_the_regulator
from audit.rulebooks.selectors.timeline import Timeline
from audit.rulebooks.selectors.versions import why_outdated

QUEUED = "queued"


def visible_reports(account: Account) -> QuerySet[Report]:
    corrections = Report.objects.filter(supersedes=OuterRef("pk"), status=Report.Status.ISSUED)
    deliveries = Delivery.objects.filter(report=OuterRef("pk")).order_by("id")
    related = ("asked_by", "table", "supersedes__pack", "supersedes__packet", "certificate", "pack", "packet__incident")
    reports = Report.objects.select_related(*related).annotate(
        session_count=Count("sessions", distinct=True),
        finding_count=Count("pack__items", distinct=True),
        superseded_by=Subquery(corrections.values("number")[:1]),
        delivered=Subquery(deliveries.values("created")[:1]),
    )
    return reports.filter(report_visible_to(account))


def awaiting_issue(reports: QuerySet[Report]) -> QuerySet[Report]:
    """Scheduled drafts, made or failed, for whose period nothing has been issued."""
    same = {name: OuterRef(name) for name in ("first_day", "last_day", "pit")}
    issued = Report.objects.filter(status=Report.Status.ISSUED, table=None, **same)
    return reports.filter(~Exists(issued), schedule__active=True).exclude(status=Report.Status.QUEUED)


def issued_since(draft: Report) -> Report | None:
    """The report that has been issued, or is being issued, over what this one covers since it was asked for."""
    later = Report.objects.filter(
        pk__gte=draft.pk,
        draft=False,
        first_day=draft.first_day,
        last_day=draft.last_day,
        table=draft.table_id,
        pit=draft.pit,
        supersedes=draft.supersedes_id,
    )
    later = later.exclude(status=Report.Status.FAILED).order_by("id")
    if draft.is_pack:
        return _pack_of_the_same(draft.pack, later)
    if draft.is_packet:
        return later.filter(packet__incident=draft.packet.incident_id).first()
    if draft.first_day:
        return later.first()
    chosen = set(draft.sessions.values_list("pk", flat=True))
    for report in later.filter(sessions=min(chosen, default=0)):
        if set(report.sessions.values_list("pk", flat=True)) == chosen:
            return report
    return None


def already_covering(draft: Report, account: Account) -> QuerySet[Report]:
    """Issued reports that stand over the same days and tables, but for the one that the draft corrects."""
    if not (draft.draft and draft.first_day):
        return Report.objects.none()
    same = {name: getattr(draft, name) for name in ("first_day", "last_day", "table_id", "pit")}
    issued = visible_reports(account).filter(status=Report.Status.ISSUED, **same)
    standing = issued.exclude(corrections__status=Report.Status.ISSUED)
    if draft.supersedes_id:
        standing = standing.exclude(pk=draft.supersedes_id)
    return standing.order_by("number")


def packets_of(incident: Incident, account: Account) -> QuerySet[Report]:
    return visible_reports(account).filter(packet__incident=incident).order_by("-id")


def sessions_linked_to(packet: Packet, account: Account) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=visible_links(account, packet.incident).values("session"))


def _pack_of_the_same(pack: Pack, reports: QuerySet[Report]) -> Report | None:
    chosen = set(pack.items.values_list("case", flat=True))
    for report in reports.filter(pack__items__case=min(chosen)):
        if set(report.pack.items.values_list("case", flat=True)) == chosen:
            return report
    return None


def cases_in(pack: Pack) -> QuerySet[Case]:
    """As they stand now, in the order of play."""
    cases = Case.objects.filter(pack_items__pack=pack).select_related("finding", "session__table")
    return cases.order_by("happened", "finding")


def sessions_behind(pack: Pack) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=pack.items.values("case__session"))


def stills_on(cases: Iterable[Case], *, whatever_audience: bool) -> QuerySet[Note]:
    """The notes that hold one. Otherwise only those that the regulator may see, as a pack is made for them."""
    notes = Note.objects.filter(case__in=cases, attachment__content_type__startswith="image/")
    return notes if whatever_audience else notes.filter(open_to_the_regulator())


def to_check_again(sessions: QuerySet[Session]) -> dict[int, str]:
    """By each session whose result may be about to change, why: ``QUEUED``, or a reason of ``why_outdated``."""
    timeline = Timeline()
    waiting = {}
    for session in sessions.select_related("run__rules").defer("run__rules__document").order_by("id"):
        why = QUEUED if session.pending else why_outdated(session, timeline)
        if why:
            waiting[session.pk] = why
    return waiting


def sessions_in_scope(report: Report, sessions: QuerySet[Session]) -> QuerySet[Session]:
    return at_its_tables(report, sessions.filter(day__range=(report.first_day, report.last_day)))


def at_its_tables(report: Report, sessions: QuerySet[Session]) -> QuerySet[Session]:
    if report.table:
        sessions = sessions.filter(table=floor.named(Table, report.table.code))
    return sessions.filter(table__pit=report.pit) if report.pit else sessions


def table_codes_of(report: Report) -> list[str] | None:
    """In every spelling, whether or not they are in use. None for the whole casino."""
    if report.table:
        tables = Table.objects.filter(pk__in=floor.spellings(Table, report.table.code))
    elif report.pit:
        tables = Table.objects.filter(pit=report.pit)
    else:
        return None
    return list(tables.values_list("code", flat=True))


def tables_in_scope(report: Report) -> QuerySet[Table]:
    """Those that ought to have a record."""
    tables = known_tables(report.asked_by) if report.asked_by else Table.objects.all()
    tables = tables.filter(in_use=True)
    if report.table:
        tables = Table.objects.filter(pk=floor.spellings(Table, report.table.code)[0])
    return tables.filter(pit=report.pit) if report.pit else tables
