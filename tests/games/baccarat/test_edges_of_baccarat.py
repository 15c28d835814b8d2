from collections import Counter
from fractions import Fraction

import pytest

from games import InputError, load_rulebook
from games.baccarat.chances import sequences_in, ways_to_fall
from games.baccarat.edges import edges
from tests.logs import house

ANY_TABLE = {
    "player": "1.2351",
    "tie": "14.3596",
    "player_pair": "10.3614",
    "banker_pair": "10.3614",
    "lucky_6": "16.6836",
    "dragon_bonus_player": "2.6517",
    "dragon_bonus_banker": "9.3731",
}


def percents(book):
    return {wager: f"{float(edge * 100):.4f}" for wager, edge in edges(book).items()}


def wins_in(decks):
    wins = Counter()
    for fall, ways in ways_to_fall(decks).items():
        wins[fall.winner] += ways
    return wins


def test_the_counts_of_six_card_sequences():
    wins = wins_in(8)
    assert wins.total() == 4_998_398_275_503_360
    assert (wins["banker"], wins["player"]) == (2_292_252_566_437_888, 2_230_518_282_592_256)


@pytest.mark.parametrize("decks", [1, 6])
def test_every_sequence_is_counted_once(decks):
    assert wins_in(decks).total() == sequences_in(decks)


@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("baccarat", {"banker": "1.0579"}),
        ("baccarat-ez", {"banker": "1.0183", "dragon_7": "7.6113", "panda_8": "10.1876"}),
        ("baccarat-super-6", {"banker": "1.4581"}),
    ],
)
def test_the_shipped_edges(name, own):
    assert percents(load_rulebook(name)) == ANY_TABLE | own


def test_a_houses_decks_and_prices():
    wagers = "{tie: {pays: 9 to 1}, banker: {commission: {rate: 4%}}}"
    book = house(f"shoe: {{decks: 6, other_decks: [8]}}\nwagers: {wagers}", "baccarat")
    chance = {winner: Fraction(ways, sequences_in(6)) for winner, ways in wins_in(6).items()}
    assert edges(book)["tie"] == 1 - 10 * chance["tie"]
    assert edges(book)["banker"] == chance["player"] - Fraction(96, 100) * chance["banker"]
    assert edges(book)["player_pair"] == 1 - 12 * Fraction(23, 311)


@pytest.mark.parametrize(
    ("wagers", "words"),
    [
        ("tiger: {play: {mechanic: lucky_6}, pays: {two_cards: 12 to 1}}", "can win on three cards, and has no price"),
        ("tie: {pays: {natural: 9 to 1}}", "has one price"),
        ("tie: {commission: {rate: 5%, when: won}}", "Only a wager on Player or Banker"),
        ("player: {commission: {rate: 5%}}", "needs its rate, and when: won"),
        ("player: {play: {stands_off_on: three_card_7}}", "Only a wager on Banker"),
        ("banker: {commission: {rate: 0%, least: 1}}", "there is no commission"),
        ("banker: {pays: {with_6: 1 to 2}, commission: {rate: 50%}}", "would leave nothing"),
    ],
)
def test_a_rulebook_that_cannot_work_is_refused(wagers, words):
    with pytest.raises(InputError, match=words):
        house(f"wagers: {{{wagers}}}", "baccarat")
