import random
from datetime import datetime, timedelta
from fractions import Fraction
from functools import cache

import pytest

from games import Undertakings, check_session, read_log
from games.live.feed import FeedReplay
from games.logs import json_lines_of
from games.roulette.edges import edges
from games.roulette.game import ROULETTE
from tests import logs

JAILED = "bet A red 10; spin 0"


@cache
def prison(second_zero="loses", on_zero="en_prison"):
    return logs.house(f"play: {{even_money_on_zero: {on_zero}, prisoner_on_zero: {second_zero}}}", "roulette-french")


def found(script, book=None):
    return logs.found(script, book or prison(), game="roulette")


def test_the_edges():
    assert edges(prison("loses"))["red"] == Fraction(19, 1369)
    assert edges(prison("stays"))["red"] == Fraction(1, 74)
    assert edges(prison("double_prison"))["red"] == Fraction(685, 49987)
    assert edges(prison("loses", "en_prison_or_half"))["red"] == Fraction(1, 74)


@pytest.mark.parametrize(
    ("rows", "findings"),
    [
        ("spin 1; return A red; spin 2", []),
        ("no_spin; spin 2; take A red 10", []),
        ("spin 1; return A red value=stays; spin 1; pay A red 10", []),
        ("spin 1; pay A red 10", ["wrongly_paid +10.00"]),
        ("spin 1; take A red", ["wrongly_taken -10.00"]),
        ("spin 2", ["loss_not_taken +10.00"]),
        ("spin 0; take A red; spin 2", []),
        ("take A red; spin 2", ["wrongly_taken -10.00"]),
        ("take A - 10; spin 2", ["wrongly_taken -10.00"]),
        ("take A red 5; spin 2", ["wrongly_taken -5.00"]),
        ("take A red; return A red value=stays; spin 2", ["loss_not_taken +10.00"]),
        ("remove A red; spin 2", ["wager_locked"]),
        ("return A red; spin 2", ["wager_locked"]),
        ("remove A red 4; spin 2; take A red 6", ["wager_locked"]),
        ("bet A red 5; remove A red; spin 2; take A red 10", []),
        ("bet A red 5; spin 1; pay A red 15", ["overpaid +10.00"]),
        ("setup maximum 10; bet A red 10; spin 2; take A - 20", []),
        ("gap; spin 2; take A red 10", []),
        ("gap; spin 0; spin 2; take A red 10; spin 2; take A red 10", ["unknown_wager"]),
        ("gap; standing A red 10 marker=prison; spin 1; pay A red 10", ["wrongly_paid +10.00"]),
    ],
)
def test_after_a_zero(rows, findings):
    assert found(f"{JAILED}; {rows}") == findings


@pytest.mark.parametrize(
    "rows", ["take A red 5; spin 2", "return A red; take A red 5; spin 2", "spin 2; take A red 10"]
)
def test_a_house_may_give_the_choice_of_half(rows):
    assert found(f"{JAILED}; {rows}", prison("loses", "en_prison_or_half")) == []


def test_a_prisoner_under_a_rulebook_with_no_prison_is_not_checked():
    result = logs.check("standing A red 10 marker=prison; spin 1; return A red", game="roulette")
    assert result.findings == []
    assert "prison" in logs.unchecked(result)


def dealt(seed, second_zero):
    """A player on red at a wheel that is mostly zeros, and what each mistake gave them. A chip is kept by its depth."""
    dice = random.Random(seed)
    deepest = 2 if second_zero == "double_prison" else 1
    rows = ["open roulette time=2026-03-14T20:00:00", "setup settlements all", "setup minimum 5"]
    rows += ["bet B straight:9 2", "bet B straight:8 3"]
    mistakes = []
    chips = []
    for spin in range(1, 25):
        if dice.random() < 0.6:
            chips.append((dice.choice((10, 20)), 0))
            rows.append(f"bet A red {chips[-1][0]}")
        number = dice.choice((0, 0, 1, 1, 2))
        rows.append(f"spin {number} time={(datetime(2026, 3, 14, 20) + timedelta(minutes=spin)).isoformat()}")
        rows += ["take B", "setup minimum 10", "bet B straight:9 2", "bet B straight:8 3"]  # B is spared the raise
        won = sum(stake for stake, depth in chips if number == 1 and depth == 0)
        if number == 0:
            after = [(stake, 1 if second_zero == "stays" else depth + 1) for stake, depth in chips]
            lost = sum(stake for stake, depth in after if depth > deepest)
            chips = [(stake, depth) for stake, depth in after if depth <= deepest]
        else:
            lost = sum(stake for stake, _ in chips if number == 2)
            chips = [(stake, 1) for stake, depth in chips if number == 1 and depth == 2]
        if won:
            mistakes.append(dice.choice((0, 0, 1)))
            rows.append(f"pay A {dice.choice(('red', '-'))} {won + mistakes[-1]}")
        if lost:
            rows.append(f"take A {dice.choice(('red', '-'))} {dice.choice((lost, '-'))}")
    (session,) = read_log(logs.log(";".join([*rows, "close"])))
    return session, [100 * mistake for mistake in mistakes if mistake]


@pytest.mark.parametrize("second_zero", ["loses", "stays", "double_prison"])
def test_any_run_of_zeros_gives_just_its_mistakes_in_a_file_and_in_a_feed_that_is_cut_every_minute(second_zero):
    book = prison(second_zero)
    for seed in range(12):
        session, mistakes = dealt(seed, second_zero)
        assert [finding.effect for finding in check_session(session, book).findings] == mistakes, seed

        feed = FeedReplay(ROULETTE, "R", Undertakings(""), lambda moment: (book, moment))
        parts = [read_log(json_lines_of(part))[0] for part in feed.take(session.events)]
        assert len(parts) > 1
        assert [finding.effect for part in parts for finding in check_session(part, book).findings] == mistakes, seed


def test_a_live_feed_accuses_no_one_between_two_rows():
    rows = f"open roulette; setup settlements all; {JAILED}; bet A red 5; bet B voisins 9; spin 0; take A red 10"
    rows += "; take B voisins; pay B - 22; spin 1; return A red; bet B orphelins 5; spin 17; pay B - 34; take B"
    (session,) = read_log(logs.log(rows))
    feed = FeedReplay(ROULETTE, "R", Undertakings(""), lambda moment: (prison(), 0))
    for row in session.events:
        feed.take([row])
        assert feed.findings() == [], row
