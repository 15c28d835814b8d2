"""Who may see a session. Every list, count, choice, file, refusal and report that comes of sessions starts here."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from django.apps import apps
from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from audit.core.models import Account, Arrival, Copy, Finding, Log, Record, Run, Session, Staff, Table
from audit.core.roles import Right
from games.log.vocabulary import id_key

_DAY = timedelta(days=1)


def in_the_open(prefix: str = "") -> Q:
    """The condition on a session, or with a prefix on what belongs to one."""
    return Q((f"{prefix}confidential", False))


def known_to(account: Account, prefix: str = "") -> Q:
    """The sessions whose being here is no secret from this account, though it may not be able to open them all."""
    return Q() if account.may(Right.OVERSEE) else in_the_open(prefix)


def visible_to(account: Account, prefix: str = "") -> Q:
    """The sessions that this account may open."""
    if account.may(Right.REVIEW):
        return known_to(account, prefix)
    if account.may(Right.SEND_PLAY):
        return known_to(account, prefix) & Q((f"{prefix}sent_by", account))
    # A report with pseudonyms does not open its sessions, whose pages name the players.
    issued = _rows_of("ReportEntry").filter(report__status="issued", report__pseudonyms=False).values("session")
    readable = issued if account.may(Right.READ_REPORTS) else []
    return Q((f"{prefix}pk__in", readable))


def report_visible_to(account: Account) -> Q:
    """The condition on a report. The pit reads none with a hidden session, incident or still, or with patterns."""
    if account.may(Right.OVERSEE):
        return Q()
    if account.may(Right.REVIEW):
        hidden_sessions = Session.objects.filter(~visible_to(account), reports=OuterRef("pk"))
        items = _rows_of("PackItem").filter(pack__report=OuterRef("pk"))
        hidden_findings = items.filter(~visible_to(account, "case__session__") | Q(pack__all_stills=True))
        hidden_incident = Q(incident__confidential=True) | Q(incident__follows__confidential=True)
        hidden_packet = _rows_of("Packet").filter(hidden_incident | Q(all_links=True), report=OuterRef("pk"))
        mentions = _rows_of("Mention").filter(report=OuterRef("pk"))
        hidden_mentions = mentions.filter(hidden_incident | Q(session__confidential=True))
        hidden = (hidden_sessions, hidden_findings, hidden_packet, hidden_mentions)
        return Q(*(~Exists(rows) for rows in hidden), patterns=False)
    if account.may(Right.READ_REPORTS):
        return Q(status="issued")
    return Q(pk__in=[])


def _rows_of(model_name: str) -> QuerySet[Any]:
    """A later subject's table, by name as in a foreign key, so that who may see what is all decided here."""
    rows: QuerySet[Any] = apps.get_model("audit", model_name).objects.all()
    return rows


def counted_once(account: Account | None, prefix: str = "") -> Q:
    """Leaves out a copy whose original this account sees. With no account, as in a scheduled job, all are seen."""
    copies = Copy.objects.filter(visible_to(account, "original__")) if account else Copy.objects.all()
    return ~Q((f"{prefix}pk__in", copies.values("session")))


def holding_play(prefix: str = "") -> Q:
    """Leaves out a session that was emptied. Its findings by hand and its payments still count."""
    return Q((f"{prefix}emptied", False))


def visible_sessions(account: Account) -> QuerySet[Session]:
    sessions = Session.objects.filter(visible_to(account))
    return sessions.select_related("table", "run__rules").defer("run__rules__document")


def counted_sessions(account: Account) -> QuerySet[Session]:
    """For totals."""
    return visible_sessions(account).filter(counted_once(account))


def uncounted_ids(account: Account) -> QuerySet[Any]:
    """Of the sessions that ``counted_sessions`` leaves out. A large sum is quicker with these few taken off it."""
    copies: QuerySet[Any] = Copy.objects.filter(visible_to(account, "original__")).values("session")
    if account.may(Right.OVERSEE):
        return copies
    return copies.union(Session.objects.filter(~visible_to(account)).values("pk"))


def originals_of(account: Account, session: Session) -> QuerySet[Session]:
    """The sessions that count in this one's place, the first of them first."""
    return visible_sessions(account).filter(as_original__session=session).order_by("id")


def copies_of(account: Account, session: Session) -> QuerySet[Session]:
    return visible_sessions(account).filter(as_copy__original=session).order_by("id")


def with_links(account: Account, sessions: QuerySet[Session]) -> QuerySet[Session]:
    """For a list. Each gets the ids of the session that it is a ``copy_of``, and that it was ``copied_as``."""
    originals = Copy.objects.filter(visible_to(account, "original__"), session=OuterRef("pk")).order_by("original")
    copies = Copy.objects.filter(visible_to(account, "session__"), original=OuterRef("pk")).order_by("session")
    return sessions.annotate(
        copy_of=Subquery(originals.values("original")[:1]),
        copied_as=Subquery(copies.values("session")[:1]),
    )


def without_copies(sessions: list[Session]) -> list[Session]:
    """Of sessions that were chosen one by one, all but those whose original was chosen too."""
    chosen = {session.pk for session in sessions}
    links = Copy.objects.values_list("session", "original")
    copies = {copy for copy, original in links if original in chosen}
    return [session for session in sessions if session.pk not in copies]


def known_tables(account: Account | None) -> QuerySet[Table]:
    """Not those of which only confidential play tells. With no account, those that anyone may know."""
    if account and account.may(Right.OVERSEE):
        return Table.objects.all()
    has_rules = Exists(_rows_of("Assignment").filter(table=OuterRef("pk")))
    entered = Q(from_log=False) | ~Q(pit="") | Q(has_rules)
    played_at = Exists(Session.objects.filter(in_the_open(), table=OuterRef("pk")))
    return Table.objects.filter(entered | Q(played_at))


def known_staff() -> QuerySet[Staff]:
    """Those whom anyone may know: not those of whom only confidential play tells."""
    has_account = Exists(Account.objects.filter(staff=OuterRef("pk")))
    entered = Q(from_log=False) | ~Q(name="") | Q(has_account)
    worked = Exists(Session.staff.through.objects.filter(in_the_open("session__"), staff=OuterRef("pk")))
    return Staff.objects.filter(entered | Q(worked))


def may_see(account: Account, session: Session) -> bool:
    return Session.objects.filter(visible_to(account), pk=session.pk).exists()


def is_named_in(account: Account, session: Session) -> bool:
    """By the staff id that an admin gave the account, or by its own name, in any revision of the log."""
    own_ids = {id_key(account.username)}
    if account.staff:
        own_ids.add(id_key(account.staff.code))
    return any(id_key(code) in own_ids for code in session.staff.values_list("code", flat=True))


def runs_of(session: Session) -> QuerySet[Run]:
    return session.runs.select_related("rules", "record__log", "pinned").defer(
        "rules__document", "record__events", "record__log__content"
    )


def records_of(session: Session) -> QuerySet[Record]:
    return (
        session.records.select_related("log__sent_by", "revised_by")
        .defer("events", "log__content")
        .order_by("revision")
    )


def visible_findings(account: Account, *, earlier_runs: bool = False) -> QuerySet[Finding]:
    """Those of each session's latest run and those added by hand, unless the earlier ones are wanted too."""
    findings = Finding.objects.filter(visible_to(account, "session__"))
    findings = findings.select_related("session__table", "case__decision__by", "case__assignee")
    if not account.may(Right.READ_FINDINGS):
        return findings.none()
    return findings if earlier_runs else findings.filter(case__current=True)


def counted_findings(account: Account) -> QuerySet[Finding]:
    """For totals."""
    return visible_findings(account).filter(counted_once(account, "session__"))


def findings_to_list(account: Account, filters: Mapping[str, Any]) -> QuerySet[Finding]:
    """A copy's findings are listed only where it is asked for, or where they wait for someone."""
    copies_too = any(filters.get(name) for name in ("session", "run", "needs"))
    return visible_findings(account) if copies_too else counted_findings(account)


def known_logs(account: Account) -> QuerySet[Log]:
    """A file is a secret as a whole if any session in it is."""
    logs = Log.objects.defer("content")
    return logs if account.may(Right.OVERSEE) else logs.exclude(_holds_a_secret(OuterRef("pk")))


def visible_logs(account: Account) -> QuerySet[Log]:
    """A file whose play is not all accounted for by sessions could hold anything, so it is not passed around."""
    logs = known_logs(account).select_related("sent_by")
    if account.may(Right.OVERSEE):
        return logs
    # A revision takes one session from its file, and ignores the rest.
    accounted_for = Q(Exists(Arrival.objects.filter(log=OuterRef("pk")))) | Q(session_count=1)
    read_since = Log.objects.filter(sha256=OuterRef("sha256"), sent_by=account, pk__gt=OuterRef("pk"))
    hidden_since = Exists(read_since.filter(_holds_a_secret(OuterRef("pk"))))
    logs = logs.alias(first_read_as=Cast(KT("read_with__read_before"), BigIntegerField()))
    hidden_as_first_read = _holds_a_secret(OuterRef("first_read_as"))
    own_refusal = Q(accepted=False, confidential=False, sent_by=account) & ~hidden_since & ~hidden_as_first_read
    logs = logs.filter((Q(accepted=True) & accounted_for) | own_refusal)
    if account.may(Right.REVIEW):
        return logs
    own_file_read_again = Exists(Log.objects.filter(pk=OuterRef("first_read_as"), sent_by=account))
    return logs.filter(Q(sent_by=account) | Q(own_file_read_again))


def _holds_a_secret(log: Any) -> Q:
    secret = ~in_the_open("session__")
    arrived = Exists(Arrival.objects.filter(secret, log=log))
    revised = Exists(Record.objects.filter(secret, log=log))
    return Q(arrived) | Q(revised)


def played_between(sessions: QuerySet[Session], first_day: date, last_day: date) -> QuerySet[Session]:
    return sessions.filter(day__range=(first_day, last_day))


def overlapping(account: Account, session: Session) -> QuerySet[Session]:
    """Other sessions at the same table and time. They may be the same play, recorded differently."""
    if not (session.table_id and session.opened and session.ended):
        return Session.objects.none()
    near = visible_sessions(account).filter(table=session.table_id, day__range=(session.day - _DAY, session.day + _DAY))
    others = near.filter(holding_play(), opened__lt=session.ended, ended__gt=session.opened).exclude(pk=session.pk)
    holds_no_play = session.opened == session.ended and session.run and not session.run.rolls
    if session.emptied or holds_no_play or originals_of(account, session).exists():
        return others.none()  # it is not counted, so it doubles nothing
    return others.filter(counted_once(account)).order_by("id")
