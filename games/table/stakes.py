"""Judging a stake against the rulebook's limits for its wager, and those posted at the table."""

from math import floor

from games.log.events import Event
from games.log.vocabulary import DEALERS
from games.money import Cents, format_money
from games.rulebooks.model import Citation
from games.table.layout import Wager
from games.table.state import Table

_CHECK = "stake_outside_limits"
FROM_SETTINGS = ". That limit is from the table's settings, not from the log"


def judge_limits(table: Table, wager: Wager, row: Event, table_number: int | None = None) -> bool:
    """Gives whether the stake broke one. ``table_number`` is the one on which a wager with no number plays."""
    terms = wager.terms
    cash = wager.stake - wager.coupon  # a coupon helps to meet a minimum, and is let past a maximum
    if wager.stake < terms.least_stake and wager.player != DEALERS:
        fault = f"is under the least stake of {format_money(terms.least_stake)}"
        return _report(table, wager, row, terms.least_stake, fault, terms.cite("stake.least"))
    if terms.most_stake and cash > terms.most_stake:
        fault = f"is over the most stake of {format_money(terms.most_stake)}"
        return _report(table, wager, row, terms.most_stake, fault, terms.cite("stake.most"))

    minimum = table.limits.minimum(wager)
    maximum = table.limits.maximum(wager)
    if minimum is not None and wager.stake < minimum:
        source = FROM_SETTINGS if table.limits.is_minimum_of_table(wager, minimum) else ""
        return _report(table, wager, row, minimum, f"is under the minimum of {format_money(minimum)}{source}", None)
    if maximum is not None:
        pays = terms.pays(wager.number or table_number) if terms.maximum_limits_win else None
        if pays is not None and cash * pays.numerator > maximum * pays.denominator:
            most = floor(maximum / pays)
            fault = f"would win more than the maximum of {format_money(maximum)}, which {format_money(most)} wins"
            fault += _source_of_maximum(table, wager)
            return _report(table, wager, row, most, fault, terms.cite("handling.maximum_limits_win"))
        if pays is None and cash > maximum:
            fault = f"is over the maximum of {format_money(maximum)}{_source_of_maximum(table, wager)}"
            return _report(table, wager, row, maximum, fault, None)
    lacks_one = maximum is None or (minimum is None and terms.under_general_minimum)
    if lacks_one and terms.posted_limits and table.expects_limits:
        table.ledger.skip("limits", row.line)
    return False


def _source_of_maximum(table: Table, wager: Wager) -> str:
    return FROM_SETTINGS if table.limits.is_maximum_of_table(wager) else ""


def _report(table: Table, wager: Wager, row: Event, limit: Cents, fault: str, setting: Citation | None) -> bool:
    if table.ledger.runs(_CHECK):
        cited = table.ledger.cite_check(_CHECK, [setting] if setting else [])
        message = f"{wager.describe()} {fault}."
        table.ledger.report(_CHECK, row, cited, message, wagers=[wager], expected=limit, recorded=wager.stake)
    return True
