"""Card tables in the replay, the dispute page and print."""

import re
from itertools import combinations
from random import Random
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from django.utils.html import strip_tags

from audit.core.drawing.picture import picture
from audit.core.drawing.printing import address_of
from audit.reports.document.content import Pages
from audit.reports.document.controls import controls_of
from audit.reports.document.evidence import gather
from audit.reports.document.statement import statement_of
from audit.reports.pack.scenes import scenes_of
from audit.reports.services.reporting import ask_for_report
from audit.review.selectors.dispute.folding import fold_losers
from audit.review.selectors.rounds import Rounds
from games import load_rulebook, read_log
from games.registry import GAMES
from games.trace import trace
from tests.audit.review.card_tables import COUPS, CROWDED, FALSE_SHUFFLE, NEW_DECK, ROUNDS, played


def steps_of(data):
    (session,) = read_log(data)
    return list(trace(GAMES[session.game], session, load_rulebook(session.game), range(999)))[1:]


def drawn(game, scene, step):
    return picture(load_rulebook(game), scene, step.rows, {}, None)


def hands_in(game, step):
    return [laid.in_words for laid in drawn(game, step.before, step).cards.hands]


def test_a_coup_shows_what_counts_what_is_missing_and_what_was_not_seen():
    steps = steps_of(COUPS)
    assert [step.deal.caption for step in steps] == [
        "Player wins, 9 to 6", "Result not known", "Result not known", "Void coup", "Tie, as declared",
    ]  # fmt: skip
    assert [hands_in("baccarat", step) for step in steps[:4]] == [
        [
            "Player: 4 of hearts, 10 of clubs, 5 of spades. 9.",
            "Banker: K of diamonds, 6 of clubs, 2 of diamonds (disregarded). 6.",
        ],
        ["Player: 2, 0, 4. 6.", "Banker: 2, A, a missing card. 3."],
        ["Player: a card not seen, 7 of spades. Not known.", "Banker: 9 of hearts, K of clubs. Natural 9."],
        ["Player: 8 of diamonds.", "Banker: 3 of clubs."],
    ]
    assert [card.is_turned for card in steps[0].deal.hands[0].cards] == [False, False, True]
    assert steps[0].deal.winning_areas == {"hand:player", "player"}
    assert steps[0].after.deal is None


@pytest.mark.parametrize(
    ("cards", "story"),
    [
        ("P:4,5 B:2,3", "Player had a natural 9, so neither hand drew."),
        ("P:4,2 B:2,3,K", "Player had 6, so Player stood. Banker had 5 and Player stood, so Banker drew a king."),
        (
            "P:4,A,8 B:2,A",
            "Player had 5, so Player drew an 8. Banker had 3 and Player's third card was an 8, so Banker stood.",
        ),
        ("P:?,A,8 B:2,A", ""),
    ],
)
def test_a_coup_says_why_each_hand_drew_or_stood(cards, story):
    (step,) = steps_of(played("baccarat", f"round; {cards}"))
    assert " ".join(step.deal.story) == story


def test_each_box_shows_its_hands_and_what_they_are_due():
    first, second, third, void = steps_of(ROUNDS)
    assert hands_in("blackjack", first) == [
        "Dealer: 6 of diamonds, 10 of clubs, 2 of spades. 18.",
        "Box 1, hand 1: 8 of hearts, 3 of spades, K of hearts. 21. Split hand 1. Doubled to 50. Wins 50.",
        "Box 1, hand 2: 8 of clubs, 9 of diamonds. 17. Split hand 2. Loses 25.",
        "Box 2: A of spades, K of diamonds. Blackjack. Wins 75.",
        "Box 4: 10 of clubs, 6 of diamonds, Q of spades. Bust 26. Loses 10.",
        "Box 5: A of hearts, 2 of clubs, 2 of diamonds, 3 of spades. Soft 18. Stands off.",
    ]
    (split,) = [line for line in first.settled if (line.player, line.label) == ("1", "Main wager")]
    assert split.working == "50.00 \u2212 25.00 = 25.00"
    assert "Box 1: 10 of hearts, 6 of clubs. 16. Surrendered. Loses 12.50." in hands_in("blackjack", second)
    assert ("1", "insurance", 2000) in {(chips.player, chips.wager, chips.stake) for chips in second.before.chips}
    assert hands_in("blackjack", third) == ["Dealer: 10, 6, a missing card. 16.", "Box 1: 10, 9. 19."]
    assert (void.deal.caption, {hand.total for hand in void.deal.hands}) == ("Void round", {""})


def test_a_dispute_keeps_the_reason_of_each_of_a_boxs_losers():
    bets = "bet 1 main 25; bet 1 perfect_pairs 5; bet 1 twenty_one_plus_3 5"
    (step,) = steps_of(played("blackjack", f"{bets}; round; 1:TH,8C D:KD,9S"))
    assert [line.reason for line, _ in fold_losers([(line, None) for line in step.settled])] == [
        "It lost with 18 against the dealer's 19.",
        "It lost with 10♥ and 8♣.",
        "It lost with 10♥, 8♣ and K♦.",
    ]


def test_a_round_in_progress_marks_the_next_card_and_can_hide_its_verdicts():
    step = steps_of(ROUNDS)[1]
    scene = step.before.unjudged().with_next_card("7", "1")
    shown = drawn("blackjack", scene, step)
    assert shown.result is None
    assert shown.cards.marks == {"", "next"}
    assert "Box 7: the next card." in [laid.in_words for laid in shown.cards.hands]
    assert not any(laid.hand.total or laid.hand.notes for laid in shown.cards.hands)


def any_round(game, random):
    """Rows that can be read, and that need make no sense."""
    names = [*map(str, range(1, 15)), "Trixie", "<b>&amp", "A" * 60]
    players = random.sample(names, random.choice((1, 3, 7, 17)))
    wagers = list(load_rulebook(game).wagers)
    rows = [f"bet {player} {wager} 25;" for player in players for wager in random.sample(wagers, 2)]
    rows.append("round;")
    for _ in range(random.randrange(3 * len(players) + 4)):
        cards = ",".join(random.choices(["8H", "8", "AS", "TD", "2C", "?"], k=random.choice((1, 2, 2, 9))))
        player = random.choice([*(player for player in players if player.isalnum()), "9"])
        hand = random.choice("11112234")
        if game == "baccarat":
            rows.append(f"{random.choice('PB')}:{cards}")
        else:
            play = random.choice(("split", "split", "double", "surrender", "even_money"))
            rows.append(random.choice([f"D:{cards}", f"{play} {player} hand={hand};", f"{player}/{hand}:{cards}"]))
    return " ".join([*rows, random.choice(("", "", "", "void;", "gap;"))])


@pytest.mark.parametrize("game", ["baccarat", "blackjack"])
def test_any_rows_are_drawn_whole_on_the_cloth_and_no_hand_covers_another(game):
    random = Random(1)
    steps = steps_of(played(game, " ".join(any_round(game, random) for _ in range(40))))
    for step in steps + (steps_of(CROWDED) if game == "blackjack" else []):
        shown = drawn(game, step.before, step)
        assert len(shown.stacks) == len(step.before.chips)
        recorded = sum(len(row.cards.split()) for row in step.rows if row.kind == "deal")
        assert sum(bool(card.face.rank) for laid in shown.cards.hands for card in laid.cards) == recorded

        frames = [box.area[:4] for box in shown.cards.boxes]
        for laid in shown.cards.hands:
            frames.append((*laid.position, laid.width * laid.scale, laid.height * laid.scale))
            assert all(0 <= card.position.x <= laid.width - card.width for card in laid.cards)
        for x, y, width, height in frames:
            assert 0 <= x < x + width <= shown.plan.width
            assert 0 <= y < y + height <= shown.height
        for (x, y, width, height), (other_x, other_y, other_width, other_height) in combinations(frames, 2):
            is_beside = x + width <= other_x or other_x + other_width <= x
            assert is_beside or y + height <= other_y or other_y + other_height <= y

    for step in steps[:3]:
        printed = unquote(address_of(drawn(game, step.before, step)).partition(",")[2])
        assert ElementTree.fromstring(printed).tag.endswith("svg")


def test_a_finding_lights_its_hand_or_its_chips(checked, browser_of):
    browser = browser_of("pit_boss")
    session = checked(ROUNDS)
    lit = []
    for case in session.cases.order_by("finding__line"):
        shown = browser.get(case.get_absolute_url()).context["picture"]
        hands = [laid.hand.name for laid in shown.cards.hands if laid.lit]
        lit.append((case.finding.code, hands, [stack.chips.wager for stack in shown.stacks if stack.lit]))
    assert lit == [
        ("overpaid", [], ["main"]),
        ("play_not_allowed", [], ["insurance"]),
        ("draw_wrong", ["dealer"], []),
        ("draw_wrong", ["dealer"], []),
    ]
    listed = browser.get(session.get_absolute_url()).context["rounds"]
    assert [(each.title, each.result.figure) for each in listed if not each.is_opening][2:] == [
        ("Round 3", "Dealer has 16"),
        ("Void round", "Void"),
    ]


def test_a_shoes_finding_shows_its_run_and_a_false_shuffles_earlier_one(checked):
    def runs_shown(data):
        run = checked(data).run
        (scene,) = scenes_of(run, Rounds(run), list(run.findings.filter(code__startswith="shoe"))).values()
        assert not scene.picture.cards.has_lit_hand
        return ["".join(card.face.rank for card in laid.cards) for laid in scene.picture.cards.runs]

    assert runs_shown(NEW_DECK) == ["A2345678910JQ"]
    assert runs_shown(FALSE_SHUFFLE.replace(b"T-1", b"T-2")) == ["4K97283J5610Q"] * 2


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (COUPS, ["Banker: K♦ 6♣ (2♦)", "Player had 9, and Banker 6.", "first two cards were a 4 and a 10."]),
        (ROUNDS, ["Hand 2: 8♣ 9♦", "It lost by surrender", "It lost as the dealer had no blackjack."]),
    ],
    ids=["baccarat", "blackjack"],
)
def test_a_dispute_explains_one_players_hands_and_shows_nobody_elses(checked, browser_of, data, said):
    checked(data)
    page = browser_of("pit_boss").get("/dispute/", {"table": "T-1", "date": "2026-03-14", "at": "20:01", "seat": "1"})
    shown = page.context["sheet"].drawn.picture
    assert {stack.chips.player for stack in shown.stacks} == {"1"}
    assert {laid.hand.player for laid in shown.cards.hands} <= {"", "1"}
    assert [sentence for sentence in said if sentence not in page.text] == []
    assert not re.search(r"Trixie|9♠|bet\s+Insurance|\b(roll|dice|throw|spin)", strip_tags(page.text))


def test_a_report_draws_a_box_under_its_players_pseudonym(checked, cast):
    script = "bet Trixie main 25; bet Moriarty main 5; round; Trixie:T,K Moriarty:9,9 D:T,8 pay Trixie main 20"
    session = checked(played("blackjack", script))
    report = ask_for_report(cast["compliance"], [session], draft=True, pseudonyms=True)
    report.made = session.opened
    evidence = gather([session], pseudonyms=True)
    statement = statement_of(report, evidence.staff_names, controls_of(report))
    html = unquote(Pages(report, evidence, None, statement).html([]))
    assert "10, K. 20. Wins 25." in html
    assert not re.search("Trixie|Moriarty|xie<", html)
