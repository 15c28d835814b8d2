from django.urls import path
from rest_framework.routers import SimpleRouter

from audit.jurisdictions.api.jurisdictions import InForceView, JurisdictionViewSet
from audit.jurisdictions.api.versions import JurisdictionVersionViewSet
from audit.jurisdictions.pages import editing, overview, versions

# Under rulebooks/, so that the menu shows that section.
_VERSION = "rulebooks/jurisdictions/versions/<int:pk>/"

PAGES = [
    path("rulebooks/jurisdictions/", overview.overview, name="jurisdictions"),
    path("rulebooks/jurisdictions/new/", overview.start, name="jurisdiction-start"),
    path("rulebooks/jurisdictions/shipped/<str:name>/", overview.show_shipped, name="jurisdiction-shipped"),
    path(_VERSION, versions.show, name="jurisdiction-version"),
    path(_VERSION + "edit/", editing.figures, name="jurisdiction-edit"),
    path(_VERSION + "source/", editing.source, name="jurisdiction-source"),
    path(_VERSION + "submit/", versions.submit, name="jurisdiction-submit"),
    path(_VERSION + "approve/", versions.approve, name="jurisdiction-approve"),
    path(_VERSION + "send-back/", versions.send_back, name="jurisdiction-send-back"),
    path(_VERSION + "discard/", versions.discard, name="jurisdiction-discard"),
    path(_VERSION + "draft/", versions.draft_from, name="jurisdiction-draft-from"),
    path(_VERSION + "yaml/", versions.yaml, name="jurisdiction-yaml"),
    path(_VERSION + "document/", versions.document, name="jurisdiction-document"),
]

router = SimpleRouter()
router.register("jurisdictions", JurisdictionViewSet, "jurisdiction")
router.register("jurisdiction-versions", JurisdictionVersionViewSet, "jurisdiction-version")

API = [path("jurisdiction/", InForceView.as_view(), name="jurisdiction-in-force"), *router.urls]
