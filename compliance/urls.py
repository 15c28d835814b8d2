from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from audit.web.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", include("audit.api.urls")),
    path("admin/login/", RedirectView.as_view(pattern_name="home"), name="admin-sign-in"),  # there is one door
    path("admin/", admin.site.urls),
    path("", include("audit.web.urls")),
]
