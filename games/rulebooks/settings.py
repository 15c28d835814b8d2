"""The settings that a rulebook may hold. These are every game's; a game adds its own."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from games.rulebooks import kinds
from games.rulebooks.kinds import Kind, choice
from games.rulebooks.model import Rulebook

WAGER = "<wager>"
PART = "<part>"  # a wager that is part of another
KEY = "<key>"  # of a table, such as a pay table; ``any`` holds the figure for every key that has none
NUMBER = "<number>"  # ends the path of one number's exception to the setting above it; ``any`` names that setting


class Placeholder(NamedTuple):
    """A step in a setting's path for which many keys may stand."""

    pattern: str
    wanted: str  # completes "Use ..."
    offered: Callable[[Rulebook], Iterable[str]]  # the keys for which a form has a field


_A_WAGER = Placeholder(kinds.NAME_PATTERN, "a name in lower case", lambda book: book.wagers)
PLACEHOLDERS = {
    WAGER: _A_WAGER,
    PART: _A_WAGER,
    KEY: Placeholder(f"any|{kinds.COUNT_PATTERN}", "any, a number", lambda book: ["any"]),
    NUMBER: Placeholder(f"any|{kinds.COUNT_PATTERN}", "any, a number", lambda book: []),
}


class Setting(NamedTuple):
    path: str
    kind: Kind
    label: str  # ``{}`` in it shows the key that stands for a placeholder
    required: bool = True
    unsaid: str = ""  # what holds where a rulebook does not state it, if that is not simply nothing or no

    @property
    def default(self) -> str:
        if self.unsaid:
            return self.unsaid
        return "no" if self.kind is kinds.FLAG else ""

    @property
    def steps(self) -> list[str]:
        return self.path.split(".")


class Branch:
    """The settings whose paths begin with the same steps, as a tree."""

    def __init__(self, placeholders: Mapping[str, Placeholder]) -> None:
        self.placeholders = placeholders
        self.setting: Setting | None = None  # whose path ends here
        self.branches: dict[str, Branch] = {}  # by the next step

    def add(self, setting: Setting) -> None:
        branch = self
        for step in setting.steps:
            if step not in branch.branches:
                branch.branches[step] = Branch(self.placeholders)
            branch = branch.branches[step]
        branch.setting = setting

    def under(self, key: str) -> "Branch | None":
        """Where a key of a rulebook leads from here."""
        if key in self.branches and key not in self.placeholders:
            return self.branches[key]
        for step, branch in self.branches.items():
            if step in self.placeholders and re.fullmatch(self.placeholders[step].pattern, key):
                return branch
        return None

    def find(self, keys: Iterable[str]) -> Setting | None:
        branch: Branch | None = self
        for key in keys:
            branch = branch.under(key) if branch else None
        return branch.setting if branch else None

    @property
    def figure(self) -> Setting | None:
        """The setting that a figure gives here. Where a table begins, that is its figure for any number."""
        if self.setting is None and KEY in self.branches:
            return self.branches[KEY].setting
        return self.setting

    @property
    def wanted(self) -> list[str]:
        """The keys that may come next, as a message names them."""
        names = (self.placeholders[step].wanted if step in self.placeholders else step for step in self.branches)
        return list(dict.fromkeys(names))


def check(code: str, label: str, *, optional: bool = True) -> Setting:
    """A check that is one rule, with no figure. One that is not optional is listed for its citation."""
    kind = kinds.FLAG if optional else choice("yes")
    return Setting(f"checks.{code}", kind, label)


def wager_setting(path: str, kind: Kind, label: str, unsaid: str = "") -> Setting:
    return Setting(f"wagers.{WAGER}.{path}", kind, label, required=False, unsaid=unsaid)


ROUNDING = choice("down", "up", "nearest")


def shared_settings(
    round_name: str = "round", too_late: str = "bets are closed", *, has_commission: bool = True
) -> tuple[Setting, ...]:
    """Every game's settings, labelled in one game's words."""
    refunds = [check("refund_over_charge", "A refund is no more than the commission charged")]
    return (
        Setting("money.unit", kinds.CHIP, "Payable unit (the smallest chip)"),
        Setting("money.winnings_rounding", ROUNDING, "Winnings between units are rounded"),
        Setting("money.most_payout", kinds.CHIP, f"The most that one {round_name} pays one player", required=False),
        Setting("procedure.verbal_allowed", kinds.FLAG, "Verbal wagers are allowed"),
        Setting(
            "procedure.late_call_allowed", kinds.FLAG, "A late wager stands if it was called aloud", required=False
        ),
        Setting("procedure.limits_posted", kinds.FLAG, "Every table posts a minimum and a maximum"),
        Setting("procedure.raised_minimum_spares", kinds.FLAG, "A raised minimum spares those already playing"),
        check("wager_not_permitted", "Only this rulebook's wagers are accepted", optional=False),
        check("paid_without_wager", "Money moves only on a wager", optional=False),
        check("wager_late", f"No wager is accepted once {too_late}"),
        check("stake_outside_limits", "Stakes keep to the posted limits"),
        *(refunds if has_commission else []),
        check("adjustment_unexplained", "An adjustment reverses a known mistake"),
        check("unknown_wager", "A row names a wager that is there"),
        check("time_out_of_order", "Rows are in order of time"),
        wager_setting("offered", kinds.FLAG, "is offered", "yes"),
        wager_setting("checked", kinds.FLAG, "is checked", "yes"),
        wager_setting(f"pays.{KEY}", kinds.RATIO, "pays"),
        wager_setting("stake.least", kinds.CHIP, "least stake"),
        wager_setting("stake.most", kinds.CHIP, "most stake"),
        wager_setting("handling.locked", kinds.FLAG, "is locked once in play"),
        wager_setting("handling.posted_limits", kinds.FLAG, "falls under the table's posted limits"),
        wager_setting("complete", choice("yes"), "has no terms but these"),
    )
