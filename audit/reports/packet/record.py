"""An incident as plain data. A packet's attachment and its printed pages are both made from this, so they agree."""

import json
import re
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from audit.core.models import Account, Attachment
from audit.incidents.models import Deadline, Incident, IncidentEntry, IncidentOutcome, Letter
from audit.incidents.models.incidents import FACTS
from audit.incidents.selectors.deadlines import deadlines_of
from audit.incidents.selectors.incidents import visible_entries
from audit.incidents.selectors.letters import letters_of
from audit.incidents.selectors.money import IncidentMoney, money_of
from audit.reports.document.payments import attached_payment
from audit.reports.packet.play import Play
from audit.review.selectors.approvers import Approvers
from audit.verifying.attachments import MIB, Deflated, deflated
from audit.verifying.bundle import INCIDENT_FILE, JURISDICTION_FILE, Data
from games.money import format_money

MOST_ATTACHED = 75 * MIB  # of the files in its history. Signing holds the PDF in memory several times over.
_EXTENSION = re.compile(r"\.[A-Za-z0-9]{1,8}\Z")


@dataclass
class Record:
    incident: Incident
    data: Data

    def attachments(self) -> list[Deflated]:
        document = json.dumps(self.data, indent=1, ensure_ascii=False).encode()
        rules = self.incident.jurisdiction_version.source.encode()
        files = [
            deflated(INCIDENT_FILE, document, "The incident: its facts, deadlines, history, money and letters"),
            deflated(JURISDICTION_FILE, rules, "The jurisdiction in force when it happened, with each figure's basis"),
        ]
        for letter in self.data["letters"]:
            pdf = Letter.objects.values_list("pdf", flat=True).get(pk=letter["id"])
            files.append(deflated(letter["attached_as"], bytes(pdf), f"Letter {letter['number']}, as it was issued"))
        for file in self.data["files"]:
            if file["attached_as"]:
                content = Attachment.objects.values_list("content", flat=True).get(pk=file["id"])
                files.append(deflated(file["attached_as"], bytes(content), file["name"]))
        return files


def record_of(incident: Incident, account: Account, play: Play, now: datetime) -> Record:
    """It is for the regulator, so it has no entry that was addressed only to the casino's own people."""
    entries = list(visible_entries(account, incident).filter(audience=IncidentEntry.Audience.EVERYONE))
    version = incident.jurisdiction_version
    data = {
        "number": incident.number,
        "as_of": _time(now),
        "opened": _time(incident.created),
        "opened_by": str(incident.opened_by),
        "time_zone": incident.time_zone,
        "facts": _facts(incident),
        "jurisdiction": {"name": version.name, "title": version.jurisdiction.title, "version": version.number},
        "outcome": _outcome(incident.outcome) if incident.outcome else None,
        "deadlines": [_deadline(deadline, now) for deadline in deadlines_of(incident)],
        "video": _video(incident),
        "history": [_entry(entry) for entry in entries],
        "files": _files(entries),
        "letters": [_letter(letter) for letter in letters_of(incident)],
        "money": _money(money_of(incident, account)),
        "sessions": [session.pk for session in play.sessions],
        "findings": [case.finding_id for case in play.cases],
        "findings_not_shown": [case.short_number for case in play.unshown],
        "alerts": play.alerts,
    }
    return Record(incident, data)


def _time(moment: datetime | None) -> str | None:
    return timezone.localtime(moment).isoformat() if moment else None


def _amount(cents: int | None) -> str | None:
    return None if cents is None else format_money(cents)


def _facts(incident: Incident) -> Data:
    facts = {name: getattr(incident, name) for name in FACTS}
    times = {"occurred": _time(incident.occurred), "notified": _time(incident.notified)}
    return facts | times | {"amount": _amount(incident.amount)}


def _outcome(outcome: IncidentOutcome) -> Data:
    return {
        "result": outcome.result,
        "label": outcome.get_result_display(),
        "found": outcome.found,
        "awarded": _amount(outcome.awarded),
        "accepted": outcome.accepted,
        "decided": _time(outcome.decided),
        "by": str(outcome.by),
    }


def _deadline(deadline: Deadline, now: datetime) -> Data:
    """Whether it is missed is as of the moment that the packet states, which is all that a verifier knows."""
    met_by = deadline.met_by
    return {
        "name": deadline.name,
        "title": deadline.title,
        "party": deadline.party,
        "due": _time(deadline.due),
        "first_due": _time(deadline.first_due),
        "act_by": _time(deadline.act_by),
        "missed_after": _time(deadline.missed_after),
        "at_once": deadline.at_once,
        "period": deadline.period,
        "rule": deadline.rule,
        "basis": deadline.basis,
        "notes": deadline.notes,
        "replaced": deadline.replaced_by_id is not None,
        "ended": _time(deadline.ended),
        "fell": _time(deadline.fell),
        "done": _time(met_by.done) if met_by else None,
        "done_by": str(met_by.by) if met_by else None,
        "recorded": _time(met_by.created if met_by else deadline.fall_recorded),
        "recorded_late": deadline.recorded_late,
        "met": deadline.met,
        "interim": deadline.interim,
        "missed": bool(deadline.missed_after and deadline.missed_after < (deadline.ended or now)),
        "state": deadline.state,
        "label": deadline.state_label,
    }


def _video(incident: Incident) -> Data:
    return {
        "held_until": incident.video_until.isoformat() if incident.video_until else None,
        "saved": incident.video_saved,
        "released": incident.video_released,
        "days_on_recorder": incident.video_days,
    }


def _entry(entry: IncidentEntry) -> Data:
    return {
        "id": entry.pk,
        "act": entry.act,
        "title": entry.title,
        "text": entry.text,
        "done": _time(entry.done),
        "recorded": _time(entry.created),
        "by": str(entry.by),
        "duty": entry.duty or None,
        "until": entry.until.isoformat() if entry.until else None,
        "changes": [change._asdict() for change in entry.changes],
        "outcome": _outcome(entry.outcome) if entry.outcome else None,
        "file": entry.attachment.name if entry.attachment else None,
    }


def _files(entries: list[IncidentEntry]) -> list[Data]:
    """One that does not fit is only named, with its digest."""
    files: list[Data] = []
    room = MOST_ATTACHED
    for entry in entries:
        kept = entry.attachment
        if kept is None:
            continue
        fits = kept.size <= room
        if fits:
            room -= kept.size
        extension = _EXTENSION.search(kept.name)
        attached_as = f"file-{len(files) + 1}{extension[0].lower() if extension else ''}"
        files.append(
            {
                "id": kept.pk,
                "name": kept.name,
                "size": kept.size,
                "sha256": kept.sha256,
                "is_still": kept.is_still,
                "by": str(entry.by),
                "time": _time(entry.created),
                "attached_as": attached_as if fits else None,
            }
        )
    return files


def _letter(letter: Letter) -> Data:
    return {
        "id": letter.pk,
        "number": letter.number,
        "time": _time(letter.created),
        "by": str(letter.by),
        "to": letter.to,
        "text": letter.text,
        "appeal": letter.appeal,
        "signed": letter.signed,
        "interim": letter.interim,
        "sha256": letter.sha256,
        "attached_as": f"letter-{letter.number}.pdf",
    }


def _money(money: IncidentMoney) -> Data:
    entries = money.entries
    approvers = Approvers({entry.payment.session_id for entry in entries}, [money.incident.pk])
    payments = []
    for entry in entries:
        where = {
            "on_finding": entry.case.short_number if entry.case else None,
            "is_overpayment": bool(entry.case and entry.case.finding.effect > 0),
        }
        payments.append(attached_payment(entry, approvers) | where)
    totals = {
        "awarded": money.award,
        "paid": money.paid,
        "written_off": money.written_off,
        "recovered": money.recovered,
        "still_owed": money.owed,
    }
    return {
        "totals": {name: _amount(cents) for name, cents in totals.items()},
        "beyond_award": _amount(money.beyond_award or None),
        "owed_on_findings": _amount(money.owed_on_findings or None),
        "payments": payments,
    }
