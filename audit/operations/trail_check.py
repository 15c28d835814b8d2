"""Checking the chain, the records against it, and the working state against the records."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice

from django.db.models import Exists, OuterRef, Q

import games
from audit.core.database import one_moment
from audit.core.models import Account, Finding, ReviewStep, Run, Session, TrailEntry
from audit.core.trail.chain import standing_of
from audit.core.trail.seals import SEALS
from audit.custody.selectors.faults import custody_faults
from audit.incidents.selectors.checking import incident_faults
from audit.intake.models import Feed
from audit.intake.services.comparing import is_emptied
from audit.reports.models import Report
from audit.review.models import Case, Decision
from audit.review.selectors.payments import Ledger
from audit.review.services.totals import totals_of
from audit.verifying.links import broken_links
from games.log.time_on_record import seconds_on_record
from games.log.vocabulary import id_key

_BATCH = 200
_REVIEW_AFTER = {"completed": "completed", "signed_off": "signed_off", "sent_back": "awaiting", "reopened": "awaiting"}

Head = tuple[str, int, str]  # a report's name, and the number and hash of the entry that it carries


def faults(heads: Iterable[Head] = ()) -> Iterator[str]:
    """``heads`` are those of reports that are held elsewhere."""
    with one_moment():
        yield from broken_links(entry.as_dict() for entry in TrailEntry.objects.iterator(2000))
        yield from _head_faults([*heads, *_issued_heads()])
        for kind in SEALS:
            yield from _record_faults(kind)
        yield from _account_faults()
        yield from custody_faults()
        yield from incident_faults()
        for session in Session.objects.select_related("table").iterator(_BATCH):
            for fault in _session_faults(session):
                yield f"{session}: {fault}"


def _issued_heads() -> list[Head]:
    issued = Report.objects.filter(status=Report.Status.ISSUED)
    return [(str(report), report.trail_number, report.trail_hash) for report in issued]


def _head_faults(heads: Iterable[Head]) -> Iterator[str]:
    for name, number, digest in heads:
        if not TrailEntry.objects.filter(number=number, hash=digest).exists():
            yield f"{name} carries entry {number}, which is no longer as it was: history was rewritten."


def _record_faults(kind: str) -> Iterator[str]:
    seal = SEALS[kind]
    name = kind.replace("_", " ").capitalize()
    entries = TrailEntry.objects.filter(kind=kind).iterator(_BATCH)
    while batch := list(islice(entries, _BATCH)):
        digests = seal.digests([entry.subject or 0 for entry in batch])
        for entry in batch:
            if entry.subject not in digests:
                yield f"{name} {entry.subject} has been removed (entry {entry.number})."
            elif digests[entry.subject] != entry.digest:
                yield f"{name} {entry.subject}, or something in it, has been changed (entry {entry.number})."
    has_entry = Exists(TrailEntry.objects.filter(kind=kind, subject=OuterRef("pk")))
    for pk in seal.rows().exclude(has_entry).values_list("pk", flat=True):
        yield f"{name} {pk} has no entry in the trail."


def _account_faults() -> Iterator[str]:
    for account in Account.objects.all():
        last = TrailEntry.objects.filter(kind="account", subject=account.pk).last()
        if last is None or last.detail != json.dumps(standing_of(account), sort_keys=True):
            yield f"The account {account.username} is not as the trail last recorded it."


def _session_faults(session: Session) -> Iterator[str]:
    """What the pages show of a session is kept in ordinary rows. It must be what its sealed records say."""
    record = session.records.order_by("revision").last()
    try:
        events = record.unpack() if record else None
    except Exception:  # whatever is wrong with its bytes, its digest has said so
        return
    if events is None:
        is_live = session.status == Session.Status.OPEN and Feed.objects.filter(session=session).exists()
        if not is_live:
            yield "it has no log."
    else:
        same_table = id_key(str(session.table or "")) == id_key(events.table or "")
        if not same_table or session.opened != events.opened:
            yield "its table or time is not that of its log."
        if session.emptied and not is_emptied(events):
            yield "it is marked as emptied, but its log holds play."
        if not _has_true_time_on_record(session, events):
            yield "its time on record is not that of its log."

    latest_run = session.runs.order_by("id").last()
    current_run_id = latest_run.pk if latest_run and session.status == Session.Status.CHECKED else None
    if session.run_id != current_run_id:
        yield "its current run is not its latest."
    yield from _step_faults(session, has_log=record is not None)
    yield from _case_faults(session, latest_run)


def _has_true_time_on_record(session: Session, events: games.Session) -> bool:
    if session.status != Session.Status.CHECKED or session.seconds_on_record is None:
        return True  # it counts as no audit
    in_log = seconds_on_record(events)
    expected = {(id_key(code), seconds, session.day) for code, seconds in in_log.dealers.items()}
    times = session.times_on_record.values_list("staff__code", "seconds", "day")
    stored = {(id_key(code), seconds, day) for code, seconds, day in times}
    return session.seconds_on_record == in_log.table and stored == expected


def _step_faults(session: Session, *, has_log: bool) -> Iterator[str]:
    review = "awaiting"
    if has_log:
        confidential = session.records.filter(revision=1, log__confidential=True).exists()
    else:  # a live session has nothing yet to say how it began
        confidential = session.confidential
    for act in session.steps.order_by("id").values_list("act", flat=True):
        if act in _REVIEW_AFTER:
            review = _REVIEW_AFTER[act]
        else:
            confidential = act == ReviewStep.Act.HIDDEN
    if session.review != review:
        yield "its review is not where its steps left it."
    if session.confidential != confidential:
        yield "whether it is confidential was changed off the record."


def _case_faults(session: Session, latest_run: Run | None) -> Iterator[str]:
    cases = list(Case.objects.filter(session=session, current=True).select_related("finding"))
    by_hand_or_latest = Finding.objects.filter(Q(run=None) | Q(run=latest_run), session=session)
    if {case.finding_id for case in cases} != set(by_hand_or_latest.values_list("pk", flat=True)):
        yield "a finding has been hidden from its review, or one put in."

    decisions = Decision.objects.filter(case__session=session).order_by("id")
    latest_decisions = {decision.case_id: decision for decision in decisions}
    ledger = Ledger([session.pk])
    for case in cases:
        decision = latest_decisions.get(case.pk)
        sealed = (decision.pk, decision.outcome) if decision else (None, "open")
        if (case.decision_id, case.state) != sealed:
            yield f"finding {case.finding_id} is not in the state that its decisions give."
        elif _differs(case, ledger.money_of(case)):
            yield f"the money on finding {case.finding_id} is not what its payments give."
    if _differs(session, totals_of(session) | ledger.with_no_finding()):
        yield "its totals are not those of its findings."


def _differs(row: Case | Session, figures: dict[str, int]) -> bool:
    return any(getattr(row, name) != figure for name, figure in figures.items())
