"""What the recorder takes at any game that is dealt from a shoe."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import groupby

from games.cards.deck import cards_of, hand_of
from games.cards.typed_round import DEAL_ORDER, NO_MORE_CARDS, Place, TypedRound
from games.game.shorthand import (
    POSTED_LIMITS,
    Answer,
    Cells,
    ChecklistItem,
    EntryError,
    HelpLine,
    RoundSoFar,
    Shorthand,
    Turn,
)
from games.log.events import Event
from games.problems import quoted

NEW_ROUND = "n"
CARD = r"(?:10|[02-9atjqk])[shdc]?|\?"

SHOE_CHECKLIST = (
    *POSTED_LIMITS,
    ChecklistItem("decks", "Decks in the shoe", Answer.FIGURE),
    ChecklistItem("card_count", "Cards counted", Answer.FIGURE, "By the shuffler, or by hand"),
    ChecklistItem("card_set", "Id of the cards", Answer.TEXT),
    ChecklistItem("shuffler", "Shuffler", Answer.TEXT, "Such as hand, batch or continuous"),
)
SHOE_HELP = (
    HelpLine(("8", "8h", "10", "?"), "A card as it falls; with its suit; a ten, or `t`; one that was not seen"),
    HelpLine(("sh", "burn", "burn 3???"), "A shuffle; a burn; with the cards that were burnt"),
    HelpLine(("void", "gap"), "The round is void; the view was lost"),
    HelpLine(("decks 8", "count 416", "cards A7"), "A new shoe's decks, count and id. Also `shuffler continuous`"),
)

_SYMBOLS = str.maketrans("♠♥♦♣", "shdc", "\ufe0e\ufe0f")
_BURN = re.compile(rf"burn((?: ?(?:{CARD}))*)")
_SEAT_AND_WORD = re.compile(r"[0-9]{1,2} ?(?P<word>[a-z]+)")
_SEAT_AND_SPACE = re.compile(r"[0-9]{1,2} ")
_WORDS_OF_A_SEAT = ("adj", "back")  # the recorder's own that could be read as cards

Step = tuple[str, str]  # "card", "name" or "key", and what was typed


class CardShorthand(Shorthand, ABC):
    """A run is cards, names of hands and other keys, as in ``n8k3qp5``. No entry is both a run and a seat's."""

    rounds_unfold = True
    checklist = SHOE_CHECKLIST
    event_words = {"sh": "shuffle", "shuffle": "shuffle"}
    setup_words = {
        "decks": "decks",
        "count": "card_count",
        "cards": "card_set",
        "shuffler": "shuffler",
        "order": DEAL_ORDER,
    }

    steps: re.Pattern[str]  # one step of a run, in a group that is named for its kind
    how_to_type: str  # for a run that cannot be read

    @abstractmethod
    def follow(self, so_far: RoundSoFar) -> TypedRound: ...

    @abstractmethod
    def place_in_words(self, place: Place) -> str: ...

    def rows_in_round(self, text: str, so_far: RoundSoFar) -> list[Cells] | None:
        text = text.translate(_SYMBOLS)
        word, _, rest = text.partition(" ")
        if word == "void":
            self.require_round(so_far)
            return [{"event": "void", "value": rest}]
        if text.startswith("burn"):
            return [_burn(text)]
        starts = text.startswith(NEW_ROUND)
        steps = self._steps_in(text.removeprefix(NEW_ROUND))
        if steps is None and starts:
            raise EntryError(f"{quoted(text)} cannot be read as cards. {self.how_to_type}")
        if steps is None or not text:
            return None
        if "jack" in text:
            raise EntryError("A jack is j. For a jack, the ace of clubs and a king, type j ac k.")
        if starts:
            return [{"event": "round"}, *self._run(steps, self._begin(so_far))]
        if self._names_a_seats_wager(text):
            self._require_one_meaning(text, steps, so_far)
            return None
        if _SEAT_AND_SPACE.match(text):
            raise EntryError(
                f"{quoted(text)} begins like a seat's entry. For cards, leave out the first space. "
                f"For a bet, name the wager: 3 {self.examples.wager} 25."
            )
        return self._go_on(steps, so_far)

    def turn(self, so_far: RoundSoFar) -> Turn:
        followed = self.follow(so_far) if so_far.rows else None
        if followed and not followed.is_over:
            return followed.turn()
        advice = f"`{NEW_ROUND}` starts it, and its cards may follow at once. {self.order_in_words(so_far)}"
        return Turn("Settlement and bets, then the next round", advice, is_over=True)

    @abstractmethod
    def order_in_words(self, so_far: RoundSoFar) -> str:
        """How the first cards of a round will be taken, and how to change that."""

    def require_round(self, so_far: RoundSoFar) -> None:
        if not so_far.rows:
            raise EntryError(f"No round is in progress. Start one with n, as in {self.examples.round_typed}.")

    def is_run(self, text: str) -> bool:
        return self._steps_in(text.removeprefix(NEW_ROUND)) is not None

    def in_words(self, row: Event) -> str | None:
        if row.kind == "round":
            return "New round"
        if row.kind == "note" and row.value == NO_MORE_CARDS:
            return NO_MORE_CARDS
        if row.kind == "burn":
            return f"Burn {_shown([row])}".strip()
        return None

    def entry_in_words(self, rows: Sequence[Event]) -> str | None:
        """Each hand's cards together, as they lie on the table."""
        if not any(row.kind == "deal" for row in rows):
            return None
        said = []
        for are_cards, together in groupby(rows, key=lambda row: row.kind == "deal"):
            if not are_cards:
                said += [self.in_words(row) or row.kind for row in together]
                continue
            hands: dict[Place, list[Event]] = {}
            for row in together:
                hands.setdefault(Place(row.player or "", hand_of(row) or ""), []).append(row)
            said += [f"{self.place_in_words(place)}: {_shown(dealt)}" for place, dealt in hands.items()]
        return "; ".join(said)

    def _steps_in(self, text: str) -> list[Step] | None:
        """``None``, unless it is all a run."""
        steps = []
        position = 0
        while position < len(text):
            if text[position] == " ":
                position += 1
                continue
            step = self.steps.match(text, position)
            if step is None:
                return None
            steps.append((step.lastgroup or "", step[0]))
            position = step.end()
        return steps

    def _begin(self, so_far: RoundSoFar) -> TypedRound:
        last = self.turn(so_far)
        if not (so_far.blind or so_far.is_complete or last.is_over or last.is_opening):
            raise EntryError(
                "The last round is not finished. Type its other cards, with ? for each that you did not see. "
                "If no more were dealt, type / until it ends. If you lost the view, type gap."
            )
        return self.follow(so_far._replace(rows=(), wagers=so_far.next_wagers, is_complete=False))

    def _go_on(self, steps: Sequence[Step], so_far: RoundSoFar) -> list[Cells]:
        self.require_round(so_far)
        followed = self.follow(so_far)
        if followed.is_over and sum(kind == "card" for kind, _ in steps) > 1:
            raise EntryError("This round is over. Begin the next with n. To add to this one, name one card at a time.")
        return self._run(steps, followed)

    def _run(self, steps: Sequence[Step], followed: TypedRound) -> list[Cells]:
        named: Place | None = None  # it holds for the cards that follow, until another name or key
        for kind, typed in steps:
            if kind == "name":
                named = followed.place_named(typed)
            elif kind == "key":
                followed.press(typed, named)
                named = None
            elif followed.is_over and named is None:
                raise EntryError(f"This round is over. Begin the next with n. {self.how_to_type}")
            else:
                followed.deal(typed.upper().replace("10", "T"), named)
        return followed.rows

    def _names_a_seats_wager(self, text: str) -> bool:
        seated = _SEAT_AND_WORD.match(text)
        return seated is not None and seated["word"] in (*self.short_names, *_WORDS_OF_A_SEAT)

    def _require_one_meaning(self, text: str, steps: Sequence[Step], so_far: RoundSoFar) -> None:
        """It is the seat's, unless its cards could fall just now."""
        if _SEAT_AND_SPACE.match(text):
            return
        try:
            self._go_on(steps, so_far)
        except EntryError:
            return
        raise EntryError(
            f"{quoted(text)} could be cards or a seat's entry. For cards, enter the first by itself. "
            "For a seat, put a space after its number."
        )


def _burn(text: str) -> Cells:
    burnt = _BURN.fullmatch(text)
    if burnt is None:
        raise EntryError("After burn come the cards that were burnt, with ? for each that was not seen: burn 3???")
    return {"event": "burn", "cards": " ".join(re.findall(CARD, burnt[1]))}


def _shown(rows: Sequence[Event]) -> str:
    return " ".join(card.shown for row in rows for card in cards_of(row))
