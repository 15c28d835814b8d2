from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from games import check_session, read_log
from games.books import default_rulebook
from games.cards.checks import orders, runs
from games.cards.deck import CARDS
from games.live.feed import FeedReplay
from games.logs import json_lines_of
from games.registry import GAMES
from games.table.undertakings import Undertakings
from tests.dealing.shoes import NEW_DECKS, Dealer, by_rank, by_value, shuffled, with_run
from tests.logs import check, found, house, log, unchecked

DECKS = {"baccarat": 8, "blackjack": 6}
each_game = pytest.mark.parametrize("game", DECKS)
NINES = "round; deal hand=player cards=9H,9H; deal hand=banker cards=9H,9H"


def of_the_shoe(session):
    return [(finding.code, finding.line) for finding in check_session(session).findings]


def baccarat(script, rulebook=None):
    return found(script, rulebook, game="baccarat")


@each_game
@pytest.mark.parametrize("hand_by_hand", [False, True])
def test_twelve_cards_of_a_new_deck_are_found_by_the_twelfth(game, hand_by_hand):
    random = Random(1)
    for deck in NEW_DECKS.values():
        for start in range(0, 52, 5):
            place = random.randrange(20)
            cards = with_run(random, (deck * 2)[start : start + 12], place, DECKS[game], 40)
            dealer = Dealer(game, hand_by_hand=hand_by_hand).shoe(cards)
            ((code, line),) = of_the_shoe(dealer.close())
            assert code == "shoe_not_shuffled"
            assert line in dealer.lines[place + 9 : place + 12]  # the cards before may fit by chance


@each_game
@pytest.mark.parametrize("step", [1, -1])
def test_twelve_cards_of_the_last_shoe_are_found_by_the_twelfth(game, step):
    random = Random(2)
    for start in range(12):
        last = shuffled(random, DECKS[game])[:60]
        cards = with_run(random, last[start : start + 12][::step], 11 - start, DECKS[game], 40)
        dealer = Dealer(game, hand_by_hand=start % 2).shoe(last).shoe(cards)
        ((code, line),) = of_the_shoe(dealer.close())
        assert code == "shoe_repeated"
        assert line in dealer.lines[20 - start : 23 - start]


@pytest.mark.parametrize(("shown", "needed"), [(by_rank, 12), (by_value, 19)])
def test_runs_are_found_without_suits(shown, needed):
    random = Random(3)
    last = shuffled(random)[:70]
    for run, code in (
        (last[5 : 5 + needed], "shoe_repeated"),
        (NEW_DECKS["rising"][3 : 3 + needed], "shoe_not_shuffled"),
    ):
        dealer = Dealer(shown=shown).shoe(last).shoe(with_run(random, run, 7))
        assert [code for code, _ in of_the_shoe(dealer.close())] == [code]


def burn_unseen(dealer, take):
    take()
    dealer.write("burn")


def burn_two_seen(dealer, take):
    dealer.write("burn", cards=f"{take()} {take()}")


@pytest.mark.parametrize(
    "options", [{"before_round": burn_unseen}, {"before_round": burn_two_seen}, {"unseen": (9, 14)}]
)
def test_a_run_goes_on_through_burns_and_unseen_cards(options):
    random = Random(4)
    last = shuffled(random)[:70]
    dealer = Dealer().shoe(last, **options).shoe(with_run(random, last[2:26], 5), **options)
    assert [code for code, _ in of_the_shoe(dealer.close())] == ["shoe_repeated"]


def test_a_run_goes_on_through_a_void_round_and_a_burn_inside_a_round():
    script = """
        setup card_set RED-7; shuffle staff=D1
        round; burn cards=AS; deal hand=player cards=2S,4S; deal hand=banker cards=3S; void
        round; deal hand=player cards=5S,7S,9S; deal hand=banker cards=6S,8S; burn cards=TS,JS
        round; deal hand=player cards=QS,8C; deal hand=banker cards=4D,4C"""
    (finding,) = check(script, game="baccarat").findings
    assert (finding.code, finding.line, finding.staff) == ("shoe_not_shuffled", 16, "D1")
    assert finding.message == (
        "12 cards, on lines 7 to 16, came in the order of a new deck. They touched 3 coups. "
        "The first 12 were A♠ 2♠ 3♠ 4♠ 5♠ 6♠ 7♠ 8♠ 9♠ 10♠ J♠ Q♠. "
        "The chance of such a run is less than 1 in 400 trillion shuffled shoes. The cards are set RED-7."
    )


@pytest.mark.parametrize("shown", [str, by_rank, by_value])
def test_honest_shoes_raise_nothing_however_little_is_seen(shown):
    random = Random(5)
    dealer = Dealer(shown=shown, hand_by_hand=True)
    for share_unseen in (0, 0.1, 0.9, 0, 1, 0):
        dealer.shoe(shuffled(random), unseen=random.sample(range(416), int(416 * share_unseen)))
    assert of_the_shoe(dealer.close()) == []


def test_the_search_skips_no_run_that_a_plain_search_finds():
    random = Random(6)
    texts = ["AS", "AS", "AS", "A", "KH", "0", "?"]  # so few that many runs nearly fit
    hits = 0
    for _ in range(25):
        last, shoe = (bytearray(CARDS[random.choice(texts)].code for _ in range(40)) for _ in range(2))
        order = orders.last_shoe(bytes(last))
        plain = [
            place
            for place in range(len(shoe))
            if any(order._weigh(shoe, place, end, step, (8, 8)) for end in range(len(last)) for step in (1, -1))
        ]
        match, _ = order.search(shoe, runs.LEAST_RUN - 1, (8, 8))
        assert (match and match.last) == min(plain, default=None)
        hits += bool(match)
    assert 3 < hits < 25


def test_the_stated_chance_bounds_the_true_one(monkeypatch):
    """Over every way to deal three cards of one deck, by rank, against a run of three."""
    monkeypatch.setattr(runs, "LEAST_RUN", 3)
    monkeypatch.setattr(runs, "MOST_CHANCE", Fraction(1))
    order = orders.last_shoe(bytes(CARDS[rank].code for rank in "A23"))
    hits = [order.search(bytearray(CARDS[rank].code for rank in ranks), 2, (1, 1))[0] for ranks in permutations("A23")]
    stated = {match.chance for match in hits if match}
    at_one_place = Fraction(sum(map(bool, hits)) * 4**3, 52 * 51 * 50)
    assert stated == {at_one_place * 52 * 3}  # any of 52 places, and any of the run's three starts


@each_game
def test_a_feed_finds_a_run_at_its_twelfth_card_wherever_it_is_cut(game):
    random = Random(7)
    last = shuffled(random, DECKS[game])[:45]
    dealer = Dealer(game).shoe(last).shoe(with_run(random, last[3:15], 8, DECKS[game], 30))
    events = dealer.close().events
    book = default_rulebook(game)
    for cut_at in [row.line for row in events if row.kind == "round"]:
        shift = [0]
        feed = FeedReplay(GAMES[game], "T", Undertakings(""), lambda moment, shift=shift: (book, shift[0]))
        ended = []
        for row in events:
            shift[0] = row.line >= cut_at
            ended += feed.take([row])
            if row.line in dealer.lines[18:20]:
                assert len(feed.findings()) == (row.line == dealer.lines[19])
        results = [check_session(read_log(json_lines_of(part))[0]) for part in ended]
        assert [finding.code for result in results for finding in result.findings] == ["shoe_repeated"]
        assert not any("shoe_start" in unchecked(result) for result in results)


@pytest.mark.parametrize(
    ("script", "findings"),
    [
        (f"shuffle; {NINES}; {NINES}", 0),
        (f"shuffle; {NINES}; {NINES}; burn cards=9H; {NINES}", 1),
        (f"shuffle; {NINES}; {NINES}; shuffle; {NINES}", 0),
        (f"shuffle; {NINES}; {NINES}; gap; {NINES}", 0),
        (f"{NINES}; {NINES}; {NINES}", 0),
        (f"setup shuffler continuous; shuffle; {NINES}; {NINES}; {NINES}", 0),
        (f"shuffle; burn cards={'9,' * 28}; {NINES}", 0),
        (f"shuffle; burn cards={'9,' * 29}; {NINES}", 1),
        ("shuffle;" + "burn cards=0,0,0,0,0,0,0,0;" * 16 + "burn cards=K", 1),
        ("setup decks 7; setup card_count 363; shuffle; burn cards=" + "2C," * 8, 1),
        ("setup card_count 415; shuffle; burn; setup card_count 415; shuffle; burn", 2),
        ("shuffle; setup card_count 415; burn; setup card_count 415", 1),
        ("setup card_count 416; setup decks 8", 0),
    ],
)
def test_a_shoe_that_does_not_conform_is_one_finding(script, findings):
    assert baccarat(script) == ["shoe_nonconforming"] * findings


def test_a_count_is_judged_by_the_decks_that_are_given_with_it():
    book = house("shoe: {other_decks: [6]}", "baccarat")
    assert baccarat("setup card_count 312", book) == []
    assert baccarat("setup decks 8; shuffle; burn; setup card_count 312; setup decks 6", book) == []
    assert baccarat("setup card_count 312; setup decks 8", book) == ["shoe_nonconforming"]


@pytest.mark.parametrize(
    ("script", "listed"),
    [
        (f"shuffle; burn; {NINES}", []),
        (f"{NINES}; {NINES}; shuffle; {NINES}; gap; {NINES}", ["shoe_start"] * 2),
        ("shuffle; round; deal hand=player cards=9,9; deal hand=banker cards=9,9", ["shoe_suits"]),
        ("shuffle; round; deal hand=player cards=9H,?; deal hand=banker cards=9H,9H", ["shoe_order"]),
        ("shuffle; round; deal hand=banker cards=9H,9H", ["shoe_order"]),
        ("shuffle; round; result value=tie", ["shoe_order"]),
    ],
)
def test_what_cannot_be_checked_is_listed(script, listed):
    counts = unchecked(check(script, game="baccarat"))
    assert [reason for reason, count in counts.items() if reason.startswith("shoe") for _ in range(count)] == listed


@pytest.mark.parametrize(
    ("script", "findings"),
    [
        (f"shuffle; {NINES}; round; deal hand=banker cards=9H,9H,9H,9H; void; {NINES}; {NINES}", 1),
        (f"setup decks 7; shuffle; {NINES}; {NINES}; {NINES}", 1),
        (f"setup card_count 415; shuffle; {NINES}; {NINES}; shuffle; {NINES}; {NINES}", 1),
        (f"setup shuffler continuous; {NINES}; {NINES}; {NINES}", 0),
    ],
)
def test_a_feed_that_is_cut_at_every_round_keeps_count_and_says_it_once(script, findings):
    book = default_rulebook("baccarat")
    feed = FeedReplay(GAMES["baccarat"], "T", Undertakings(""), lambda moment: (book, object()))
    parts = feed.take(read_log(log(f"open baccarat; {script}; close"))[0].events)
    assert len(parts) == script.count("round")
    codes = [finding.code for part in parts for finding in check_session(part).findings]
    assert codes == ["shoe_nonconforming"] * findings
