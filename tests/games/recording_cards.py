"""A recording of a card game, with no database."""

from msgspec.structs import replace

from games import Session, check_session, load_rulebook
from games.cards.deck import cards_of
from tests.games.test_recording_roulette import Recording


class CardRecording(Recording):
    def __init__(self, book, script, *, blind=False):
        super().__init__(script, load_rulebook(book), blind=blind)

    def result(self):
        rows = self.rows()
        close = replace(rows[0], line=len(rows) + 1, kind="close", item=None, value=None)
        return check_session(Session("T-1", self.game.name, [*rows, close]), self.table.book)

    def hands(self):
        """Of the last round."""
        hands = {}
        for row in self.table.last_round:
            if row.kind == "deal":
                name = f"{row.player}.{row.hand}" if row.player else row.hand
                hands[name] = hands.get(name, "") + "".join(card.text for card in cards_of(row))
        return hands

    def prompt(self):
        return self.table.turn.prompt
