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
from audit.incidents.selectors.deadlines import deadlines_of
from audit.incidents.selectors.letters import next_number, staff_named_in, suggestion_for
from audit.incidents.services.acts import meet
from audit.incidents.services.entries import add_entry, lock

_ANSWER = "answer_patron"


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


def _pdf_of(incident: Incident, words: Words) -> bytes:
    context = {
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
    letter = Letter.objects.create(incident=incident, by=by, pdf=pdf, sha256=digest, **asdict(words))
    chain.seal("letter issued", by, letter)
    add_entry(incident, by, IncidentEntry.Act.LETTER, str(letter))
    if any(deadline.name == _ANSWER and deadline.waiting for deadline in deadlines_of(incident)):
        meet(incident, by, _ANSWER, text=f"By letter {letter.number}.")
    return letter
