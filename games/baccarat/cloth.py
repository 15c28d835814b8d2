"""The baccarat layout: the two hands, the wagers on them below, and then each side wager that the rulebook offers."""

from collections.abc import Sequence
from math import ceil

from games.baccarat.checks.coup import Coup, total_of
from games.baccarat.play import BaccaratPlay
from games.baccarat.tableau import BANKER, HANDS, PLAYER, RESULTS, TIE
from games.baccarat.telling import reasons_for, story_of
from games.baccarat.vocabulary import VOCABULARY
from games.baccarat.wagers.pay_table import pay_table_of
from games.cards.cloth import MISSING, face_of, runs_of
from games.game.cloth import Area, Cloth, Plan, Position
from games.game.deal import Deal, ShownHand
from games.rulebooks.model import Rulebook
from games.table.outcomes import Fate
from games.table.play import Play

_MARGIN = 10
_WIDTH = 880  # inside the margins
_TOP = 54  # above it is the result
_TITLE_HEIGHT = 38
_HAND_HEIGHT = 216
_MAIN_HEIGHT = 94
_TIE_WIDTH = 200
_SIDE_HEIGHT = 70
_MOST_IN_A_ROW = 6
_LETTER = 7  # about the width of one in a label
_OTHER = "other"  # the area of a wager that the rulebook does not offer


def _plan(book: Rulebook) -> Plan:
    half = _WIDTH // 2
    areas = {}
    hands = {}
    for place, hand in enumerate(HANDS):
        left = _MARGIN + place * half
        areas[_area_of_hand(hand)] = Area(left, _TOP, half, _HAND_HEIGHT, hand.upper(), has_large_label=True)
        hands[hand] = Area(left + 20, _TOP + _TITLE_HEIGHT + 4, half - 40, _HAND_HEIGHT - _TITLE_HEIGHT - 10, "")

    top = _TOP + _HAND_HEIGHT + _MARGIN
    width = (_WIDTH - _TIE_WIDTH) // 2
    areas[PLAYER] = Area(_MARGIN, top, width, _MAIN_HEIGHT, "PLAYER")
    areas[TIE] = Area(_MARGIN + width, top, _TIE_WIDTH, _MAIN_HEIGHT, "TIE")
    areas[BANKER] = Area(_MARGIN + width + _TIE_WIDTH, top, width, _MAIN_HEIGHT, "BANKER")

    offered = [name for name in (*pay_table_of(book), *book.wagers_unchecked) if name not in RESULTS]
    areas |= _side_areas([*sorted(offered, key=_side_of_table), _OTHER], top + _MAIN_HEIGHT)
    return Plan(
        width=_WIDTH + 2 * _MARGIN,
        height=max(area.y + area.height for area in areas.values()) + _MARGIN,
        areas=areas,
        area_of=lambda wager, number: wager if wager in areas else _OTHER,
        result_at=Position(_MARGIN + half - 55, 2),
        hands=hands,
    )


def _area_of_hand(hand: str) -> str:
    return f"hand:{hand}"


def _side_of_table(wager: str) -> int:
    """Player's wagers are on the left, and Banker's on the right."""
    return (BANKER in wager) - (PLAYER in wager)


def _side_areas(wagers: Sequence[str], top: int) -> dict[str, Area]:
    in_a_row = ceil(len(wagers) / ceil(len(wagers) / _MOST_IN_A_ROW))
    letters = _WIDTH // in_a_row // _LETTER
    areas = {}
    for index, wager in enumerate(wagers):
        row, column = divmod(index, in_a_row)
        title = VOCABULARY.title(wager)
        label = title if len(title) <= letters else title[: letters - 1] + "…"
        left = _WIDTH * column // in_a_row
        right = _WIDTH * (column + 1) // in_a_row
        areas[wager] = Area(_MARGIN + left, top + row * _SIDE_HEIGHT, right - left, _SIDE_HEIGHT, label)
    return areas


def _deal(play: Play) -> Deal:
    assert isinstance(play, BaccaratPlay)
    if play.round_row is None:
        return Deal(runs=runs_of(play))
    coup = play.coup
    if play.is_void:
        hands = [_shown(coup, hand, None) for hand in HANDS]
        return Deal(hands, runs=runs_of(play)).voided("coup")
    if play.in_round and not play.has_result():
        return Deal([_shown(coup, hand, None) for hand in HANDS], runs=runs_of(play))

    pay_table = pay_table_of(play.table.book)
    won = {name for name, prices in pay_table.items() if prices.on_coup(coup).fate is Fate.WINS}
    result = _result(coup)
    return Deal(
        hands=[_shown(coup, hand, coup.winner) for hand in HANDS],
        caption=result,
        figure=result,
        winning_areas={*won, _area_of_hand(coup.winner or "")},
        story=story_of(coup),
        reasons=reasons_for(coup, pay_table),
        runs=runs_of(play),
    )


def _result(coup: Coup) -> str:
    winner = coup.winner
    if winner is None:
        return "Result not known"
    result = "Tie" if winner == TIE else f"{winner.title()} wins"
    fall = coup.ruling.fall
    if fall is None:
        return result if coup.ruling.winner else f"{result}, as declared"
    low, high = sorted((fall.player.total, fall.banker.total))
    return f"{result} at {high}" if winner == TIE else f"{result}, {high} to {low}"


def _shown(coup: Coup, hand: str, winner: str | None) -> ShownHand:
    counted = coup.counted(hand)
    faces = []
    for place, card in enumerate(coup.cards(hand)):
        faces.append(face_of(card, is_disregarded=place >= len(counted))._replace(is_turned=place >= 2))
    if coup.lacks_card(hand):
        faces.append(MISSING._replace(is_turned=True))
    lines = {row.line for _, row in coup.hands[hand]} | {row.line for row in coup.results}
    notes = [] if faces or not coup.is_whole else ["No cards on record"]
    return ShownHand("", hand, hand.title(), faces, _total(coup, hand), _fate(hand, winner), notes, lines)


def _total(coup: Coup, hand: str) -> str:
    counted = coup.counted(hand)
    if len(counted) < 2:
        return ""
    total = total_of(counted)
    if total is None:
        return "Not known"
    score = coup.score(hand)
    return f"Natural {total}" if score and score.is_natural else str(total)


def _fate(hand: str, winner: str | None) -> str:
    if winner is None:
        return ""
    if winner == TIE:
        return Fate.STANDS_OFF.value
    return Fate.WINS.value if hand == winner else Fate.LOSES.value


CLOTH = Cloth(plan=_plan, rounds_stand_alone=True, deal=_deal)
