from django.urls import path

from audit.custody.api import routes
from audit.custody.pages import breaches, files, log, one_set, steps, stock, witnessing

PAGES = [
    path("custody/", stock.front_page, name="custody"),
    path("custody/stock/", stock.stock_page, name="custody-stock"),
    path("custody/step/", steps.step_page, name="custody-step"),
    path("custody/steps/<int:pk>/", steps.recorded_page, name="custody-recorded"),
    path("custody/steps/<int:pk>/countersign/", witnessing.countersign, name="custody-countersign"),
    path("custody/witness/", witnessing.waiting_page, name="custody-witness"),
    path("custody/witness/<int:pk>/", witnessing.answer, name="custody-answer"),
    path("custody/set/", one_set.set_page, name="custody-set"),
    path("custody/set/hold/", one_set.hold_for_evidence, name="custody-hold"),
    path("custody/set/release/", one_set.end_hold, name="custody-release"),
    path("custody/log/", log.log_page, name="custody-log"),
    path("custody/log/<int:pk>/", log.entry_page, name="custody-entry"),
    path("custody/log/<int:pk>/correct/", log.correct, name="custody-correct"),
    path("custody/files/", files.files_page, name="custody-files"),
    path("custody/files/upload/", files.upload, name="custody-upload"),
    path("custody/files/<int:pk>/", files.file_page, name="custody-file"),
    path("custody/files/<int:pk>/file/", files.original, name="custody-original"),
    path("custody/files/<int:pk>/strike-out/", files.strike_out, name="custody-strike-out"),
    path("custody/breaches/", breaches.breaches_page, name="custody-breaches"),
    path("custody/breaches/decide/", breaches.decide_several, name="custody-breaches-decide"),
    path("custody/breaches/<int:pk>/", breaches.breach_page, name="custody-breach"),
    path("custody/breaches/<int:pk>/decide/", breaches.decide, name="custody-breach-decide"),
    path("custody/breaches/<int:pk>/comment/", breaches.comment, name="custody-breach-comment"),
]

API = routes.API
