from django.urls import path
from rest_framework.routers import SimpleRouter

from audit.api import findings, logs, reports, sessions

app_name = "api"

router = SimpleRouter()
router.register("sessions", sessions.SessionViewSet, "session")
router.register("findings", findings.FindingViewSet, "finding")
router.register("reports", reports.ReportViewSet, "report")

urlpatterns = [path("logs/", logs.LogsView.as_view(), name="logs"), *router.urls]
