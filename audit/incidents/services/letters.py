"""Drafting and issuing the patron's letter."""

import hashlib
from dataclasses import asdict, dataclass

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from audit.core.casino import casino
from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account
from audit.core.pdf.making import NoPdfError, make_pdf
from audit.core.trail import chain
from audit.incidents.models import Incident, IncidentEntry, Letter, LetterDraft
from audit.incidents.selectors.deadlines import current_deadlines
from audit.incidents.selectors.letters import is_interim, next_number, suggestion_for
from audit.incidents.selectors.staff_names import staff_named_in
from audit.incidents.services.entries import add_entry, lock
from games.jurisdictions.appeal import tells_of_investigation

Act = IncidentEntry.Act


@dataclass(frozen=True)
class Words:
    to: str
    text: str
    appeal: str
    signed: str
    facts: str
    number: int


class StaleLetterError(ConflictError):
    """The words were written from facts that have changed."""


class NamesStaffError(RefusedError):
    """The letter may still be issued, if that is meant."""


@chain.audited()
def save_draft(incident: Incident, by: Account, words: Words) -> LetterDraft:
    incident = lock(incident, by)
    _require_next(incident, words)
    draft = LetterDraft.objects.create(incident=incident, by=by, **asdict(words))
    chain.seal("letter drafted", by, draft)
    return draft


def issue_letter(incident: Incident, by: Account, words: Words, *, names_staff: bool = False) -> Letter:
    """The PDF is made outside the transaction, which would hold up other writers. Sent twice, it is issued once."""
    if same := _issued_already(incident, words):
        return same
    with chain.audited():
        incident = _ready_to_issue(incident, by, words)
    if not names_staff and (named := staff_named_in(incident, f"{words.text}\n{words.appeal}")):
        raise NamesStaffError(f"The letter names staff: {', '.join(named)}. A patron is not usually told who.")
    pdf = _pdf_of(incident, words)
    with chain.audited():
        incident = _ready_to_issue(incident, by, words)
        return _keep(incident, by, words, pdf)


def preview(incident: Incident, words: Words) -> bytes:
    """As it would be issued, but marked as a draft. Nothing is kept."""
    return _pdf_of(incident, words, is_draft=True)


def _issued_already(incident: Incident, words: Words) -> Letter | None:
    return incident.letters.filter(**asdict(words)).first()


def _ready_to_issue(incident: Incident, by: Account, words: Words) -> Incident:
    incident = lock(incident, by, deciding=True)
    _require_next(incident, words)
    if not casino().name:
        raise RefusedError("The letter needs the casino's name, which an admin enters under Settings.")
    if words.facts != suggestion_for(incident).facts:
        raise StaleLetterError("The facts, the outcome or the payments have changed since these words were written.")
    return incident


def _require_next(incident: Incident, words: Words) -> None:
    expected = next_number(incident)
    if words.number < expected:
        raise StaleLetterError(f"Letter {words.number} has been issued already. This would be letter {expected}.")
    if words.number > expected:
        raise StaleLetterError(f"The next letter is number {expected}.")


def _pdf_of(incident: Incident, words: Words, *, is_draft: bool = False) -> bytes:
    context = {
        "is_draft": is_draft,
        "reference": incident.number,
        "letter": words,
        "now": timezone.now(),
        "casino": casino(),
        "paper": casino().paper,
        "sample_data": settings.SAMPLE_DATA,
    }
    try:
        return make_pdf(render_to_string("incidents/printed_letter.html", context))
    except NoPdfError as error:
        raise ConflictError(str(error)) from None


def _keep(incident: Incident, by: Account, words: Words, pdf: bytes) -> Letter:
    digest = hashlib.sha256(pdf).hexdigest()
    interim = is_interim(incident, words.text)
    letter = Letter.objects.create(incident=incident, by=by, interim=interim, pdf=pdf, sha256=digest, **asdict(words))
    chain.seal("letter issued", by, letter)
    add_entry(incident, by, Act.LETTER, f"{letter} (interim)" if interim else str(letter))
    _meet_duties(incident, by, letter)
    return letter


def _meet_duties(incident: Incident, by: Account, letter: Letter) -> None:
    waiting = {name for name, deadline in current_deadlines(incident).items() if deadline.waiting}
    how = f"By letter {letter.number}."
    if "tell_patron_of_right" in waiting and tells_of_investigation(f"{letter.text} {letter.appeal}"):
        add_entry(incident, by, Act.MET, how, duty="tell_patron_of_right")
    if "answer_patron" in waiting:
        text = f"{how} It is an interim letter, and gives no outcome." if letter.interim else how
        add_entry(incident, by, Act.MET, text, duty="answer_patron", detail={"interim": letter.interim})
