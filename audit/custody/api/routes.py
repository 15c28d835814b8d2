from django.urls import path
from rest_framework.routers import SimpleRouter

from audit.custody.api import breaches, files, holds, log, sets

_router = SimpleRouter()
_router.register("custody/entries", log.EntryViewSet, "custody-entry")
_router.register("custody/files", files.FileViewSet, "custody-file")
_router.register("custody/breaches", breaches.BreachViewSet, "custody-breach")

API = [
    *_router.urls,
    path("custody/stock/", sets.StockView.as_view(), name="custody-stock"),
    path("custody/sets/", sets.SetsView.as_view(), name="custody-set-list"),
    path("custody/sets/<path:name>/", sets.LifeView.as_view(), name="custody-set-detail"),
    path("custody/holds/", holds.HoldsView.as_view(), name="custody-holds"),
    path("custody/holds/release/", holds.ReleaseView.as_view(), name="custody-holds-release"),
]
