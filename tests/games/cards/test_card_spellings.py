import pytest

from games import InputError, read_log
from games.cards.deck import CARDS
from games.cards.reading import read_cards


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("8h 10c", "8H TC"),
        ("10\u2665, K\u2660\ufe0f;a\u2662", "TH KS AD"),
        ("\u266510 SA", "TH AS"),
        ("8H8C10d", "8H 8C TD"),
        ("A-k / 5", "A K 5"),
        ("10 H 9 d 4", "TH 9D 4"),
        ("Ace of spades and ten", "AS T"),
        ("['QH', '2C']", "QH 2C"),
        ("8.0", "8"),
        ("4,0", "4 0"),
        ("? 0s\u00a07", "? 0S 7"),
        ("\uff18\uff28", "8H"),
    ],
)
def test_cards_are_read_as_people_and_programs_write_them(typed, stored):
    assert read_cards(typed, ten_values=True) == stored


def test_every_card_is_read_as_it_is_stored_and_as_it_is_shown():
    for text, card in CARDS.items():
        assert read_cards(text, ten_values=True) == read_cards(card.shown, ten_values=True) == text


@pytest.mark.parametrize(
    "typed",
    ["1", "11", "45", "1H", "8X", "H", "8H S", "A?", "?H", "4.55", "-4", "joker", ",", "2026-04-05", "4-May", "0"],
)
def test_what_may_be_some_other_card_is_refused(typed):
    with pytest.raises(ValueError, match=r"not a card|no card|a date|in place of a suit"):
        read_cards(typed)


def test_an_unreadable_or_stray_card_is_a_problem_with_its_line():
    rows = "open,,,baccarat\nround,,,\ndeal,player,4H 1D,\ndeal,banker,KS,\nround,,KS,\nshuffle,player,,\n"
    with pytest.raises(InputError) as refusal:
        read_log(f"event,hand,cards,value\n{rows}".encode())
    problems = refusal.value.problems
    assert [(problem.line, problem.column) for problem in problems] == [(4, "cards"), (6, "cards"), (7, "hand")]
    assert "1D" in problems[0].message
