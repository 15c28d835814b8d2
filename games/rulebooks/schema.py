"""What a game says of its rulebooks."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path

from games.log.vocabulary import Vocabulary
from games.rulebooks.model import Rulebook
from games.rulebooks.settings import PLACEHOLDERS, Branch, Placeholder, Setting

Fault = tuple[str, str]  # a path, and what is wrong there


def _no_reason(book: Rulebook, path: str) -> None:
    return None


def _nothing(book: Rulebook, name: str) -> tuple[()]:
    return ()


def _never(book: Rulebook, wager: str) -> bool:
    return False


def _no_wagers(path: str, text: str) -> tuple[()]:
    return ()


def _on_the_key(wager: str, key: str) -> str:
    return f"on {key}"


@dataclass(frozen=True, kw_only=True, eq=False)
class Schema:
    """What a game's rulebooks may say, and what follows from it."""

    vocabulary: Vocabulary
    folder: Path  # of its shipped rulebooks, each as NAME.yaml; those in examples/ hold wagers for a house to copy
    default_rulebook: str
    settings: Sequence[Setting]
    prove: Callable[[Rulebook], list[Fault]]
    edges: Callable[[Rulebook], Mapping[str, Fraction]]  # by wager, or by a wager and its case, as ``wager:4``

    has_house: bool = True
    played_with_skill: Collection[str] = ()  # wagers whose edge depends on the player, so that none is given
    edge_places: int = 2  # of an edge's percentage
    placeholders: Mapping[str, Placeholder] = field(default_factory=PLACEHOLDERS.copy)
    play_choices: Collection[str] = ()  # the keys under an inherited wager's ``play`` that a form offers
    number_lists: Sequence[str] = ()  # the keys under ``play`` that list the numbers of a wager's tables
    edited_with: Mapping[str, str] = field(default_factory=dict)  # the part of the form for a section of its own

    # Why the setting at a path can never apply there, and why another setting leaves it without effect.
    why_idle: Callable[[Rulebook, str], str | None] = _no_reason
    why_overruled: Callable[[Rulebook, str], str | None] = _no_reason
    # The parts of a wager's entry that would no longer hold in full if a house set the value at a path.
    undone_by: Callable[[Rulebook, str], tuple[str, ...]] = _nothing
    # The numbers for which a wager's tables can have a figure, if the rulebook lists them.
    table_numbers: Callable[[Rulebook, str], tuple[int, ...]] = _nothing
    # Whether one round can win a wager on all of its numbers at once.
    wins_on_every_number: Callable[[Rulebook, str], bool] = _never
    # The wagers that cannot be made while the setting at a path has this value. A form withdraws them with it.
    rules_out: Callable[[str, str], Collection[str]] = _no_wagers

    # Its own words.
    round_name: str = "round"
    key_name: str = "number"  # what stands for ``{}`` in a setting's label
    section_titles: Mapping[str, str] = field(default_factory=dict)  # in place of the usual ones, or for its own
    form_titles: Mapping[str, str] = field(default_factory=dict)  # the same, for the parts of the form
    # For print. By a setting's path, and then by its value: the two of them in one phrase.
    phrases: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # By a setting's path, and then by its value: the words for a choice whose own name would not read well.
    choice_names: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # By the path of a setting that holds names: what to call those that are not called as the wager of that name is.
    names: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    key_phrase: Callable[[str, str], str] = _on_the_key  # follows "pays", for a key of a wager's table
    case_name: Callable[[str], str] = str  # follows "on", for the case of an edge

    @cached_property
    def tree(self) -> Branch:
        root = Branch(self.placeholders)
        for setting in self.settings:
            root.add(setting)
        return root

    def setting_of(self, path: str) -> Setting:
        setting = self.tree.find(path.split("."))
        if setting is None:
            raise KeyError(path)
        return setting

    def wager_label(self, name: str) -> str:
        return self.vocabulary.label(name)

    def has_other_numbers(self, book: Rulebook, table: str) -> bool:
        """Whether a wager's table has a figure for any number, and some number is left for it to apply to."""
        if not book.entry(table, "any"):
            return False
        wager = table.split(".")[1]
        numbers = self.table_numbers(book, wager)
        return not numbers or any(f"{table}.{number}" not in book.values for number in numbers)
