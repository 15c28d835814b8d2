"""What another system's export can say about one game's rounds. An import profile gives its columns these meanings."""

from collections.abc import Callable, Collection, Mapping, Sequence

from games.problems import listed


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

    def __init__(self, result_columns: tuple[str, ...]) -> None:
        self.result_columns = result_columns  # the log's columns that say how a round came out

    @property
    def result_meanings(self) -> tuple[str, ...]:
        return (*self.result_columns, *self.shorthands)

    def spell_out(self, cells: dict[str, str], in_file: Callable[[str], Collection[str]]) -> None:
        """Fill in the log's columns that the row's shorthands stand for, or raise ``ValueError`` to say why not.

        ``in_file`` gives all the file's cells of a meaning, should one need the others to be understood.
        """

    def results_in(self, words: Sequence[str]) -> list[str]:
        """Those on one line of a display's list, or ``ValueError`` to say why not."""
        return list(words)

    def result_lacking(self, given: Collection[str]) -> str | None:
        """What to ask for, if a profile's meanings do not say how a round came out."""
        if not self.result_columns or any(meaning in given for meaning in self.result_meanings):
            return None
        return f"Say which columns hold the result: {listed(self.result_meanings, 'or')}."
