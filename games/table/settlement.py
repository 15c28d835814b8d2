"""The rows between one throw and the next: which wager each settles, and what stays on the layout."""

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.money import Cents
from games.table.betting import Betting
from games.table.claims import Claim, Rows
from games.table.judging import Judge
from games.table.layout import Key, Wager
from games.table.outcomes import Fate, Outcome
from games.table.state import Table


@mypyc_attr(allow_interpreted_subclasses=True)
class Settlement:
    """Rows may come in any order, so nothing is judged until ``close``."""

    def __init__(self, table: Table, betting: Betting, throw: Event | None) -> None:
        self._table = table
        self._betting = betting
        self._shown = table.settlements
        self.throw = throw
        self.claims: dict[Key, Claim] = {}
        self.spared: dict[Wager, Claim] = {}
        self._moved: dict[Key, Wager] = {}
        self.strays: dict[Key, Rows] = {}
        self._stack_rows: dict[tuple[str, str], list[Event]] = {}
        self.stacks: dict[tuple[str, str], tuple[list[Claim], Rows]] = {}  # once it is closed
        self._adjustments: list[Event] = []

    def decide(self, wager: Wager, outcome: Outcome, in_play: Cents | None = None) -> Claim:
        claim = Claim(wager, outcome, decided=True, in_play=in_play)
        self.claims[wager.player, wager.terms.name, wager.number] = claim
        if outcome.fate is Fate.WINS and wager.terms.left_up and not self._table.winners_leave:
            claim.left_up = True
        else:
            self._table.layout.lift(wager)
        return claim

    def spare(self, wager: Wager, outcome: Outcome) -> None:
        """Remember why a wager was not decided, in case it is settled all the same."""
        self.spared[wager] = Claim(wager, outcome, decided=False)

    def move(self, wager: Wager, number: int) -> None:
        self._moved[wager.player, wager.terms.name, wager.number] = wager
        self._table.layout.move(wager, number)

    def standing(self, row: Event) -> Wager | None:
        """The wager on the layout that a row names. One that has just left its box still answers to the box."""
        key = (row.player or "", row.wager or "", row.number)
        return self._table.layout.find(*key) or self._just_moved(key)

    def remove(self, wager: Wager, row: Event) -> None:
        claim = self.claims.get((wager.player, wager.terms.name, wager.number))
        if claim and claim.wager is wager:
            claim.still_up = max(0, claim.still_up - (row.amount or claim.still_up))
        self._betting.remove(wager, row)

    def went_back(self, row: Event) -> bool:
        """Whether a ``remove`` names odds that this throw has already sent back with their base."""
        claim = self.claims.get((row.player or "", row.wager or "", row.number))
        return row.kind == "remove" and claim is not None and claim.fate is Fate.GOES_BACK

    def adjust(self, row: Event) -> None:
        self._adjustments.append(row)  # it may correct this very throw, which is not judged yet

    def settle(self, row: Event) -> None:
        """Take a ``pay``, ``take`` or ``return``."""
        if row.wager is None:
            self._stack_rows.setdefault((row.player or "", row.kind), []).append(row)
            return
        key = (row.player or "", row.wager, row.number)
        claim = self.claims.get(key) or (self._only_one_decided(key) if row.number is None else None)
        if claim is None:
            self._settle_undecided(key, row)
            return
        claim.add(row, claim.in_play)
        if not claim.decided:
            self._clear_undecided(claim, row)
        elif row.value or (claim.left_up and row.kind != "pay"):
            self._place_decided(claim, row)

    def close(self, *, whole: bool, ends_hand: bool) -> None:
        """Judge the throw. Where its rows may not be ``whole``, a missing one proves nothing."""
        if self.claims or self._stack_rows or self.strays:
            judge = Judge(self._table, self._betting.forbidden, self.throw, self._shown if whole else "some")
            if self._stack_rows:
                self._judge_stacks(judge)
            for claim in self.claims.values():
                if not claim.in_stack:
                    judge.wager(claim)
                if claim.outcome and claim.outcome.fate is Fate.UNKNOWN and claim.paid and not claim.taken:
                    self._may_be_up(claim.last, claim.wager)
            for rows_named in self.strays.values():
                judge.stray(rows_named)
                if self._table.after_gap and not ends_hand and rows_named.paid and not rows_named.taken:
                    self._may_be_up(rows_named.last, None)
        if self._betting.forbidden.wagers:
            self._betting.forbidden.clear_gone()
        for row in self._adjustments:
            self._table.ledger.adjust(row)

    def _just_moved(self, key: Key) -> Wager | None:
        wager = self._moved.get(key)
        return wager if wager and self._table.layout.holds(wager) else None

    def _only_one_decided(self, key: Key) -> Claim | None:
        terms = self._table.terms.get(key[1])
        if terms is None or not terms.travels:
            return None
        decided = [claim for other, claim in self.claims.items() if other[:2] == key[:2] and claim.decided]
        return decided[0] if len(decided) == 1 else None

    def _settle_undecided(self, key: Key, row: Event) -> None:
        if self._betting.forbidden.absorbs(row):
            return
        wager = self.standing(row) if row.kind == "return" else self._just_moved(key) or self.standing(row)
        if wager is None:
            self.strays.setdefault(key, Rows()).add(row, 0)
        elif row.kind != "return":
            spared = self.spared.pop(wager, None)
            claim = self.claims[key] = Claim(wager, spared.outcome if spared else None, decided=False)
            claim.add(row, claim.in_play)
            self._clear_undecided(claim, row)
        elif row.value != "stays":
            self._betting.remove(wager, row)

    def _clear_undecided(self, claim: Claim, row: Event) -> None:
        claim.left_up = row.value == "stays" and self._table.layout.holds(claim.wager)
        if row.value != "stays" and self._table.layout.holds(claim.wager):
            self._betting.reduce(claim.wager, None, row)

    def _place_decided(self, claim: Claim, row: Event) -> None:
        wager = claim.wager
        if row.value == "stays":
            if not (claim.stays or claim.taken_down):
                claim.successor = self._betting.renew(wager, None if wager.unread else claim.stake, row)
        elif not claim.left_up or not self._table.layout.holds(wager):
            claim.taken_down |= claim.left_up
            claim.left_up = False
        elif row.value == "down" or row.kind == "return" or claim.taken >= claim.stake:
            claim.left_up, claim.taken_down = False, True
            if wager.stake > claim.still_up and not claim.blind:  # a press came first, and is now a wager of its own
                self._betting.reduce(wager, claim.still_up, self._table.changed.get(wager, row))
            else:
                self._betting.reduce(wager, None, row)
        elif row.unread:
            wager.unread = True  # it may have been the whole stake that was taken

    def _judge_stacks(self, judge: Judge) -> None:
        covers = {key: self._cover(judge, *key, rows) for key, rows in self._stack_rows.items()}
        for (player, kind), claims in covers.items():
            # A Horn is paid on one part and swept on the others, so neither stack need be right alone.
            both = [
                (covers[key], self._stack_rows[key]) for key in ((player, "pay"), (player, "take")) if key in covers
            ]
            in_parts = len(both) == 2 and any(claim.wager.terms.in_parts for claim in both[0][0])
            if self._table.after_gap or not (in_parts and judge.is_right(*both)):
                judge.stack(claims, self._stack_rows[player, kind])
            else:
                for claim in claims:
                    judge.count(claim)
            self.stacks[player, kind] = (claims, judge.total(claims, self._stack_rows[player, kind]))
            for claim in claims:
                claim.in_stack = True

    def _cover(self, judge: Judge, player: str, kind: str, rows: list[Event]) -> list[Claim]:
        """The wagers that a player's stack or sweep settles."""
        fates = (Fate.WINS if kind == "pay" else Fate.LOSES, Fate.UNKNOWN)
        own = [claim for key, claim in self.claims.items() if key[0] == player and claim.fate in fates]
        claims = [claim for claim in own if claim.last is None]
        # A winner whose only row hands back its stake was paid in the stack, if the stack adds up to it.
        returned = [each for each in own if each.last and each.last.kind == "return" and not (each.paid or each.taken)]
        if returned and kind == "pay" and judge.is_right((claims + returned, rows)):
            claims += returned
        for row in rows:
            for claim in claims if row.value else ():
                self._place_decided(claim, row)
        return claims

    def _may_be_up(self, row: Event | None, old: Wager | None) -> None:
        """A wager that was paid, unseen or unjudged, has probably been left up, and a later bet may be a press."""
        table = self._table
        terms = table.terms.get(row.wager or "") if row else None
        if not row or not terms or row.number not in terms.numbers or not terms.left_up or table.winners_leave:
            return
        if row.kind != "pay" or row.value == "down" or (old and row.value == "stays"):
            return
        wager = table.layout.find(row.player or "", terms.name, row.number)
        if wager is None:
            wager = Wager(row.player or "", terms, row.number, row.line)
            wager.charged = None
            table.layout.put(wager)
        elif table.changed.get(wager, row).kind == "standing":
            return
        wager.unread = wager.unseen = True
