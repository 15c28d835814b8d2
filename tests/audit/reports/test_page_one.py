"""The audit PDF, as an inspector reads it."""

import json
import re
from datetime import date, datetime

import pytest

from audit.core import calendar
from audit.core.roster.keeping import save_member
from audit.core.services import accounts
from audit.core.template_filters import money
from audit.incidents.services.deciding import decide
from audit.incidents.services.money import pay
from audit.incidents.services.opening import correct
from audit.models import Case, Session, Staff, Table
from audit.programme.periods import Period
from audit.programme.selectors.error_rates import Scorecards
from audit.programme.services import picks
from audit.programme.services.quotas import set_quota
from audit.reports.document.error_rate import period_before
from audit.reports.services.reporting import ask_for_report
from audit.review.services import deciding, signing_off
from audit.review.services.deciding import Judgement
from audit.verifying.report import verify
from audit.verifying.signature import attachments_of, read_certificates
from tests.audit.incidents.disputes import dispute
from tests.audit.reports.month import (
    FEBRUARY,
    MARCH,
    NAMES,
    THIN_RECORD,
    name_the_cast,
    pages_of,
    play_two_months,
    program_words,
)
from tests.logs import log, simulated

LAST_WORDS = "Verifying this report does not work it out again."  # of page one


@pytest.fixture(autouse=True)
def _casino(settings):
    settings.CASINO_NAME = "Sample Casino"
    settings.LICENCE = "GC-2291"
    settings.CURRENCY = "GBP"


def attached(report, name):
    return json.loads(attachments_of(bytes(report.file.content))[name])


def test_a_months_report_answers_an_inspector_with_the_desks_own_counts(checked, cast, issue, api_of):
    play_two_months(checked, cast)
    report = issue(days=MARCH)
    pages = pages_of(report)
    manifest = attached(report, "manifest.json")
    api = api_of("compliance")

    def listed(**filters):
        in_march = {"first_day": MARCH[0], "last_day": MARCH[1]}
        return api.get("/api/v1/findings/", in_march | filters).json()["results"]

    standing = listed(state="standing")
    dismissed = listed(state="dismissed")
    still_owed = money(sum(session.still_owed for session in Session.objects.filter(day__range=MARCH)))
    for words in (
        "Sample Casino Licence GC-2291",
        "1 March 2026 to 31 March 2026",
        f"{len(standing)} findings stand, {len(listed(state='confirmed'))} confirmed and {len(listed(state='open'))}",
        f"dismissed {len(dismissed)} more, listed apart, of {manifest['totals']['findings']} found in all",
        f"Still owed £{still_owed}",
        "3 audits were picked at random: 0 done, 1 skipped and 2 not yet done",
        "3 dealers were coached",
        "No record at 1 table: CR-3",
        f"On assumed rules: {sum(finding['basis'] == 'assumed' for finding in standing)}.",
        LAST_WORDS,
    ):
        assert words in pages[0]
    assert manifest["totals"]["findings"] == len(standing) + len(dismissed) > len(standing)

    # The largest errors come first, each with its number, its dealer's name and its currency.
    largest = max(standing, key=lambda finding: abs(float(finding["effect"])))
    assert f"Now {largest['short_number']} 20 Mar, CR-2 ‡ Underpaid {largest['staff_name']} £1,500.00" in pages[0]

    # The plan reads as the grid does.
    cells = api.get("/api/v1/coverage/", {"day": MARCH[0]}).json()["results"]
    of_dealers = [cell for cell in cells if cell["per"] == "dealer"]
    required = sum(cell["required"] for cell in of_dealers)
    done = sum(min(cell["done"], cell["required"]) for cell in of_dealers)
    assert re.search(
        rf"Each dealer: 2 audits a month, of at least 30 minutes {required} {done} \d+ {required - done}", pages[0]
    )
    assert manifest["statement"]["plan"][0]["done"] == done > 0

    # The error rates are those of the dealers' files.
    for days, key in ((MARCH, "error_rate"), (FEBRUARY, "last_period")):
        cards = Scorecards(cast["compliance"], Period(*days))
        files = [cards.of(dealer) for dealer in Staff.objects.all()]
        mistakes = sum(file["mistakes"] for file in files)
        settlements = sum(file["settlements"] for file in files)
        stated = manifest["statement"][key]
        assert (stated["mistakes"], stated["settlements"]) == (mistakes, settlements)
        assert f"{1000 * mistakes / settlements:.1f} per 1,000 {mistakes} wrong in {settlements:,}" in pages[0]
    assert "The rate is higher than in the last period" in pages[0]

    # The detail adds up to page one, and the dismissed stand apart.
    detail = " ".join(pages[1:])
    assert re.search(rf"In all 5 [0-9]+:[0-5][0-9] {len(standing)} {len(dismissed)} £", detail)
    that_stand, _, after = detail.partition(f"Dismissed findings ({len(dismissed)})")
    for printed, findings in ((that_stand, standing), (after, dismissed)):
        assert sorted(re.findall(r"(F-\d+), table", printed)) == sorted(finding["short_number"] for finding in findings)
    assert "The camera was out of order." in detail

    text = " ".join(pages)
    assert program_words(text) == []
    assert re.findall(r"(?<![£0-9,.])[0-9,]+\.00\b", text) == []
    assert " 0%" not in text
    assert verify(bytes(report.file.content), read_certificates(report.certificate.pem.encode())).verified


def test_page_one_fits_on_one_page_however_much_there_is_to_say(checked, cast, issue, settings):
    long = "Wolfeschlegelstein Hausenberger " * 10
    settings.CASINO_NAME = long[:100]
    settings.LICENCE = long[:60]
    settings.CURRENCY = "CHF"
    officer = cast["compliance"]
    checked(simulated(rolls=5, start=datetime(2026, 2, 10, 20))[0])
    part_paid = Judgement(outcome="confirmed", reason="Seen", remedy="player_paid", amount=90_000_00)
    for number in range(6):
        Table.objects.create(code=f"UNRECORDED-TABLE-{number}")
        script = THIN_RECORD.replace("CR-2", f"HIGH-LIMIT-TABLE-{number}").replace("field 1000", "field 999999")
        session = checked(log(script))
        reviewer = accounts.ensure_account(f"{long[:18]}-reviewer-{number}", "pit_boss")
        signer = accounts.ensure_account(f"{long[:18]}-officer-{number}", "compliance")
        deciding.add_by_hand(session, reviewer, message="Rude", severity="low")
        underpaid = session.cases.get(finding__code="underpaid")
        paid = deciding.decide(underpaid, reviewer, part_paid, None)
        if number == 0:
            deciding.decide(underpaid, reviewer, Judgement(outcome="dismissed", reason="Misread"), paid.pk)
            continue
        for case, kind in zip(session.cases.filter(state="open"), ("dealer_coached", "dealer_warned"), strict=True):
            deciding.decide(case, reviewer, Judgement(outcome="confirmed", reason="Seen", remedy=kind), None)
        signing_off.complete(session, reviewer)
        signing_off.sign_off(session, signer)
    Session.objects.filter(pk=checked(log("open time=2026-03-02T12:00")).pk).update(status="failed", run=None)
    Session.objects.filter(pk=checked(log("open time=2026-03-03T12:00")).pk).update(emptied=True)
    for number in range(3):
        checked(log(f"open roulette table=HIGH-LIMIT-WHEEL-{number} time=2026-03-04T12:00; {'spin 5; spin 8;' * 20}"))
    save_member(officer, "D-1", {"name": long[:100].strip()})
    for per in ("dealer", "table", "shift"):
        for every in ("week", "month", "quarter"):
            set_quota(officer, per=per, every=every, audits=100, least_minutes=120, starts=FEBRUARY[0])
    incident = dispute(officer, amount=999_999_00)
    pay(incident, officer, kind="player_paid", amount=90_000_00)
    decide(incident, officer, "partly_upheld", "Seen", 999_999_00)
    correct(incident, officer, reason="Misheard", amount=499_00)
    first = issue(session)
    picks.make_draw(officer, to=cast["recorder"], most=3, seed="1", now=calendar.start_of(date(2026, 3, 28)))

    pages = pages_of(issue(days=MARCH, paper="Letter", draft=True, supersedes=first, reason=long))

    assert "was paid with no finding" in pages[0]
    assert "1 emptied session" in pages[0]
    assert "deadlines missed" in pages[0]
    assert "Missed before a correction: 1." in pages[0]
    assert "pattern alerts: Wheel bias at" in pages[0]
    assert LAST_WORDS in pages[0]
    assert "Contents" in pages[1]


def test_with_no_plan_no_earlier_period_and_no_finding_it_says_so(checked, issue):
    checked(simulated(rolls=5)[0])
    page_one = pages_of(issue(days=MARCH, draft=True))[0]
    for words in (
        "No audit plan was in force in this period.",
        "There is no earlier period to compare with",
        "Too few settlements were checked to give a rate.",
        "There is no finding",
        "An assumed rule is not law.",
    ):
        assert words in page_one


def test_one_sessions_report_pins_its_names_and_pseudonyms_leave_them_out(checked, cast, issue):
    name_the_cast(cast)
    session = checked(log(THIN_RECORD))
    save_member(cast["compliance"], "D-1", {"name": NAMES[0]})
    named = issue(session)
    masked = issue(session, pseudonyms=True)
    save_member(cast["compliance"], "D-1", {"name": NAMES[1]})

    pages = pages_of(named)
    assert f"Session {session.pk}, table CR-2, 20 March 2026, 14:00 to 14:40" in pages[0]
    assert f"On record: {NAMES[0]} (D-1)." in pages[0]
    assert program_words(" ".join(pages)) == []
    underpaid = attached(named, "findings.json")["sessions"][0]["findings"][-1]
    number = Case.objects.get(finding__code="underpaid").short_number
    assert (underpaid["short_number"], underpaid["staff_name"]) == (number, NAMES[0])
    about = attached(named, "manifest.json")["report"]
    assert (about["licence"], about["currency"]) == ("GC-2291", "GBP")

    everything = " ".join(pages_of(masked)) + b"".join(attachments_of(bytes(masked.file.content)).values()).decode()
    assert "D-1" in everything
    assert NAMES[0] not in everything


def test_a_draft_for_the_pit_is_the_same_whatever_confidential_play_there_is(checked, cast, issue, run_jobs):
    checked(log(THIN_RECORD))
    set_quota(cast["compliance"], per="dealer", every="month", audits=1, least_minutes=0, starts=FEBRUARY[0])

    def pits_draft():
        report = ask_for_report(cast["pit_boss"], draft=True, days=MARCH)
        run_jobs()
        report.refresh_from_db()
        return re.sub(r"Made .*? by", "", " ".join(pages_of(report)))

    before = pits_draft()
    for day in ("2026-02-20", "2026-03-21"):
        secret = checked(log(THIN_RECORD.replace("2026-03-20", day).replace("D-1", "D-9")))
        Session.objects.filter(pk=secret.pk).update(confidential=True)

    assert pits_draft() == before
    assert "A draft that the pit may read leaves out the audit plan." in before
    assert "Last period: February 2026 1 wrong in 1" in pages_of(issue(days=MARCH, draft=True))[0]


def test_a_tables_report_has_only_that_tables_plan_and_last_period(checked, cast, issue):
    session = checked(log(THIN_RECORD))
    checked(log(THIN_RECORD.replace("2026-03-20", "2026-02-20").replace("CR-2", "CR-1")))
    for per in ("dealer", "table"):
        set_quota(cast["compliance"], per=per, every="month", audits=2, least_minutes=0, starts=FEBRUARY[0])

    statement = attached(issue(days=MARCH, table=session.table), "manifest.json")["statement"]

    (quota,) = statement["plan"]
    assert (quota["per"], quota["required"], quota["done"]) == ("table", 2, 1)
    assert statement["last_period"]["sessions"] == 0


@pytest.mark.parametrize(
    ("days", "before"),
    [
        (("2026-03-01", "2026-03-31"), "February 2026"),
        (("2026-01-01", "2026-03-31"), "October to December 2025"),
        (("2026-03-01", "2026-03-01"), "28 February 2026"),
        (("2026-03-09", "2026-03-15"), "2 to 8 March 2026"),
    ],
)
def test_the_last_period_is_as_long_as_this_one(days, before):
    assert str(period_before(*map(date.fromisoformat, days))) == before
