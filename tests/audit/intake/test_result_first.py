"""A recording whose chips are typed after their result, as it is stored, corrected and finished."""

from audit.intake.services.recorded_so_far import _follower_of
from audit.intake.services.recording import session_of
from audit.models import Session
from tests.audit.intake.recording import Tab


def test_chips_keep_ahead_of_their_spin_through_a_restart_and_a_correction(browser_of, run_jobs):
    tab = Tab(browser_of("recorder"), game="roulette", table="R-1").enter("3v5; 17; 3s2; 8; u; 3d3")
    _follower_of.cache_clear()
    tab.browser.post(f"{tab.address}correct/", {"table": "R-2", "starts": "2026-03-14T21:00"})
    tab = Tab(tab.browser, tab.address)
    assert "121 chips at 5.00" in tab.shown
    tab.seconds = 100
    tab.enter("=120")

    play = [row for row in session_of(tab.recording).events if row.kind in ("bet", "spin", "pay")]
    assert [f"{row.kind} {row.time:%H:%M:%S}" for row in play] == [
        *("bet 21:00:20", "bet 21:00:20", "spin 21:00:20"),
        "pay 21:01:50",
    ]
    tab.enter("end")
    run_jobs()
    assert [(finding.code, finding.effect) for finding in Session.objects.get().run.findings.all()] == [
        ("underpaid", -500)
    ]


def test_a_colour_with_no_value_gets_a_question_whose_answer_records_the_entry(browser_of):
    tab = Tab(browser_of("recorder"), game="roulette").enter("17")
    reply = tab.send("3s2d3")
    assert reply["refused"] == "What is one chip of colour 3 worth?"
    assert tab.counted() == ["17"]
    assert "605.00" in tab.enter("5".join(reply["around"])).shown


def test_blind_the_page_gives_away_no_payment(browser_of):
    tab = Tab(browser_of("recorder"), game="roulette", blind="on").enter("17; 3v5s2d3")
    assert "605" not in tab.shown
    assert "121" not in tab.shown
    assert "refused" in tab.send(".")
    assert "paid 600.00, due 605.00" in tab.enter("=120").shown
