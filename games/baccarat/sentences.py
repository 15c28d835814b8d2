"""A coup in words: how it ended, and why a draw or a declared result is wrong."""

from games.baccarat.checks.coup import Coup
from games.baccarat.ruling import WrongDraw
from games.baccarat.tableau import BANKER, DRAWS_AGAINST, HANDS, NATURAL, PLAYER, RESULTS, TIE, Fall, Score
from games.cards.deck import with_article
from games.problems import listed

_A_RESULT = {PLAYER: "a win for Player", BANKER: "a win for Banker", TIE: "a tie"}


def describe_coup(coup: Coup) -> str:
    """As in "won on Banker's 7 to Player's 6". Blank if its result is not known."""
    ruling = coup.ruling
    if ruling.fall:
        return _describe_fall(ruling.fall)
    if ruling.winner:
        return _A_RESULT[ruling.winner]
    return f"what was declared {_A_RESULT[coup.winner]}" if coup.winner else ""


def _describe_fall(fall: Fall) -> str:
    if fall.winner == TIE:
        return f"a tie of natural {fall.player.total}s" if fall.player.is_natural else f"a tie at {fall.player.total}"
    if fall.winner == PLAYER:
        return f"Player's {_winning_score(fall.player)} to Banker's {fall.banker.total}"
    return f"Banker's {_winning_score(fall.banker)} to Player's {fall.player.total}"


def _winning_score(score: Score) -> str:
    if score.is_natural:
        return f"natural {score.total}"
    return f"three-card {score.total}" if score.cards == 3 else str(score.total)


def why_result_is_wrong(coup: Coup, declared: str) -> str:
    ruling = coup.ruling
    if ruling.fall:
        fall = ruling.fall
        shown = f"Player had {fall.player.total} and Banker had {fall.banker.total}, which is {_A_RESULT[fall.winner]}"
    else:
        possible = listed([_A_RESULT[result] for result in RESULTS if result in ruling.winners], "or")
        shown = f"the cards that were seen allow only {possible}"
    disregarded = "without the card too many " if ruling.wrong_draw else ""
    return f"{_A_RESULT[declared].replace('a', 'A', 1)} was declared, but {disregarded}{shown}."


def why_draw_is_wrong(coup: Coup, wrong: WrongDraw) -> str:
    name = wrong.hand.title()
    if coup.lacks_card(wrong.hand):
        return f"{grounds_for_draw(coup, wrong.hand)}, so {name} should have drawn."
    if wrong.right_cards == 3:
        return f"{name} had three cards already, and no hand takes a fourth."
    return f"{grounds_for_draw(coup, wrong.hand)}, so {name} should have stood."


def grounds_for_draw(coup: Coup, hand: str) -> str:
    """What settled whether this hand draws."""
    for holder in HANDS:
        total = coup.showing(holder).first_two
        if total is not None and total >= NATURAL:
            return f"{holder.title()} had a natural {total}"
    total = coup.showing(hand).first_two
    had = f"{hand.title()} had {total}"
    if hand == PLAYER:
        return f"{had} and Banker had no natural" if coup.lacks_card(PLAYER) else had
    if len(coup.hands[PLAYER]) == 2:
        return f"{had} and Player stood"
    if total not in DRAWS_AGAINST:
        return had
    third = coup.cards(PLAYER)[2]
    return f"{had} and Player's third card was {with_article(third.rank_name)}"
