"""A game's part of the demo's floor."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SampleTable:
    number: int
    pit: str
    rulebook: str | None = None  # a shipped one, other than the game's default. Such a table is dealt once a day.


@dataclass(frozen=True, kw_only=True)
class Showcase:
    """What the demo needs to stage the unusual: a failed check, a revision and a crooked randomiser."""

    table: SampleTable  # where it is staged
    trial_table: SampleTable  # it is given house rules that are not yet in force
    amendment: str  # those rules, as YAML that extends the default rulebook
    reason_for_amendment: str
    missing_item: str  # a setup item that was ticked, though the video shows it missing
    incident: str  # for a finding that is added by hand
    crooked_weights: tuple[float, ...]
    crooked_set: str  # its id


@dataclass(frozen=True, kw_only=True)
class CrookedList:
    """A display's list of results, with no wagers, from a crooked randomiser. Late bets are staged there too."""

    table: SampleTable
    weights: tuple[float, ...]
    rounds: int


@dataclass(frozen=True, kw_only=True)
class SampleFloor:
    tables: Sequence[SampleTable] = (SampleTable(1, "Main"),)
    rounds: int = 50  # of an everyday session
    players: int = 7
    checklist: Sequence[str] = ()  # setup items that are sometimes left blank
    showcase: Showcase | None = None  # the demo stages the first that it finds
    crooked_list: CrookedList | None = None
    bad_shuffle: str | None = None  # it is staged once, at the first table
