"""Recording baccarat: cards as they fall, wrong dealing as easily as right, and entries that could be misread."""

from functools import partial

import pytest

from games.game.shorthand import EntryError
from games.recorder.showing import scene_and_results
from tests.games.recording_cards import CardRecording

recorded = partial(CardRecording, "baccarat")


def test_cards_go_where_they_fall_one_at_a_time_or_in_a_run():
    recording = recorded("1b100; 2p25; n")
    prompts = []
    for card in ("2h", "10", "3", "4d", "5", "0"):
        prompts.append(recording.prompt())
        assert recording.asked() == []
        recording.enter(card)
    assert prompts == [
        *("Next: Player's first card", "Next: Banker's first card"),
        *("Next: Player's second card", "Next: Banker's second card"),
        *("Next, by the rules: Player's third card", "Next, by the rules: Banker's third card"),
    ]
    assert recording.hands() == {"player": "2H35", "banker": "T4D0"}
    assert recording.log() == recorded("1b100; 2p25; n 2♥ 10 3 4D 5 0").log()
    assert recording.asked() == [("take", "Player", 2500), ("pay", "Banker", 9500)]
    assert "result" not in [row.kind for row in recording.rows()]
    assert recording.enter("wb; .; .").findings() == []


@pytest.mark.parametrize("script", ["order pairs; n23t45k", "np235bt4k", "n; p 2 3; b t 4; 5; k", "n2t34p5bk"])
def test_each_order_of_typing_gives_the_same_hands(script):
    assert recorded(script).hands() == {"player": "235", "banker": "T4K"}


@pytest.mark.parametrize(
    ("script", "found"),
    [
        ("nk6q05b3wb; =95", [("draw_wrong", 0)]),  # a card too many
        ("nk6q0wb; =95", [("draw_wrong", 0)]),  # too few
        ("nk6q0/; =95", [("draw_wrong", 0)]),
        ("nk6q0b2wb; =95", [("draw_wrong", 0)]),  # to the wrong hand
        ("nk4q5wp; take", [("result_wrong", 0), ("wrongly_taken", -19500)]),
        ("nk4q5wb; .; b3", [("draw_wrong", 0)]),
        ("nk4q5wb; =100 v4", [("commission_wrong", 100)]),
        ("nk4q5wb; =100", [("overpaid", 500)]),
        ("n4455wt; take", [("wrongly_taken", -10000)]),
        ("nk4q5; .; void", [("wrongly_paid", 9500)]),
        ("nk4; void; .", []),
        ("nk4q; gap; 1b=95", []),
        ("nk4?5wb; 1b=95", []),
        ("nwb; .", []),
    ],
)
def test_what_the_video_shows_is_what_is_judged(script, found):
    assert recorded(f"1b100; {script}").findings() == found


@pytest.mark.parametrize(
    ("script", "entry", "reason"),
    [
        ("3b25", "3t25", "No round is in progress"),
        ("nk4q5", "3t25", "call for no more cards"),
        ("nk4q5wb", "3 25", "name the wager"),
        ("nk4q5wb", "2345", "Begin the next with n"),
        ("nk4q5wb", "p23b45", "Begin the next with n"),
        ("nk4q5wb; 3b25", "p5", "next bets are down"),
        ("nk4q0", "3b5", "could be cards or a seat's"),
        ("nk4q0", "p59", "a fourth card"),
        ("nk4q0", "n", "not finished"),
        ("nk4", "3 b 25", "would count for the next"),
        ("n?4q0", "5", "Say whose third card"),
        ("3b25", "n1234", "cannot be read as cards"),
        ("3b25; np45", "back", "type b ac k"),
        ("nk4q5; sh", "wb", "No round is in progress"),
        ("sh", "burn 1", "After burn"),
    ],
)
def test_an_entry_that_could_be_misread_is_refused(script, entry, reason):
    with pytest.raises(EntryError, match=reason):
        recorded(script).enter(entry)


def test_a_correction_is_no_run_of_cards():
    assert recorded("3b25; nk4q0; 3 adj 5").log()[-1] == "adjust 3 5"


def test_a_pair_is_settled_before_the_third_cards():
    recording = recorded("1p10 pp5; n2k24")
    assert recording.asked() == [("pay", "Player Pair", 5500)]
    assert recording.enter(".; 5; k; .").log()[-1] == "pay 1 player 10"


def test_the_list_asks_for_commission_as_it_was_last_taken():
    recording = recorded("1b100; 2b20; nk4q5; =100 v5; .; r; nk4q5; =95; .")
    paid = [(row.amount, row.commission) for row in recording.rows() if row.kind == "pay"]
    assert paid == [(10000, 500), (2000, 100), (9500, None), (1900, None)]
    assert recording.findings() == []


def test_bets_are_repeated_across_a_shuffle_but_not_doubled_or_for_one_who_left():
    recording = recorded("1b100; 2p25; 3p10 e5; n4455wt; 3.; 1 b left; 2 leave; r")
    assert recording.log()[-2:] == ["bet 3 player 10", "bet 3 tie 5"]
    recording.enter("nk4q5; sh; decks 8; count 416; cards A7; burn 3???; r")
    assert recording.log()[-4:] == ["burn 3 ? ? ?", "bet 1 banker 100", "bet 3 player 10", "bet 3 tie 5"]
    assert recording.findings() == []


def test_a_blind_page_is_the_same_whatever_the_rules_call_for():
    seen = set()
    for cards in ("k4q5", "4k5q", "4455", "k4q0", "6k0q", "2k24"):
        table = recorded(f"1b100 pp5; 2p25; 3e5; n{cards}", blind=True).table
        scene, results = scene_and_results(table)
        marks = {card.mark for hand in scene.deal.hands for card in hand.cards} if scene.deal else set()
        seen.add(repr((table.turn, table.questions(), table.name_of_list(), scene.state, scene.chips, results, marks)))
        with pytest.raises(EntryError, match="Say whose third card"):
            recorded(f"n{cards}5", blind=True)
    assert len(seen) == 1
