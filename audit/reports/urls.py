from django.urls import path
from rest_framework.routers import SimpleRouter

from audit.reports import api, pages

PAGES = [
    path("sessions/<int:pk>/report/", pages.report_on_session, name="session-report"),
    path("findings/pack/", pages.pack_of_findings, name="findings-pack"),
    path("incidents/<int:pk>/packet/", pages.packet_of_incident, name="incident-packet"),
    path("reports/", pages.reports, name="reports"),
    path("reports/<int:pk>/", pages.report_page, name="report"),
    path("reports/<int:pk>/pdf/", pages.pdf, name="report-pdf"),
    path("reports/<int:pk>/again/", pages.again, name="report-again"),
    path("reports/<int:pk>/deliver/", pages.deliver, name="report-deliver"),
    path("reports/schedules/", pages.add_schedule, name="schedule-add"),
    path("reports/schedules/<int:pk>/stop/", pages.stop_schedule, name="schedule-stop"),
    path("reports/verifying/", pages.verifying, name="verifying"),
    path("reports/certificates/<int:pk>.pem", pages.certificate, name="certificate"),
    path("reports/trail.jsonl", pages.trail, name="trail"),
]

router = SimpleRouter()
router.register("reports", api.ReportViewSet, "report")

API = [
    path("certificate/", api.CertificateView.as_view(), name="certificate"),
    path("trail/", api.TrailView.as_view(), name="trail"),
    *router.urls,
]
