"""A coup, as it would be explained to a patron."""

from collections.abc import Iterator, Mapping

from games.baccarat.checks.coup import Coup
from games.baccarat.sentences import describe_coup, grounds_for_draw, why_draw_is_wrong
from games.baccarat.tableau import HANDS, NATURAL, RESULTS
from games.baccarat.wagers.mechanics import MECHANICS
from games.baccarat.wagers.pay_table import Prices
from games.cards.deck import with_article
from games.table.outcomes import Fate


def story_of(coup: Coup) -> list[str]:
    """Why each hand drew or stood, as far as the record shows, and any other result that was declared."""
    story = list(_draws(coup))
    if coup.declared and coup.winner and coup.declared != coup.winner:
        story.append(f"The dealer declared {coup.declared.title()}.")
    return story


def _draws(coup: Coup) -> Iterator[str]:
    ruling = coup.ruling
    wrong = ruling.wrong_draw
    if wrong:
        yield why_draw_is_wrong(coup, wrong)
        if not ruling.falls:
            yield "How the coup should have ended cannot be known."
        return
    if not ruling.draws_are_known or not all(card.seen for hand in HANDS for card in coup.cards(hand)):
        return
    for hand in HANDS:
        if (coup.showing(hand).first_two or 0) >= NATURAL:
            yield f"{grounds_for_draw(coup, hand)}, so neither hand drew."
            return
    for hand in HANDS:
        cards = coup.cards(hand)
        did = f"drew {with_article(cards[2].rank_name)}" if len(cards) > 2 else "stood"
        yield f"{grounds_for_draw(coup, hand)}, so {hand.title()} {did}."


def reasons_for(coup: Coup, pay_table: Mapping[str, Prices]) -> dict[str, str]:
    return {wager: _reason(coup, prices) for wager, prices in pay_table.items()}


def _reason(coup: Coup, prices: Prices) -> str:
    outcome = prices.on_coup(coup)
    mechanic = prices.mechanic
    if outcome.fate is Fate.UNKNOWN:
        return ""
    if mechanic.pair_of:
        first, second = (with_article(card.rank_name) for card in coup.cards(mechanic.pair_of)[:2])
        return f"{mechanic.pair_of.title()}'s first two cards were {first} and {second}."
    fall = coup.ruling.fall
    if fall and mechanic in (MECHANICS[result] for result in RESULTS) and not outcome.decided_by:
        return f"Player had {fall.player.total}, and Banker {fall.banker.total}."
    ending = describe_coup(coup)
    sentences = [f"It was {ending}."] if ending else []
    if outcome.decided_by:
        sentences.append("At this table, such a win stands off.")
    elif outcome.fate is not Fate.WINS:
        sentences.append(f"This wager {mechanic.phrase.replace('Wins', 'wins', 1)}.")
    return " ".join(sentences)
