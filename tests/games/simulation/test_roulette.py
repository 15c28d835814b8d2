import pytest

from games import check_session
from games.books import parse_rulebook
from games.game.script import Plan
from games.patterns.counting import take_census
from games.roulette.game import ROULETTE
from games.simulation.crooked import weights_favouring
from games.simulation.run import simulate
from tests.censuses import census

HOUSES = {
    "three zeros": "play: {zeros: 3, even_money_on_zero: loses_half}\nwagers: {top_line: {offered: no}}",
    "prison": "play: {even_money_on_zero: en_prison, prisoner_on_zero: loses}",
    "long prison": "play: {even_money_on_zero: en_prison, prisoner_on_zero: stays}",
    "double prison": "play: {even_money_on_zero: en_prison, prisoner_on_zero: double_prison}",
    "prison or half": "play: {even_money_on_zero: en_prison_or_half, prisoner_on_zero: loses}",
    "limits": "stake: {inside: {least: 15, most: 20}, outside: {least: 25, most: 100}}",
    "most payout": "money: {most_payout: 100}",
    "own prices": "wagers: {split: {pays: {any: 16.5 to 1}}, dozen: {offered: no}}",
}


def house(name):
    parent = "roulette-double-zero" if name == "three zeros" else "roulette-single-zero"
    return parse_rulebook(f"name: house\nextends: {parent}\n{HOUSES[name]}\n")


def essentials(mistakes):
    return sorted((mistake.line, mistake.code, mistake.effect) for mistake in mistakes)


@pytest.mark.parametrize("name", HOUSES)
def test_a_house_is_dealt_by_its_own_rules(name):
    book = house(name)
    many_zeros = weights_favouring(ROULETTE.load_simulator().results(book), "0", percent=1200)
    ((session, planted),) = simulate(
        ROULETTE, Plan(rulebook=book, rounds=100, players=4, mistakes=20, weights=many_zeros)
    )
    assert len(planted) == 20
    assert essentials(check_session(session, book).findings) == essentials(planted)


@pytest.mark.parametrize(
    ("name", "numbers", "won"),
    [("prison", "0 1", 0), ("prison", "0 0", -1000), ("long prison", "0 0 2", -1000), ("double prison", "0 0 1 1", 0)],
)
def test_a_prisoners_luck_adds_up_to_its_result_less_the_edge(name, numbers, won):
    book = house(name)
    spins = "".join(f"spin number={number};" for number in numbers.split())
    own = census(f"bet A red 10; {spins}", book).patrons["A"]
    assert (own.staked, own.won) == (1000, won)
    assert own.won - own.luck == pytest.approx(-1000 * float(ROULETTE.rules.edges(book)["red"]))


def test_luck_is_as_wide_as_the_band_says():
    book = house("prison")
    squared_scores = []
    for session, _ in simulate(ROULETTE, Plan(rulebook=book, sessions=25, rounds=20, players=5)):
        patrons = take_census(ROULETTE, session, book).patrons
        squared_scores += [own.luck**2 / own.variance for own in patrons.values() if own.variance]
    assert 0.7 < sum(squared_scores) / len(squared_scores) < 1.35


def test_an_arc_to_favour_may_pass_the_start():
    assert weights_favouring(list("123456"), "6..1, 3", percent=50) == (1.5, 1, 1.5, 1, 1, 1.5)


@pytest.mark.parametrize(("favoured", "said"), [("7", "not a result"), ("", "not a result"), ("2..1", "every result")])
def test_what_cannot_be_favoured_is_refused(favoured, said):
    with pytest.raises(ValueError, match=said):
        weights_favouring(list("123456"), favoured, percent=20)
