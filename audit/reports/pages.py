"""Asking for audit PDFs, fetching them, and what is needed to verify them."""

from collections import Counter
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from audit.core.errors import RefusedError
from audit.core.fields import offered_to, valid_data
from audit.core.models import Session, TrailEntry
from audit.core.pages.access import SignedIn, needs
from audit.core.pages.paging import page_of
from audit.core.roles import Right
from audit.core.selectors.sessions import counted_sessions, holding_play, visible_sessions, visible_to, with_links
from audit.incidents.models import IncidentEntry
from audit.incidents.selectors.incidents import incident_of, is_named, visible_entries
from audit.reports import downloads, expiry, forms
from audit.reports.models import Certificate, Report, Schedule
from audit.reports.selectors import (
    already_covering,
    awaiting_issue,
    cases_in,
    issued_since,
    packets_of,
    sessions_behind,
    sessions_in_scope,
    sessions_linked_to,
    stills_on,
    to_check_again,
    visible_reports,
)
from audit.reports.services import keys, packets, packs, schedules
from audit.reports.services.reporting import ask_again, ask_for_report, record_delivery
from audit.review.pages.lists import chosen_findings, filter_in_words


def _report_for(request: SignedIn, pk: int) -> Report:
    return get_object_or_404(visible_reports(request.user), pk=pk)


@needs(Right.READ_REPORTS)
def reports(request: SignedIn) -> HttpResponse:
    if request.method == "POST" and not request.user.may(Right.REVIEW):
        raise PermissionDenied
    form = offered_to(request.user, forms.PeriodForm(request.POST or None))
    if form.is_valid():
        try:
            return redirect(ask_for_report(request.user, draft=True, **form.cleaned_data))
        except RefusedError as error:
            form.add_error(None, str(error))
    shown = visible_reports(request.user)
    if "waiting" in request.GET:
        shown = awaiting_issue(shown)
    page = page_of(request, shown.order_by("-id"))
    context = {
        "reports": page,
        "form": form,
        "schedules": Schedule.objects.filter(active=True).order_by("id"),
        "expiring": expiry.to_warn_of(request.user),
        "schedule_form": forms.ScheduleForm(auto_id="schedule_%s"),
        "waiting": any(report.status == Report.Status.QUEUED for report in page),
    }
    return render(request, "reports/list.html", context)


@needs(Right.READ_REPORTS)
def report_page(request: SignedIn, pk: int) -> HttpResponse:
    report = _report_for(request, pk)
    issued = None if report.status == Report.Status.ISSUED else issued_since(report)
    sessions = visible_sessions(request.user).filter(reports=report)
    context: dict[str, Any] = {
        "report": report,
        "issued_as": issued and visible_reports(request.user).filter(pk=issued.pk).first(),
        "already_covering": [] if issued else already_covering(report, request.user),
        "sessions": page_of(request, with_links(request.user, sessions).order_by("played", "id")),
        "unsigned": report.sessions.filter(holding_play()).exclude(review="signed_off").count(),
        "deliveries": report.deliveries.select_related("by").order_by("id"),
        "correction": visible_reports(request.user).filter(supersedes=report, status=Report.Status.ISSUED).first(),
        "correction_form": forms.CorrectionForm(),
        "delivery_form": forms.DeliveryForm(),
        "waiting": report.status == Report.Status.QUEUED,
    }
    if report.status != Report.Status.ISSUED:
        why_by_session = to_check_again(_covered_now(request, report))
        context["to_check_again"] = Counter(why_by_session.values())
        context["to_check_count"] = len(why_by_session)
        context["expiring"] = expiry.to_warn_of(request.user)
    if report.is_pack:
        context |= _about_pack(request, report)
    if report.is_packet:
        context |= _about_packet(request, report)
    return render(request, "reports/report.html", context)


def _about_pack(request: SignedIn, report: Report) -> dict[str, Any]:
    pack = report.pack
    cases = list(cases_in(pack).filter(visible_to(request.user, "session__")))
    about: dict[str, Any] = {
        "pack_findings": cases,
        "pack_form": forms.PackOptions(initial={"title": pack.title, "all_stills": pack.all_stills}),
    }
    if request.user.may(Right.OVERSEE):
        every_still = stills_on(cases, whatever_audience=True).count()
        about["kept_stills"] = every_still - stills_on(cases, whatever_audience=False).count()
        about["confidential_findings"] = sum(case.session.confidential for case in cases)
    return about


def _about_packet(request: SignedIn, report: Report) -> dict[str, Any]:
    incident = report.packet.incident
    entries = visible_entries(request.user, incident)
    notes = entries.filter(act=IncidentEntry.Act.COMMENTED)
    issued = packets_of(incident, request.user).filter(status=Report.Status.ISSUED)
    standing = issued.exclude(corrections__status=Report.Status.ISSUED)
    return {
        "incident": incident,
        "named": is_named(request.user, incident),
        "notes_left_out": notes.exclude(audience=IncidentEntry.Audience.EVERYONE).count(),
        "holds_secrets": incident.is_confidential or _covered_now(request, report).filter(confidential=True).exists(),
        "also_standing": standing.exclude(pk=report.supersedes_id or 0),
    }


def _covered_now(request: SignedIn, report: Report) -> QuerySet[Session]:
    """A period is gathered afresh when it is issued."""
    if report.is_pack:
        return sessions_behind(report.pack)
    if report.is_packet:
        return sessions_linked_to(report.packet, request.user)
    if report.first_day:
        return sessions_in_scope(report, counted_sessions(request.user))
    return visible_sessions(request.user).filter(reports=report)


@needs(Right.READ_REPORTS)
def pdf(request: SignedIn, pk: int) -> FileResponse:
    return downloads.report_pdf(_report_for(request, pk), request.user)


@needs(Right.REVIEW)
@require_POST
def report_on_session(request: SignedIn, pk: int) -> HttpResponse:
    session = get_object_or_404(visible_sessions(request.user), pk=pk)
    return redirect(ask_for_report(request.user, [session], draft=True))


@needs(Right.REVIEW)
@require_POST
def pack_of_findings(request: SignedIn) -> HttpResponse:
    findings = chosen_findings(request)[: packs.MOST_FINDINGS + 1]
    return redirect(packs.ask_for_pack(request.user, findings, draft=True, chosen_by=filter_in_words(request)))


@needs(Right.REVIEW)
@require_POST
def packet_of_incident(request: SignedIn, pk: int) -> HttpResponse:
    return redirect(packets.ask_for_packet(request.user, incident_of(request.user, pk), draft=True))


@needs(Right.REVIEW)
@require_POST
def again(request: SignedIn, pk: int) -> HttpResponse:
    """Issue a draft, make it afresh, or draft the correction of an issued report."""
    report = _report_for(request, pk)
    asked = valid_data(forms.CorrectionForm(request.POST)) if report.status == Report.Status.ISSUED else {}
    draft = "issue" not in request.POST
    if report.is_packet:
        return redirect(packets.ask_again(request.user, report, draft=draft, **asked))
    if report.is_pack:
        options = valid_data(forms.PackOptions(request.POST))
        asked |= {name: options[name] for name in ("title", "all_stills", "pseudonyms")}
        return redirect(packs.ask_again(request.user, report, draft=draft, **asked))
    report.pseudonyms = "pseudonyms" in request.POST  # in memory only, as the pattern for the new one
    return redirect(ask_again(request.user, report, draft=draft, **asked))


@needs(Right.ISSUE_REPORTS)
@require_POST
def deliver(request: SignedIn, pk: int) -> HttpResponse:
    report = _report_for(request, pk)
    asked = valid_data(forms.DeliveryForm(request.POST))
    record_delivery(report, request.user, **asked)
    return redirect(report)


@needs(Right.ISSUE_REPORTS)
@require_POST
def add_schedule(request: SignedIn) -> HttpResponse:
    asked = valid_data(forms.ScheduleForm(request.POST))
    schedules.add_schedule(request.user, **asked)
    return redirect("reports")


@needs(Right.ISSUE_REPORTS)
@require_POST
def stop_schedule(request: SignedIn, pk: int) -> HttpResponse:
    schedules.stop_schedule(get_object_or_404(Schedule, pk=pk))
    return redirect("reports")


@needs(Right.READ_REPORTS)
def verifying(request: SignedIn) -> HttpResponse:
    context: dict[str, Any] = {
        "current": keys.current_certificate(),
        "certificates": Certificate.objects.order_by("-id"),
    }
    if request.user.may(Right.READ_TRAIL):
        context["entries"] = page_of(request, TrailEntry.objects.order_by("-number"))
    return render(request, "reports/verifying.html", context)


@needs(Right.READ_REPORTS)
def certificate(request: SignedIn, pk: int) -> FileResponse:
    return downloads.certificate(get_object_or_404(Certificate, pk=pk))


@needs(Right.READ_TRAIL)
def trail(request: SignedIn) -> FileResponse:
    return downloads.trail()
