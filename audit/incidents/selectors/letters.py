"""The words that are suggested for a patron's letter. They hold nothing that the pit may not know."""

import re
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.dateformat import format as format_time

from audit.core.casino import casino
from audit.core.currency import with_currency
from audit.core.template_filters import money
from audit.incidents.models import Incident, IncidentOutcome, Letter, LetterDraft
from audit.incidents.selectors.money import money_of, money_of_all
from audit.incidents.selectors.staff_names import without_staff
from audit.verifying.links import digest_of
from games.jurisdictions.appeal import appeal_of

_RESULTS = {
    "upheld": "We have looked into it, and we agree with you.",
    "partly_upheld": "We have looked into it, and we agree with you in part.",
    "not_upheld": "We have looked into it, and we do not agree with your claim.",
    "withdrawn": "Our record is that the claim was withdrawn.",
}
_UNDECIDED = "We are still looking into it, and will write to you again when we have decided."
_NOT_A_NAME = re.compile(r"(?i:seat |box )?\S*\d\S*")  # a seat, or the number of a player's card


@dataclass(frozen=True)
class Suggestion:
    to: str
    text: str
    appeal: str
    signed: str
    facts: str  # changes when a letter that was written before would mislead
    number: int


def letters_of(incident: Incident) -> QuerySet[Letter]:
    return incident.letters.select_related("by").defer("pdf").order_by("number")


def next_number(incident: Incident) -> int:
    return incident.letters.count() + 1


def draft_of(incident: Incident) -> LetterDraft | None:
    drafts = incident.letter_drafts.filter(number=next_number(incident))
    return drafts.select_related("by").order_by("id").last()


def suggestion_for(incident: Incident) -> Suggestion:
    name = "" if _NOT_A_NAME.fullmatch(incident.patron) else incident.patron
    greeting = f"Dear {name or 'patron'},"
    about = _what_it_is_about(incident)
    decided = _what_was_decided(incident)
    paid = _what_was_paid(incident)
    appeal = _right_of_appeal(incident)
    paragraphs = [greeting, about, decided, _what_was_found(incident), paid]
    return Suggestion(
        to=name,
        text="\n\n".join(filter(None, paragraphs)),
        appeal=appeal,
        signed=f"For {casino().name or 'the casino'}",
        facts=digest_of([greeting, about, decided, paid, appeal, incident.outcome.found if incident.outcome else ""]),
        number=next_number(incident),
    )


def is_interim(incident: Incident, text: str) -> bool:
    """Whether a letter in these words, issued now, would leave the patron without the outcome."""
    return incident.outcome is None or _UNDECIDED in " ".join(text.split())


def _what_it_is_about(incident: Incident) -> str:
    subject = "your dispute" if incident.kind == "dispute" else "what happened"
    table = f" at table {incident.table}" if incident.table else ""
    local = timezone.localtime(incident.occurred)
    about = f"We are writing about {subject}{table} on {_day(local)}, at about {local:%H:%M}."
    if incident.kind == "dispute" and incident.amount:
        return f"{about} You claimed {_amount(incident.amount)}."
    return about


def _what_was_decided(incident: Incident) -> str:
    if incident.outcome is None:
        return _UNDECIDED
    if incident.kind != "dispute":
        return "We have finished looking into it."
    return _RESULTS[incident.outcome.result]


def _what_was_found(incident: Incident) -> str:
    """The outcome's own words were written for the casino's record, so an investigation's are never quoted."""
    outcome: IncidentOutcome | None = incident.outcome
    if outcome is None or incident.is_confidential or incident.kind == "cheating":
        return ""
    found = without_staff(incident, outcome.found)
    return f"What we found: {found}" if found else ""


def _what_was_paid(incident: Incident) -> str:
    # The letter of a confidential incident is read only by those who may know of all its money.
    ledger = money_of_all([incident], Q())[0] if incident.is_confidential else money_of(incident, None)
    sentences = []
    if ledger.award:
        sentences.append(f"We decided that {_amount(ledger.award)} was due to you.")
    if ledger.paid:
        sentences.append(f"We have paid you {_amount(ledger.paid)}.")
    if ledger.owed:
        sentences.append(f"We still owe you {_amount(ledger.owed)}.")
    if ledger.written_off:
        sentences.append(f"Our records show {_amount(ledger.written_off)} as written off, and not paid.")
    if ledger.recovered:
        sentences.append(f"You have paid back {_amount(ledger.recovered)}.")
    return " ".join(sentences) or "We have made no payment for this."


def _right_of_appeal(incident: Incident) -> str:
    appeal = appeal_of(incident.jurisdiction, occurred=incident.occurred, amount=incident.amount, zone=incident.zone)
    return " ".join(appeal.sentences())


def _amount(cents: int) -> str:
    return with_currency(money(cents), casino().currency)


def _day(day: date | datetime) -> str:
    return format_time(day, "j F Y")
