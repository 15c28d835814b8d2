"""A feed of a card game accuses nobody between two rows, and tells of each finding once."""

from collections import defaultdict
from random import Random

import pytest

from audit.models import LiveFinding
from games import check_session, load_rulebook, read_log
from games.books import default_rulebook
from games.game.script import Plan
from games.live.feed import FeedReplay
from games.registry import GAMES
from games.simulation.run import simulate
from games.table.undertakings import Undertakings
from tests.dealing.shoes import NEW_DECKS, Dealer, with_run
from tests.games.blackjack.test_as_logged import spelled_out
from tests.logs import log

OF_A_ROUND = {"deal", "result", "split", "double", "surrender", "even_money", "pay", "take", "return"}


def after_each_row(book, rows):
    """The findings that a feed shows."""
    feed = FeedReplay(GAMES[book.game], "T", Undertakings(""), lambda moment: (book, None))
    for row in rows:
        feed.take([row])
        yield feed.findings()


def mixed(rows, random):
    """In any order, but that each hand's cards and plays keep theirs, and so does each wager's money."""
    queues = defaultdict(list)
    for row in rows:
        is_money = row.kind in ("pay", "take", "return", "bet")
        queues[(row.player, row.wager) if is_money else row.player or row.hand].append(row)
    turns = [queue for queue in queues.values() for _ in queue]
    random.shuffle(turns)
    return [queue.pop(0) for queue in turns]


def with_rounds_mixed(events, random):
    rows = []
    of_round = []
    for row in events:
        row.time = None
        if row.kind in OF_A_ROUND or (row.kind == "bet" and row.wager == "insurance"):
            of_round.append(row)
        else:
            rows += [*mixed(of_round, random), row]
            of_round = []
    return rows


@pytest.mark.parametrize("rules", ["baccarat", "blackjack", "blackjack-european"])
@pytest.mark.parametrize("seed", range(3))
def test_honest_rounds_in_any_order_draw_no_finding_after_any_row(rules, seed):
    book = load_rulebook(rules)
    ((session, _),) = simulate(GAMES[book.game], Plan(rulebook=book, seed=seed, rounds=8, players=3))
    rows = with_rounds_mixed(session.events, Random(seed))
    assert [findings for findings in after_each_row(book, rows[:-1]) if findings] == []


def codes_shown(script):
    (session,) = read_log(log(spelled_out(f"open blackjack; setup settlements all; bet 1 main 10; round; {script}")))
    shown = after_each_row(default_rulebook("blackjack"), session.events)
    return [[finding.code for finding in findings] for findings in shown][4:]


@pytest.mark.parametrize(
    "script",
    [
        "1 T 2; D T 8; pay 1 main 10; 1 8",
        "1 T 9; D T 8; take 1 main; 1 5",
        "1 5 6 9; D T 8; pay 1 main 20; double 1",
        "1 A A 9; D T 8; pay 1 main 20; split 1; 1/2 9",
        "1 T 6; D T 8; take 1 main 5; surrender 1",
        "1 T 9; D A K; take 1 main; pay 1 insurance 10; bet 1 insurance 5",
    ],
)
def test_a_blackjack_row_that_comes_late_withdraws_nothing(script):
    assert not any(codes_shown(f"{script}; round"))


def test_a_blackjack_payment_shows_when_the_round_ends_and_the_dealers_extra_card_at_once():
    shown = codes_shown("1 T 9; D T 8; pay 1 main 15; D 2; round")
    assert shown[:4] == [[], [], [], ["draw_wrong"]]
    assert sorted(shown[4]) == ["draw_wrong", "overpaid"]


def with_hole_cards_turned_late(events, random):
    """Each comes just before the dealer draws, or at the end of the round. Some last ones never do."""
    rows = []
    hole = []
    dealers_cards = 0
    for row in events:
        if row.hand == "dealer":
            dealers_cards += 1
            if dealers_cards == 2:
                hole = [row]
                continue
            rows += hole
            hole = []
        elif row.kind != "deal":
            rows += hole if random.random() < 0.8 else []
            hole = []
            dealers_cards = 0
        rows.append(row)
    return rows


@pytest.mark.parametrize("place", range(10))
def test_a_run_through_a_hole_card_is_told_of_once(place):
    random = Random(place)
    cards = with_run(random, NEW_DECKS["rising"][:20], place, 6, 25)
    session = Dealer("blackjack").shoe(cards).close()
    session.events = with_hole_cards_turned_late(session.events, random)
    for line, row in enumerate(session.events, 1):
        row.line = line
    shown = after_each_row(default_rulebook("blackjack"), session.events[:-1])
    told = {LiveFinding.key_of(finding) for findings in shown for finding in findings}
    (finding,) = check_session(session).findings
    assert finding.code == "shoe_not_shuffled"
    assert told == {LiveFinding.key_of(finding)}
