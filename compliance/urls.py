from django.contrib import admin
from django.urls import include, path

from audit.web.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("api/v1/", include("audit.api.urls")),
    path("admin/", admin.site.urls),
    path("", include("audit.web.urls")),
]
