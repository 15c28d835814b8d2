"""Commission that is marked up as it is owed, and collected later: at the end of the shoe, or as the player leaves."""

from collections.abc import Sequence

from msgspec.structs import replace
from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.money import Cents, format_money
from games.table.claims import Claim
from games.table.outcomes import Fate
from games.table.settlement import Settlement
from games.table.state import Table
from games.table.subsets import fit


@mypyc_attr(allow_interpreted_subclasses=True)
class Marks:
    """A ``pay`` row does not say whether its commission was marked, so their sum is the most that can be owed."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._charging = [name for name, terms in table.terms.items() if terms.commission]
        self._marked: dict[str, Cents] = {}
        self._has_shuffle = False
        self._has_whole_shoe = False  # that of the last coup; otherwise there may be marks that the record lacks

    def see_shuffle(self) -> None:
        self._has_shuffle = True

    def see_coup(self) -> None:
        self._has_whole_shoe = self._has_shuffle

    def lose_sight(self) -> None:
        self._has_shuffle = False
        self._has_whole_shoe = False

    def collect_between_coups(self, take: Event) -> bool:
        """Whether the row is a collection. No wager has been decided, so it is no loser's stake."""
        if take.commission and self._charging:
            self._collect(take, take.commission)
            return take.amount in (None, take.commission)
        if not take.amount or not self._may_collect(take):
            return False
        if take.amount > self._owed(take) and self._has_whole_shoe:
            return False
        self._collect(take, take.amount)
        return True

    def without_collections(self, rows: list[Event], settlement: Settlement) -> list[Event]:
        """A coup's rows, less the money in them that pays off marks."""
        if not self._charging:
            return rows
        takes: list[Event] = []
        for row in rows:
            if row.kind == "take":
                takes.append(row)
            elif row.commission and row.kind == "pay":
                self._marked[row.player or ""] = self._owed(row) + row.commission
        for take in reversed(takes):
            if take.commission or (take.amount and self._may_have_marks(take) and self._may_collect(take)):
                rows = self._without(take, rows, settlement.claims_of(take.player or ""))
        return rows

    def _without(self, take: Event, rows: list[Event], claims: Sequence[Claim]) -> list[Event]:
        others = [row for row in rows if row.player == take.player and row is not take]
        unsettled = _unsettled([claim for claim in claims if take.wager in (None, claim.wager.terms.name)], others)
        lost = sum([claim.stake for claim in unsettled if claim.fate is Fate.LOSES])
        if take.commission:
            self._collect(take, take.commission)
            takes_a_stake = lost > 0 if take.amount is None else take.amount != take.commission
            return rows if takes_a_stake else [row for row in rows if row is not take]

        amount = take.amount or 0
        owed = self._owed(take)
        if fit([[claim.stake] for claim in unsettled], [amount]) or _was_paid_in_full(claims, others):
            return rows
        if lost and owed and amount == lost + owed:
            self._collect(take, owed)
            return [replace(row, amount=lost) if row is take else row for row in rows]
        may_be_owed = amount <= owed or not (self._has_whole_shoe or unsettled)
        if amount == owed or (may_be_owed and not lost):
            self._collect(take, amount)
            return [row for row in rows if row is not take]
        return rows

    def _may_collect(self, take: Event) -> bool:
        return take.wager in self._charging or (take.wager is None and bool(self._charging))

    def _may_have_marks(self, row: Event) -> bool:
        return self._owed(row) > 0 or not self._has_whole_shoe

    def _owed(self, row: Event) -> Cents:
        return self._marked.get(row.player or "", 0)

    def _collect(self, take: Event, amount: Cents) -> None:
        table = self._table
        owed = self._owed(take)
        self._marked[take.player or ""] = max(0, owed - amount)
        if amount > owed and self._has_whole_shoe:
            message = f"{format_money(amount)} of commission was collected; at most {format_money(owed)} was marked."
            cited = table.book.cite(f"wagers.{self._charging[0]}.commission.rate")
            table.ledger.report(
                "commission_wrong", take, cited, message, expected=owed, recorded=amount, effect=owed - amount
            )
        elif amount != owed:
            table.ledger.skip("marked_commission", take.line)


def _unsettled(claims: Sequence[Claim], rows: Sequence[Event]) -> list[Claim]:
    """The wagers that these rows do not account for."""
    named = {row.wager for row in rows if row.kind in ("pay", "take", "return")}
    unnamed = [claim for claim in claims if claim.wager.terms.name not in named]
    sweeps = [row.amount for row in rows if row.kind == "take" and row.wager is None and not row.commission]
    lost = sum([claim.stake for claim in unnamed if claim.fate is Fate.LOSES])
    settled: list[Fate] = []
    if None in sweeps or sum([amount or 0 for amount in sweeps]) >= lost:
        settled.append(Fate.LOSES)
    if any(row.kind == "pay" and row.wager is None for row in rows):
        settled.append(Fate.WINS)
    return [claim for claim in unnamed if claim.fate not in settled]


def _was_paid_in_full(claims: Sequence[Claim], rows: Sequence[Event]) -> bool:
    """Then a take beside the payment is this coup's own commission, and is judged with it."""
    stakes = {claim.stake for claim in claims if claim.commission and claim.fate is Fate.WINS}
    return any(row.kind == "pay" and row.commission is None and row.amount in stakes for row in rows)
