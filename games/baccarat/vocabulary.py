"""The words of baccarat."""

from collections.abc import Mapping

from games.baccarat.exports import CoupExports
from games.baccarat.spellings import read_hand, read_result
from games.baccarat.tableau import HANDS
from games.cards.vocabulary import DEALING_EVENTS, ROUND_EVENTS, SHUFFLING_EVENTS, CardVocabulary
from games.log.cells import one_of
from games.log.vocabulary import BETTING_EVENTS, CLOSING_EVENTS, OPENING_EVENTS, SETTLING_EVENTS

IN_PAIRS = "pairs"  # Player's first two cards come out before Banker's


class BaccaratVocabulary(CardVocabulary):
    game_spellings = ("punto_banco", "mini_baccarat", "midi_baccarat", "baccara")
    round_name = "coup"

    belongs_to_round = ROUND_EVENTS | {"result"}
    events = {
        **OPENING_EVENTS,
        **SHUFFLING_EVENTS,
        **BETTING_EVENTS,
        **DEALING_EVENTS,
        "deal": ("hand", "cards"),
        "result": ("value",),
        **SETTLING_EVENTS,
        **CLOSING_EVENTS,
    }
    setup_items = {**CardVocabulary.setup_items, "deal_order": one_of("an order of dealing", ("alternate", IN_PAIRS))}
    value_readers = {"result": read_result}
    hands = HANDS
    has_ten_values = True

    wager_titles: Mapping[str, str] = {
        "player": "Player",
        "banker": "Banker",
        "tie": "Tie",
        "player_pair": "Player Pair",
        "banker_pair": "Banker Pair",
        "lucky_6": "Lucky 6",
        "dragon_bonus_player": "Player Dragon Bonus",
        "dragon_bonus_banker": "Banker Dragon Bonus",
        "dragon_7": "Dragon 7",
        "panda_8": "Panda 8",
    }
    wager_aliases: Mapping[str, str] = {
        "punto": "player",
        "banco": "banker",
        "bank": "banker",
        "egalite": "tie",
        "lucky_six": "lucky_6",
        "player_dragon_bonus": "dragon_bonus_player",
        "banker_dragon_bonus": "dragon_bonus_banker",
        "dragon_seven": "dragon_7",
        "panda_eight": "panda_8",
    }
    exports_may_skip_rounds = True  # no wager outlives a coup

    hints: Mapping[str, str] = {
        "hand": "At baccarat: player or banker.",
        "cards": "Such as 8H 10C. Suits may be left out, and ? is a card that was not seen. At baccarat, 0 is any ten.",
    }

    def __init__(self) -> None:
        super().__init__()
        self.exports = CoupExports()

    def read_hand(self, text: str) -> str:
        return read_hand(text)


VOCABULARY = BaccaratVocabulary()
