"""Who dealt how much to whom, apart for each kind of record: games differ in their settlements and their mistakes."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from games.patterns.sessions import StudiedSession


class Part(NamedTuple):
    """Some of the play in one kind of record. None stands for everyone, and "" for those whom it does not name."""

    kind_of_record: str
    staff: str | None = None
    patron: str | None = None

    def and_wholes(self) -> tuple["Part", ...]:
        """It, and each part that holds it."""
        kind = self.kind_of_record
        return self, Part(kind, staff=self.staff), Part(kind, patron=self.patron), Part(kind)


class Dealing:
    def __init__(self, sessions: Sequence[StudiedSession]) -> None:
        settlements = Counter[Part]()
        payments = Counter[Part]()
        for session in sessions:
            kind = session.kind_of_record
            for staff, dealt in session.census.dealers.items():
                for patron, times in dealt.patrons.items():
                    settlements[Part(kind, staff, patron)] += times
                for patron, times in dealt.payments.items():
                    payments[Part(kind, staff, patron)] += times
        self._settlements = with_wholes(settlements)
        self._payments = with_wholes(payments)
        self._kinds = {part.kind_of_record for part in settlements}

    def share_of_payments(self, part: Part, whole: Part) -> float:
        """0 in a game that does not count them."""
        return self._payments[part] / max(1, self._payments[whole])

    def patrons_share(self, kind_of_record: str, patron: str) -> float:
        """Of the settlements or of the payments, whichever is the greater."""
        own = Part(kind_of_record, patron=patron)
        house = Part(kind_of_record)
        # A payment with no wager is not among the settlements, so everyone is given one.
        of_settlements = max(1, self._settlements[own]) / max(1, self._settlements[house])
        return max(of_settlements, self.share_of_payments(own, house))

    def share_of_patrons_play(self, staff: str, patron: str) -> float:
        together = sum(self._settlements[Part(kind, staff, patron)] for kind in self._kinds)
        in_all = sum(self._settlements[Part(kind, patron=patron)] for kind in self._kinds)
        return together / in_all if together else 1

    def patrons_in(self, kinds_of_record: Collection[str]) -> int:
        parts = [part for part in self._settlements if part.kind_of_record in kinds_of_record]
        return len({part.patron for part in parts if part.patron})


def with_wholes(counts: Counter[Part]) -> Counter[Part]:
    """The counts of pairs, with their sums by dealer, by patron and for the house."""
    summed = Counter[Part]()
    for pair, count in counts.items():
        for part in pair.and_wholes():
            summed[part] += count
    return summed
