"""What a replay reports: findings, what was not checked, and the verdict."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple, Protocol

from games.money import Cents, format_money
from games.rulebooks.model import Rulebook

# Raised whenever a release can give another result for the same events and rulebook. See ``games.engines``.
ENGINE_VERSION = "2"


class Code(NamedTuple):
    title: str
    severity: str


SEVERITIES = ("high", "medium", "low")

SETTLEMENT_CODES = {
    "overpaid": Code("Overpaid", "high"),
    "underpaid": Code("Underpaid", "high"),
    "win_not_paid": Code("Win not paid", "high"),
    "wrongly_paid": Code("Wrongly paid", "high"),
    "loss_not_taken": Code("Loss not taken", "high"),
    "wrongly_taken": Code("Wrongly taken", "high"),
    "paid_without_wager": Code("Paid with no wager", "high"),
}

# Those of every game. ``Game.codes`` has a game's own.
CODES = SETTLEMENT_CODES | {
    "adjustment_unexplained": Code("Unexplained adjustment", "high"),
    "commission_wrong": Code("Wrong commission", "medium"),
    "wager_not_permitted": Code("Wager not permitted", "high"),
    "wager_out_of_turn": Code("Wager out of turn", "medium"),
    "wager_verbal": Code("Verbal wager", "medium"),
    "wager_locked": Code("Locked wager taken down", "medium"),
    "stake_units": Code("Stake not in its units", "low"),
    "stake_outside_limits": Code("Stake outside the limits", "medium"),
    "call_not_allowed": Code("Call not allowed", "low"),
    "marker_wrong": Code("Wrong marker button", "low"),
    "unknown_wager": Code("No such wager", "low"),
    "time_out_of_order": Code("Time out of order", "low"),
    "table_nonconforming": Code("Table does not conform", "medium"),
    "layout_nonconforming": Code("Layout does not conform", "medium"),
    "equipment_missing": Code("Equipment missing", "medium"),
    "crew_short": Code("Crew short", "medium"),
}


@dataclass(slots=True, kw_only=True)
class Finding:
    """One mistake. Amounts are cents from the player's side: ``effect`` is what the player gained by it."""

    code: str
    line: int
    severity: str
    rule: str
    basis: str
    message: str
    reference: str | None = None
    player: str | None = None
    patron: str | None = None
    staff: str | None = None
    wager: str | None = None
    number: int | None = None
    wagers: list[str] = field(default_factory=list)
    expected: Cents | None = None
    recorded: Cents | None = None
    effect: Cents = 0
    corrected: bool = False
    time: datetime | None = None
    note: str | None = None
    roll: int = 0
    throw_line: int | None = None
    spot: str | None = None  # where the wager lay, in a game whose spots are not all whole numbers: ``00``, ``17-20``

    def as_dict(self) -> dict[str, Any]:
        # Results of games without spots are stored and signed with no such key.
        spot = {} if self.spot is None else {"spot": self.spot}
        return {
            "code": self.code,
            "line": self.line,
            "severity": self.severity,
            "player": self.player,
            "patron": self.patron,
            "staff": self.staff,
            "wager": self.wager,
            "number": self.number,
            **spot,
            "wagers": self.wagers,
            "expected": None if self.expected is None else format_money(self.expected),
            "recorded": None if self.recorded is None else format_money(self.recorded),
            "effect": format_money(self.effect),
            "corrected": self.corrected,
            "rule": self.rule,
            "basis": self.basis,
            "reference": self.reference,
            "message": self.message,
            "time": self.time.isoformat() if self.time else None,
            "note": self.note,
            "roll": self.roll,
            "throw_line": self.throw_line,
        }


class Placed(Protocol):
    """A finding, as the engine gives it or as it is stored."""

    @property
    def wager(self) -> str | None: ...
    @property
    def number(self) -> int | None: ...
    @property
    def spot(self) -> str | None: ...


def place_of(finding: Placed) -> tuple[object, ...]:
    """Which wager it is about. Stored identities and keys hold this, so it has a spot only where there is one."""
    place = (finding.wager, finding.number)
    return place if finding.spot is None else (*place, finding.spot)


@dataclass(slots=True)
class NotChecked:
    """A check that lacked its input, ``count`` times. ``lines`` holds the first few places."""

    check: str
    reason: str
    count: int = 0
    lines: list[int] = field(default_factory=list)

    def as_dict(self) -> dict[str, Any]:
        return {"check": self.check, "count": self.count, "reason": self.reason, "lines": self.lines}


@dataclass(slots=True)
class Result:
    """The outcome of replaying one session under one rulebook."""

    table: str | None
    opened: datetime | None
    rulebook: Rulebook
    rolls: int
    findings: list[Finding]
    not_checked: list[NotChecked]
    rules: dict[str, dict[str, int]]  # by rule: how often it was "tested", and how often "not_checked"
    engine: str = ENGINE_VERSION

    @property
    def verdict(self) -> str:
        if self.findings:
            return "findings"
        return "incomplete" if self.not_checked else "compliant"

    @property
    def owed_to_players(self) -> Cents:
        """What players lost by uncorrected mistakes. It is never netted against ``overpaid``."""
        return -sum(found.effect for found in self.findings if found.effect < 0 and not found.corrected)

    @property
    def overpaid(self) -> Cents:
        """What players gained by uncorrected mistakes."""
        return sum(found.effect for found in self.findings if found.effect > 0 and not found.corrected)

    def as_dict(self) -> dict[str, Any]:
        return {
            "table": self.table,
            "game": self.rulebook.game,
            "opened": self.opened.isoformat() if self.opened else None,
            "rulebook": self.rulebook.identity,
            "engine": self.engine,
            "verdict": self.verdict,
            "rolls": self.rolls,
            "owed_to_players": format_money(self.owed_to_players),
            "overpaid": format_money(self.overpaid),
            "checks_off": self.rulebook.checks_off,
            "rules": self.rules,
            "not_checked": [entry.as_dict() for entry in self.not_checked],
            "findings": [found.as_dict() for found in self.findings],
        }
