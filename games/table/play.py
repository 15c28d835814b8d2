"""What a game adds to the shared table: it starts a round, takes its rows, and decides the wagers."""

from abc import abstractmethod
from collections.abc import Sequence

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.table.betting_rules import BettingRules
from games.table.settlement import Settlement
from games.table.state import Table
from games.table.undertakings import Undertakings

__all__ = ["Play", "Undertakings"]


@mypyc_attr(allow_interpreted_subclasses=True)
class Play(BettingRules):
    """One game in progress at one table."""

    def __init__(self, table: Table) -> None:
        self.table = table
        # The last round cleared the layout. Nothing from before a gap can still stand, and a feed may be cut here.
        self.ends_hand = False

    # Where the game stands

    @property
    @abstractmethod
    def state(self) -> str:
        """In a few words, for a page."""

    @property
    def numbers(self) -> dict[str, int]:
        """The numbers that are marked on the table, by name."""
        return {}

    # A round

    def see_next_round(self, row: Event, settlement: Settlement) -> None:
        """Learn what the next round's row shows of the table, before the last round is judged. It may come twice."""
        return

    @abstractmethod
    def start_round(self, row: Event) -> None:
        """The betting has closed. Judge the table, and the stakes in ``table.changed``."""

    @abstractmethod
    def take_row(self, row: Event) -> None:
        """Take a row of the game's own, or a ``setup``, ``crew``, ``gap`` or ``standing`` row after the table has."""

    def is_complete(self) -> bool:
        """Whether the round in progress has all of its own rows. Until it has, or it ends, all other rows wait."""
        return True

    def cannot_wait(self, row: Event) -> bool:
        """Whether a row that is not the round's own is taken at once, as a wager made in the course of it is."""
        return False

    def after_waiting(self, rows: list[Event], settlement: Settlement) -> list[Event]:
        """The rows that have waited, or in place of some, copies that say what the decided round makes of them."""
        return rows

    def can_be_judged(self) -> bool:
        """Whether a round that may have more rows has its result, so that a live view can say what is due."""
        return False

    def result_may_change(self) -> bool:
        """Whether a round that has its result may get another from correct rows that come late. A feed then waits."""
        return False

    def judge_so_far(self) -> None:
        """On a copy of a live replay, whose round cannot be judged yet: report what no later row can change."""
        return

    def see_end_of_round(self, whole: bool) -> None:
        """The round is about to be decided. Unless it is ``whole``, rows of its own may be missing from the record."""
        return

    @abstractmethod
    def decide(self, row: Event, settlement: Settlement) -> None:
        """Tell the settlement what the round that ``row`` started has decided, and move the game on.

        Where the round ended before it was complete, a wager's fate may be ``UNKNOWN``.
        """

    def see_round_judged(self, settlement: Settlement) -> None:
        """Its money has been judged, and what stays is in place."""
        return

    def finish(self) -> None:
        """List what the whole session left unchecked."""
        return

    # Reading rows

    def short_names(self) -> frozenset[str]:
        """Names in the ``wager`` column that stand for other wagers."""
        return frozenset()

    def spell_out(self, row: Event, settlement: Settlement) -> list[Event]:
        """The rows for which one with a short name stands."""
        return [row]

    def ignores_value(self, row: Event) -> bool:
        """Whether the game makes nothing of this ``setup`` or ``gap`` row's value."""
        return False

    def rides_on_marked_number(self, wager: str) -> bool:
        """Whether a wager plays on one of ``numbers``, so that a row which gives that number says nothing new."""
        return False

    # Starting a new session at a table that has not stopped

    def passing_setup_items(self) -> frozenset[str]:
        """The setup items that tell of one moment, and do not hold from then on."""
        return frozenset()

    def rows_to_carry(self, events: Sequence[Event]) -> list[Event]:
        """The game's own rows that carry its state over. It has taken ``events``, which end with a hand."""
        return []

    def goes_on_after(self, row: Event) -> bool:
        """Whether the next round's row shows that the table did not take the hand for ended."""
        return False
