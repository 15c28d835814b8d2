"""What one wager is owed for one round, and the rows that settled it."""

from collections.abc import Sequence

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.money import Cents
from games.table.layout import Wager
from games.table.outcomes import Fate, Outcome


@mypyc_attr(allow_interpreted_subclasses=True)
class Rows:
    """The sum of some settlement rows."""

    __slots__ = ("charge", "charge_row", "last", "paid", "pay_row", "stake_taken", "taken", "unread")

    def __init__(self) -> None:
        self.last: Event | None = None
        self.pay_row: Event | None = None  # the last of them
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
        kind = row.kind
        amount = row.amount
        unread = row.unread
        self.unread |= unread
        if kind == "pay":
            self.pay_row = row
            self.paid += amount or 0
            commission = row.commission
            if commission is not None:
                self.charge += commission
                self.charge_row = row
        elif kind == "take" and not unread:
            self.taken += stake if amount is None else amount
            self.stake_taken |= amount is None

    def include(self, other: "Rows") -> None:
        """Add the money of other rows. Their commission stays theirs, as it is for their wagers only."""
        self.last = _later(self.last, other.last)
        self.pay_row = _later(self.pay_row, other.pay_row)
        self.paid += other.paid
        self.taken += other.taken
        self.unread |= other.unread

    def copy(self) -> "Rows":
        rows = Rows()
        rows.include(self)
        rows.charge = self.charge
        rows.charge_row = self.charge_row
        return rows


def _later(first: Event | None, second: Event | None) -> Event | None:
    return second if first is None or (second and second.line > first.line) else first


@mypyc_attr(allow_interpreted_subclasses=True)
class Claim(Rows):
    """A wager as it stood at the round. With no ``outcome``, the round meant nothing to it."""

    __slots__ = (
        "afterwards",
        "awaited",
        "behind",
        "blind",
        "cancelled",
        "charged",
        "commission",
        "coupon",
        "decided",
        "in_play",
        "in_stack",
        "judged",
        "kept_up",
        "left_up",
        "losing_chips",
        "outcome",
        "placed",
        "stake",
        "stand_in",
        "still_up",
        "successor",
        "taken_apart",
        "taken_down",
        "wager",
        "withheld",
    )

    def __init__(self, wager: Wager, outcome: Outcome | None, *, decided: bool, in_play: Cents | None = None) -> None:
        super().__init__()
        self.wager = wager
        self.outcome = outcome
        self.decided = decided
        self.stake = wager.stake
        self.coupon = wager.coupon
        self.in_play = wager.stake if in_play is None else in_play  # what wins or loses; nearly always the stake
        self.withheld: Cents = 0  # of its winnings, what is over the most that one round pays
        self.losing_chips: Cents = 0  # of a winner's stake; a blank ``take`` stands for these
        self.taken_apart: Cents = 0  # those, where they did not come out of its winnings
        self.commission = wager.commission
        self.charged = wager.charged
        self.blind = wager.unread
        self.awaited = False  # no money is due, but a record should show that its stake went back
        # How it was judged:
        self.in_stack = False
        self.judged = False
        self.kept_up = False  # a loser that was paid for out of the winnings
        self.cancelled = False  # its difference was cancelled by the player's others
        # What became of its chips:
        self.left_up = False  # by the rulebook, and no row has said otherwise
        self.taken_down = False  # it was left up, and a row has said otherwise
        self.still_up = wager.stake - wager.coupon  # of the stake that may stay, what has not been taken down since
        self.successor: Wager | None = None  # the new bet, where it stays although it was decided
        self.placed = False  # the game has said where it stands, so netting does not
        self.afterwards: tuple[Event, ...] = ()  # rows that treat it as still up, although it was decided
        # Where it is paid off and on: the equal wager that stays in its box, and the claim of the one behind this.
        self.stand_in: Wager | None = None
        self.behind: Claim | None = None

    @property
    def fate(self) -> Fate | None:
        return self.outcome.fate if self.outcome else None

    @property
    def stays(self) -> bool:
        return self.left_up or self.successor is not None

    @property
    def untouched(self) -> bool:
        """No money moved on its own rows, and its stake was not handed back."""
        return self.last is None or (self.successor is not None and not (self.paid or self.taken or self.unread))


@mypyc_attr(allow_interpreted_subclasses=True)
class Difference:
    """Rows whose money is not what was due on the wagers that they settle. With no ``claims``, there were none."""

    def __init__(self, claims: Sequence[Claim], rows: Rows, row: Event, due: Cents) -> None:
        self.claims = claims
        self.rows = rows
        self.row = row  # on which a finding goes
        self.due = due
        self.player = claims[0].wager.player if claims else row.player or ""
        self.late: list[tuple[Wager, Cents | None]] = []  # chips that it pays, which went down after the result

    @property
    def amount(self) -> Cents:
        """What the player gained by it."""
        return self.rows.net - self.due
