"""The rows between one round and the next, and the wager that each settles."""

from itertools import islice

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.money import Cents
from games.table.betting import Betting
from games.table.claims import Claim, Rows
from games.table.layout import Key, Wager
from games.table.outcomes import Fate, Outcome
from games.table.placing import Placing
from games.table.sentences import DONE
from games.table.state import Table


@mypyc_attr(allow_interpreted_subclasses=True)
class Settlement:
    """Rows may come in any order, so nothing is judged until the round ends (``games.table.closing``)."""

    def __init__(self, table: Table, betting: Betting) -> None:
        self.table = table
        self.betting = betting
        self.placing = Placing(table, betting)
        self.shown = table.settlements
        self.shows_losers = table.shows_losers
        self.round_row: Event | None = None  # there is none at the start of a session, or after a gap
        self.claims: dict[Key, Claim] = {}
        betting.claims = self.claims
        self._keys_by_player: dict[str, list[Key]] = {}  # most rounds never need it
        self._keys_filed = 0
        self.spared: dict[Wager, Claim] = {}
        self.partly_lost: list[Claim] = []  # winners with losing chips
        self.moved: dict[Key, Wager] = {}  # by where each stood at the round
        self.strays: dict[Key, Rows] = {}
        self.stack_rows: dict[tuple[str, str], list[Event]] = {}  # by player, and pay or take
        self.swept_by_name: set[str] = set()  # players whose blank sweep has been put down to its wagers
        self.adjustments: list[Event] = []  # they may correct this very round, which is not judged yet
        self.closed = False
        self.stacks: dict[tuple[str, str], tuple[list[Claim], Rows]] = {}  # once it is closed; also by "net"

    def begin(self, round_row: Event) -> None:
        self.round_row = round_row
        self.placing.round_row = round_row

    def claims_of(self, player: str) -> list[Claim]:
        return [self.claims[key] for key in self._keys_of(player)]

    def _keys_of(self, player: str) -> list[Key]:
        """No key ever leaves ``claims``, so those that are not yet filed are its last."""
        unfiled = len(self.claims) - self._keys_filed
        if unfiled:
            latest_first = list(islice(reversed(self.claims), unfiled))
            for key in reversed(latest_first):
                self._keys_by_player.setdefault(key[0], []).append(key)
            self._keys_filed = len(self.claims)
        return self._keys_by_player.get(player, [])

    def decide(self, wager: Wager, outcome: Outcome, in_play: Cents | None = None) -> Claim:
        terms = wager.terms
        wins = outcome.fate is Fate.WINS
        if wins and terms.conversion and terms.converted(wager.number, wager.stake):
            outcome = terms.converted_win(wager.number)
        claim = Claim(wager, outcome, decided=True, in_play=in_play)
        self.claims[wager.player, terms.name, wager.number] = claim
        only_a_coupon = wager.coupon and wager.coupon == wager.stake and not wager.unread
        if wins and terms.left_up and not self.table.winners_leave and not only_a_coupon:
            claim.left_up = True
            wager.stake -= wager.coupon
            wager.coupon = 0
        else:
            self.table.layout.lift(wager)
        return claim

    def lose_chips(self, winner: Claim, chips: Cents) -> None:
        """Some of its chips lost. Its outcome is the net of all of them."""
        winner.losing_chips = chips
        self.partly_lost.append(winner)

    def spare(self, wager: Wager, outcome: Outcome) -> None:
        """Remember why a wager was not decided, in case it is settled all the same."""
        self.spared[wager] = Claim(wager, outcome, decided=False)

    def move(self, wager: Wager, number: int) -> None:
        self.moved[wager.player, wager.terms.name, wager.number] = wager
        self.table.layout.move(wager, number)

    def leave_up(self, claim: Claim) -> None:
        """A decided wager stands as it was, unless a row takes it down."""
        claim.left_up = True
        self.table.layout.put(claim.wager)

    def standing(self, row: Event) -> Wager | None:
        """The wager on the layout that a row names. One that has just left its box still answers to the box."""
        key = self._key(row)
        return self.table.layout.find(*key) or self._just_moved(key)

    def remove(self, row: Event) -> None:
        wager = self.standing(row)
        claim = self.claims.get(self._key(row))
        if claim and self._may_still_be_up(claim):
            self._remove_from_decided(claim, wager, row)
        elif wager is None:
            went_back = claim is not None and claim.fate is Fate.GOES_BACK  # with its base
            if not (self.betting.forbidden.absorbs(row) or went_back):
                self.no_such_wager(row)
        elif claim and claim.stand_in and claim.left_up and not row.amount:
            self.placing.take_down(claim, row)
        else:
            claim = self.claims.get((wager.player, wager.terms.name, wager.number))
            if claim and claim.wager is wager:
                claim.still_up = max(0, claim.still_up - (row.amount or claim.still_up))
            self.betting.remove(wager, row)

    def call(self, row: Event) -> None:
        if row.wager is None:
            call = self.betting.call_all(row)
            for claim in self.claims_of(row.player or ""):
                if claim.wager.terms.callable and self._may_still_be_up(claim):
                    claim.wager.call = call
            return
        wager = self.standing(row)
        decided = self.claims.get(self._key(row))
        if wager:
            self.betting.call(wager, row)
        elif decided and self._may_still_be_up(decided):
            self.betting.call(decided.wager, row)
            decided.afterwards = (*decided.afterwards, row)
        elif not self.betting.forbidden.absorbs(row):
            self.no_such_wager(row)

    def no_such_wager(self, row: Event) -> None:
        label = self.table.label(row)
        finding = self.table.no_such_wager(row, f"{label} was {DONE[row.kind]}, but the player had no such wager.")
        if finding:
            self.betting.provisional.append(finding)

    def settle(self, row: Event) -> None:
        """Take a ``pay``, ``take`` or ``return``."""
        kind = row.kind
        if self.round_row is None and kind == "take" and self.betting.play.collects_debt(row):
            return
        key = self._key(row)
        player, name, number = key
        if not name:
            self.stack_rows.setdefault((player, kind), []).append(row)
            return
        value = row.value
        if kind == "return" and value == "stays" and self._takes_no_action(key):
            return
        claim = self.claims.get(key)
        if claim is None and number is None:
            claim = self._only_one_decided(key)
        if claim is None:
            self._settle_undecided(key, row)
            return
        claim.add(row, claim.losing_chips or claim.in_play)
        if kind == "return" and self._was_wrongly_taken(claim):
            self.placing.undo_take(claim, row)
            if claim.left_up:
                return
        if not claim.decided:
            self.placing.undecided(claim, row)
        elif value or (claim.left_up and kind != "pay"):
            self.placing.decided(claim, row)

    def _key(self, row: Event) -> Key:
        key = (row.player or "", row.wager or "", row.number)
        return self._before_conversion(key) if self.table.converted_to else key

    def _before_conversion(self, key: Key) -> Key:
        """A converted wager wears the other's button, so the record may give it the other's name."""
        names = self.table.converted_to.get(key[1])
        if not names or key in self.claims or self.table.layout.find(*key):
            return key
        for name in names:
            other = (key[0], name, key[2])
            claim = self.claims.get(other)
            wager = claim.wager if claim else self.table.layout.find(*other)
            if wager and wager.terms.converted(wager.number, claim.stake if claim else wager.stake):
                return other
        return key

    def _may_still_be_up(self, claim: Claim) -> bool:
        """It has left the replay's layout, and only the end of the round shows whether it has left the table's."""
        if claim.stays or claim.taken_down or not self.table.engine.nets_a_player:
            return False
        row = claim.last
        if row is None:  # it may be kept up
            return claim.fate is not Fate.GOES_BACK
        paid_as_a_winner = row.kind == "pay" and row.value is None and claim.fate is not Fate.WINS
        return paid_as_a_winner and claim.wager.terms.left_up

    def _remove_from_decided(self, claim: Claim, pressed: Wager | None, row: Event) -> None:
        """What has been bet on the spot since the round comes down first."""
        on_top = pressed.stake if pressed else 0
        if pressed and row.amount and row.amount <= on_top:
            self.betting.remove(pressed, row)
            return
        claim.still_up = max(0, claim.still_up - (row.amount - on_top)) if row.amount else 0
        if pressed and not row.amount:
            self.betting.remove(pressed, row)
            return
        if pressed:
            self.betting.reduce(pressed, None, row)
        claim.afterwards = (*claim.afterwards, row)

    def _was_wrongly_taken(self, claim: Claim) -> bool:
        was_taken = claim.taken or claim.stake_taken
        if not was_taken or claim.fate is Fate.LOSES or not self.table.engine.puts_right:
            return False
        return claim.taken >= claim.stake or not claim.wager.terms.in_parts  # losing parts are rightly taken

    def _takes_no_action(self, key: Key) -> bool:
        """A wager against a number, which has just moved there, may go back to its box."""
        box = (key[0], key[1], None)
        wager = self._just_moved(box)
        if wager is None or not wager.terms.against or not self.table.engine.knows_table_habits:
            return False
        if key in self.claims or key[2] not in (None, wager.number):
            return False
        del self.moved[box]
        self.table.layout.move(wager, None)
        return True

    def _just_moved(self, key: Key) -> Wager | None:
        wager = self.moved.get(key)
        return wager if wager and wager.on_layout else None

    def _only_one_decided(self, key: Key) -> Claim | None:
        terms = self.table.terms.get(key[1])
        if terms is None or not terms.travels:
            return None
        alike = [self.claims[other] for other in self._keys_of(key[0]) if other[1] == key[1]]
        decided = [claim for claim in alike if claim.decided]
        return decided[0] if len(decided) == 1 else None

    def _settle_undecided(self, key: Key, row: Event) -> None:
        if self.betting.forbidden.absorbs(row):
            return
        wager = self.standing(row) if row.kind == "return" else self._just_moved(key) or self.standing(row)
        if wager is None:
            self.strays.setdefault(key, Rows()).add(row, 0)
        elif row.kind != "return":
            spared = self.spared.pop(wager, None)
            claim = Claim(wager, spared.outcome if spared else None, decided=False)
            self.claims[key] = claim
            claim.add(row, claim.in_play)
            self.placing.undecided(claim, row)
        elif row.value != "stays":
            self.betting.remove(wager, row)
