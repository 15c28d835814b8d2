"""What a game adds to the recorder: its own entries, the short names of its wagers, its help and its checklist."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from games.log.events import Event
from games.log.vocabulary import Vocabulary
from games.log.writer import event_cells
from games.money import Cents
from games.rulebooks.model import Rulebook
from games.table.claims import Claim
from games.table.play import Play

Cells = dict[str, str]  # one row of a log, by column
Spot = tuple[str, int | None]  # a wager, and its number as the replay has it


class EntryError(ValueError):
    """An entry that cannot be recorded. The message says what would do."""


class Examples(NamedTuple):
    """What the recorder's own help and refusals show of a game."""

    round: str  # how a round is entered; it follows the word "Type"
    round_typed: str
    wager: str  # a short name, with any number
    other_wager: str  # one that has no number


class HelpLine(NamedTuple):
    typed: tuple[str, ...]
    meaning: str  # what stands between backticks is shown as typed
    pressed: tuple[str, ...] = ()  # keys that need no Enter


class Answer(Enum):
    YES_OR_NO = "yes or no"
    FIGURE = "figure"
    TEXT = "text"


class ChecklistItem(NamedTuple):
    """A setup item that is asked for as a recording starts."""

    item: str
    label: str
    answer: Answer
    hint: str = ""


POSTED_LIMITS = (
    ChecklistItem("minimum", "Posted minimum", Answer.FIGURE),
    ChecklistItem("maximum", "Posted maximum", Answer.FIGURE),
)


class ResultPad(NamedTuple):
    """Buttons for a result that no one spot of the cloth stands for."""

    characters: str  # one on each button
    parts: int  # how many of them make an entry


class TypedSpot(NamedTuple):
    """Where on the layout some typed figures put a wager."""

    cells: Cells
    number: int | None  # as the replay has it


class RoundSoFar(NamedTuple):
    """What has been recorded of a round that is typed bit by bit."""

    book: Rulebook
    rows: Sequence[Event]  # the one that began it, and all since. There are none while no round is in progress.
    wagers: Sequence[Event]  # a row for each that was on the layout as it began
    next_wagers: Sequence[Event]  # likewise for those that are down now
    setup: Mapping[str, str]  # the last value of each setup item
    is_complete: bool  # by the rules, it needs no more rows of its own
    blind: bool  # nothing that the rules call for may be shown or taken for granted


class Turn(NamedTuple):
    """Where such a round stands."""

    prompt: str
    advice: str = ""  # what stands between backticks is shown as typed
    place: tuple[str, str] | None = None  # the player and the hand that come next
    is_opening: bool = False  # too little has come out for anything to be settled
    is_over: bool = False  # the record says so, whatever the rules call for


class Part(NamedTuple):
    """Some of a wager, which the dealer settles by itself."""

    label: str
    row: Event  # names it, as a payment would
    due: Cents | None  # negative if it is to be taken


class Shorthand:
    """A game needs ``examples``, ``help`` and ``rows``. The rest have defaults.

    An entry gives only cells. The log's own reader makes events of them, and says what is wrong with them.
    """

    examples: Examples
    help: Sequence[HelpLine]  # of the game's own entries
    checklist: Sequence[ChecklistItem] = POSTED_LIMITS

    short_names: Mapping[str, str] = {}  # of wagers; any other is typed in full
    ways_to_make: Mapping[str, str] = {}  # a name that is offered wherever the wager that it makes is
    figures = "[0-9][0-9,.]*"  # the pattern of what may be run on to a wager's name
    always_numbered: frozenset[str] = frozenset()  # wagers whose figures name a spot that needs no ``number`` cell

    event_words: Mapping[str, str] = {}  # a first word, and its event; the rest of the entry is the value
    setup_words: Mapping[str, str] = {}  # likewise for a setup item
    seat_words: Mapping[str, Cells] = {}  # all that follows a seat, and its row
    abbreviations: Mapping[str, str] = {}  # all that follows a seat, and what it is short for
    acts: Mapping[str, Cells] = {}  # a word that follows a wager, and its cells
    paying_words: frozenset[str] = frozenset()  # those that ``pay_together`` takes

    # The result may be typed first, and then only the chips that it touches. The log needs the setup item ``wagers``.
    winners_may_follow = False
    result_pad: ResultPad | None = None
    key_letters: frozenset[str] = frozenset()  # all that ``keys`` may give
    # Each seat has a colour, and a bare figure counts its chips. The log needs the setup item ``chip_value``.
    counts_chips = False
    stacked: frozenset[str] = frozenset()  # a seat's wagers of these kinds are paid in one stack, and swept together
    # A round is many entries, and may be settled in part before its last. See ``rows_in_round`` and ``turn``.
    rounds_unfold = False
    settles_last_seat_first = False  # once such a round is over: seat by seat, and not all the losers first

    def rows(self, text: str, play: Play) -> list[Cells] | None:
        """The rows of an entry that is the game's own, such as a result or a card. ``None`` leaves it to the recorder.

        ``text`` is in lower case. ``play`` says where the round stands, and must not be changed.
        """
        return None

    def rows_in_round(self, text: str, so_far: RoundSoFar) -> list[Cells] | None:
        """In place of ``rows``, where ``rounds_unfold``."""
        return None

    def turn(self, so_far: RoundSoFar) -> Turn:
        """Asked only where ``rounds_unfold``."""
        return Turn("")

    def parts(self, claim: Claim, play: Play) -> Sequence[Part]:
        """Where ``rounds_unfold``: those of a wager that is not settled all at once."""
        return ()

    def in_words(self, row: Event) -> str | None:
        """One of the game's own rows on a line, where its bare cells would not read well."""
        return None

    def entry_in_words(self, rows: Sequence[Event]) -> str | None:
        """All the rows of one entry, where they read better together."""
        return None

    def spot(self, wager: str, figures: str) -> TypedSpot:
        number = int(figures) if figures.isdecimal() else None
        return TypedSpot({"wager": wager, "number": figures}, number)

    def typed(self, vocabulary: Vocabulary, wager: str, number: int | None) -> str:
        """The word that a tap on a spot types. ``spot`` must read its figures."""
        cells = event_cells(vocabulary, vocabulary.row_about("bet", "", wager, number))
        return wager + cells.get("number", "")

    def pieces(self, spot: Spot, book: Rulebook) -> int:
        """How many chips the wager takes at the least. A count that is no multiple of this is a slip."""
        return 1

    def keys(self, round_rows: Sequence[Event], book: Rulebook) -> Mapping[str, Spot]:
        """Letters for the wagers that a round's result touches."""
        return {}

    def is_repeated(self, wager: str) -> bool:
        """Whether "repeat" puts a wager of this kind back."""
        return True

    def pay_together(self, word: str, payments: Sequence[Event]) -> list[Event]:
        """Of the payments that are listed for a seat, those that one word confirms, as they are to be recorded."""
        return list(payments)

    def remark_on_winner(self, claim: Claim) -> str:
        """What the reviewer should look for as it is paid."""
        return ""
