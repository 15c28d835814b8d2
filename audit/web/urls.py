from django.contrib.auth import views as auth
from django.urls import path

from audit.web import home, logs, reports, sessions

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
]
