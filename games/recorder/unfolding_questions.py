"""What is asked of a seat where a round unfolds: some wagers are settled early, some stand off, some come in parts."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.game.shorthand import Part
from games.log.events import Event
from games.money import Cents, format_money
from games.recorder.questions import NOT_SEEN_NOTES, Decided, Payment, Question, Seat
from games.recorder.unfolding import Unfolding
from games.table import dues
from games.table.claims import Claim
from games.table.outcomes import Fate


class UnfoldingSeat(Seat):
    def __init__(self, player: str, unfolding: Unfolding, rows: Sequence[Event]) -> None:
        game = unfolding.game
        replay = unfolding.as_if_decided()
        answers = [row for row in rows if row.kind != "note" or row.value in NOT_SEEN_NOTES]
        super().__init__(game, player, replay, answers)
        self._table = replay.table
        self._commission_apart = unfolding.commission_apart
        self._parts: list[tuple[Claim, Part]] = []
        self._stand_offs: list[Decided] = []

        asks_of_all = unfolding.asks_of_every_wager
        asked_as_usual = []
        for claim in replay.settlement.claims_of(player):
            if not claim.decided or (unfolding.blind and not asks_of_all):
                continue
            if parts := game.shorthand.parts(claim, replay.play):
                self._parts += [(claim, part) for part in parts if asks_of_all or part.due is not None]
            elif claim.fate in (Fate.STANDS_OFF, Fate.GOES_BACK):
                self._stand_offs.append(Decided(game.vocabulary, claim, claim.wager.number, 0))
            elif asks_of_all or claim.fate is not Fate.UNKNOWN:
                asked_as_usual.append(claim)
        self._losers = [loser for loser in self._losers if loser.claim in asked_as_usual]
        self._winners = [winner for winner in self._winners if winner.claim in asked_as_usual]

    def about_losers(self) -> Iterator[Question]:
        yield from super().about_losers()
        yield from (question for question in self._about_parts() if question.row.kind == "take")

    def about_winners(self) -> Iterator[Question]:
        for question in super().about_winners():
            yield self._with_commission(question)
        yield from (question for question in self._about_parts() if question.row.kind != "take")
        for wager in self._stand_offs:
            if self._waits(wager):
                yield Question(replace(wager.row("pay"), kind="return", amount=None), wager.label)

    def payments(self) -> list[Payment]:
        if self._has_for_whole_seat("pay") and self._parts:
            is_alone = len(self._parts) == 1 and not (self._winners or self._losers)
            label = self._parts[0][1].label if is_alone else "One stack"
            return [Payment(self._player, label, self._paid(), self._due_with_parts())]
        payments = super().payments()
        for wager in self._stand_offs:
            if wager.claim.paid:
                payments.append(Payment(self._player, wager.label, wager.claim.paid, 0))
        for _, part in self._parts:
            paid = sum(row.amount or 0 for row in self._rows if row.kind == "pay" and self._names(row, part))
            if paid:
                payments.append(Payment(self._player, part.label, paid, part.due and max(0, part.due)))
        return payments

    def _due_with_parts(self) -> Cents | None:
        owed = [*(winner.due for winner in self._winners), *(part.due for _, part in self._parts)]
        known = [due for due in owed if due is not None]
        return max(0, sum(known)) if len(known) == len(owed) else None

    def _about_parts(self) -> Iterator[Question]:
        for claim, part in self._parts:
            if self._is_settled_whole(claim) or any(self._names(row, part) for row in self._rows):
                continue
            if part.due is None or part.due > 0:
                row = replace(part.row, kind="pay", amount=part.due)
            elif part.due < 0:
                row = replace(part.row, kind="take", amount=-part.due)
            else:
                row = replace(part.row, kind="return")
            yield Question(row, part.label, is_part=True)

    def _is_settled_whole(self, claim: Claim) -> bool:
        """By a row that names no part, or in the seat's stack or sweep."""
        for row in self._rows:
            if row.wager == claim.wager.terms.name and not any(self._vocabulary.own_cells(row).values()):
                return True
        return claim.last is None and self._has_for_whole_seat("take" if claim.fate is Fate.LOSES else "pay")

    def _names(self, row: Event, part: Part) -> bool:
        own_cells = self._vocabulary.own_cells
        return row.wager == part.row.wager and own_cells(row) == own_cells(part.row)

    def _with_commission(self, question: Question) -> Question:
        """Asked for in the way that this wager was last paid: net, or in full with the commission by itself."""
        row = question.row
        claim = next((winner.claim for winner in self._winners if winner.claim.wager.terms.name == row.wager), None)
        commission = dues.deducted(self._table, claim, claim) if claim else 0
        if not commission or row.amount is None:
            return question
        in_full = row.amount + commission
        if row.wager in self._commission_apart:
            remark = f"Collected or marked. If it came out of the winnings: ={_typed(row.amount)}"
            return Question(replace(row, amount=in_full, commission=commission), question.label, remark)
        remark = f"If it was paid in full, and commission collected or marked: ={_typed(in_full)} v{_typed(commission)}"
        return Question(row, question.label, remark)


def _typed(amount: Cents) -> str:
    return format_money(amount).removesuffix(".00")
