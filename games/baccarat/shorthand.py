"""What the recorder takes at baccarat."""

import re

from games.baccarat.typed_coup import TypedCoup
from games.baccarat.vocabulary import IN_PAIRS
from games.cards.shorthand import CARD, SHOE_HELP, CardShorthand
from games.cards.typed_round import DEAL_ORDER, Place, TypedRound
from games.game.shorthand import Cells, EntryError, Examples, HelpLine, RoundSoFar
from games.log.events import Event


class BaccaratShorthand(CardShorthand):
    examples = Examples(round="n and the cards, such as nk4q5", round_typed="nk4q5", wager="b", other_wager="p")
    help = (
        HelpLine(("n", "nk4q5"), "A new coup; with its first four cards. `0` is any ten-value card."),
        HelpLine(("p5", "b5", "npkqb45"), "A card for Player; for Banker, whatever the rules say; hand by hand"),
        HelpLine(("wp", "wb", "wt", "/"), "Player, Banker or a tie was declared; no more cards were dealt"),
        HelpLine(("order pairs",), "Player's two cards come out before Banker's. `order alternate` goes back."),
        HelpLine(("=100 v5",), "Paid in full, with commission collected or marked. The list then asks in that way."),
        *SHOE_HELP,
    )

    steps = re.compile(rf"(?P<card>{CARD})|(?P<name>[pb](?= ?(?:{CARD})))|(?P<key>w ?[pbt]|/)")
    how_to_type = "A card is a, 2 to 10, j, q, k, 0 or ?, with any suit after it. p5 or b5 names its hand."
    # None may be made of the letters of cards alone: 3t25 is a 3, a 10, a 2 and a 5.
    short_names = {
        "p": "player",
        "b": "banker",
        "e": "tie",
        "pp": "player_pair",
        "bp": "banker_pair",
        "l": "lucky_6",
        "dp": "dragon_bonus_player",
        "db": "dragon_bonus_banker",
        "dr": "dragon_7",
        "pn": "panda_8",
    }

    def follow(self, so_far: RoundSoFar) -> TypedRound:
        return TypedCoup(so_far)

    def rows_in_round(self, text: str, so_far: RoundSoFar) -> list[Cells] | None:
        if text != "back":  # the recorder's word, and also two cards for Banker
            return super().rows_in_round(text, so_far)
        if self.turn(so_far).is_opening:
            raise EntryError("For Banker's ace of clubs and king, type b ac k.")
        return None

    def order_in_words(self, so_far: RoundSoFar) -> str:
        if so_far.setup.get(DEAL_ORDER) == IN_PAIRS:
            return "They go to Player, Player, Banker, Banker. If they alternate, type `order alternate`."
        return "They go to Player, Banker, Player, Banker. If they come in twos, type `order pairs`."

    def place_in_words(self, place: Place) -> str:
        return place.hand.title()

    def in_words(self, row: Event) -> str | None:
        if row.kind == "result":
            return f"{(row.value or '').title()} declared"
        return super().in_words(row)


SHORTHAND = BaccaratShorthand()
