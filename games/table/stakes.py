"""Judging a stake against the posted limits."""

from games.log.events import Event
from games.money import format_money
from games.table.layout import Wager
from games.table.state import Table


def judge_limits(table: Table, wager: Wager, row: Event) -> None:
    minimum, maximum = table.limits.minimum(wager), table.limits.maximum(wager)
    if minimum is not None and wager.stake < minimum:
        limit, side = minimum, "under the minimum"
    elif maximum is not None and wager.stake > maximum:
        limit, side = maximum, "over the maximum"
    else:
        if (minimum is None or maximum is None) and wager.terms.posted_limits and table.expects_limits:
            table.ledger.skip("limits", row.line)
        return
    if table.ledger.runs("stake_outside_limits"):
        table.ledger.report(
            "stake_outside_limits",
            row,
            table.book.cite("checks.stake_outside_limits"),
            f"{wager.describe()} is {side} of {format_money(limit)}.",
            wagers=[wager],
            expected=limit,
            recorded=wager.stake,
        )
