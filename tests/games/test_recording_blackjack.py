"""Recording blackjack: the turn goes round the boxes, and wrong dealing is typed as easily as right."""

from functools import partial

import pytest

from games.game.shorthand import EntryError
from games.recorder.showing import scene_and_results
from tests.games.recording_cards import CardRecording

recorded = partial(CardRecording, "blackjack")


def test_the_turn_goes_round_the_boxes_that_have_a_bet():
    recording = recorded("10m5; 2m25; n")
    prompts = []
    for key in ["8", "t", "6", "8", "6", "p", "3", "x", "k", "/", "9", "/", "k", "/", "t", "7"]:
        prompts.append(recording.prompt())
        recording.enter(key)
    assert prompts == [
        *("Next: Box 2, first card", "Next: Box 10, first card", "Next: Dealer, up card"),
        *("Next: Box 2, second card", "Next: Box 10, second card", "Box 2 to play"),
        *("Next: Box 2, hand 1, second card", "Box 2, hand 1 to play", "Next: Box 2, hand 1, card for the double"),
        *("Box 2, hand 1 takes no more", "Next: Box 2, hand 2, second card", "Box 2, hand 2 to play"),
        *("Box 10 to play", "Box 10 takes no more", "Next: Dealer, hole card", "Next: Dealer, any further card"),
    ]
    assert recording.hands() == {"2.1": "883K", "10.1": "T6K", "dealer": "6T7", "2.2": "9"}
    assert recording.log() == recorded("10m5; 2m25; n8t686p3xk/9/k/t7").log()
    assert recording.asked() == [("take", "Main wager", 500), ("pay", "Hand 1", 5000), ("pay", "Hand 2", 2500)]
    assert recording.enter("2.; .; .").findings() == []


@pytest.mark.parametrize("script", ["nt9876", "order up_last; nt9768", "n1:t7 2:96 d:8", "n; 1:t; 9; 8; 7; 6"])
def test_each_order_of_typing_gives_the_same_hands(script):
    recording = recorded(f"1m5; 2m5; {script}")
    assert recording.hands() == {"1.1": "T7", "2.1": "96", "dealer": "8"}
    assert recording.prompt() == "Box 1 to play"


def test_what_is_decided_early_is_listed_early_and_nothing_else():
    recording = recorded("1m10 pp5; 2m10; 3m10; 4m10; nattt8k66q")
    assert recording.asked() == [("take", "Perfect Pairs", 500), ("pay", "Main wager", 1500)]
    assert recording.enter(".; .; /k").asked() == [("take", "Main wager", 1000)]
    assert recording.enter(".; /; sur").asked() == [("take", "Main wager", 500)]
    assert recording.enter(".; //").asked() == []
    assert recording.enter("t").asked() == [("pay", "Main wager", 1000)]
    assert recording.enter(".; 1r").log()[-2:] == ["bet 1 main 10", "bet 1 perfect_pairs 5"]
    assert recording.findings() == []


def test_a_tip_gets_no_cards_and_is_listed_once_the_round_is_ended():
    recording = recorded("0m1; 1m10; nt78/t")
    assert recording.hands() == {"1.1": "T8", "dealer": "7T"}
    assert recording.enter(".; /").asked() == [("pay", "Main wager", None)]
    assert recording.enter("=1").findings() == []


def test_a_resplit_hand_is_played_where_it_lies():
    recording = recorded("1m10; n878p8p5k; .; /t/9/t")
    assert recording.hands() == {"1.1": "8885K", "dealer": "7T", "1.3": "T", "1.2": "9"}
    assert recording.asked() == [("return", "Hand 2", None), ("pay", "Hand 3", 1000)]
    assert recording.enter(".; .; r").log()[-1] == "bet 1 main 10"
    assert recording.findings() == []


@pytest.mark.parametrize(
    ("script", "found"),
    [
        ("nt78/t; d:4; take", [("draw_wrong", 0), ("wrongly_taken", -2000)]),
        ("nt68/t/; =10", [("draw_wrong", 0)]),
        ("n675xt; 1:2; /t; .", [("draw_wrong", 0)]),
        ("n2735xk/t; .", [("play_not_allowed", 0)]),
        ("n978pt/t/t; .; .", [("play_not_allowed", 0)]),
        ("nt79; 1i5; /t; .; .", [("play_not_allowed", 0)]),
        ("n675; double 4; t/t; =20", [("overpaid", 600)]),
        ("nt88/t; =10", [("wrongly_paid", 1000)]),
        ("naak; even; .; d:k", []),
        ("nta9; 1i5; d:k; .; .", []),
        ("n878pt/t/t; 1.1=10; 1.2=15", [("overpaid", 500)]),
        ("n878pt/t/t; .", []),  # the other hand is passed over
        ("n878pt/t/t; ,; .", []),
        ("n878p5k; 1.1 take; /t/t; .", []),
        ("n878p3; gap; 1m=20", []),
        ("n878p3; void; .", []),
        ("nt7?/t; =10", []),
        ("nt79/?/; =10", []),
    ],
)
def test_what_the_video_shows_is_what_is_judged(script, found):
    assert recorded(f"1m10; {script}").findings() == found


def test_with_no_hole_card_a_blackjack_takes_the_double():
    recording = CardRecording("blackjack-european", "1m10; n6t5x9/")
    assert recording.prompt() == "Next: Dealer, second card"
    assert recording.enter("a").asked() == [("take", "Main wager", 2000)]


@pytest.mark.parametrize(
    ("script", "entry", "reason"),
    [
        ("n", "3x", "a card or with a box"),
        ("n878", "3p", "a card or with a box"),
        ("n878", "jack", "A jack is j"),
        ("n878", "3 k", "begins like a seat's"),
        ("n878", "k3:5", "cannot be read as cards"),
        ("n878", "?", "hole card is typed when it is turned"),
        ("n675", "x10", "double 10"),
        ("n675", "x 5", "double 10"),
        ("n675xt", "5", "takes no more"),
        ("nt76k", "5", "Type / to go on"),
        ("nt79/t", "5", "Begin the next round with n"),
        ("nt79/t", "3 25", "name the wager"),
        ("nt79", "n", "not finished"),
        ("nt79/", "x", "No box has the turn"),
        ("nt7", "2m5", "would count for the next"),
        ("n878p", "3:5", "name the hand"),
        ("n878", "3.2:5", "has no hand 2"),
        ("n878p8p8p8", "p", "holds 4 hands"),
        ("n878", "split 5", "Only a double"),
        ("n878", "23:5", "not a box"),
        ("nt79/t; .", "n8", "No box has a bet"),
    ],
)
def test_an_entry_that_could_be_misread_is_refused(script, entry, reason):
    with pytest.raises(EntryError, match=reason):
        recorded(f"3m10; {script}").enter(entry)


@pytest.mark.parametrize("rest", ["", "5", "5/", "5//t", "5//t6"])
def test_a_blind_page_is_the_same_whatever_the_rules_call_for(rest):
    seen = set()
    for cards in ("at7k9", "2t639", "ttak8", "t8868"):
        table = recorded(f"1m10 pp5; 2m10; n{cards}{rest}", blind=True).table
        scene, results = scene_and_results(table)
        seen.add(repr((table.turn, table.questions(), table.name_of_list(), scene.state, scene.chips, results)))
    assert len(seen) == 1
