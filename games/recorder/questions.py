"""What the reviewer is asked after a round: each seat's losers to be taken, and its winners to be paid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from games.game import Game
from games.log.events import Event
from games.log.vocabulary import Vocabulary
from games.money import Cents, format_money
from games.problems import listed
from games.replay import Replay
from games.table.claims import Claim
from games.table.outcomes import Fate
from games.trace import due_on

KEPT_UP = "Kept up out of the winnings"  # the note that tells such a loser from one that was forgotten
SWEEP_NOT_SEEN = "Sweep not seen"  # a note
SETTLEMENT_NOT_SEEN = "Settlement not seen"
NOT_SEEN_NOTES = (SWEEP_NOT_SEEN, SETTLEMENT_NOT_SEEN)
_MOST_COMBINED = 8  # losers; each set of them is tried


@dataclass(frozen=True, slots=True)
class Question:
    """Was this seen? ``row`` is what is recorded if the reviewer says so, and never before."""

    row: Event
    label: str
    remark: str = ""
    may_be_kept: bool = False  # a loser that the seat's winnings would cover
    is_part: bool = False  # of a wager that is judged as a whole

    @property
    def is_stand_off(self) -> bool:
        return self.row.kind == "return" and self.row.value is None

    @property
    def needs_amount(self) -> bool:
        return self.row.kind == "pay" and self.row.amount is None

    def blinded(self) -> "Question":
        """It still names the wager, but says neither what is due on it nor whether it won."""
        if self.row.kind == "standing":
            return Question(replace(self.row, amount=None), self.label)
        if self.row.kind == "take" and self.row.wager is None:
            return self  # a sweep has no amount
        row = replace(self.row, kind="pay", amount=None, commission=None, value=None, note=None)
        return Question(row, self.label, may_be_kept=row.wager is not None and not self.is_part, is_part=self.is_part)


class Payment(NamedTuple):
    """One whose amount has been typed, beside what was due."""

    player: str
    label: str
    typed: Cents
    due: Cents | None


@dataclass(frozen=True, slots=True)
class Decided:
    """A wager that the round decided, as it stood then."""

    vocabulary: Vocabulary
    claim: Claim
    number: int | None
    due: Cents | None  # to the player, or for a loser from them

    @property
    def label(self) -> str:
        return self.vocabulary.label(self.claim.wager.terms.name, self.number)

    def row(self, kind: str) -> Event:
        wager = self.claim.wager
        row = self.vocabulary.row_about(kind, wager.player, wager.terms.name, self.number)
        if kind == "return":
            row.value = "stays"
            row.note = KEPT_UP
        else:
            row.amount = self.due
        return row


class Seat:
    """One player's part in the last round. ``rows`` are what has been recorded of them since it began."""

    def __init__(self, game: Game, player: str, replay: Replay, rows: Sequence[Event]) -> None:
        self._vocabulary = game.vocabulary
        self._shorthand = game.shorthand
        self._rounds_stand_alone = game.cloth.rounds_stand_alone
        self._player = player
        self._rows = rows
        self._losers: list[Decided] = []
        self._winners: list[Decided] = []
        self._going_back: list[Decided] = []
        for (owner, _, number), claim in replay.settlement.claims.items():
            if owner == player and claim.awaited:
                self._going_back.append(Decided(game.vocabulary, claim, number, None))
            if owner != player or not claim.decided or claim.fate in (Fate.GOES_BACK, Fate.IS_HELD):
                continue
            due = due_on(claim, replay)
            side = self._losers if claim.fate is Fate.LOSES else self._winners
            side.append(Decided(game.vocabulary, claim, number, None if due is None else abs(due)))

    def about_losers(self) -> Iterator[Question]:
        netted = self.netted()
        untaken = self._untaken()
        swept = self._together([loser for loser in untaken if loser not in netted])
        for loser in untaken:
            if loser in swept:
                continue
            if loser in netted:
                yield Question(loser.row("return"), loser.label, "The payment was short by its stake.", True)
            else:
                remark = "The coupon goes too." if loser.claim.coupon else ""
                yield Question(loser.row("take"), loser.label, remark, may_be_kept=self._winnings_may_cover(loser))
        if swept:
            yield Question(self._row_of_seat("take"), f"{len(swept)} losers in one sweep")

    def about_stakes_going_back(self) -> Iterator[Question]:
        for wager in filter(self._waits, self._going_back):
            row = self._vocabulary.row_about("return", self._player, wager.claim.wager.terms.name, wager.number)
            yield Question(row, wager.label, "It wins nothing.")

    def about_winners(self) -> Iterator[Question]:
        unpaid = self.unpaid()
        held_back = self._held_back()
        if unpaid and held_back:
            yield self._net_payment(unpaid, held_back)
            return
        stacked = self._together(unpaid)
        for winner in unpaid:
            if winner not in stacked:
                yield Question(winner.row("pay"), winner.label, self._remark_on_winner(winner.claim))
        if stacked:
            row = self._row_of_seat("pay")
            row.amount = _total(stacked) if all(winner.due is not None for winner in stacked) else None
            yield Question(row, listed(winner.label for winner in stacked))

    def unpaid(self) -> list[Decided]:
        """The winners with no answer, of their own or in a stack. A note with no wager says a stack was not seen."""
        waiting = [winner for winner in self._winners if self._waits(winner)]
        if not self._has_stack():
            return waiting
        stacks = sum(row.amount or 0 for row in self._rows if row.kind == "pay" and row.wager is None)
        if not self._shorthand.stacked or self._kept() or stacks == _total(waiting):
            return []
        return [winner for winner in waiting if not self._is_stacked(winner)]

    def has_settled(self, bet: Event) -> bool:
        """Whether an answer is on record that would have to cover this wager too."""
        if any((row.wager, row.number) == (bet.wager, bet.number) for row in self._rows):
            return True
        stacked = self._shorthand.stacked
        return self._has_stack() and (bet.wager in stacked or not stacked)

    def payments(self) -> list[Payment]:
        """Those that have been typed, and could be read. Once there is a stack, it stands for them all."""
        if any(row.kind == "pay" and row.amount is None for row in self._rows):
            return []
        if self._has_for_whole_seat("pay"):
            all_known = all(wager.due is not None for wager in (*self._winners, *self._kept()))
            due = max(0, self._winnings_left() - self._not_swept()) if all_known else None
            decided = [*self._winners, *self._losers]
            label = decided[0].label if len(decided) == 1 and self._rounds_stand_alone else "One stack"
            return [Payment(self._player, label, self._paid(), due)]
        paid_winners = [winner for winner in self._winners if winner.claim.pay_row]
        paid_losers = [loser for loser in self._losers if loser.claim.pay_row]
        return [
            *(Payment(self._player, winner.label, winner.claim.paid, winner.due) for winner in paid_winners),
            *(Payment(self._player, loser.label, loser.claim.paid, 0) for loser in paid_losers),
        ]

    def netted(self) -> list[Decided]:
        """The losers with no row whose stakes are just what the payment lacks, if only one set of them is."""
        untaken = self._untaken()
        if self.unpaid() or not self._paid() or len(untaken) > _MOST_COMBINED:
            return []
        lacking = self._winnings_left() - self._paid()
        if lacking <= 0:
            return []
        fitting = [losers for losers in _every_set_of(untaken) if _total(losers) == lacking]
        return list(fitting[0]) if len(fitting) == 1 else []

    def _untaken(self) -> list[Decided]:
        """The losers with no answer, of their own or in a sweep."""
        if self._has_for_whole_seat("take"):
            return []
        waiting = [loser for loser in self._losers if self._waits(loser)]
        if any(row.kind == "note" and row.value == SWEEP_NOT_SEEN for row in self._rows):
            return [loser for loser in waiting if not self._is_stacked(loser)]
        return waiting

    def _is_stacked(self, wager: Decided) -> bool:
        return wager.claim.wager.terms.name in self._shorthand.stacked and not wager.claim.coupon

    def _together(self, wagers: list[Decided]) -> list[Decided]:
        """Those that the dealer settles as one, if there are several."""
        stacked = [wager for wager in wagers if self._is_stacked(wager)]
        return stacked if len(stacked) > 1 else []

    def _row_of_seat(self, kind: str) -> Event:
        return self._vocabulary.event_type(0, None, kind, self._player)

    def _has_stack(self) -> bool:
        notes = [row for row in self._rows if row.kind == "note" and row.wager is None]
        return self._has_for_whole_seat("pay") or any(row.value != SWEEP_NOT_SEEN for row in notes)

    def _has_for_whole_seat(self, kind: str) -> bool:
        return any(row.kind == kind and row.wager is None for row in self._rows)

    def _winnings_left(self) -> Cents:
        """After the losers that were kept up out of them."""
        return _total(self._winners) - _total(self._kept())

    def _winnings_may_cover(self, loser: Decided) -> bool:
        if any(winner.due is None for winner in self._winners):
            return True
        left = self._winnings_left()
        return left > 0 and (loser.due or 0) <= left

    def _remark_on_winner(self, claim: Claim) -> str:
        if remark := self._shorthand.remark_on_winner(claim):
            return remark
        return "The coupon wins too, and then goes." if claim.coupon else ""

    def _net_payment(self, waiting: list[Decided], held_back: Cents) -> Question:
        row = self._row_of_seat("pay")
        label = listed(winner.label for winner in waiting)
        kept = listed(loser.label for loser in self._kept()) or "what was not swept"
        if any(wager.due is None for wager in (*waiting, *self._kept())):
            return Question(row, label, f"Less {kept}, kept up.")
        won = _total(waiting)
        row.amount = max(0, won - held_back)
        return Question(row, label, f"{format_money(won)} less {format_money(held_back)} for {kept}, kept up.")

    def _held_back(self) -> Cents:
        """Of the stakes that were kept up, what no payment has been short by yet."""
        unpaid = self.unpaid()
        paid_already = [winner for winner in self._winners if winner.claim.paid and winner not in unpaid]
        deducted = max(0, _total(paid_already) - self._paid())
        return max(0, _total(self._kept()) + self._not_swept() - deducted)

    def _not_swept(self) -> Cents:
        """What a sweep fell short of the losers by, where the winnings would cover that."""
        sweeps = [row for row in self._rows if row.kind == "take" and row.wager is None]
        if not sweeps or any(row.amount is None for row in sweeps):
            return 0
        unnamed = [loser for loser in self._losers if loser.claim.last is None]
        short = _total(unnamed) - sum(row.amount or 0 for row in sweeps)
        return short if 0 < short < _total(self._winners) else 0

    def _kept(self) -> list[Decided]:
        return [loser for loser in self._losers if loser.claim.last and loser.claim.last.note == KEPT_UP]

    def _paid(self) -> Cents:
        return sum(row.amount or 0 for row in self._rows if row.kind == "pay")

    def _waits(self, wager: Decided) -> bool:
        claim = wager.claim
        own = [row for row in self._rows if row.wager == claim.wager.terms.name]
        if any(row.kind == "note" and row.number == wager.number for row in own):
            return False
        if claim.last is None:
            return True
        put_back = claim.last.kind == "return" and any(row.kind == "take" for row in own)
        return put_back and claim.fate is Fate.WINS and not claim.paid


def _every_set_of(wagers: Sequence[Decided]) -> Iterator[tuple[Decided, ...]]:
    for size in range(1, len(wagers) + 1):
        yield from combinations(wagers, size)


def _total(wagers: Sequence[Decided]) -> Cents:
    return sum(wager.due or 0 for wager in wagers)
