"""A round that is typed bit by bit. The replay decides it only once it has ended, so the recorder asks a copy."""

from collections.abc import Sequence
from copy import deepcopy

from msgspec.structs import replace

from games.game.shorthand import EntryError, RoundSoFar, Turn
from games.log.events import Event
from games.replay import Replay
from games.table.layout import Wager


class Unfolding:
    """It sees each row just before ``replay`` is fed with it."""

    def __init__(self, replay: Replay, *, blind: bool) -> None:
        self.game = replay.game
        self.blind = blind
        self.to_repeat: list[Event] = []  # the last round's bets, less those of anyone who has gone since
        self.commission_apart: set[str] = set()  # wagers whose last payment showed its commission by itself
        self._replay = replay
        self._decided: Replay | None = None
        self._rows: list[Event] = []
        self._wagers: list[Event] = []
        self._setup: dict[str, str] = {}

    def __deepcopy__(self, copied: dict[int, object]) -> "Unfolding":
        """The copy of the replay is left behind, as it is soon out of date."""
        twin = Unfolding.__new__(Unfolding)
        copied[id(self)] = twin
        twin.__dict__ = deepcopy(self.__dict__ | {"_decided": None}, copied)
        return twin

    def as_if_decided(self) -> Replay:
        """As it would stand if the round had no more rows of its own. It is only to be read."""
        if not self._rows:
            return self._replay
        if self._decided is None:
            self._decided = deepcopy(self._replay)
            self._decided.decide_so_far()
        return self._decided

    def so_far(self) -> RoundSoFar:
        down_now = [self._bet_of(wager) for wager in self.as_if_decided().table.layout]
        book = self._replay.table.book
        is_complete = not (self.blind or self._replay.in_mid_round)
        return RoundSoFar(book, self._rows, self._wagers, down_now, self._setup, is_complete, self.blind)

    def turn(self) -> Turn:
        return self.game.shorthand.turn(self.so_far())

    @property
    def is_cut_short(self) -> bool:
        """Whether the record stops in the middle of a round, so that what it lacks may yet have come."""
        return self._replay.in_mid_round and not self.turn().is_over

    @property
    def asks_of_every_wager(self) -> bool:
        """Or only of those that are decided already. When blind, the list must not tell when that is."""
        if self.blind:
            return not self.turn().is_opening
        return not self.is_cut_short

    def require_in_turn(self, rows: Sequence[Event]) -> None:
        """A bet that was missed, and is typed as the round opens, would be taken for the next round's."""
        has_bet = any(self._is_for_next_round(row) and "late" not in (row.item or "") for row in rows)
        if has_bet and self.turn().is_opening:
            name = self.game.wording.round
            raise EntryError(
                f"This {name} has begun, so a bet would count for the next. If it was down in time, undo back to the "
                f"start of the {name}. If it came too late, add late. If it is for the next, finish this {name} first."
            )

    def see(self, row: Event) -> None:
        vocabulary = self.game.vocabulary
        if row.kind in vocabulary.starts_round:
            self._begin(row)
        elif row.kind == "gap" or row.kind in vocabulary.ends_round:
            self._rows = []
        elif self._rows:
            self._rows.append(row)
        self._remember(row)
        if self._decided and self._is_for_next_round(row):
            self._decided.feed(row)  # a table's bets then cost one copy, and not one each
        else:
            self._decided = None

    def _begin(self, row: Event) -> None:
        layout = self.as_if_decided().table.layout
        self._wagers = [self._bet_of(wager) for wager in layout]
        self.to_repeat = [bet for bet in self._wagers if (bet.amount or bet.unread) and self._is_for_next_round(bet)]
        self._rows = [row]

    def _remember(self, row: Event) -> None:
        if row.kind == "setup":
            self._setup[row.item or ""] = row.value or ""
        elif row.kind in ("join", "leave"):
            self.to_repeat = [bet for bet in self.to_repeat if bet.player != row.player]
        elif row.kind == "pay" and row.wager and row.commission is not None:
            self.commission_apart.add(row.wager)
        elif row.kind == "pay" and row.wager and row.amount:
            self.commission_apart.discard(row.wager)

    def _is_for_next_round(self, row: Event) -> bool:
        return row.kind == "bet" and self.game.shorthand.is_repeated(row.wager or "")

    def _bet_of(self, wager: Wager) -> Event:
        """A coupon is spent, so only the chips count."""
        row = self.game.vocabulary.row_about("bet", wager.player, wager.terms.name, wager.number)
        return replace(row, unread=True) if wager.unread else replace(row, amount=wager.stake - wager.coupon)
