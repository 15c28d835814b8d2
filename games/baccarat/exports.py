"""What an electronic shoe, a scoreboard or a table system can say about a coup."""

import re
from collections.abc import Callable, Collection, Sequence

from games.baccarat.checks.coup import Coup
from games.baccarat.spellings import read_result
from games.baccarat.tableau import BANKER, PLAYER, RESULTS
from games.cards.deck import TEN_VALUE
from games.cards.events import CardEvent
from games.cards.exports import ANY_TEN, CARD_WORDS, NO_CARD, SHOE, CardExports
from games.log.cells import as_word
from games.log.exports import APART, CellError, Lines, Meanings
from games.money import Cents

_WINNER = "winner"
_CARDS_OF = {PLAYER: "player_cards", BANKER: "banker_cards"}
_VOID = "void"
_VOID_WORDS = (_VOID, "voided", "cancelled", "canceled", "misdeal")
_RUN_TOGETHER = re.compile(r"(?i)[BPT庄莊闲閒和]+")
_NUMBER = r"(?:_?(?:no\.?|nr|num|number|id|#))?"


def _card_headings(hand: str) -> str:
    """As ``P1``, ``Player Card 2`` or ``Player hand``."""
    return rf"(?:{hand[0]}|{hand}s?)_?(?:(?:card|c)?_?[123](?:_?(?:rank|suit))?|cards|hand)"


class CoupExports(CardExports):
    round_name = "coup"
    has_ten_values = True
    read_apart = tuple(_CARDS_OF.values())
    listed_as = _WINNER
    pays_net_of_commission = True
    titles = {
        **CardExports.titles,
        "player_cards": "player_cards: Player's hand, or one card of it",
        "banker_cards": "banker_cards: Banker's hand, or one card of it",
        _WINNER: "winner: of a coup, as B, P or T",
    }
    choices = {_WINNER: (*RESULTS, _VOID), **dict.fromkeys(read_apart, (*CARD_WORDS, ANY_TEN))}
    usual_headings = {
        "date": "date",
        "time": "time|timestamp|date_?time",
        "table": f"table{_NUMBER}",
        SHOE: f"shoe{_NUMBER}",
        "throw": f"(?:coup|hand|round|game){_NUMBER}",
        "staff": f"dealer{_NUMBER}",
        "player_cards": _card_headings(PLAYER),
        "banker_cards": _card_headings(BANKER),
        _WINNER: "winner|result|outcome",
    }

    def __init__(self) -> None:
        super().__init__((*self.read_apart, _WINNER))

    def spell_out(self, cells: Meanings, in_file: Callable[[str], Collection[str]]) -> None:
        ending_in_0 = [hand for hand, meaning in _CARDS_OF.items() if _ends_in_0(cells.get(meaning, ""))]
        super().spell_out(cells, in_file)
        if ending_in_0:
            _require_0_to_be_a_card(cells, ending_in_0)
        winner = cells.get(_WINNER)
        if winner:
            try:
                cells[_WINNER] = _VOID if as_word(winner) in _VOID_WORDS else read_result(winner)
            except ValueError as error:
                raise CellError(_WINNER, str(error)) from None

    def is_same_round(self, first: Meanings, cells: Meanings) -> bool:
        agree = all(cells.get(meaning) in (None, "", first.get(meaning)) for meaning in self.result_columns)
        return agree and super().is_same_round(first, cells)

    def rows_of_round(self, rows: Lines, cents: Callable[[int, str], Cents]) -> Lines:
        line, cells = rows[0]
        own_rows = [{"event": "deal", "hand": hand, "cards": cards} for hand, cards in _hands(cells).items()]
        winner = cells.get(_WINNER)
        if winner:
            own_rows.append({"event": _VOID} if winner == _VOID else {"event": "result", "value": winner})
        return [(line, row) for row in own_rows]

    def results_in(self, words: Sequence[str]) -> list[str]:
        """Letters may be run together, as in BPPBT."""
        said = [letter for word in words for letter in (word if _RUN_TOGETHER.fullmatch(word) else [word])]
        return [read_result(word) for word in said]

    def result_lacking(self, given: Collection[str]) -> str | None:
        hands_given = [meaning for meaning in self.read_apart if meaning in given]
        if len(hands_given) == 1:
            return "Say which columns hold the other hand's cards: a coup needs player_cards and banker_cards."
        if hands_given or _WINNER in given:
            return None
        return "Say which columns hold the coup: player_cards and banker_cards, or the winner, or all three."


def _hands(cells: Meanings) -> dict[str, str]:
    return {hand: cells[meaning] for hand, meaning in _CARDS_OF.items() if cells.get(meaning)}


def _ends_in_0(cell: str) -> bool:
    """Whether a hand's last column, of several, holds 0."""
    columns = cell.split(APART)
    return len(columns) > 2 and columns[-1].removesuffix(".0") == TEN_VALUE


def _require_0_to_be_a_card(cells: Meanings, ending_in_0: list[str]) -> None:
    """Some exports fill an empty place with 0. Read as a card, that would make a wrong draw of most coups."""
    coup = Coup()
    for hand, cards in _hands(cells).items():
        coup.take(CardEvent(0, None, "deal", hand=hand, cards=cards))
    wrong = coup.ruling.wrong_draw
    if wrong and wrong.hand in ending_in_0:
        raise CellError(
            _CARDS_OF[wrong.hand],
            f"{wrong.hand.title()} should have stood, so its last 0 may mean no card, or a ten-value card too many. "
            f"Say in the profile which: 0 stands for {NO_CARD}, or for {ANY_TEN}.",
        )
