"""Types simulated play at a card table, as someone would who sees it all and knows the shortest entries."""

from msgspec.structs import replace

from games.cards.deck import cards_of
from games.game.script import Plan
from games.game.shorthand import EntryError
from games.money import format_money
from games.recorder.entries import events_of
from games.simulation.run import simulate
from tests.games.recording_cards import CardRecording

NO_ENTER = (".", ",")
SETUP_WORDS = {"minimum": "min", "maximum": "max", "card_set": "cards", "card_count": "count", "deal_order": "order"}
PLAY_KEYS = {"double": "x", "split": "p"}


def figure(cents):
    return format_money(cents).removesuffix(".00")


def seat_of(row):
    return "0" if row.player == "dealers" else (row.player or "").removeprefix("seat-")


def facts(row, *, suits=True):
    """What a row says, however it is spelt."""
    hand = row.hand if row.hand != "1" else None
    cards = [card.text if suits else card.text[0] for card in cards_of(row)]
    return (row.kind, seat_of(row), row.wager, row.amount, row.commission, hand, cards)


def keystrokes(entries):
    return sum(len(entry) + (entry not in NO_ENTER) for entry in entries)


def as_they_fell(events):
    """A file may give a round's first cards hand by hand. The video shows them one to each hand, twice round."""
    rows = []
    opening = None
    for row in events:
        if opening is not None and row.kind == "deal" and len(opening.get((row.player, row.hand), ())) < 2:
            hand = opening.setdefault((row.player, row.hand), [])
            hand += [replace(row, cards=card.text) for card in cards_of(row)]
            continue
        if opening:
            rows += [hand[0] for hand in opening.values()]
            rows += [card for hand in opening.values() for card in hand[1:2]]
            rows += [card for hand in opening.values() for card in hand[2:]]
        opening = {} if row.kind == "round" else None
        rows.append(row)
    return rows


class Typist:
    """``entries`` are what was typed. With ``runs``, cards and plays that follow each other share an Enter."""

    def __init__(self, book, *, suits=True, runs=True, blind=False, **plan):
        self.recording = CardRecording(book, "# Sample data", blind=blind)
        self.table = self.recording.table
        ((self.session, self.planted),) = simulate(self.table.game, Plan(rulebook=self.table.book, **plan))
        self.entries = []
        self._suits = suits
        self._runs = runs
        self._in_a_run = False
        self._short = {wager: short for short, wager in self.table.game.shorthand.short_names.items()}
        for row in as_they_fell(self.session.events):
            self._type(row)
        self._end_round()

    def _type(self, row):
        seat = seat_of(row)
        match row.kind:
            case "open" | "close" | "note":
                pass
            case "setup" if row.item != "settlements":
                self._enter(f"{SETUP_WORDS.get(row.item, row.item)} {row.value.removesuffix('.00')}")
            case "crew":
                self._enter(f"crew {row.staff}")
            case "join":
                self._enter(f"{seat} join {row.value}")
            case "leave":
                self._enter(f"{seat} leave")
            case "adjust":
                self._enter(f"{seat} adj {figure(row.amount)}")
            case "shuffle":
                self._end_round()
                self._enter("sh")
            case "burn":
                self._enter(f"burn {''.join(self._cards(row))}".strip())
            case "void" | "gap":
                self._enter(row.kind)
            case "round":
                self._end_round()
                self._enter("n", in_run=True, starts=True)
            case "result":
                self._enter(f"w{row.value[0]}", in_run=True)
            case "deal":
                self._deal(row)
            case "bet":
                self._bet(row)
            case "double" | "split" | "surrender" | "even_money":
                self._play(row)
            case "pay" | "take" | "return":
                self._settle(row)

    def _end_round(self):
        while self.table.unfolding.is_cut_short:
            self._enter("/", in_run=True)

    def _cards(self, row):
        return [(card.text if self._suits else card.text[0]).lower() for card in cards_of(row)]

    def _name(self, row):
        if row.player:
            return f"{seat_of(row)}.{row.hand or 1}:"
        return "d:" if row.hand == "dealer" else row.hand[0]

    def _move_on_to(self, row):
        """Each hand that is passed over has stood or bust."""
        if self.table.game.name != "blackjack":
            return
        for passed in range(12):
            made = self._rows_of("/" * passed + "x") if row.player else self._rows_of("/" * passed)
            reached = facts(made[-1])[1::4] == facts(row)[1::4] if row.player and made else False
            if reached or (not row.player and made and made[-1].player is None):
                for _ in range(passed if row.player else passed - 1):
                    self._enter("/", in_run=True)
                return

    def _deal(self, row):
        for card in self._cards(row):
            if not self.table.turn.is_opening and not self._falls_there(card, row):
                self._move_on_to(row)
            if self._falls_there(card, row):
                self._enter(card, in_run=True)
            else:
                self._enter(self._name(row) + card)

    def _falls_there(self, card, row):
        made = self._rows_of(card)
        return bool(made) and facts(made[0])[1::4] == facts(row)[1::4]

    def _play(self, row):
        key = PLAY_KEYS.get(row.kind)
        if key:
            self._move_on_to(row)
        if key and self._gives(key, row):
            self._enter(key, in_run=True)
        else:
            amount = figure(row.amount) if row.amount else ""
            self._enter(f"{self._name(row)}{row.kind} {amount}".strip())

    def _bet(self, row):
        if row.wager != "insurance" and not row.item:
            self._end_round()
        wager = f"{seat_of(row)}{self._short[row.wager]}"
        self._enter(wager if self._gives(wager, row) else f"{wager}{figure(row.amount)} {row.item or ''}".strip())

    def _settle(self, row):
        seat = seat_of(row)
        about = f"{seat}.{row.hand}" if row.hand else f"{seat} {self._short.get(row.wager, '')}"
        amount = "" if row.amount is None else figure(row.amount)
        commission = "" if row.commission is None else f" v{figure(row.commission)}"
        back = "left" if row.value == "stays" else "back"
        act = {"pay": f"={amount}{commission}", "take": f"take {amount}", "return": back}[row.kind].strip()
        entry = next((entry for entry in (".", f"{seat}.", act) if self._gives(entry, row)), f"{about} {act}")
        self._enter(entry)

    def _rows_of(self, entry):
        try:
            return events_of(entry, self.table)
        except EntryError:
            return []

    def _gives(self, entry, row):
        made = self._rows_of(entry)
        return [(facts(one), one.value, one.item) for one in made] == [(facts(row), row.value, row.item)]

    def _enter(self, entry, *, in_run=False, starts=False):
        self.recording.enter(entry)
        last = self.entries[-1] if self.entries else ""
        reads_as_a_box = last.isdecimal() and entry in PLAY_KEYS.values()
        reads_as_an_amount = last[-2:-1] == "x" and last[-1].isdecimal() and entry[0].isdecimal()
        if self._runs and in_run and self._in_a_run and not (starts or reads_as_a_box or reads_as_an_amount):
            self.entries[-1] += entry
        else:
            self.entries.append(entry)
        self._in_a_run = in_run
