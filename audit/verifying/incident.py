"""Holding a packet's incident against its attachments, its jurisdiction and its own payments."""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from zoneinfo import ZoneInfo

from audit.verifying import owing
from audit.verifying.attachments import Attachments
from audit.verifying.bundle import INCIDENT_FILE, JURISDICTION_FILE, Data
from audit.verifying.money import sum_of
from audit.verifying.outcome import Packed
from games.jurisdictions import deadlines as law
from games.jurisdictions.library import shipped, shipped_names
from games.jurisdictions.model import BASES, Jurisdiction
from games.jurisdictions.parsing import parse
from games.money import format_money, parse_money

MONEY = {
    "awarded": "Awarded",
    "paid": "Paid",
    "written_off": "Written off",
    "recovered": "Recovered",
    "still_owed": "Still owed",
}


def content_faults(files: Attachments, sessions: list[Data], packed: Packed) -> Iterator[str]:
    incident = json.loads(files[INCIDENT_FILE])
    if incident["number"] != packed.number:
        yield f"It is said to be of incident {packed.number}, but holds {incident['number']}."
    for file in (*incident["letters"], *incident["files"]):
        name = file["attached_as"]
        if name and (name not in files or files.deflated[name].measure.sha256 != file["sha256"]):
            yield f"The attachment {name} is not the file that the incident's record names."
    if sorted(incident["sessions"]) != sorted(session["id"] for session in sessions):
        yield "The sessions that are attached are not those that the incident is linked to."
    attached = {finding["id"] for session in sessions for finding in session["findings"]}
    if not attached.issuperset(incident["findings"]):
        yield "A linked finding is not among those attached."
    packed.sessions_replayed = sum(bool(session["rolls"]) for session in sessions)


def money_faults(files: Attachments, packed: Packed) -> Iterator[str]:
    incident = json.loads(files[INCIDENT_FILE])
    payments = incident["money"]["payments"]
    if len({payment["id"] for payment in payments}) != len(payments):
        yield "A payment is listed twice."
    moved = Counter[str]()
    for payment in payments:
        if not (payment["kind"] == owing.WRITTEN_OFF and payment["is_overpayment"]):
            moved[payment["kind"]] += sum_of(payment).amount
    awarded = incident["outcome"]["awarded"] if incident["outcome"] else None
    still_owed = max(0, parse_money(awarded or "0") - moved[owing.PAID] - moved[owing.WRITTEN_OFF])
    packed.money = {
        "awarded": awarded,
        "paid": format_money(moved[owing.PAID]),
        "written_off": format_money(moved[owing.WRITTEN_OFF]),
        "recovered": format_money(moved[owing.RECOVERED]),
        "still_owed": format_money(still_owed),
    }
    for key, label in MONEY.items():
        stated = incident["money"]["totals"][key]
        if stated != packed.money[key]:
            yield f"{label}: the packet states {stated}, but its outcome and payments come to {packed.money[key]}."


def deadline_faults(files: Attachments, packed: Packed) -> Iterator[str]:
    incident = json.loads(files[INCIDENT_FILE])
    jurisdiction = parse(files[JURISDICTION_FILE].decode())
    packed.jurisdiction = _provenance(jurisdiction)
    packed.deadlines = [_in_words(deadline) for deadline in incident["deadlines"]]
    facts = incident["facts"]
    duties = law.deadlines_of(
        jurisdiction,
        kind=facts["kind"],
        occurred=datetime.fromisoformat(facts["occurred"]),
        notified=datetime.fromisoformat(facts["notified"]),
        amount=None if facts["amount"] is None else parse_money(facts["amount"]),
        zone=ZoneInfo(incident["time_zone"]),
    )
    by_name = {duty.name: duty for duty in duties}
    current = [deadline for deadline in incident["deadlines"] if not deadline["replaced"]]
    for name in by_name.keys() - {deadline["name"] for deadline in current}:
        yield f"The jurisdiction sets a deadline that the packet leaves out: {law.TITLES[name]}."
    for deadline in current:
        if not _has_its_terms(deadline, by_name.get(deadline["name"])):
            yield f"{deadline['title']}: its time, rule or basis is not what the jurisdiction gives."
        elif not _follows_from_its_times(deadline, incident):
            yield f"{deadline['title']}: whether it was met or missed does not follow from the history."


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None


def _has_its_terms(stated: Data, duty: law.Deadline | None) -> bool:
    if duty is None:
        return stated["due"] is None
    if stated["first_due"]:  # it passed while the dispute was settled, and fell due again on reopening
        return (_moment(stated["first_due"]), stated["rule"], stated["basis"]) == (duty.due, duty.rule, "assumed")
    if not duty.is_hold and _moment(stated["missed_after"]) != duty.missed_after:
        return False
    return (_moment(stated["due"]), stated["rule"], stated["basis"]) == (duty.due, duty.rule, duty.basis)


def _follows_from_its_times(stated: Data, incident: Data) -> bool:
    """It stops waiting only at an entry of the history."""
    history = incident["history"]
    done = _moment(stated["done"])
    ended = _moment(stated["ended"])
    missed_after = _moment(stated["missed_after"])
    acts = [entry for entry in history if entry["act"] == "met" and entry["duty"] == stated["name"]]
    if done and done not in [_moment(entry["done"]) for entry in acts]:
        return False
    if ended and ended not in [_moment(entry["done"]) for entry in history]:
        return False
    stopped = ended or datetime.fromisoformat(incident["as_of"])
    is_missed = missed_after is not None and missed_after < stopped
    is_met = bool(done and stated["due"] and (missed_after is None or done <= missed_after))
    return (stated["met"], stated["missed"]) == (is_met, is_missed)


def _in_words(deadline: Data) -> str:
    if deadline["due"] is None:
        return f"{deadline['title']}: not set."
    due = f"{datetime.fromisoformat(deadline['due']):%Y-%m-%d %H:%M}"
    source = "assumed, and not law" if deadline["basis"] == "assumed" else BASES[deadline["basis"]]
    return f"{deadline['title']}: {due} ({source}). {deadline['label']}."


def _provenance(jurisdiction: Jurisdiction) -> str:
    if jurisdiction.name in shipped_names() and shipped(jurisdiction.name) == jurisdiction:
        return f"{jurisdiction.title}: the same as the one shipped with this program."
    return f"{jurisdiction.title}: not one shipped with this program. Read its figures in {JURISDICTION_FILE}."
