"""The shoe at one table: what has left it since the shuffle, and what that shows."""

import re
from array import array
from collections.abc import Sequence
from typing import Final, NamedTuple

from msgspec.structs import replace
from mypy_extensions import mypyc_attr

from games.cards.checks import orders
from games.cards.checks.contents import Copies, count_fault, decks_fault
from games.cards.checks.runs import LEAST_RUN, Match, Order
from games.cards.checks.stretches import RoundsDealt, Stretch
from games.cards.deck import BY_CODE, CARDS_IN_DECK, Card, Dealt, cards_in
from games.cards.reading import MOST_CARDS
from games.cards.schema import decks_allowed
from games.cards.vocabulary import CONTINUOUS, COUNTED, NONCONFORMING, NOT_SHUFFLED, REPEATED
from games.cards.wording import AS_NEW_DECK, as_last_shoe, describe_run, proof_of_run
from games.findings import Finding
from games.log.events import Event
from games.table.state import Table


class Run(NamedTuple):
    """The cards behind a finding."""

    code: str
    line: int
    cards: tuple[Card, ...]
    earlier: tuple[Card, ...]  # those of the new deck or the last shoe, each beside its match


_SHOE_CHECKS: Final = (NONCONFORMING, NOT_SHUFFLED, REPEATED)
_DECK_SETTINGS: Final = ("shoe.decks", "shoe.other_decks")
# As an export's rows are noted: "Shoe 102", or "Shoe 102, coup 7". No other words of a note enter a finding.
_NUMBERED: Final = re.compile(r"(?i)shoe #?((?=[\w/-]*\d)[\w/-]{1,40})(?:,|$)")


@mypyc_attr(allow_interpreted_subclasses=True)
class Shoe:
    """Cards are counted as their rows come, and put in order when their round ends. Each finding comes once a shoe."""

    def __init__(self, table: Table) -> None:
        self._new_row = table.vocabulary.event_type
        self._ledger = table.ledger
        self._is_checked = any(table.ledger.runs(check) for check in _SHOE_CHECKS)
        self._allowed = decks_allowed(table.book)
        self._decks = self._allowed  # that it may hold, in rising order
        self._decks_row: Event | None = None
        self._decks_cited = [table.book.cite(path) for path in _DECK_SETTINGS if path in table.book.values]
        self._round_name = table.wording.round
        self._number = ""  # by which the record knows this shoe
        self._card_set = ""
        self._is_continuous = False
        self._shuffled_by: str | None = None
        self.runs: list[Run] = []

        self._found: set[str] = set()
        self._stretches: dict[str, Stretch] = {}  # by code, those of the findings that may yet grow
        self._rounds = RoundsDealt()
        self._copies: Copies | None = None  # where the shuffle is on the record
        self._listed: set[str] = set()  # reasons for not checking that are given once a shoe
        # Since the last card. These may be of the shoe that is about to be shuffled.
        self._count_row: Event | None = None
        self._count_finding: Finding | None = None
        self._fault_in_setup: tuple[Event, str, bool] | None = None  # and whether it was reported

        # In arrays, which are quick to copy: the cards in their order, and the line that shows each.
        self._codes = bytearray()
        self._lines = array("q")
        self._start = 0  # where this shoe begins among them; past 0 only under a continuous shuffler
        self._unplaced = bytearray()  # those that were counted, and stand as not seen in the order
        self._last_shoe: Order | None = None
        self._last_lines = array("q")
        # For each kind of run, the first place at which one may yet end.
        self._next_in_new_deck = LEAST_RUN - 1
        self._next_in_last_shoe = LEAST_RUN - 1

    # Rows

    def set_up(self, row: Event) -> None:
        value = row.value or ""
        match row.item:
            case "decks":
                self._take_decks(row, int(value))
            case "card_count":
                self._count_row = row
                self._judge_count(row)
            case "card_set":
                self._card_set = value
            case "shuffler":
                if self._is_continuous and value != CONTINUOUS:
                    self._copies = None
                self._is_continuous = value == CONTINUOUS
            case "last_shoe" | "this_shoe" | "this_shoe_unplaced" | "this_shoe_is":
                self._take_carried(row, value)

    def shuffle(self, row: Event) -> None:
        self._shuffled_by = row.staff
        self._begin_another()
        self._found.clear()
        self._stretches.clear()
        self._rounds = RoundsDealt()
        self._number = _number_in(row)
        self._codes.clear()
        self._lines = array("q")
        self._start = 0
        self._next_in_new_deck = LEAST_RUN - 1
        self._next_in_last_shoe = LEAST_RUN - 1
        self._listed.clear()
        if self._fault_in_setup:
            row, fault, was_reported = self._fault_in_setup
            if was_reported:
                self._found.add(NONCONFORMING)
            else:
                self._judge_setup(row, fault)

    def start_round(self, row: Event) -> None:
        if row.note:
            self._number = _number_in(row) or self._number
        if self._is_continuous:
            self._begin_another()
            self._found -= {NONCONFORMING, REPEATED}  # new decks that were loaded as they came are one mistake
            self._stretches.pop(REPEATED, None)
            self._next_in_last_shoe = self._start + LEAST_RUN - 1

    def lose_sight(self) -> None:
        """There may have been a shuffle."""
        self._copies = None
        self._shuffled_by = None
        self._number = ""
        self._stretches.clear()
        self._listed.discard("shoe_start")

    # Cards

    def count(self, cards: Sequence[Card], row: Event) -> None:
        self._count_row = None
        self._count_finding = None
        self._fault_in_setup = None
        copies = self._copies
        if copies is None:
            self._list_once("shoe_start", row)
            return
        if self._is_continuous and row.kind == "burn":  # the last round's cards may be back in the machine
            return
        fault = copies.add(cards, self._decks[-1])
        if fault:
            self._report(NONCONFORMING, row, fault)
        if copies.lack_detail:
            self._list_once("shoe_suits", row)

    def put_in_order(self, dealt: Sequence[Dealt]) -> None:
        """The next cards to leave the shoe."""
        codes = self._codes
        lines = self._lines
        first = len(codes)
        self._rounds.add(dealt, first)
        for card, row in dealt:
            codes.append(card.code)
            lines.append(row.line)
        if len(codes) > self._next_in_new_deck and self._is_looked_for(NOT_SHUFFLED):
            self._look_for_new_deck(dealt, first)
        if len(codes) > self._next_in_last_shoe and self._is_looked_for(REPEATED):
            self._look_for_last_shoe(dealt, first)

    def leave_unplaced(self, cards: Sequence[Card]) -> None:
        self._unplaced.extend([card.code for card in cards])

    def finish(self) -> None:
        self._count_tests()

    # A new session

    def rows_to_carry(self) -> list[Event]:
        states = sorted(self._found) + ([COUNTED] if self._copies else [])
        return [
            *[self._setup_row("this_shoe_is", state) for state in states],
            *([self._decks_row] if self._decks_row else []),
            *self._rows_of_cards("last_shoe", self._last_shoe.codes if self._last_shoe else b""),
            *self._rows_of_cards("this_shoe", bytes(self._codes[-self._most_cards :])),
            *self._rows_of_cards("this_shoe_unplaced", bytes(self._unplaced[-self._most_cards :])),
        ]

    def _rows_of_cards(self, item: str, codes: bytes) -> list[Event]:
        parts = [codes[first : first + MOST_CARDS] for first in range(0, len(codes), MOST_CARDS)]
        return [self._setup_row(item, " ".join([card.text for card in _cards(part)])) for part in parts]

    def _setup_row(self, item: str, value: str) -> Event:
        return self._new_row(0, None, "setup", item=item, value=value)

    def _take_carried(self, row: Event, value: str) -> None:
        """The session before has judged these cards, so a run must end after them."""
        if row.item == "this_shoe_is":
            if value == COUNTED:
                self._copies = Copies()
            else:
                self._found.add(value)
            return
        cards = cards_in(value)
        codes = bytes([card.code for card in cards])
        if row.item == "last_shoe":
            self._last_shoe = orders.last_shoe((self._last_shoe.codes if self._last_shoe else b"") + codes)
            self._last_lines.extend([row.line] * len(codes))
            return
        self._fault_in_setup = None
        if self._copies:
            self._copies.add(cards, self._decks[-1])
        if row.item == "this_shoe_unplaced":
            self._unplaced.extend(codes)
            return
        self._codes.extend(codes)
        self._lines.extend([row.line] * len(codes))
        self._next_in_new_deck = max(self._next_in_new_deck, len(self._codes))
        self._next_in_last_shoe = max(self._next_in_last_shoe, len(self._codes))

    # Judging

    @property
    def _most_cards(self) -> int:
        return CARDS_IN_DECK * self._decks[-1]

    def _begin_another(self) -> None:
        """A shoe that showed no card, as between two rows for one shuffle, does not hide the one before it."""
        self._count_tests()
        first = max(self._start, len(self._codes) - self._most_cards)
        codes = bytes(self._codes[first:])
        if len(codes) >= LEAST_RUN:
            self._last_shoe = orders.last_shoe(codes)
            self._last_lines = self._lines[first:]
        self._start = len(self._codes)
        self._copies = Copies()
        self._unplaced.clear()

    def _count_tests(self) -> None:
        if len(self._codes) > self._start:
            self._ledger.count_test(NONCONFORMING, int(self._copies is not None))
            self._ledger.count_test(NOT_SHUFFLED)
            self._ledger.count_test(REPEATED, int(self._last_shoe is not None))

    def _take_decks(self, row: Event, decks: int) -> None:
        self._decks_row = row
        self._decks = [decks]
        self._ledger.count_test(NONCONFORMING)
        if self._count_finding:  # it was judged by the decks of the shoe before
            self._ledger.withdraw(self._count_finding)
            self._found.discard(NONCONFORMING)
            self._count_finding = None
            self._fault_in_setup = None
        self._judge_setup(row, decks_fault(decks, self._allowed))
        if self._count_row:
            self._judge_count(self._count_row)

    def _judge_count(self, row: Event) -> None:
        self._ledger.count_test(NONCONFORMING)
        finding = self._judge_setup(row, count_fault(int(row.value or 0), self._decks))
        self._count_finding = finding or self._count_finding

    def _judge_setup(self, row: Event, fault: str | None) -> Finding | None:
        if fault is None:
            return None
        finding = self._report(NONCONFORMING, row, fault)
        if finding or not self._fault_in_setup:
            self._fault_in_setup = (row, fault, finding is not None)
        return finding

    def _look_for_new_deck(self, dealt: Sequence[Dealt], first: int) -> None:
        order = orders.new_decks()
        self._next_in_new_deck = self._look_for(NOT_SHUFFLED, order, self._next_in_new_deck, dealt, first)

    def _look_for_last_shoe(self, dealt: Sequence[Dealt], first: int) -> None:
        order = self._last_shoe
        if order is None:
            self._next_in_last_shoe = len(self._codes)
        else:
            self._next_in_last_shoe = self._look_for(REPEATED, order, self._next_in_last_shoe, dealt, first)

    def _look_for(self, code: str, order: Order, place: int, dealt: Sequence[Dealt], first: int) -> int:
        """Runs that end at ``place`` or later. Gives where the next search should start."""
        decks = (self._decks[0], self._decks[-1])
        while self._is_looked_for(code):
            match, place = order.search(self._codes, place, decks)
            if match is None:
                break
            if code not in self._found:
                self._report_run(code, match, order, dealt[match.last - first][1])
            if code in self._stretches:
                self._extend(self._stretches[code], match)
            place += 1
        return place

    def _is_looked_for(self, code: str) -> bool:
        return code not in self._found or code in self._stretches

    def _extend(self, stretch: Stretch, match: Match) -> None:
        stretch.add(match, self._lines[match.first : match.last + 1].tolist(), self._rounds)
        run = describe_run(stretch.extent(), stretch.how, self._round_name)
        stretch.finding.message = self._in_words(f"{run} {stretch.proof}")

    def _run(self, code: str, match: Match, order: Order) -> Run:
        low = min(match.order_first, match.order_last)
        high = max(match.order_first, match.order_last)
        earlier = order.codes[low : high + 1]
        if match.order_first > match.order_last:
            earlier = earlier[::-1]
        cards = bytes(self._codes[match.first : match.last + 1])
        return Run(code, self._lines[match.last], _cards(cards), _cards(earlier))

    def _report_run(self, code: str, match: Match, order: Order, row: Event) -> None:
        finding = self._report(code, row, "")  # it is worded with its extent
        if finding is None:
            return
        how = AS_NEW_DECK
        if code == REPEATED:
            line = self._last_lines[min(match.order_first, match.order_last)]
            how = as_last_shoe(line, is_reversed=match.order_first > match.order_last)
        run = self._run(code, match, order)
        self.runs.append(run)
        self._stretches[code] = Stretch(finding, how, proof_of_run(run.cards, match.chance))

    def _report(self, code: str, row: Event, message: str) -> Finding | None:
        if code in self._found:
            return None
        self._found.add(code)
        if not self._ledger.runs(code):
            return None
        # The rulebook's decks stand in for those that no row gives.
        turns_on_decks = code == NONCONFORMING and (self._decks_row is None or row.item == "decks")
        cited = self._ledger.cite_check(code, self._decks_cited if turns_on_decks else [])
        if row.kind == "setup":  # it may be of the shoe that is about to be shuffled
            return self._ledger.report(code, row, cited, self._with_card_set(message))
        # It is not the doing of that box, nor of whoever dealt that card.
        staff = None if code == NONCONFORMING else self._shuffled_by
        row = replace(row, kind="shuffle", player=None, staff=staff)
        return self._ledger.report(code, row, cited, self._in_words(message))

    def _in_words(self, message: str) -> str:
        message = self._with_card_set(message)
        return f"Shoe {self._number}: {message}" if self._number else message

    def _with_card_set(self, message: str) -> str:
        return f"{message} The cards are set {self._card_set}." if self._card_set else message

    def list_unchecked(self, reason: str, row: Event) -> None:
        if self._is_checked:
            self._ledger.skip(reason, row.line)

    def _list_once(self, reason: str, row: Event) -> None:
        if reason not in self._listed:
            self._listed.add(reason)
            self.list_unchecked(reason, row)


def _number_in(row: Event) -> str:
    numbered = _NUMBERED.match(row.note or "")
    return numbered[1] if numbered else ""


def _cards(codes: bytes) -> tuple[Card, ...]:
    return tuple([BY_CODE[code] for code in codes])
