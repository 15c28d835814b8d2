from django.urls import path
from rest_framework.routers import SimpleRouter

from audit.incidents.api.incidents import IncidentViewSet
from audit.incidents.api.letters import LetterPdfView, LettersView, SuggestedLetterView
from audit.incidents.api.money import PaymentsView
from audit.incidents.pages import acts, incident, letters, listing, money, opening, play, recording

PAGES = [
    path("incidents/", listing.incidents, name="incidents"),
    path("incidents/new/", opening.open_one, name="incident-open"),
    path("incidents/<int:pk>/", incident.incident_page, name="incident"),
    path("incidents/<int:pk>/attachments/<int:entry>/", incident.attachment, name="incident-attachment"),
    path("incidents/<int:pk>/correct/", acts.correct, name="incident-correct"),
    path("incidents/<int:pk>/comment/", acts.comment, name="incident-comment"),
    path("incidents/<int:pk>/meet/", acts.meet, name="incident-meet"),
    path("incidents/<int:pk>/give-up/", acts.give_up, name="incident-give-up"),
    path("incidents/<int:pk>/take-back/", acts.take_back, name="incident-take-back"),
    path("incidents/<int:pk>/decide/", acts.decide, name="incident-decide"),
    path("incidents/<int:pk>/reopen/", acts.reopen, name="incident-reopen"),
    path("incidents/<int:pk>/link/", acts.link, name="incident-link"),
    path("incidents/<int:pk>/other-money/", acts.other_money, name="incident-other-money"),
    path("incidents/<int:pk>/hold-video/", acts.hold_video, name="incident-hold-video"),
    path("incidents/<int:pk>/release-video/", acts.release_video, name="incident-release-video"),
    path("incidents/<int:pk>/confidential/", acts.confidential, name="incident-confidential"),
    path("incidents/<int:pk>/unlink/<int:link>/", acts.unlink, name="incident-unlink"),
    path("incidents/<int:pk>/payments/", money.payments, name="incident-payments"),
    path("incidents/<int:pk>/play/", play.patrons_play, name="incident-play"),
    path("incidents/<int:pk>/record/", recording.record, name="incident-record"),
    path("incidents/<int:pk>/letter/", letters.write, name="incident-letter"),
    path("incidents/<int:pk>/letters/<int:number>/pdf/", letters.pdf, name="incident-letter-pdf"),
]

router = SimpleRouter()
router.register("incidents", IncidentViewSet, "incident")

API = [
    path("incidents/<int:pk>/suggested-letter/", SuggestedLetterView.as_view(), name="incident-suggested-letter"),
    path("incidents/<int:pk>/letters/", LettersView.as_view(), name="incident-letters"),
    path("incidents/<int:pk>/letters/<int:number>/pdf/", LetterPdfView.as_view(), name="incident-letter-pdf"),
    path("incidents/<int:pk>/payments/", PaymentsView.as_view(), name="incident-payments"),
    *router.urls,
]
