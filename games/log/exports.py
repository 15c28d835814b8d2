"""What another system's export can say about one game's rounds. An import profile gives its columns these meanings."""

from collections.abc import Callable, Collection, Mapping, Sequence

from games.money import Cents
from games.problems import listed

Meanings = dict[str, str]  # the cells of an export's row by what they mean, or of a log's row by column
Lines = list[tuple[int, Meanings]]  # rows, each with its line

APART = "\x1f"  # stands between the columns of a meaning that are not read as one


class CellError(ValueError):
    """What is wrong with the cell of one meaning. The ``line`` is for a fault that took several rows to see."""

    def __init__(self, meaning: str, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.meaning = meaning
        self.line = line


class Exports:
    """As it stands, it suits a game whose round is one row, and whose exports have the log's own columns."""

    shorthands: Mapping[str, tuple[str, ...]] = {}  # by meaning: the log's columns that it fills, in ``spell_out``
    seen_with_round: tuple[str, ...] = ()  # more of the log's columns, which only a row for each round can have
    equipment: str | None = None  # a setup item that an export repeats on every row
    state: str | None = None  # a setup item, and a gap's value: where the game stood before the round
    titles: Mapping[str, str] = {}  # by meaning: how a form explains it
    choices: Mapping[str, tuple[str, ...]] = {}  # by meaning, where that is not a column of the log: our words for it
    result_goes_in: Mapping[str, str] = {}  # by one of ``result_columns`` that the log lacks: its column for a round
    listed_as: str | None = None  # the meaning of each of ``results_in``, if a display's bare list can be read
    read_apart: tuple[str, ...] = ()  # meanings whose columns are each translated, and keep their places if blank
    usual_headings: Mapping[str, str] = {}  # by meaning: a pattern for a header's word, from which a form may guess

    # For a row for each wager.
    seen_with_wager: tuple[str, ...] = ()  # more meanings that it can have
    needed_for_wager: tuple[str, ...] = ("player", "wager", "stake", "paid")
    has_stand_offs = False  # so often that winnings of 0 cannot be taken for a loss
    gap_would_cut_round = False  # then one gap, at the start, says that rounds may be missing
    pays_net_of_commission = False  # an even-money win may be given net, with its commission beside it

    def __init__(self, result_columns: tuple[str, ...]) -> None:
        self.result_columns = result_columns  # the log's columns that say how a round came out

    @property
    def result_meanings(self) -> tuple[str, ...]:
        return (*self.result_columns, *self.shorthands)

    def spell_out(self, cells: dict[str, str], in_file: Callable[[str], Collection[str]]) -> None:
        """Fill in the log's columns that the row's shorthands stand for, or raise ``ValueError`` to say why not.

        ``in_file`` gives all the file's cells of a meaning, should one need the others to be understood.
        """

    def is_known(self, meaning: str, cell: str) -> bool:
        """Whether a cell of a meaning that is ``read_apart`` needs no translating."""
        return True

    def is_same_round(self, first: Meanings, cells: Meanings) -> bool:
        """Whether a wager's row is of the round that ``first`` began."""
        is_same_time = (first.get("throw") or first.get("time")) == (cells.get("throw") or cells.get("time"))
        return is_same_time and all(first.get(column) == cells.get(column) for column in self.result_columns)

    def rows_before(self, cells: Meanings, known: Meanings, *, opens_session: bool) -> list[Meanings]:
        """The log's rows for what has changed at the table. ``known`` is the table's, to remember things in."""
        return []

    def name_round(self, cells: Meanings) -> str:
        """A note by which the round can be found in the system that exported it."""
        return ""

    def rows_of_round(self, rows: Lines, cents: Callable[[int, str], Cents]) -> Lines:
        """The log's rows that follow a round's first, from the export's. ``cents`` reads an amount on a line."""
        return []

    def wagers_of_round(self, rows: Lines, cents: Callable[[int, str], Cents], paid_is: str) -> Lines:
        """A row for each settlement. One with a ``standing`` cell stood for that, or for no more if it is blank."""
        return rows

    def results_in(self, words: Sequence[str]) -> list[str]:
        """Those on one line of a display's list, or ``ValueError`` to say why not."""
        return list(words)

    def why_no_row_for_round(self) -> str | None:
        """Why one row cannot hold a round, if it cannot."""
        return None

    def result_lacking(self, given: Collection[str]) -> str | None:
        """What to ask for, if a profile's meanings do not say how a round came out."""
        if not self.result_columns or any(meaning in given for meaning in self.result_meanings):
            return None
        return f"Say which columns hold the result: {listed(self.result_meanings, 'or')}."
