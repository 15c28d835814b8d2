from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from audit.web.health import healthz, metrics, readyz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("readyz", readyz, name="readyz"),
    path("metrics", metrics, name="metrics"),
    path("api/v1/", include("audit.api.urls")),
    path("admin/login/", RedirectView.as_view(pattern_name="home"), name="admin-sign-in"),  # there is one door
    path("admin/", admin.site.urls),
    path("", include("audit.web.urls")),
]

handler400 = "audit.web.errors.bad_request"
handler404 = "audit.web.errors.not_found"
handler500 = "audit.web.errors.server_error"
