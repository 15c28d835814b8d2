from django.urls import URLPattern
from rest_framework.routers import SimpleRouter

from audit.incidents.api.incidents import IncidentViewSet

PAGES: list[URLPattern] = []

router = SimpleRouter()
router.register("incidents", IncidentViewSet, "incident")

API = router.urls
