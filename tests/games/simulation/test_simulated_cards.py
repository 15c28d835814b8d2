"""The card games' simulators do their own drawing and paying, so they and the replay check each other."""

import pytest

from games import check_session, load_rulebook
from games.books import parse_rulebook
from games.game.script import Plan
from games.registry import GAMES
from games.simulation.run import simulate


def played(book, **plan):
    ((session, planted),) = simulate(GAMES[book.game], Plan(rulebook=book, **plan))
    return session, planted, check_session(session, book).findings


@pytest.mark.parametrize(
    ("parent", "changes"),
    [
        ("baccarat-ez", ""),
        ("baccarat-super-6", ""),
        ("baccarat", "money: {most_payout: 120, unit: 1}"),
        ("baccarat", "wagers: {banker: {commission: {rate: 4%, least: 1}}, player: {offered: no}}"),
        ("blackjack-h17", "shoe: {decks: 1}"),
        ("blackjack-european", ""),
        ("blackjack", "play: {hole_card: no, resplit_aces: yes, hit_split_aces: yes, double_after_split: no}"),
        ("blackjack", "money: {most_payout: 120, unit: 5}"),
    ],
)
def test_just_the_planted_mistakes_are_found_under_any_rulebook(parent, changes):
    book = parse_rulebook(f"name: house\nextends: {parent}\n{changes}\n")
    _, planted, findings = played(book, rounds=150, players=7, mistakes=20)
    assert len(planted) == 20
    found = [(finding.line, finding.code, finding.effect) for finding in findings]
    assert sorted(found) == sorted((mistake.line, mistake.code, mistake.effect) for mistake in planted)


def test_blackjack_has_every_play_and_wager():
    book = load_rulebook("blackjack")
    session, _, findings = played(book, rounds=300, players=7)
    assert findings == []
    assert {row.kind for row in session.events} >= {"split", "double", "surrender", "even_money", "void", "burn"}
    assert {row.wager for row in session.events if row.kind == "pay"} == set(book.wagers)


@pytest.mark.parametrize("game", ["baccarat", "blackjack"])
@pytest.mark.parametrize(("shuffle", "code"), [("none", "shoe_not_shuffled"), ("false", "shoe_repeated")])
def test_a_bad_shuffle_is_found_once(game, shuffle, code):
    for seed in range(1, 5):
        _, _, findings = played(load_rulebook(game), seed=seed, rounds=10, players=seed, bad_shuffle=shuffle)
        assert [finding.code for finding in findings] == [code]
