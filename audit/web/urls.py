from django.contrib.auth import views as auth
from django.urls import path

from audit.web import home, logs, reports, sessions
from audit.web.rulebooks import editing, overview, versions

urlpatterns = [
    path("", home.home, name="home"),
    path("sign-in/", auth.LoginView.as_view(template_name="pages/sign_in.html"), name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path(
        "password/",
        auth.PasswordChangeView.as_view(template_name="pages/password.html", success_url="/"),
        name="password",
    ),
    path("upload/", logs.upload, name="upload"),
    path("logs/<int:pk>/", logs.log, name="log"),
    path("logs/<int:pk>/file/", logs.log_file, name="log-file"),
    path("sessions/", sessions.sessions, name="sessions"),
    path("sessions/<int:pk>/", sessions.session, name="session"),
    path("sessions/<int:pk>/check/", sessions.check, name="session-check"),
    path("sessions/<int:pk>/report/", reports.report_on_session, name="session-report"),
    path("reports/", reports.reports, name="reports"),
    path("reports/<int:pk>/", reports.report, name="report"),
    path("reports/<int:pk>/pdf/", reports.pdf, name="report-pdf"),
    path("rulebooks/", overview.rulebooks, name="rulebooks"),
    path("rulebooks/assign/", overview.assign, name="assign"),
    path("rulebooks/compare/", overview.compare, name="compare"),
    path("rulebooks/outdated/", overview.outdated_sessions, name="outdated"),
    path("rulebooks/schema.json", overview.schema, name="rulebook-schema"),
    path("rulebooks/<int:pk>/new-version/", overview.new_version, name="rulebook-new-version"),
    path("rulebooks/previews/<int:pk>/", versions.impact, name="impact"),
    path("rulebooks/versions/<int:pk>/", versions.version, name="version"),
    path("rulebooks/versions/<int:pk>/edit/", editing.values, name="version-edit"),
    path("rulebooks/versions/<int:pk>/source/", editing.source, name="version-source"),
    path("rulebooks/versions/<int:pk>/submit/", versions.submit, name="version-submit"),
    path("rulebooks/versions/<int:pk>/approve/", versions.approve, name="version-approve"),
    path("rulebooks/versions/<int:pk>/send-back/", versions.send_back, name="version-send-back"),
    path("rulebooks/versions/<int:pk>/discard/", versions.discard, name="version-discard"),
    path("rulebooks/versions/<int:pk>/preview/", versions.preview, name="version-preview"),
    path("rulebooks/versions/<int:pk>/yaml/", versions.yaml, name="version-yaml"),
    path("rulebooks/versions/<int:pk>/pdf/", versions.pdf, name="version-pdf"),
    path("rulebooks/versions/<int:pk>/document/", versions.document, name="version-document"),
]
