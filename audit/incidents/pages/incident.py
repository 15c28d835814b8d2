"""One incident: what to do next, and all that is known of it."""

from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, render

from audit.core import downloads
from audit.core.pages.access import SignedIn, needs
from audit.core.roles import Right
from audit.incidents.forms.acts import IncidentCommentForm
from audit.incidents.pages.money import money_context
from audit.incidents.selectors import play
from audit.incidents.selectors.deadlines import deadlines_of
from audit.incidents.selectors.incidents import incident_of, is_named, visible_entries, visible_links
from audit.incidents.selectors.letters import draft_of, letters_of, suggestion_for
from audit.incidents.selectors.next_steps import most_pressing_first
from audit.review.selectors.notes import usual_audience


@needs(Right.READ_FINDINGS)
def incident_page(request: SignedIn, pk: int) -> HttpResponse:
    account = request.user
    incident = incident_of(account, pk)
    deadlines = list(deadlines_of(incident))
    waiting = most_pressing_first(deadlines)
    links = list(visible_links(account, incident))
    letters = list(letters_of(incident))
    context = {
        "incident": incident,
        "deadlines": sorted(deadlines, key=lambda deadline: bool(deadline.replaced_by_id)),
        "waiting": waiting,
        "not_set": [deadline for deadline in deadlines if deadline.due is None and not deadline.met_by],
        "letter_is_a_duty": any(deadline.name == "answer_patron" for deadline in waiting),
        "links": links,
        "letters": letters,
        "last_letter": letters[-1] if letters else None,
        "entries": visible_entries(account, incident).order_by("-id"),
    }
    if account.may(Right.REVIEW):
        linked = {link.session_id for link in links if link.session_id}
        covering = play.sessions_covering(account, incident)
        context |= {
            "is_named": is_named(account, incident),
            "draft": draft_of(incident),
            "letter_is_outdated": bool(letters) and letters[-1].facts != suggestion_for(incident).facts,
            "to_link": [session for session in covering if session.pk not in linked],
            "has_no_record": not (covering or linked),
            "recordings": play.recordings_under_way(account, incident),
            "has_play_then": bool(covering),
            "note_form": IncidentCommentForm(initial={"audience": usual_audience(account)}),
        }
    return render(request, "incidents/incident.html", context | money_context(account, incident))


@needs(Right.READ_FINDINGS)
def attachment(request: SignedIn, pk: int, entry: int) -> FileResponse:
    incident = incident_of(request.user, pk)
    return downloads.attachment(get_object_or_404(visible_entries(request.user, incident), pk=entry).attachment)
