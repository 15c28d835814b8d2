"""Judging the stakes as a spin starts: each spot's limits, a call bet's pieces, and each player's inside total."""

from collections import Counter
from typing import Final

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.log.vocabulary import DEALERS
from games.money import Cents, format_money
from games.roulette.call_bets import chips_of
from games.roulette.terms import Prices
from games.rulebooks.model import Citation
from games.table.layout import Wager
from games.table.stakes import FROM_SETTINGS, judge_limits
from games.table.state import Table

_LIMITS: Final = "stake_outside_limits"


@mypyc_attr(allow_interpreted_subclasses=True)
class Stakes:
    def __init__(self, table: Table, prices: Prices) -> None:
        self._table = table
        self._prices = prices
        self._has_own_limits = prices.has_limits or table.expects_limits

    def judge(self, imprisoned: dict[Wager, Cents]) -> None:
        """A stake that is in prison was judged when it was made."""
        table = self._table
        has_limits = self._has_own_limits or table.limits.any_posted
        for wager, row in table.changed.items():
            if not wager.on_layout or wager.excused or wager.unread:
                continue
            if wager.terms.in_parts:
                self._judge_call_bet(wager, row)
            elif imprisoned and wager in imprisoned:
                self._judge_stake_beside_prisoner(wager, row, wager.stake - imprisoned[wager])
            elif has_limits:
                judge_limits(table, wager, row)
        if has_limits and table.shows_losers and table.ledger.runs(_LIMITS):
            self._judge_inside_totals()

    def is_in_units(self, call_bet: Wager) -> bool:
        return call_bet.stake % (self._prices.pieces(call_bet.spot) * self._table.rounding.unit) == 0

    def _judge_stake_beside_prisoner(self, wager: Wager, row: Event, stake: Cents) -> None:
        if stake > 0:
            beside = Wager(wager.player, wager.terms, wager.number, row.line)
            beside.stake = stake
            judge_limits(self._table, beside, row)

    def _judge_call_bet(self, wager: Wager, row: Event) -> None:
        table = self._table
        table.ledger.count_test("stake_units")
        if not self.is_in_units(wager):
            pieces = self._prices.pieces(wager.spot)
            multiple = format_money(pieces * table.rounding.unit)
            message = f"{wager.describe()} has {pieces} equal pieces, so its stake must be a multiple of {multiple}."
            table.ledger.breach("stake_units", row, message, wagers=[wager])
        elif (self._has_own_limits or table.limits.any_posted) and not judge_limits(table, wager, row):
            self._judge_pieces(wager, row)

    def _judge_pieces(self, wager: Wager, row: Event) -> None:
        """A call bet is the chips that it places, so each spot's maximum holds for those."""
        table = self._table
        chips = chips_of(wager.terms.name, wager.number, self._prices.zeros)
        piece = (wager.stake - wager.coupon) // len(chips)
        for chip, count in Counter(chips).most_common():
            terms = table.terms.get(chip.wager)
            if terms is None:
                continue
            pile = Wager(wager.player, terms, chip.number, wager.line)
            pile.stake = piece * count
            posted = table.limits.maximum(pile) if wager.terms.name in self._prices.under_posted_limits else None
            puts = f"{wager.describe()} puts {format_money(pile.stake)} on {pile.label}, which is over"
            if terms.most_stake and pile.stake > terms.most_stake:
                message = f"{puts} the most stake of {format_money(terms.most_stake)}."
                self._report(row, [wager], message, terms.most_stake, pile.stake, terms.cite("stake.most"))
                return
            if posted is not None and pile.stake > posted:
                source = FROM_SETTINGS if table.limits.is_maximum_of_table(pile) else ""
                message = f"{puts} the maximum of {format_money(posted)}{source}."
                self._report(row, [wager], message, posted, pile.stake, None)
                return

    def _judge_inside_totals(self) -> None:
        last_rows: dict[str, Event] = {}
        inside: dict[str, list[Wager]] = {}
        for wager, row in self._table.changed.items():
            if not wager.terms.counts_towards_total:
                continue
            last = last_rows.get(wager.player)
            if not wager.excused and (last is None or row.line > last.line):
                last_rows[wager.player] = row
            if wager.on_layout:
                inside.setdefault(wager.player, []).append(wager)
        for player, wagers in inside.items():
            if player in last_rows and player != DEALERS:
                self._judge_inside_total(wagers, last_rows[player])

    def _judge_inside_total(self, wagers: list[Wager], row: Event) -> None:
        table = self._table
        terms = self._prices.inside_total
        total = Wager(wagers[0].player, terms, None, row.line)
        for wager in wagers:
            total.stake += wager.stake
            total.unread |= wager.unread
        is_under_posted_limits = any(wager.terms.name in self._prices.under_posted_limits for wager in wagers)
        posted = table.limits.minimum(total) if is_under_posted_limits else 0
        if posted is None and table.expects_limits:
            table.ledger.skip("limits", row.line)
        if total.unread or total.stake >= max(terms.least_stake, posted or 0):
            return
        if table.after_gap or table.unchecked.stakes_of(total.player):  # there may be more chips than these
            table.ledger.skip("after_gap" if table.after_gap else "wager_unchecked", row.line)
            return
        came_to = f"The player's inside wagers came to {format_money(total.stake)}, which is under"
        if total.stake < terms.least_stake:
            message = f"{came_to} the least total of {format_money(terms.least_stake)}."
            self._report(row, wagers, message, terms.least_stake, total.stake, terms.cite("stake.least"))
        elif posted:
            source = FROM_SETTINGS if table.limits.is_minimum_of_table(total, posted) else ""
            message = f"{came_to} the minimum of {format_money(posted)}{source}."
            self._report(row, wagers, message, posted, total.stake, None)

    def _report(
        self, row: Event, wagers: list[Wager], message: str, limit: Cents, stake: Cents, setting: Citation | None
    ) -> None:
        ledger = self._table.ledger
        if ledger.runs(_LIMITS):
            cited = ledger.cite_check(_LIMITS, [setting] if setting else [])
            ledger.report(_LIMITS, row, cited, message, wagers=wagers, expected=limit, recorded=stake)
