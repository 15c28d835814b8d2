"""Any house, any hands and any order of rows, against a dealer that shares no code with the engine."""

import csv
import io
from random import Random

import pytest

from games import check_session, read_log
from games.money import format_money
from tests.games.blackjack.model import Dealer, any_rules, interleaved, rulebook_text
from tests.logs import house

COLUMNS = ("event", "player", "wager", "amount", "hand", "cards", "item", "value", "expect")
HOUSES = 12
ROUNDS = 60
ERROR = 10_100  # no wager's amount, so that it cannot be taken for a loser that was kept up


def played(seed, slips):
    """A rulebook, a session's rows, and each wrong amount as its round, box and effect."""
    random = Random(seed)
    rules, blackjack_pays = any_rules(random)
    dealer = Dealer(random, rules, blackjack_pays, slips)
    rows = [{"event": "open", "value": "blackjack"}, {"event": "setup", "item": "settlements", "value": "all"}]
    wrong = []
    for number in range(1, ROUNDS + 1):
        dealer.deal()
        lists = [dealer.own_rows]
        for box in dealer.boxes:
            money = dealer.money_rows(box)
            amounts = [row for row in money if row["amount"]]
            has_blank = any(row["event"] == "take" and not row["amount"] for row in money)
            has_return = any(row["event"] == "return" for row in money)
            row = random.choice(amounts) if amounts and dealer.slip() else None
            if row and (row["event"] == "pay" or not (has_blank or has_return)):
                row["amount"] += ERROR
                wrong.append((number, str(box.seat), ERROR if row["event"] == "pay" else -ERROR))
            lists += [dealer.card_rows(box), money]
        rows += [*dealer.bets(), {"event": "round"}, *interleaved(random, lists)]
    return house(rulebook_text(rules, blackjack_pays), "blackjack"), [*rows, {"event": "close"}], wrong


def checked(book, rows):
    out = io.StringIO()
    writer = csv.DictWriter(out, COLUMNS)
    writer.writeheader()
    writer.writerows(row | {"amount": row.get("amount") and format_money(row["amount"])} for row in rows)
    (session,) = read_log(out.getvalue().encode())
    return check_session(session, book)


@pytest.mark.parametrize("seed", range(HOUSES))
def test_each_slip_is_found_and_nothing_else(seed):
    book, rows, wrong = played(seed, slips=0.15 if seed % 3 else 0)
    result = checked(book, rows)
    expected = [(line, row["expect"]) for line, row in enumerate(rows, 2) if "expect" in row]
    assert [(found.line, found.code) for found in result.findings if not found.effect] == expected
    assert sorted((found.roll, found.player, found.effect) for found in result.findings if found.effect) == wrong
    assert {entry.check for entry in result.not_checked if not entry.check.startswith("shoe")} == {"limits"}


@pytest.mark.parametrize("seed", range(0, HOUSES, 2))
def test_a_record_with_less_in_it_accuses_no_one(seed):
    """Cards go unseen, suits are left out, and a record that does not undertake every take drops some."""
    book, rows, _ = played(seed, slips=0)
    random = Random(seed)
    rows[1]["value"] = "wins"
    rows = [row for row in rows if not (row["event"] == "take" and seed % 4)]
    for row in rows:
        if row["event"] == "deal":
            cards = [random.choice((*[card] * 7, card[0], card[0], "?")) for card in row["cards"].split()]
            row["cards"] = " ".join(cards)
    result = checked(book, rows)
    assert [found.message for found in result.findings] == []
    assert "cards" in {entry.check for entry in result.not_checked}
