"""The vocabularies of all the games that a log may hold."""

from collections.abc import Iterable, Mapping

from games.log.cells import as_word, read_word
from games.log.vocabulary import FIRST_COLUMNS, LAST_COLUMNS, Vocabulary


class Vocabularies:
    def __init__(self, by_game: Mapping[str, Vocabulary], default_game: str) -> None:
        self.by_game = by_game
        self.default_game = default_game  # of a session that names none
        self.columns = columns_of(by_game.values())
        self.column_names = column_names_of(by_game.values())

    @property
    def games_with_lists(self) -> list[str]:
        """Those whose results can be read from a display's bare list."""
        return [game for game, vocabulary in self.by_game.items() if vocabulary.exports.listed_as]

    def choices(self) -> dict[str, list[str]]:
        """By column, where it has set words: those of every game."""
        choices: dict[str, list[str]] = {}
        for vocabulary in self.by_game.values():
            for column, words in vocabulary.choices().items():
                earlier = choices.setdefault(column, [])
                earlier += [word for word in words if word not in earlier]
        return choices

    def games_with(self, column: str, cell: str) -> list[str]:
        """Those that have this word for an event or a wager."""
        word = as_word(cell)
        return [game for game, vocabulary in self.by_game.items() if word in vocabulary.choices().get(column, ())]

    def read_game(self, text: str) -> str:
        """The ``value`` of an ``open`` row."""
        for game, vocabulary in self.by_game.items():
            if as_word(text) in vocabulary.game_spellings:
                return game
        return read_word(text, "a game", self.by_game)


def columns_of(vocabularies: Iterable[Vocabulary]) -> tuple[str, ...]:
    """The header of a log that may hold any of these games."""
    own_columns: list[str] = []
    for vocabulary in vocabularies:
        place = len(own_columns)
        for column in vocabulary.own_columns:  # a new one goes after its game's last, as die3 does after die2
            if column not in own_columns:
                own_columns.insert(place, column)
            place = own_columns.index(column) + 1
    return (*FIRST_COLUMNS, *own_columns, *LAST_COLUMNS)


def column_names_of(vocabularies: Iterable[Vocabulary]) -> dict[str, str]:
    """The column that each word in a header stands for."""
    names = {"notes": "note"}
    for vocabulary in vocabularies:
        names.update({column: column for column in vocabulary.columns})
        names.update(vocabulary.column_spellings)
    return names
