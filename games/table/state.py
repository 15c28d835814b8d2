"""Everything that is true of a table between two rows."""

from collections.abc import Mapping
from typing import Protocol

from mypy_extensions import mypyc_attr

from games.engines import Engine
from games.findings import Finding
from games.log.events import Event
from games.log.vocabulary import Vocabulary
from games.money import Cents, Rounding, parse_money
from games.rulebooks.model import Rulebook
from games.table.layout import Layout, Terms, Wager
from games.table.ledger import Ledger
from games.table.limits import Limits
from games.table.people import People
from games.table.unchecked import Unchecked
from games.table.wording import Wording


class Narrator(Protocol):
    def name_round(self) -> str:
        """What the last round's wagers won or lost on. Blank if there is nothing to say."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Table:
    def __init__(
        self,
        book: Rulebook,
        terms: Mapping[str, Terms],
        settlements: str,
        engine: Engine,
        vocabulary: Vocabulary,
        wording: Wording,
    ) -> None:
        self.vocabulary = vocabulary
        self.wording = wording
        self.narrator: Narrator | None = None  # where the row that starts a round does not show its result
        self.engine = engine
        self.book = book
        self.terms = dict(terms)
        self.rounding = Rounding(parse_money(book.text("money.unit")), book.text("money.winnings_rounding"))
        self.most_payout = parse_money(book.text("money.most_payout", "0"))  # 0 where there is none
        # Under a wager's name, those that are converted to it.
        self.converted_to: dict[str, list[str]] = {}
        for name, own in terms.items():
            if own.conversion:
                self.converted_to.setdefault(own.conversion.terms.name, []).append(name)
        self.layout = Layout(terms)
        self.unchecked = Unchecked()
        self.people = People(joins_spellings=engine.joins_spellings)
        self.ledger = Ledger(book, self.people, vocabulary, wording)
        self.limits = Limits(
            raised_minimum_spares=book.flag("procedure.raised_minimum_spares"), groups=vocabulary.wager_groups
        )
        self.expects_limits = book.flag("procedure.limits_posted") and self.ledger.runs("stake_outside_limits")
        self.settlements = settlements  # what the record undertakes to show
        self.rounds_stand_alone = False  # each decides every wager, which then leaves
        self.shows_losers = True  # a record may leave out the wagers that lost
        self.winners_leave = False
        self.chip_values: dict[str | None, Cents] = {}  # by player; under None, for any other
        self.after_gap = False  # wagers may stand that the record has not shown
        self.calls: dict[str, str] = {}  # by player: the call that covers the wagers they go on to make
        self.changed: dict[Wager, Event] = {}  # stakes to judge at the next round, with the row that changed each

    def label(self, row: Event) -> str:
        """Of the wager that a row names."""
        return self.vocabulary.label(row.wager or "", row.number)

    def touch(self, wager: Wager, row: Event) -> None:
        wager.excused = False
        self.changed[wager] = row

    def no_such_wager(self, row: Event, message: str) -> Finding | None:
        if self.after_gap:
            self.ledger.skip("after_gap", row.line)
            return None
        return self.ledger.breach("unknown_wager", row, message)
