import pytest
from django.core.exceptions import PermissionDenied

from audit.models import Log, Session
from audit.selectors.revisions import changed_rows
from audit.services import deciding, signing_off
from audit.services.checking import check_again
from audit.services.errors import RefusedError
from audit.services.revising import revise
from games import InputError
from tests.audit.test_deciding import SEEN
from tests.logs import log

PLAY = """open time=2026-03-14T20:00 table=CR-1; setup dice_count 4; bet A field 5 staff=D-1; bet B field 5;
    roll 2 2 time=20:01; pay A field 6; pay B field 7; close"""


def states(session):
    return {(case.finding.player, case.finding.effect): case.state for case in session.cases.filter(current=True)}


@pytest.fixture
def revised(checked, cast, run_jobs):
    """A session whose findings are all decided, and which is then revised."""

    def run(play, first=PLAY):
        session = checked(log(first))
        deciding.decide_many(session.cases.all(), cast["pit_boss"], SEEN)
        signing_off.complete(session, cast["pit_boss"])
        revise(session, cast["surveillance"], log(play), "fixed.csv", "Misread")
        run_jobs()
        return Session.objects.get(pk=session.pk)

    return run


def test_decisions_carry_over_where_the_finding_is_the_same_though_its_line_moved(revised, browser_of):
    session = revised(PLAY.replace("bet A", "note; note; bet A").replace("B field 7", "B field 8"))
    assert states(session) == {(None, 0): "confirmed", ("A", 100): "confirmed", ("B", 300): "open"}
    assert session.review == "awaiting"
    original, revision = session.records.order_by("revision")
    assert bytes(original.log.content) == log(PLAY)
    changed = [(row.change, row.event.kind) for hunk in changed_rows(original, revision) for row in hunk if row.change]
    assert changed == [("added", "note"), ("added", "note"), ("removed", "pay"), ("added", "pay")]

    old_link = original.runs.get().findings.get(player="A").get_absolute_url()
    assert browser_of("pit_boss").get(old_link).context["finding"].run == session.run
    assert "1 decided earlier, and no longer found" in browser_of("pit_boss").get(session.get_absolute_url()).text


@pytest.mark.parametrize(
    ("old", "new"), [("roll 2 2", "roll 1 3"), ("20:01", "20:02"), ("dice_count 4", "dice_named no")]
)
def test_nothing_carries_over_to_other_evidence(revised, old, new):
    assert "open" in states(revised(PLAY.replace(old, new))).values()


def test_where_two_could_match_neither_carries_over(revised):
    twice = "bet A field 5; roll 2 2; pay A field 6;" * 2
    assert (
        list(revised("note;" + twice, twice).cases.filter(current=True).values_list("state", flat=True)) == ["open"] * 2
    )


def test_checking_the_same_record_again_keeps_decisions_and_the_sign_off(checked, cast, run_jobs):
    session = checked(log("bet A field 5; roll 2 2; pay A field 6;" * 2))
    deciding.decide_many(session.cases.all(), cast["pit_boss"], SEEN)
    signing_off.complete(session, cast["pit_boss"])
    signing_off.sign_off(session, cast["compliance"])
    check_again(session)
    run_jobs()
    session.refresh_from_db()
    assert (session.review, session.open_count, session.cases.count()) == ("signed_off", 0, 2)


def test_the_session_is_found_in_a_file_of_many(revised):
    session = revised(PLAY.replace("CR-1", "CR-2") + ";" + PLAY.replace("dice_count 4", "dice_count 5"))
    assert (session.table.code, session.finding_count, Session.objects.count()) == ("CR-1", 2, 1)


def test_a_dealer_cannot_be_revised_out_of_a_session(revised):
    assert sorted(revised(PLAY.replace("D-1", "D-2")).staff.values_list("code", flat=True)) == ["D-1", "D-2"]


def test_what_is_refused_leaves_the_session_as_it_was(checked, cast):
    session = checked(log(PLAY))
    with pytest.raises(PermissionDenied):
        revise(session, cast["pit_boss"], log("note"), "a.csv", "Tidy")
    with pytest.raises(RefusedError, match="same as the current"):
        revise(session, cast["compliance"], log(PLAY) + b"\n", "a.csv", "Tidy")
    with pytest.raises(RefusedError, match="not clear which"):
        revise(session, cast["compliance"], log("open; open"), "a.csv", "Tidy")
    with pytest.raises(InputError):
        revise(session, cast["compliance"], log("throw"), "bad.csv", "Tidy")
    assert session.records.count() == 1
    assert not Log.objects.get(name="bad.csv").accepted
