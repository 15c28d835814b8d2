"""What every game must do. A new game passes these with no change to them."""

import io
import json
from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import escape

from audit.models import Report, RulebookVersion, Session
from audit.verifying.report import verify
from audit.verifying.signature import attachments_of, read_certificates
from games import Undertakings, check_session, read_log
from games.books import default_rulebook, dump_whole, edges_of, parse_rulebook
from games.game.cloth import IN_BOX
from games.game.script import Plan
from games.live.feed import FeedReplay
from games.log.storage import pack_session
from games.logs import fingerprints, json_lines_of, unpack_session, write_log
from games.patterns.counting import take_census
from games.simulation.run import simulate
from games.trace import trace
from tests.pdfs import text_of
from tests.servers import need_pdfs


def dealt(game, **plan):
    """A simulated session, and the mistakes that were planted in it."""
    plan = {"rounds": 30, "players": 3} | plan
    ((session, planted),) = simulate(game, Plan(rulebook=default_rulebook(game.name), **plan))
    return session, planted


def as_csv(session):
    out = io.StringIO()
    write_log(((session.table, event) for event in session.events), out)
    return out.getvalue().encode()


def facts(findings):
    """What stays the same however the rows are numbered."""
    return Counter((finding.code, finding.player, finding.effect, finding.time) for finding in findings)


# The engine


def test_it_reads_what_it_writes(game):
    session, _ = dealt(game, mistakes=4)
    assert read_log(as_csv(session)) == [session]
    (from_json,) = read_log(json_lines_of(session))
    assert as_csv(from_json) == as_csv(session)


def test_a_stored_session_opens_as_it_was(game):
    session, _ = dealt(game)
    packed, digest = pack_session(session)
    assert unpack_session(packed, digest) == session


def test_each_of_its_own_cells_tells_one_play_from_another(game):
    session, _ = dealt(game)
    (fingerprint,) = fingerprints([session])
    assert fingerprints(read_log(json_lines_of(session))) == [fingerprint]
    columns = [*game.vocabulary.own_columns, *(["number"] if game.vocabulary.result_in_number else [])]
    filled = [column for column in columns if any(getattr(row, column) for row in session.events)]
    assert filled
    for column in filled:
        changed, _ = dealt(game)
        row = next(row for row in changed.events if getattr(row, column))
        setattr(row, column, None)
        assert fingerprints([changed]) != [fingerprint], column


def test_its_rulebook_is_written_whole_and_gives_every_edge(game):
    book = default_rulebook(game.name)
    written = parse_rulebook(dump_whole(book))
    assert written.values == book.values
    with_edge = [name for name in book.wagers_judged if name not in game.rules.played_with_skill]
    assert len(edges_of(book)) >= len(with_edge)
    assert not set(game.rules.played_with_skill) & set(game.rules.edges(book))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_honest_play_has_no_finding(game, seed):
    session, _ = dealt(game, seed=seed, rounds=100, players=6)
    result = check_session(session)
    assert result.findings == []
    assert result.rolls == 100
    assert "settlement" not in [entry.check for entry in result.not_checked]


def test_planted_mistakes_are_found_and_nothing_else(game):
    session, planted = dealt(game, rounds=200, players=6, mistakes=20)
    findings = check_session(session).findings
    assert len(planted) == 20
    found = [(finding.line, finding.code, finding.effect) for finding in findings]
    assert sorted(found) == sorted((mistake.line, mistake.code, mistake.effect) for mistake in planted)
    if game.wording.codes:
        assert {finding.code for finding in findings} & game.wording.codes.keys(), "none is of the game's own"
    assert [finding.message for finding in findings if " ," in finding.message or "  " in finding.message] == []


def test_its_census_counts_the_winnings_and_the_mistakes(game):
    session, planted = dealt(game, rounds=100, mistakes=5)
    census = take_census(game, session, default_rulebook(game.name))
    assert {mistake.line for mistake in census.mistakes} <= {mistake.line for mistake in planted}
    assert census.mistakes
    assert len(census.patrons) >= 3, "its CensusTaker needs a `forecast` or a `reckon`"
    assert sum(winnings.staked for winnings in census.patrons.values()) > 0
    assert sum(winnings.variance for winnings in census.patrons.values()) > 0


def test_its_trace_shows_what_was_done_as_what_was_due(game):
    session, _ = dealt(game)
    steps = list(trace(game, session, default_rulebook(game.name), detailed=range(999)))
    settled = [line for step in steps for line in step.settled if not line.in_stack]
    assert [row for step in steps for row in step.rows] == session.events
    assert settled
    assert [line for line in settled if line.due != (line.net or 0)] == []


def feed_of(game, session, shift_ends=None):
    book = default_rulebook(game.name)

    def rules_at(moment):
        return book, shift_ends is not None and moment >= shift_ends

    shows_knocks = any(row.kind == "knock" for row in session.events)
    return FeedReplay(game, session.table, Undertakings("", shows_knocks), rules_at)


def test_a_feed_that_is_taken_over_after_any_row_agrees_with_the_file(game):
    session, _ = dealt(game, rounds=14, players=2, mistakes=2)
    expected = facts(check_session(session).findings)
    assert expected
    *play, close = session.events
    first = feed_of(game, session)
    for taken, row in enumerate(play, start=1):
        first.take([row])
        second = feed_of(game, session)
        second.resume(first.session.events)
        second.take(play[taken:])
        (ended,) = second.take([close])
        assert facts(check_session(ended).findings) == expected, row


def test_a_feed_never_accuses_honest_play_between_two_rows(game):
    session, _ = dealt(game, rounds=14, players=2)
    feed = feed_of(game, session)
    for row in session.events[:-1]:
        feed.take([row])
        assert feed.findings() == [], row


def test_a_feed_that_is_cut_by_a_shift_at_any_time_agrees_with_the_file(game):
    session, _ = dealt(game, rounds=40, players=2, mistakes=3)
    whole = check_session(session)
    first_sessions = set()
    for shift_ends in sorted({row.time for row in session.events if row.kind in game.vocabulary.starts_round}):
        sessions = feed_of(game, session, shift_ends).take(session.events)
        results = [check_session(read_log(json_lines_of(part))[0]) for part in sessions]
        assert facts(finding for result in results for finding in result.findings) == facts(whole.findings)
        assert sum(result.rolls for result in results) == whole.rolls
        first_sessions.add(len(sessions[0].events))
    assert len(first_sessions) > 2, "it was hardly ever cut"


# The service


@pytest.fixture
def upload(installed, browser_of, run_jobs):
    def upload_and_check(session):
        log = SimpleUploadedFile("log.csv", as_csv(session))
        browser_of("recorder").post("/upload/", {"file": [log]})
        run_jobs()
        stored = Session.objects.get()
        assert stored.run, stored.failure
        return stored

    return upload_and_check


def page(browser, address, **query):
    response = browser.get(address, query)
    assert response.status_code == 200, address
    return response


def issued(session, api, run_jobs, **options):
    """The PDF of a report on a session, once it has been verified."""
    need_pdfs()
    api.post("/api/v1/reports/", {"sessions": [session.pk], **options}, "application/json")
    run_jobs()
    report = Report.objects.get()
    assert report.status == "issued", report.failure
    pdf = api.get(f"/api/v1/reports/{report.pk}/pdf/").getvalue()
    verification = verify(pdf, read_certificates(report.certificate.pem.encode()))
    assert verification.faults + verification.differences == []
    return pdf


def test_it_goes_from_upload_through_review_to_a_pdf_that_verifies(game, upload, browser_of, api_of, run_jobs):
    simulated, planted = dealt(game, rounds=40, mistakes=6)
    session = upload(simulated)
    assert session.game == game.name
    assert sorted(finding.code for finding in session.run.findings.all()) == sorted(mistake.code for mistake in planted)
    titles = {game.codes[mistake.code].title for mistake in planted}

    reviewer = browser_of("pit_boss")
    assert f"· {game.title} ·" in page(reviewer, session.get_absolute_url()).text
    for address in (session.get_absolute_url(), "/findings/"):
        shown = page(reviewer, address).text
        assert [title for title in titles if escape(title) not in shown] == []
    for code in {mistake.code for mistake in planted}:
        listed = api_of("pit_boss").get("/api/v1/findings/", {"code": code}).json()["results"]
        assert {finding["code"] for finding in listed} == {code}
    for case in session.cases.all():
        assert "<svg" in page(reviewer, case.get_absolute_url()).text
        reviewer.post(f"{case.get_absolute_url()}decide/", {"outcome": "confirmed", "reason": "Seen on the video"})
    seat = next(row.player for row in simulated.events if row.kind == "bet")
    dispute = page(reviewer, "/dispute/", table=simulated.table, day="2026-03-14", at="20:02", seat=seat)
    assert dispute.context["story"].turns
    reviewer.post(f"{session.get_absolute_url()}complete/")

    officer = browser_of("compliance")
    officer.post(f"{session.get_absolute_url()}sign-off/")
    for address in ("/today/", "/sessions/", "/patterns/", "/patterns/dealers/", "/patterns/results/"):
        page(officer, address)
    version = RulebookVersion.objects.get(rulebook__name=game.rules.default_rulebook)
    assert escape(default_rulebook(game.name).title) in page(officer, version.get_absolute_url()).text

    text = text_of(issued(session, api_of("compliance"), run_jobs))
    assert [title for title in titles if title not in text] == []
    assert "Signed off by compliance" in text


def test_it_draws_each_round_with_every_stack_on_the_cloth(game, upload, browser_of):
    simulated, _ = dealt(game, rounds=8, players=14)
    session = upload(simulated)
    plan = game.cloth.plan(default_rulebook(game.name))
    browser = browser_of("pit_boss")
    stacks_seen = 0
    for step in trace(game, simulated, default_rulebook(game.name)):
        shown = page(browser, f"/sessions/{session.pk}/replay/", step=step.index)
        picture = shown.context["picture"]
        boxes = {box.player: box.area for box in picture.cards.boxes} if picture.cards else {}
        for stack in picture.stacks:
            key = plan.area_of(stack.chips.wager, stack.chips.number)
            area = boxes[stack.chips.player] if key == IN_BOX else plan.areas[key]
            assert 0 <= area.x <= stack.position.x < area.x + area.width <= plan.width
            assert area.y <= stack.position.y < area.y + area.height <= picture.height
            stacks_seen += 1
        for chip in picture.round_chips:
            assert 0 < chip.position.x < plan.width
            assert 0 < chip.position.y < plan.height
            stacks_seen += 1
        if step.index:
            result = picture.result
            assert result.dice or (result.caption and escape(result.caption) in shown.text)
    assert stacks_seen > 50


def test_it_takes_pseudonyms_and_still_verifies(game, upload, api_of, run_jobs):
    simulated, planted = dealt(game, rounds=20, mistakes=6)
    patrons = {row.value for row in simulated.events if row.kind == "join"}
    session = upload(simulated)
    pdf = issued(session, api_of("compliance"), run_jobs, pseudonyms=True)
    everything = text_of(pdf) + b"".join(attachments_of(pdf).values()).decode()
    assert patrons
    assert [patron for patron in patrons if patron in everything] == []
    assert [mistake.code for mistake in planted if mistake.code not in everything] == []


def test_it_is_fed_through_the_api(game, installed, api_of, run_jobs):
    simulated, planted = dealt(game, rounds=20, mistakes=3)
    rows = [json.loads(line) for line in json_lines_of(simulated).splitlines()]
    table = api_of("recorder")
    terms = {"table": simulated.table, "game": game.name, "time": rows[0]["time"]}
    feed = table.post("/api/v1/feeds/", terms, "application/json").json()["id"]
    for sequence, start in enumerate(range(0, len(rows), 37), start=1):
        batch = {"sequence": sequence, "events": rows[start : start + 37]}
        reply = table.post(f"/api/v1/feeds/{feed}/batches/", batch, "application/json")
        assert reply.status_code == 202, reply.text
        run_jobs()
    found = [(finding.code, finding.effect) for finding in Session.objects.get().run.findings.all()]
    assert sorted(found) == sorted((mistake.code, mistake.effect) for mistake in planted)


@pytest.mark.parametrize(("first_answer", "findings"), [(".", 0), ("=1", 1)], ids=["as listed", "paid wrongly"])
def test_it_is_recorded_with_the_examples_that_its_help_gives(
    game, installed, browser_of, run_jobs, first_answer, findings
):
    browser = browser_of("recorder")
    assert game.title in page(browser, "/record/").text
    start = {"table": "T-1", "game": game.name, "starts": "2026-03-14T20:00", "minimum": "5"}
    address = browser.post("/record/", start).url
    examples = game.shorthand.examples
    shown = page(browser, address).text
    assert [line for line in game.shorthand.help if f"<code>{line.typed[0]}</code>" not in shown] == []

    entered = []

    def enter(text):
        """Gives how many things are then listed."""
        entered.append(text)
        entry = {"key": len(entered), "text": text, "seconds": len(entered)}
        reply = browser.post(f"{address}enter/", entry).json()
        assert "refused" not in reply, (entered, reply)
        return reply.get("table", "").count('class="question"')

    if game.shorthand.winners_may_follow:
        enter("all")
    if game.shorthand.counts_chips:
        enter("3 v1")
        enter("4 v5")
    enter(f"3 {examples.wager} 12")
    enter(f"4 {examples.other_wager} 10")
    assert page(browser, f"{address}hint/", text=examples.round_typed).json()["ready"]
    while not enter(examples.round_typed):
        assert len(entered) < 10, "the example never decides a wager"
    listed = enter(first_answer)
    while listed:
        listed = enter(".")
    enter("end")
    run_jobs()

    run = Session.objects.get().run
    assert len([finding for finding in run.findings.all() if finding.effect]) == findings
    assert "settlement" not in [entry["check"] for entry in run.not_checked]
