"""A hand or a result as scoreboards, shoes and tables in other languages have it."""

from games.baccarat.tableau import BANKER, HANDS, PLAYER, RESULTS, TIE
from games.log.cells import as_word, read_word

_SPELLINGS = {
    **dict.fromkeys(("p", "punto", "闲", "閒", "闲家", "閒家"), PLAYER),
    **dict.fromkeys(("b", "bank", "banco", "庄", "莊", "庄家", "莊家"), BANKER),
    **dict.fromkeys(("t", "egalite", "égalité", "和", "和局"), TIE),
}


def read_hand(text: str) -> str:
    hand = _SPELLINGS.get(as_word(text), "")
    return hand if hand in HANDS else read_word(text, "a hand", HANDS)


def read_result(text: str) -> str:
    said = as_word(text).removesuffix("_wins").removesuffix("_win")
    return said if said in RESULTS else _SPELLINGS.get(said) or read_word(text, "a result", RESULTS)
