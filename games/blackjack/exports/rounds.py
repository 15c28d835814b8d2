"""One round's rows of an export, a hand to each, as the deals, plays and wagers of a log."""

from collections.abc import Callable

from games.blackjack.exports.cells import DEALER_CARDS, HAND_CARDS
from games.blackjack.names import DEALER, INSURANCE, MAIN, MAIN_SPELLINGS
from games.cards.deck import NOT_SEEN, cards_in
from games.log.cells import as_word
from games.log.exports import CellError, Lines, Meanings
from games.log.vocabulary import player_key
from games.money import Cents, format_money

_MOST_HANDS = 4
_ON_TWO_CARDS = ("double", "surrender", "even_money")
_ONE_BOX = "The player column must hold the box, and each hand needs one row."

ReadAmount = Callable[[int, str], Cents]


class _Hand:
    def __init__(self, line: int, cells: Meanings, cents: ReadAmount) -> None:
        self.line = line
        self.cells = cells
        self.cards = cells[HAND_CARDS].split()
        self.plays = cells["play"].split()
        # As the row gives them. None is not known.
        self.stake = cents(line, cells["stake"]) if cells.get("stake") else None
        self.total = cents(line, cells["total_stake"]) if cells.get("total_stake") else None
        if self.stake and self.total and self.total > self.stake and "double" not in self.plays:
            self.plays.append("double")
        self.is_doubled = "double" in self.plays

    @property
    def place(self) -> int:
        """Among the box's hands, however the export counts them."""
        figures = "".join(filter(str.isdecimal, self.cells.get("hand", "").removesuffix(".0")))
        return int(figures[-9:]) if figures else self.line


class _Box:
    def __init__(self, hands: list[_Hand]) -> None:
        self.hands = sorted(hands, key=lambda hand: hand.place)
        self.is_split = len(hands) > 1
        self._require_one_box()
        self.stake = self._first_stake()

    def _require_one_box(self) -> None:
        """Otherwise two boxes of one patron would be taken for a split that is not allowed."""
        last = self.hands[-1]
        has_rows = f"This player has {len(self.hands)} rows in the round"
        values = {cards_in(hand.cards[0])[0].points for hand in self.hands if hand.cards} - {0}
        says_split = any("split" in hand.plays for hand in self.hands)
        if len(self.hands) > _MOST_HANDS:
            raise CellError("player", f"{has_rows}, and a box has at most {_MOST_HANDS} hands. {_ONE_BOX}", last.line)
        if len({hand.place for hand in self.hands}) < len(self.hands):
            raise CellError("hand", f"{has_rows}, and two are for the same hand. {_ONE_BOX}", last.line)
        if len(values) > 1 and not says_split:
            raise CellError("player", f"{has_rows}, which do not begin with a pair. {_ONE_BOX}", last.line)
        if says_split and not self.is_split:
            message = "The hand was split, and has no row for its other half with the same shoe, round and box."
            raise CellError("play", message, last.line)

    def _first_stake(self) -> Cents | None:
        first = self.hands[0]
        undoubled = [hand.total for hand in self.hands if hand.total and not hand.is_doubled]
        if first.stake or undoubled:
            return first.stake or undoubled[0]
        return first.total // 2 if first.total and first.total % 2 == 0 else None

    def total_of(self, hand: _Hand) -> Cents | None:
        stake = hand.stake or self.stake
        return hand.total or (stake and stake * (2 if hand.is_doubled else 1))

    @property
    def has_sure_pair(self) -> bool:
        """After a second split, the rows do not show which hand began with the box's second card."""
        return len({tuple(hand.cards[:1]) for hand in self.hands[1:]}) <= 1

    def cards_and_plays(self) -> Lines:
        first, *others = self.hands
        rows = self._deal(first, 1, first.cards[:1] or [NOT_SEEN]) if self.is_split else []
        for hand in others:  # each is taken to have been split off the first
            rows += self._deal(hand, 1, hand.cards[:1] or [NOT_SEEN])
            rows.append(self._row(hand, 1, "split"))
        for number, hand in enumerate(self.hands, start=1):
            rows += self._played_out(hand, number)
        return rows

    def _played_out(self, hand: _Hand, number: int) -> Lines:
        rows = []
        dealt = 1 if self.is_split else 0
        held = 2
        for play in hand.plays:
            held += play == "hit"
            if play not in _ON_TWO_CARDS:
                continue
            rows += self._deal(hand, number, hand.cards[dealt:held])
            dealt = held
            amount = self._doubled_for(hand) if play == "double" else ""
            rows.append(self._row(hand, number, play, amount=amount))
        return rows + self._deal(hand, number, hand.cards[dealt:])

    def _doubled_for(self, hand: _Hand) -> str:
        if not (hand.total and self.stake and hand.total > self.stake):
            return ""
        return format_money(hand.total - self.stake)

    def _deal(self, hand: _Hand, number: int, cards: list[str]) -> Lines:
        return [self._row(hand, number, "deal", cards=" ".join(cards))] if cards else []

    def _row(self, hand: _Hand, number: int, event: str, **cells: str) -> tuple[int, Meanings]:
        return hand.line, {"event": event, "player": hand.cells["player"], "hand": self.name_of(number), **cells}

    def name_of(self, number: int) -> str:
        return str(number) if self.is_split else ""


class ExportedRound:
    def __init__(self, rows: Lines, cents: ReadAmount) -> None:
        self._rows = rows
        self._cents = cents
        self._sides: Lines = []
        hands: dict[str, list[_Hand]] = {}
        for line, cells in rows:
            if as_word(cells.get("wager") or MAIN) not in MAIN_SPELLINGS:
                self._sides.append((line, cells))
            elif any(cells.get(meaning) for meaning in (HAND_CARDS, "stake", "total_stake", "paid")):
                hands.setdefault(player_key(cells["player"]), []).append(_Hand(line, cells, cents))
        self._boxes = {player: _Box(own) for player, own in hands.items()}

    def cards_and_plays(self) -> Lines:
        rows = [row for box in self._boxes.values() for row in box.cards_and_plays()]
        line, cards = self._dealers_cards()
        return [*rows, (line, {"event": "deal", "hand": DEALER, "cards": cards})] if cards else rows

    def _dealers_cards(self) -> tuple[int, str]:
        """A hand that was over early may show only those that the dealer had by then."""
        line, fullest = max(self._rows, key=lambda row: len(row[1][DEALER_CARDS]))
        cards = fullest[DEALER_CARDS]
        for other_line, cells in self._rows:
            if not cards.startswith(cells[DEALER_CARDS]):
                message = f"The dealer's cards differ from those on line {line}, which is of the same round."
                raise CellError(DEALER_CARDS, message, other_line)
        return line, cards

    def wagers(self, paid_is: str) -> Lines:
        rows = []
        for box in self._boxes.values():
            for number, hand in enumerate(box.hands, start=1):
                rows.append((hand.line, self._main_wager(box, hand, number, paid_is)))
            rows += self._insurance(box)
        return rows + [(line, self._side_wager(cells)) for line, cells in self._sides]

    def _main_wager(self, box: _Box, hand: _Hand, number: int, paid_is: str) -> Meanings:
        total = box.total_of(hand)
        standing = format_money(box.stake) if box.stake else "?"
        cells = hand.cells | {
            "wager": MAIN,
            "hand": box.name_of(number),
            "stake": format_money(total) if total else "",
            "standing": standing if number == 1 else "",
        }
        lost_some = "surrender" in hand.plays or (self._dealer_has_blackjack() and (box.is_split or hand.is_doubled))
        won_nothing = bool(cells["paid"]) and not self._cents(hand.line, cells["paid"])
        if paid_is == "winnings" and lost_some and won_nothing and as_word(cells["result"]) != "push":
            cells |= {"paid": "", "result": "lose"}  # winnings of 0 do not say how much was taken
        return cells

    def _dealer_has_blackjack(self) -> bool:
        _, cards = self._dealers_cards()
        return sorted(card.points for card in cards_in(cards)) == [1, 10]

    def _insurance(self, box: _Box) -> Lines:
        """It is the box's, though each of its hands' rows may repeat it."""
        for hand in box.hands:
            stake = hand.cells.get("insurance_stake")
            if stake and self._cents(hand.line, stake):
                paid = hand.cells["insurance_paid"]
                cells = {"player": hand.cells["player"], "wager": INSURANCE, "stake": stake, "paid": paid}
                return [(hand.line, cells)]
        return []

    def _side_wager(self, cells: Meanings) -> Meanings:
        side = cells | {"hand": "", "stake": cells.get("stake") or cells.get("total_stake", "")}
        box = self._boxes.get(player_key(cells["player"]))
        if box and not box.has_sure_pair:
            side["standing"] = "?"  # so that it is not judged on cards that may not be its own
        return side
