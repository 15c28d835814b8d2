"""What one wager is owed for one throw, and the rows that settled it."""

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.money import Cents
from games.table.layout import Wager
from games.table.outcomes import Fate, Outcome


@mypyc_attr(allow_interpreted_subclasses=True)
class Rows:
    """The sum of some settlement rows."""

    __slots__ = ("charge", "charge_row", "last", "paid", "stake_taken", "taken", "unread")

    def __init__(self) -> None:
        self.last: Event | None = None
        self.paid: Cents = 0
        self.taken: Cents = 0
        self.stake_taken = False  # by a take with no amount
        self.charge: Cents = 0  # commission on the pay rows
        self.charge_row: Event | None = None
        self.unread = False

    @property
    def net(self) -> Cents:
        return self.paid - self.taken

    def add(self, row: Event, stake: Cents) -> None:
        """``stake`` is what a blank ``take`` stands for."""
        self.last = row
        if row.unread:
            self.unread = True
        elif row.kind == "pay":
            self.paid += row.amount or 0
        elif row.kind == "take":
            self.taken += stake if row.amount is None else row.amount
            self.stake_taken |= row.amount is None
        if row.commission is not None and row.kind == "pay":
            self.charge += row.commission
            self.charge_row = row


@mypyc_attr(allow_interpreted_subclasses=True)
class Claim(Rows):
    """A wager as it stood at the throw. With no ``outcome``, the throw meant nothing to it."""

    __slots__ = (
        "blind",
        "charged",
        "decided",
        "in_play",
        "in_stack",
        "judged",
        "left_up",
        "outcome",
        "stake",
        "still_up",
        "successor",
        "taken_down",
        "wager",
    )

    def __init__(self, wager: Wager, outcome: Outcome | None, *, decided: bool, in_play: Cents | None = None) -> None:
        super().__init__()
        self.wager = wager
        self.outcome = outcome
        self.decided = decided
        self.stake = wager.stake
        self.in_play = wager.stake if in_play is None else in_play  # what wins or loses; a caster's is not the stake
        self.in_stack = False
        self.judged = False
        self.blind = wager.unread
        self.charged = wager.charged
        self.left_up = False  # by the rulebook, and no row has said otherwise
        self.taken_down = False  # it was left up, and a row has said otherwise
        self.still_up = wager.stake  # of the stake that was left up, what has not been taken down since
        self.successor: Wager | None = None  # the new bet, where a row said that it stays

    @property
    def fate(self) -> Fate | None:
        return self.outcome.fate if self.outcome else None

    @property
    def stays(self) -> bool:
        return self.left_up or self.successor is not None
