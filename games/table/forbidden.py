"""Wagers that the rulebook does not have. Each is one finding, whose effect is whatever money it moved."""

from dataclasses import dataclass

from mypy_extensions import mypyc_attr

from games.findings import Finding
from games.log.events import Event
from games.money import Cents, format_money
from games.table.layout import Key
from games.table.state import Table


@dataclass(slots=True)
class ForbiddenWager:
    finding: Finding
    accepted: str
    stake: Cents
    rounds: int  # how many there had been at its last row
    settled: bool = False  # a further bet is a new wager, and a new finding
    gone: bool = False


@mypyc_attr(allow_interpreted_subclasses=True)
class Forbidden:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._wagers: dict[str, dict[Key, ForbiddenWager]] = {}  # by player
        self._going: list[Key] = []  # at the end of the round

    def bet(self, row: Event) -> None:
        name = row.wager or ""
        key = (row.player or "", name, row.number)
        standing = self._find(key)
        if standing and not standing.settled and standing.rounds == self._table.ledger.rounds:
            standing.stake += row.amount or 0
            return
        book = self._table.book
        terms = self._table.terms.get(name)
        stake = f" for {format_money(row.amount)}" if row.amount else ""
        why = self._table.wording.no_such_spot if terms else "the rulebook has no such wager"
        cited = terms.cited if terms else book.cite("checks.wager_not_permitted")
        if name in book.wagers_withdrawn:
            why = "the house does not offer it"
            cited = book.cite(f"wagers.{name}.offered")
        accepted = f"{self._table.label(row)}{stake} was accepted, but {why}."
        finding = self._table.ledger.report("wager_not_permitted", row, cited, accepted)
        own = self._wagers.setdefault(key[0], {})
        own[key] = ForbiddenWager(finding, accepted, row.amount or 0, self._table.ledger.rounds)

    def absorbs(self, row: Event) -> bool:
        """Take a row that names one of these wagers. Nothing more about it is judged."""
        key = (row.player or "", row.wager or "", row.number)
        wager = self._find(key)
        if wager is None:
            return False
        wager.rounds = self._table.ledger.rounds
        if row.kind in ("pay", "take"):
            is_whole_stake = row.amount is None and not row.unread
            amount = wager.stake if is_whole_stake else row.amount or 0
            self.add(wager, amount if row.kind == "pay" else -amount)
        if row.kind == "remove" and (row.amount or wager.stake) < wager.stake:
            wager.stake -= row.amount or 0
        elif row.kind != "call" and row.value != "stays":
            # With no rule for it, a paid one may or may not have been left up. Either is part of the one finding.
            wager.settled = True
            wager.gone |= row.kind != "pay" or row.value == "down"
            self._going.append(key)
        elif row.value == "stays":
            wager.settled = False
        return True

    def add(self, wager: ForbiddenWager, amount: Cents) -> None:
        """Money has moved on it."""
        finding = wager.finding
        net = finding.effect + amount
        self._table.ledger.uncorrected.set_effect(finding, net)
        finding.recorded = net
        finding.message = wager.accepted
        if net:
            done = "paid" if net > 0 else "taken"
            finding.message += f" {format_money(abs(net))} was {done} on it."
        wager.settled = True

    def just_played_for(self, player: str) -> ForbiddenWager | None:
        """One that a stack may have settled. An older one may be long gone, and must not hide an overpayment."""
        rounds_before = self._table.ledger.rounds - 1
        for wager in self._wagers.get(player, {}).values():
            if wager.rounds == rounds_before:
                return wager
        return None

    def clear_gone(self) -> None:
        for key in self._going:
            wager = self._find(key)
            if wager and wager.gone:  # and no new bet has taken its place
                del self._wagers[key[0]][key]
        self._going.clear()

    def clear(self) -> None:
        self._wagers.clear()

    def _find(self, key: Key) -> ForbiddenWager | None:
        own = self._wagers.get(key[0])
        return own.get(key) if own else None
