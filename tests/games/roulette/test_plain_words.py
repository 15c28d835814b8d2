"""What roulette and sic bo say where a newcomer is most likely to go wrong."""

import pytest

from games import InputError, load_rulebook, read_log
from games.game.shorthand import EntryError
from games.patterns.counting import take_census
from games.patterns.sessions import StudiedSession
from games.patterns.study import study
from games.rulebooks.comparing import diff
from tests.games.test_recording_roulette import ONE_ZERO, ROULETTE, TWO_ZEROS, Recording
from tests.logs import house, log


def test_a_basket_is_the_top_line_or_a_trio():
    with pytest.raises(InputError) as refused:
        read_log(log("open roulette; bet A Basket 5"))
    with pytest.raises(EntryError) as mistyped:
        Recording("3v5; 2; 3 basket 5")
    for message in (refused.value.problems[0].message, str(mistyped.value)):
        assert ("top line or a trio" in message, "not checked" in message) == (True, False)


@pytest.mark.parametrize("name", ["roulette-single-zero", "roulette-double-zero", "sic-bo"])
def test_a_game_with_no_commission_has_no_check_of_refunds(name):
    assert "refund_over_charge" not in load_rulebook(name).checks


def test_edges_that_move_alike_are_one_line_of_a_diff():
    three = house("play: {zeros: 3}\nwagers: {top_line: {offered: no}}", TWO_ZEROS.name)
    (sentence,) = [change.sentence for change in diff(ROULETTE.rules, TWO_ZEROS, three) if change.kind == "edge"]
    assert sentence.startswith("The edge on 14 wagers goes from 5.26% (1/19) to 7.69% (1/13): Straight Up, Split")


def test_a_pocket_that_the_wheel_lacks_puts_its_tables_other_sessions_in_doubt():
    def studied(table, pocket, book):
        (session,) = read_log(log(f"open roulette; spin 5; spin {pocket}"))
        return StudiedSession(table, ROULETTE, table, None, take_census(ROULETTE, session, book))

    sessions = [("A", "00", ONE_ZERO), ("a", "7", ONE_ZERO), ("A", "00", TWO_ZEROS), ("B", "7", ONE_ZERO)]
    found = study([ROULETTE], [studied(*session) for session in sessions])
    tested = {(test["table"], test["measure"]) for test in found["wheel"]["tables"]}
    assert tested == {("A", "double_zero"), ("B", "single_zero")}
    assert [entry["sessions"] for entry in found["not_checked"]] == [2]
