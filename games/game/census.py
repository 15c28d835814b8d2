"""What one session adds to a study: who dealt what to whom, the randomiser's results, the luck and the mistakes.

A census is stored with its fields by position, so a new one goes last and has a default.
"""

from collections import Counter

from msgspec import Struct, field

from games.money import Cents


class Mistake(Struct, array_like=True):
    code: str
    line: int
    round: int  # counted from 1
    round_line: int | None
    staff: str | None
    player: str | None
    patron: str | None
    wager: str | None
    effect: Cents
    corrected: bool
    stakes: dict[str, Cents] = field(default_factory=dict)  # by kind of settlement; a stack has several
    finding: int | None = None  # its id, where it is stored
    after_result: bool = False  # a bet that went down once the result was known, and was paid


class LateBet(Struct, array_like=True):
    """What one patron bet late, or at the last moment, on one round."""

    round: int
    line: int
    staff: str | None
    patron: str
    is_marked: bool  # the record calls it late
    is_finding: bool
    chance: float  # that it would win
    won: bool
    gain: Cents


def repeats_of(measure: str) -> str:
    """The key in a tally's counts of how often each result followed itself."""
    return f"{measure}, repeats"


def sequels_of(measure: str) -> str:
    """The key of one count: the rounds that came straight after another, and so could be repeats."""
    return f"{measure}, sequels"


class Tally(Struct, array_like=True):
    """What a randomiser gave in some rounds."""

    first_round: int
    first_line: int
    counts: dict[str, list[int]] = field(default_factory=dict)  # by measure: how often each of its results came up
    luck: float = 0  # of all the players, in those rounds

    def plus(self, other: "Tally") -> "Tally":
        return self._joined(other, sign=1)

    def minus(self, part: "Tally") -> "Tally":
        return self._joined(part, sign=-1)

    def _joined(self, other: "Tally", sign: int) -> "Tally":
        counts = dict(self.counts)
        for measure, theirs in other.counts.items():
            ours = counts.get(measure, [0] * len(theirs))
            counts[measure] = [our + sign * their for our, their in zip(ours, theirs, strict=True)]
        return Tally(
            first_round=min(self.first_round, other.first_round),
            first_line=min(self.first_line, other.first_line),
            counts=counts,
            luck=self.luck + sign * other.luck,
        )


class Winnings(Struct, array_like=True):
    """From the players' side, in cents. ``luck`` is how far ``won`` lies above what the edges give."""

    rounds: int = 0
    staked: Cents = 0
    won: Cents = 0
    luck: float = 0
    variance: float = 0
    third_moment: float = 0

    def add(self, other: "Winnings") -> None:
        self.rounds += other.rounds
        self.staked += other.staked
        self.won += other.won
        self.luck += other.luck
        self.variance += other.variance
        self.third_moment += other.third_moment


class Dealt(Struct, array_like=True):
    """One dealer's checked settlements."""

    patrons: dict[str, int] = field(default_factory=Counter)  # those of seats and tips are under ""
    wagers: dict[str, int] = field(default_factory=Counter)
    kinds: dict[str, int] = field(default_factory=Counter)  # a kind is one wager with one result
    # Where wagers last one round: in how many rounds each patron had something to be paid.
    payments: dict[str, int] = field(default_factory=Counter)


class Census(Struct, array_like=True):
    dealers: dict[str, Dealt] = field(default_factory=dict)  # "" where none was recorded
    mistakes: list[Mistake] = field(default_factory=list)
    tallies: dict[str, Tally] = field(default_factory=dict)  # by the randomiser's set; "" where none was recorded
    table: Winnings = field(default_factory=Winnings)
    patrons: dict[str, Winnings] = field(default_factory=dict)
    left_out: int = 0  # wagers in a round whose worth cannot be known
    handlers: dict[str, dict[str, Tally]] = field(default_factory=dict)  # each patron's own part of ``tallies``
    late_bets: list[LateBet] = field(default_factory=list)
    winners_only: int = 0  # rounds whose losing wagers were not recorded
    strangers: dict[str, int] = field(default_factory=Counter)  # results that the rulebook's randomiser cannot give
