"""Cards, and runs of them from the shoe, as the drawing takes them."""

from games.cards.deck import Card
from games.cards.play import CardPlay
from games.cards.vocabulary import REPEATED
from games.game.deal import Face, ShownRun

MISSING = Face(mark="missing")


def face_of(card: Card, *, is_disregarded: bool = False) -> Face:
    """A ten-value card whose rank was not recorded is shown as the 0 that it counts."""
    rank = card.text[0].replace("T", "10")
    return Face(rank, card.suit, "disregarded" if is_disregarded else "")


def runs_of(play: CardPlay) -> list[ShownRun]:
    """Those that were found since the last round started."""
    since = play.round_row.line if play.round_row else 0
    shown = []
    for run in play.shoe.runs:
        if run.line < since:
            continue
        title = f"{len(run.cards)} cards, as they left this shoe"
        shown.append(ShownRun(title, [face_of(card) for card in run.cards], run.line))
        if run.code == REPEATED:
            shown.append(
                ShownRun(
                    "The cards that match them in the last shoe", [face_of(card) for card in run.earlier], run.line
                )
            )
    return shown
