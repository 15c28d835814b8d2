"""What gives a game its results, and how those are counted so that it can be tested for bias."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from games.log.events import Event
from games.rulebooks.model import Rulebook

Result = int | str


@dataclass(frozen=True, kw_only=True)
class Measure:
    """One way to count results."""

    results: Sequence[Result]
    chances: Sequence[float]  # of each result, where the randomiser is fair
    in_each_round: int = 1  # how many results one round gives
    called: str  # one result in a sentence, with {} in its place
    # Results that are worth naming together, by their name in a sentence: a bias may show in no one of them.
    groups: Mapping[str, Collection[Result]] = field(default_factory=dict)
    # A test's power is stated as how often this would have to come up.
    example: str
    example_chance: float
    title: str = ""  # of its results together, where the measure's name will not do
    # Whether the results stand in a ring, in this order. Its arcs are then tested, and its record for repeats.
    is_ring: bool = False
    # By result: what to look at first if a record that seems biased never has it.
    if_never_seen: Mapping[Result, str] = field(default_factory=dict)
    colours: Mapping[Result, str] = field(default_factory=dict)  # for a chart: red, black or green


@dataclass(frozen=True, kw_only=True)
class Randomiser:
    """Games that give theirs the same ``name`` are tested together, each by its own measures."""

    name: str  # in sentences, and in a study's keys: NAME, NAME_tests and the alert NAME_bias
    plural: str = ""  # where that is not its name
    fair: str  # starts the sentence "... would give about 18."
    trial: str  # one use of it
    level: float  # the most that honest play should raise its alert in one study
    set_item: str | None = None  # the setup item that says which one is in use
    measures: Mapping[str, Measure]
    # What the row that starts a round shows: each result, after the name of its measure.
    results_of: Callable[[Rulebook, Event], Iterable[tuple[str, Result]]]
    # The row's result, if the rulebook's randomiser cannot give it; and by such a result, a rulebook whose can.
    stranger_in: Callable[[Rulebook, Event], str | None] | None = None
    rulebooks_with: Mapping[str, str] = field(default_factory=dict)

    @property
    def things(self) -> str:
        """As in "12 tests of dice"."""
        return self.plural or self.name

    @property
    def alert_kind(self) -> str:
        return f"{self.name}_bias"
