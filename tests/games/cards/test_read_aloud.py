"""What a finding rests on, and what it says, as someone who reads it out needs them."""

from random import Random

import pytest

from games import InputError, check_session, load_rulebook, read_log
from games.game.shorthand import EntryError
from games.registry import GAMES
from games.trace import trace
from tests.dealing.shoes import NEW_DECKS, Dealer, shuffled
from tests.games.blackjack.test_as_logged import spelled_out
from tests.games.recording_cards import CardRecording
from tests.logs import check, found, house, log, unchecked

HOUSE = ("house", "GC-1")
ASSUMED = ("assumed", None)
ROUND = "bet 1 main 10; round; "
BANKER_WINS = "round; deal hand=player cards=K,7; deal hand=banker cards=9,K"
WHEEL = "roulette-single-zero"
ON_ZERO = "play: {even_money_on_zero: loses_half}"
PRISON = "play: {even_money_on_zero: en_prison, prisoner_on_zero: loses}"


@pytest.mark.parametrize(
    ("extends", "approved", "script", "expected"),
    [
        ("blackjack", "play: {dealer_hits_soft_17: yes}", ROUND + "1 T 8; D A 6", HOUSE),
        ("blackjack", "play: {dealer_hits_soft_17: yes}", ROUND + "1 T 8; D T 6", ASSUMED),
        ("blackjack", "play: {surrender: no}", ROUND + "1 T 6; D T 9; surrender 1", HOUSE),
        ("blackjack", "play: {surrender: yes}", ROUND + "1 T 6; D T 9; split 1", ASSUMED),
        ("blackjack", "wagers: {main: {pays: {blackjack: 6 to 5}}}", ROUND + "1 A K; D A 9; even_money 1", ASSUMED),
        ("blackjack", "wagers: {main: {stake: {most: 5}}}", ROUND + "1 T 8; D T 9", HOUSE),
        ("blackjack", "shoe: {decks: 8}", "setup decks 6", HOUSE),
        ("blackjack", "shoe: {decks: 8}", "setup card_count 312", HOUSE),
        ("baccarat", "shoe: {decks: 8}", "setup decks 4", ASSUMED),  # the other decks that it allows are assumed
        (WHEEL, "stake: {inside: {most: 5}}", "bet 1 straight number=17 amount=10; spin number=3", HOUSE),
        (WHEEL, "stake: {inside: {least: 25}}", "bet 1 straight number=17 amount=10; spin number=3", HOUSE),
        (WHEEL, ON_ZERO, "bet 1 red 10; spin number=0; take 1 red 10", HOUSE),
        (WHEEL, ON_ZERO, "bet 1 red 10; spin number=1; take 1 red 10", ASSUMED),
        (WHEEL, PRISON, "bet 1 red 10; spin number=0; take 1 red 10", HOUSE),
        (WHEEL, PRISON, "bet 1 red 10; spin number=0; spin number=0; pay 1 red 10", HOUSE),
    ],
)
def test_a_finding_has_the_basis_of_the_values_that_it_turns_on(extends, approved, script, expected):
    book = house(f"reference: GC-1\n{approved}", extends)
    findings = check(spelled_out(script), book, game=book.game).findings
    assert {(finding.basis, finding.reference) for finding in findings if finding.code != "loss_not_taken"} == {
        expected
    }


def test_a_run_is_followed_to_its_end_and_stays_one_finding():
    cards = NEW_DECKS["rising"] * 8
    (early,) = check_session(Dealer().shoe(cards[:60]).close()).findings
    session = Dealer().shoe(cards).close()
    (finding,) = check_session(session).findings
    deals = [row for row in session.events if row.kind == "deal"]
    coups = sum(row.kind == "round" for row in session.events)
    assert finding.line == early.line
    assert finding.message.startswith(
        f"{len(deals)} cards, on lines {deals[0].line} to {deals[-1].line}, came in the order of a new deck. "
        f"They touched {coups} coups. The first 12 were "
    )


def test_a_run_ends_where_the_shuffled_cards_begin():
    random = Random(1)
    last = shuffled(random)[:100]
    (finding,) = check_session(Dealer().shoe(last).shoe(last[10:50] + shuffled(random)[:60]).close()).findings
    assert finding.message.startswith("40 cards, on lines")


@pytest.mark.parametrize(
    ("note", "start"), [("Shoe 102", "Shoe 102: 12 cards"), ("Shoe 7, coup 3", "Shoe 7: 12"), ("Shoe dropped", "12")]
)
def test_a_shoe_is_named_by_its_number(note, start):
    text = log("open baccarat; shuffle note=NOTE; burn cards=AS,2S,3S,4S,5S,6S,7S,8S,9S,TS,JS,QS")
    (session,) = read_log(text.replace(b"NOTE", f'"{note}"'.encode()))
    assert check_session(session).findings[0].message.startswith(start)


@pytest.mark.parametrize("wager", ["banker", ""])
def test_net_winnings_beside_their_commission_accuse_nobody(wager):
    script = f"bet 1 banker 100; {BANKER_WINS}; pay 1 {wager} amount=95 commission=5"
    result = check(script, game="baccarat")
    assert result.findings == []
    assert "net_and_commission" in unchecked(result)
    (short,) = check(script.replace("95", "90"), game="baccarat").findings
    assert short.message.endswith("The record shows 5.00 of commission apart, so these amounts are before commission.")
    assert "underpaid -4.00" in found(script.replace("95", "96").replace("=5", "=4"), game="baccarat")


@pytest.mark.parametrize(
    ("cards", "row", "net"),
    [
        ("1 T 8; D T 7", "pay 1 amount=10", 1000),
        ("1 T ?; D T 9", "take 1", -1000),
        ("1 T 8; D A 5", "pay 1 amount=10", 1000),
    ],
)
def test_a_lone_wager_is_not_one_of_several(cards, row, net):
    (session,) = read_log(
        log(spelled_out(f"open blackjack; {ROUND}{cards}; {row}; {ROUND}1 T ?; D T 9; take 1; close"))
    )
    _, step, _ = trace(GAMES["blackjack"], session, load_rulebook("blackjack"), detailed={1})
    assert [(line.label, line.net, line.in_stack) for line in step.settled] == [("Main wager", net, False)]
    assert "netting" not in unchecked(check_session(session))


@pytest.mark.parametrize("entry", ["3b10o", "3b 10o", "3 banker 10o", "3=10o"])
def test_a_slip_in_an_amount_is_called_one(entry):
    with pytest.raises(EntryError, match=r"10o. is not an amount"):
        CardRecording("baccarat", entry)


def test_a_push_in_a_file_is_pointed_to_return():
    with pytest.raises(InputError, match="neither paid nor taken, use return"):
        read_log(b"event,player,wager,value\nopen,,,blackjack\npush,1,main,\n")
