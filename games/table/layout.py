"""The wagers that stand on the table, and the terms on which each kind is played."""

from collections.abc import Iterator
from fractions import Fraction

from mypy_extensions import mypyc_attr

from games.log.vocabulary import wager_label
from games.money import Cents, format_money
from games.rulebooks.model import Citation, Rulebook
from games.shared import Shared
from games.table.commission import Commission

Spot = tuple[str, int | None]  # a wager's name and number
Key = tuple[str, str, int | None]  # a player, and a spot


class Terms(Shared):
    """A rulebook's entry for one kind of wager, read once."""

    def __init__(self, book: Rulebook, name: str, numbers: frozenset[int | None], *, travels: bool = False) -> None:
        self._book = book
        self.name = name
        self.numbers = numbers  # None stands for no number
        self.travels = travels  # from its box to a number
        path = f"wagers.{name}"
        self.cited = book.cite(f"{path}.play.mechanic")
        self.timing_cited = book.values[made].cited if (made := f"{path}.play.made") in book.values else self.cited
        self.marker = book.text(f"{path}.play.marker", "none")
        self.in_parts = bool(book.under(f"{path}.play.parts"))
        self.divided = bool(book.text(f"{path}.play.divided_by_player"))
        self.callable = book.flag(f"{path}.handling.callable")
        self.locked = book.flag(f"{path}.handling.locked")
        self.left_up = book.flag(f"{path}.handling.left_up")
        self.posted_limits = book.flag(f"{path}.handling.posted_limits")
        self.commission = Commission(book, name) if book.text(f"{path}.commission.rate") else None

    def cite(self, setting: str) -> Citation:
        return self._book.cite(f"wagers.{self.name}.{setting}")


@mypyc_attr(allow_interpreted_subclasses=True)
class Wager:
    """One player's chips on one spot."""

    __slots__ = (
        "call",
        "charged",
        "excused",
        "line",
        "number",
        "player",
        "progress",
        "share",
        "stake",
        "terms",
        "unread",
        "unseen",
    )

    def __init__(self, player: str, terms: Terms, number: int | None, line: int) -> None:
        self.player = player
        self.terms = terms
        self.number = number
        self.line = line  # on which it was first made
        self.stake: Cents = 0
        self.unread = False  # its stake or its history is not known, so nothing that depends on it is judged
        self.unseen = False  # not even whether a throw decides it is known
        self.call: str | None = None
        self.charged: Cents | None = 0  # commission not yet refunded; None where it was not recorded
        self.share: Fraction | None = None  # of the stake, on the first side of a wager that the player divides
        self.progress: frozenset[int] | None = None  # of a wager that builds over rolls
        self.excused = False  # its stake has a finding, and has not changed since

    @property
    def label(self) -> str:
        return wager_label(self.terms.name, self.number)

    def describe(self, stake: Cents | None = None) -> str:
        """``Buy 10 for 40.00``."""
        return self.label if self.unread else f"{self.label} for {format_money(self.stake if stake is None else stake)}"


@mypyc_attr(allow_interpreted_subclasses=True)
class Layout:
    """Wagers are kept by spot, so that a throw passes over each spot that it cannot decide in one step."""

    def __init__(self) -> None:
        self.spots: dict[Spot, dict[str, Wager]] = {}

    def __iter__(self) -> Iterator[Wager]:
        return (wager for spot in self.spots.values() for wager in spot.values())

    def find(self, player: str, name: str, number: int | None) -> Wager | None:
        spot = self.spots.get((name, number))
        return spot.get(player) if spot else None

    def holds(self, wager: Wager) -> bool:
        return self.find(wager.player, wager.terms.name, wager.number) is wager

    def put(self, wager: Wager) -> None:
        self.spots.setdefault((wager.terms.name, wager.number), {})[wager.player] = wager

    def lift(self, wager: Wager) -> None:
        place = (wager.terms.name, wager.number)
        spot = self.spots[place]
        del spot[wager.player]
        if not spot:
            del self.spots[place]

    def move(self, wager: Wager, number: int | None) -> None:
        self.lift(wager)
        wager.number = number
        if there := self.find(wager.player, wager.terms.name, number):
            wager.stake += there.stake
            wager.unread |= there.unread
        self.put(wager)
