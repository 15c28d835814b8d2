"""What the recorder takes at roulette."""

from games.game.shorthand import Cells, Examples, HelpLine, Shorthand
from games.table.play import Play


class RouletteShorthand(Shorthand):
    examples = Examples(round="the number, such as 17", round_typed="17", wager="red", other_wager="black")
    help = (HelpLine(("17", "ns"), "The winning number; no spin"),)
    event_words = {"ns": "no_spin"}

    def rows(self, text: str, play: Play) -> list[Cells] | None:
        return [{"event": "spin", "number": text}] if text.isdecimal() else None


SHORTHAND = RouletteShorthand()
