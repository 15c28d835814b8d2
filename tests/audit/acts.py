"""For each route that changes something, a request that ought to succeed."""

from copy import copy
from dataclasses import asdict
from datetime import date

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from audit.core import calendar, jobs
from audit.custody.services import holds as custody_holds
from audit.incidents.models import Incident
from audit.incidents.selectors.letters import suggestion_for
from audit.incidents.services import acts as incident_acts
from audit.incidents.services import deciding as outcomes
from audit.incidents.services import linking
from audit.intake.services import feeds
from audit.intake.services.uploads import receive_log
from audit.models import Alert, AlertRule, Approval, Case, Job, Rulebook, RulebookVersion, Session
from audit.review.services import deciding, signing_off
from audit.rulebooks.services import versions, withdrawing
from tests.audit.custody.page_acts import CustodyPageActs
from tests.audit.jurisdictions import changing
from tests.logs import FILES, log

PROFILE = "name: Vendor\nrow_is: throw\ncolumns: {total: Sum}"
WHY = {"reason": "Seen on video"}
NOTE = {"note": "See the letter"}
DAYS = {"first_day": "2026-03-14", "last_day": "2026-03-14"}
CONFIRMED = {"outcome": "confirmed"} | WHY
LATER = "2031-01-01T00:00"
QUOTA = {"per": "dealer", "every": "month", "audits": 2, "least_minutes": 0, "starts": date(2026, 3, 1)}
DISPUTE = {"kind": "dispute", "occurred": "2026-03-14T20:00", "table": "CR-1", "summary": "Short paid"}
SETTINGS = {"name": "Harbour", "paper": "A4", "shift_1": "day", "start_1": "06:00"}

# By a route's name without "api:", where nothing has to be made ready
BODIES = {
    "settings": SETTINGS,
    "setup-casino": SETTINGS,
    "setup-tables": {"code": "CR-7"},
    "setup-officers": {"username": "third", "password1": "a long pass phrase", "password2": "a long pass phrase"},
    "setup-leave": {},
    "profile-list": {"source": PROFILE},
    "record": {"table": "CR-2", "game": "craps", "starts": "2026-03-14T20:00"},
    "feed-list": {"table": "ET-2"},
    "roster-member": {"code": "D-41", "name": "Sample dealer"},
    "feed-act": {},
    "feed-close": {},
    "session-check": {},
    "session-report": {},
    "session-add-finding": {"message": "Past posting", "severity": "high"},
    "session-confidential": {"confidential": True},
    "finding-decide": CONFIRMED,
    "finding-comment": {"text": "Seen"},
    "finding-escalate": {"text": "Odd"},
    "finding-video": {"camera": "4"},
    "finding-dealer": {"kind": "dealer_warned"},
    "payment-reverse": WHY,
    "limits": {"pit_boss": "100"} | WHY,
    "coaching": {"outcome": "improved"} | NOTE,
    "alerts": {"url": "http://localhost/other-hook", "severity": "high"},
    "alert-rule-stop": {},
    "notice-send-again": {},
    "patterns": DAYS,
    "study-list": DAYS,
    "pattern": CONFIRMED,
    "pattern-decide": CONFIRMED,
    "pattern-comment": {"text": "Seen"},
    "quota-add": QUOTA | {"every": "week"},
    "quota-list": QUOTA | {"every": "quarter"},
    "quota": {"audits": 3, "least_minutes": 20} | WHY,
    "quota-change": {"audits": 3, "least_minutes": 20} | WHY,
    "quota-end": WHY,
    "pick-for-me": {"to": "recorder", "most": 1},
    "draw-list": {"to": "recorder", "most": 1},
    "pick-skip": WHY,
    "incident-list": DISPUTE,
    "incident-open": DISPUTE,
    "incident-record": {"table": "CR-1", "game": "craps", "starts": "2026-03-14T20:00"},
    "incident-correct": DISPUTE | {"amount": "700"} | WHY,
    "incident-payments": {"kind": "player_paid", "amount": "1"},
    "incident-packet": {},
    "incident-comment": {"text": "Seen"},
    "incident-meet": {"duty": "answer_patron"},
    "incident-give-up": {"duty": "keep_video"} | WHY,
    "incident-decide": {"result": "not_upheld", "found": "Paid rightly"},
    "incident-hold-video": {"until": "2090-01-01"} | WHY,
    "incident-confidential": {"confidential": True},
    "reports": DAYS,
    "report-list": DAYS,
    "report-again": WHY,
    "report-deliver": NOTE,
    "schedule-add": {"every": "month"},
    "schedule-stop": {},
    "version-list": {"rulebook": "other", "extends": "craps-division"},
    "assignment-list": {"rulebook": "house", "starts": LATER} | WHY,
    "version-preview": DAYS,
    "jurisdiction-in-force": {"name": "michigan"},
    "jurisdiction-start": {"name": "other", "copy_of": "indiana"},
    "jurisdiction-version-list": {"source": "name: other"},
    "jurisdiction-edit": {"edition": 1, "title": "Ours"},
    "jurisdiction-source": {"edition": 1, "source": "name: ours"},
    "jurisdiction-version-detail": {"source": "name: ours"},
    "jurisdiction-discard": {"edition": 1},
    "jurisdiction-version-discard": {},
    "jurisdiction-draft-from": {},
    "custody-entry-list": {"set": "A-2", "event": "receive", "kind": "dice", "witness": "W-1"},
    "custody-entry-correct": {"witness": "W-1"} | WHY,
    "custody-holds": {"set": "A-1"} | WHY,
    "custody-strike-out": WHY,
    "custody-file-strike-out": WHY,
    "custody-breach-decide": CONFIRMED,
    "custody-breach-comment": {"text": "Seen"},
}


def file(content, name="log.csv"):
    return SimpleUploadedFile(name, content)


def waiting_dismissal(case, by):
    """It is made with no limit in force, so that every other act goes ahead."""
    case.refresh_from_db()
    amount = abs(case.finding.effect)
    asked = {"act": "dismiss", "outcome": "dismissed", "amount": amount, "total": amount, "limit": 0} | WHY
    return Approval.objects.create(session=case.session, case=case, by=by, put_right=case.paid, **asked)


class Act(CustodyPageActs):
    """A method for each other route. It makes things ready for ``by`` to act, and gives what to send."""

    def __init__(self, things, cast, officers, by):
        self.things = dict(things)
        self.cast = cast
        self.officers = officers
        self.by = by
        self.query = ""
        self.session = Session.objects.get(pk=things["session"])
        self.draft = RulebookVersion.objects.get(pk=things["draft"])

    def body_for(self, route):
        name = route.removeprefix("api:")
        return BODIES[name] if name in BODIES else getattr(self, name.replace("-", "_"))()

    def roster(self):
        return {"file": file(b"id,name\nD-41,Sample dealer\n", "roster.csv")}

    # Custody in the API

    def custody_file_list(self):
        return {"file": file(b"time,set,event\n2026-03-14 09:00,A-2,receive\n")}

    def custody_holds_release(self):
        custody_holds.hold(["A-1"], self.by, "To be measured")
        return {"set": "A-1"} | WHY

    def custody_breach_decide_many(self):
        return {"breaches": [self.things["sent_breach"]]} | CONFIRMED

    # Setting up

    def setup_go_on(self):
        return {"step": "staff" if self.by.role == "admin" else "rules"}

    # Sending play

    def upload(self):
        return {"file": file(log("bet A field 5; roll 1 2"))}

    logs = upload

    def log(self):
        self._refused((FILES / "ambiguous-date.csv").read_bytes())
        return {"date_order": "dmy"}

    def log_map(self):
        self._refused(b"Sum\n4\n7\n")
        profile = {"name": "Vendor", "row_is": "throw", "game": "craps", "paid_is": "winnings"}
        return profile | {"column-0": "total", "save": ""}

    def log_revise(self):
        misread = b"time,event,total\n03/04/2026 20:00,roll,4\n03/04/2026 20:01,roll,7\n"
        (session,) = receive_log(misread, "misread.csv", self.by, date_order="dmy").sessions
        jobs.run(Job.objects.get(kind="check", subject=session).pk)
        self.things["log"] = receive_log(misread, "misread.csv", self.by, date_order="mdy").log.pk
        return WHY

    def _refused(self, content):
        self.things["log"] = receive_log(content, "refused.csv", self.by).log.pk

    def profile_edit(self):
        profile = {"name": "profile", "row_is": "throw", "game": "craps", "paid_is": "net"}
        return profile | {"based_on": self.things["profile"], "column-0": "total", "save": ""}

    def profiles(self):
        return {"file": file(PROFILE.encode(), "vendor.yaml")}

    def feed_batches(self):
        feed, _ = feeds.open_feed(self.by, "ET-3", "craps")
        self.things["feed"] = feed.pk
        return {"sequence": 1, "events": [{"event": "roll", "total": 4}]}

    # Review

    def session_revise(self):
        corrected = (FILES / "clean.csv").read_bytes().replace(b"007", b"008")
        return {"file": file(corrected)} | WHY

    def session_complete(self):
        for case in self.session.cases.filter(state="open"):
            deciding.decide(case, self.cast["pit_boss"], deciding.Judgement(**CONFIRMED), None)
        return {}

    def sessions_review(self):
        self.session_complete()
        self.session.refresh_from_db()
        return {"session": self.session.pk, f"edition-{self.session.pk}": self.session.edition}

    def session_sign_off(self):
        self.session_complete()
        signing_off.complete(self.session, self.cast["pit_boss"])
        return NOTE

    session_send_back = session_sign_off

    def findings_decide(self):
        return {"finding": self.things["finding"]} | CONFIRMED

    def findings_pack(self):
        return {"finding": self.things["finding"]}

    def finding_decide_many(self):
        return {"findings": [self.things["finding"]]} | CONFIRMED

    def finding_assign(self):
        return {"to": self.cast["surveillance"].username}

    def finding_payments(self):
        self.things["finding"] = self._underpaid().finding_id
        return {"kind": "player_paid", "amount": "1", "date": date(2026, 3, 15)}

    def payment_settle(self):
        dismissed = deciding.Judgement(outcome="dismissed", **WHY)
        deciding.decide(self._underpaid(), self.cast["surveillance"], dismissed, None)
        return WHY

    def approval_approve(self):
        self.things["approval"] = waiting_dismissal(self._underpaid(), self.officers.approver).pk
        return WHY

    approval_refuse = approval_approve

    def approval_withdraw(self):
        self.things["approval"] = waiting_dismissal(self._underpaid(), self.by).pk
        return {}

    def coach(self):
        finding = self._underpaid().finding
        self.query = f"?dealer={finding.staff}"
        return {"findings": finding.pk, "covered": "Odds", "day": "2026-03-16", "follow_up_on": "2026-04-16"}

    def _underpaid(self):
        return Case.objects.get(session=self.session, finding__code="underpaid")

    def alert_send_again(self):
        Alert.objects.filter(pk=self.things["alert"]).update(status="failed")
        return {}

    def alert_rule_turn_on(self):
        AlertRule.objects.filter(pk=self.things["alert_rule"]).update(turned_off=timezone.now())
        return {}

    def pick_assign(self):
        return {"to": "surveillance", "due": calendar.today()}

    # Incidents

    def _incident(self):
        return Incident.objects.get(pk=self.things["incident"])

    def incident_take_back(self):
        incident_acts.meet(self._incident(), self.by, "answer_patron")
        return {"duty": "answer_patron"} | WHY

    def incident_reopen(self):
        outcomes.decide(self._incident(), self.by, "withdrawn", "The patron left")
        return WHY

    incident_release_video = incident_reopen

    def incident_link(self):
        return {"session": self.session.pk}

    def incident_other_money(self):
        linking.link(self._incident(), self.by, self.session)
        return {"finding": self.things["finding"]} | WHY

    def incident_unlink(self):
        self.things["incident_link"] = linking.link(self._incident(), self.by, self.session).pk
        return {"link": self.things["incident_link"]} | WHY

    def incident_letter(self):
        return asdict(suggestion_for(self._incident()))

    incident_letters = incident_letter

    # Jurisdictions

    def jurisdiction_submit(self):
        return {"edition": 1} | changing.papers()

    jurisdiction_version_submit = jurisdiction_submit

    def jurisdiction_approve(self):
        submitted = changing.submitted(self.officers.approver)
        self.things["jurisdiction_draft"] = submitted.pk
        return {"edition": submitted.edition} | NOTE

    jurisdiction_send_back = jurisdiction_approve
    jurisdiction_version_approve = jurisdiction_approve
    jurisdiction_version_send_back = jurisdiction_approve

    # Rulebooks

    def rulebooks(self):
        return {"name": "other", "extends": Rulebook.objects.get(name="craps-division").pk}

    def whole_rulebook(self):
        return {"name": "other", "copy_of": Rulebook.objects.get(name="hazard").pk}

    def assign(self):
        return {"rulebook": self.things["rulebook"], "starts": LATER} | WHY

    def outdated(self):
        self.officers.assign(Rulebook.objects.get(name="craps-us"), "2026-01-01T00:00:00")
        return {}

    def rulebook_new_version(self):
        versions.discard(self.draft, self.draft.author)
        return {}

    version_draft_from = rulebook_new_version

    def version_discard(self):
        return {"edition": self.draft.edition}

    def version_source(self):
        return {"edition": self.draft.edition, "source": self.draft.source + "wagers: {big_6: {offered: no}}\n"}

    version_detail = version_source

    def version_edit(self):
        self.query = "?part=adopt"
        return {"edition": self.draft.edition, "sections": "all"}

    def version_submit(self):
        papers = {"reference": "GC-8", "document": file(b"Approved", "letter.txt"), "in_force_from": LATER}
        return {"edition": self.draft.edition} | papers | WHY

    def version_approve(self):
        other_way_round = copy(self.officers)
        other_way_round.author = self.officers.approver
        submitted = other_way_round.submitted("", LATER, name="other")
        self.things["draft"] = submitted.pk
        return {"edition": submitted.edition} | NOTE

    version_send_back = version_approve

    def version_ask_to_withdraw(self):
        self.things["draft"] = self.things["version"]
        return NOTE

    def version_withdraw(self):
        self.things["draft"] = self.things["version"]
        version = RulebookVersion.objects.get(pk=self.things["version"])
        withdrawing.ask_to_withdraw(version, self.officers.approver, "Wrong date")
        return NOTE

    version_keep = version_withdraw
