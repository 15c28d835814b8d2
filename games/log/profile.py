"""An import profile: what the columns and values of someone else's export mean."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import msgspec

from games.log.cells import as_word
from games.log.encoding import encoding_named
from games.log.sheet import column_titles
from games.log.vocabularies import Vocabularies
from games.log.vocabulary import Vocabulary
from games.problems import listed, quoted, suggestion

ANY_OTHER = "*"  # in ``values``: whatever is not listed

_WHEN_AND_WHERE = ("date", "time", "table")
_OF_A_SETTLED_WAGER = ("player", "wager", "number", "stake", "paid", "result", "commission", "staff", "note")
_NEEDED = {"event": ("event",), "throw": (), "list": ()}

Faults = Iterator[tuple[str, str]]  # each message with its key


def meanings_of(vocabulary: Vocabulary) -> dict[str, tuple[str, ...]]:
    """What a column may mean, by what a row of the export is. A profile calls any game's round a throw."""
    exports = vocabulary.exports
    result = exports.result_meanings
    equipment = [exports.equipment] if exports.equipment else []
    state = [exports.state] if exports.state else []
    return {
        "event": ("date", *vocabulary.columns, *exports.shorthands),
        "throw": (*_WHEN_AND_WHERE, "event", *result, *exports.seen_with_round, *equipment, "note"),
        "list": ("date", "table"),
        "wager": (
            *_WHEN_AND_WHERE,
            "throw",
            *result,
            *state,
            *equipment,
            *_OF_A_SETTLED_WAGER,
            *exports.seen_with_wager,
        ),
    }


class BaseProfile(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """``games.Profile`` is this, once it knows the games."""

    format: int = 1
    name: str = "profile"
    row_is: Literal["event", "throw", "wager", "list"] = "event"  # a list has results alone, any number to a line
    game: str = ""
    session: list[str] = []  # a new session starts where any of these columns changes
    columns: dict[str, str | list[str]] = {}  # by meaning: the export's column, or several that are read as one
    values: dict[str, dict[str, str]] = {}  # by meaning: what each of the export's values stands for
    fixed: dict[str, str] = {}  # by meaning: a value for every row
    paid_is: Literal["winnings", "returned", "net"] = "winnings"
    every_throw: Literal["yes", "no"] = "no"
    encoding: str | None = None
    date_order: Literal["dmy", "mdy"] | None = None
    decimal_mark: Literal[".", ","] | None = None
    newest_first: Literal["yes", "no"] = "no"

    @property
    def needs(self) -> list[str]:
        """The columns that the export must have."""
        names = [name for meaning in self.columns for name in self.columns_for(meaning)]
        return list(dict.fromkeys((*names, *self.session)))

    def columns_for(self, meaning: str) -> list[str]:
        names = self.columns.get(meaning, [])
        return [names] if isinstance(names, str) else names

    def score(self, cells: Sequence[str]) -> int:
        """How many of them a header has."""
        needed = {as_word(name) for name in self.needs}
        return len(needed.intersection(map(as_word, [*cells, *column_titles(cells)])))

    def as_dict(self) -> dict[str, Any]:
        document = dict(msgspec.to_builtins(self))
        for key in ("encoding", "date_order", "decimal_mark"):
            if not document[key]:
                del document[key]  # so that it equals the same profile as an earlier release stored it
        if self.newest_first == "no":
            del document["newest_first"]
        return document

    def as_yaml(self) -> str:
        import yaml  # slow to import

        return yaml.safe_dump(self.as_dict(), sort_keys=False, allow_unicode=True)


def faults_of(profile: BaseProfile, vocabularies: Vocabularies) -> Faults:
    games = vocabularies.by_game
    if profile.format != 1:
        yield "format", f"Format {profile.format} needs a later release."
    if profile.game not in games:
        yield "game", f"{quoted(profile.game)} is not a game. Use {listed(games, 'or')}."
    if profile.encoding:
        try:
            encoding_named(profile.encoding)
        except ValueError as error:
            yield "encoding", str(error)
    vocabulary = games.get(profile.game) or games[vocabularies.default_game]
    no_such_row = vocabulary.exports.why_no_row_for_round()
    if no_such_row and profile.row_is == "throw":
        yield "row_is", no_such_row
        return
    yield from _unknown_meanings(profile, vocabulary)
    if profile.newest_first == "yes" and profile.row_is not in ("throw", "list"):
        yield "newest_first", "Only results can come newest first. Sort the wagers or events, oldest first."
    if profile.row_is == "list":
        yield from _faults_of_a_list(profile, vocabularies)
        return
    for message in _lacking(profile, vocabulary):
        yield "columns", message


def _faults_of_a_list(profile: BaseProfile, vocabularies: Vocabularies) -> Faults:
    with_lists = vocabularies.games_with_lists
    if profile.game in vocabularies.by_game and profile.game not in with_lists:
        yield "game", f"A bare list of results can be read for {listed(with_lists, 'or')}, and not for {profile.game}."
    if profile.needs or profile.values:
        yield "columns", "A list of results has no columns to name. To name some, say that each row is a throw."


def _unknown_meanings(profile: BaseProfile, vocabulary: Vocabulary) -> Faults:
    known = meanings_of(vocabulary)[profile.row_is]
    for key in ("columns", "values", "fixed"):
        for meaning in getattr(profile, key):
            if meaning not in known:
                fault = f"With a row for each {profile.row_is}, nothing means {meaning}."
                yield key, f"{fault}{suggestion(meaning, known)} Use {listed(known, 'or')}."


def _lacking(profile: BaseProfile, vocabulary: Vocabulary) -> Iterator[str]:
    exports = vocabulary.exports
    given = {*profile.columns, *profile.fixed}
    if not profile.columns:
        yield "Say what at least one column means."
    for meaning in profile.columns:
        if not profile.columns_for(meaning):
            yield f"The list of columns for {meaning} is empty."
    no_result = exports.result_lacking(given)
    if no_result and profile.row_is != "event":
        yield no_result
    needed = exports.needed_for_wager if profile.row_is == "wager" else _NEEDED[profile.row_is]
    lacking = [meaning for meaning in needed if meaning not in given]
    if lacking:
        yield f"Say which column holds the {listed(lacking)}."
    if profile.row_is != "wager":
        return
    if "throw" not in given and "time" not in given:
        yield "Say which column tells one throw from the next: throw, or time."
    if exports.has_stand_offs and profile.paid_is == "winnings" and "result" not in given:
        yield "Winnings of 0 may be a loss or a stand-off. Say which column holds the result, or what else paid is."
    state = exports.state
    may_skip_rounds = vocabulary.exports_may_skip_rounds and (state is None or state in given)
    if profile.every_throw == "yes" or may_skip_rounds:
        return
    if state:
        yield f"Say which column holds the {state} before the throw, or that every throw has a row."
    else:
        yield "Say that every throw has a row."
