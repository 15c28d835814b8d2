"""What follows a seat in an entry: the names of wagers, and the words that are said of them."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from games.game import Game
from games.game.shorthand import Cells, EntryError, TypedSpot
from games.log.rows import way_to_offer
from games.log.vocabulary import CALLS
from games.problems import quoted, suggestion
from games.recorder.chips import CASH_SIGNS, FIGURE, SUM, Purse
from games.recorder.questions import KEPT_UP

AMOUNT = rf"(?:{FIGURE}|\?)"
WHEN = "when"  # no column: it says on which side of the last round a bet belongs

# The cells that each word for an act stands for. A game may add its own.
ACTS: dict[str, Cells] = {
    "up": {"event": "standing"},
    "take": {"event": "take"},
    "back": {"event": "return"},
    "left": {"event": "return", "value": "stays"},
    "keep": {"event": "return", "value": "stays", "note": KEPT_UP},
    **{call: {"event": "call", "value": call} for call in CALLS},
}
_REMOVE = "remove"  # typed as a minus before the wager

# What else a word may say of a wager. Each is a column, but for ``paid``.
_DETAILS = {
    "amount": re.compile(f"({SUM})"),
    "commission": re.compile(f"v({AMOUNT})"),
    "marker": re.compile(r"/([a-z]+)"),
    "item": re.compile("(late|verbal|coupon)"),
    "value": re.compile("(down|stays)"),
    "paid": re.compile(f"=({SUM}(?:-{SUM})?)"),
}
_WHEN_SAID = re.compile("(was|past)")
_FIGURES_WITH_SLIP = re.compile(r"(?P<name>[a-z_]*|\W)(?P<figures>[0-9].*)")
_BEFORE_AMOUNTS = ("", "=", "v", *CASH_SIGNS)
_CASH_RUN_ON = re.compile(f"(?<=[a-z0-9])(?=[{CASH_SIGNS}])")


@dataclass
class Phrase:
    """A wager with what is said of it, or with no ``wager`` what is said of the whole seat."""

    wager: str = ""
    figures: str = ""  # run on to its name: its numbers, or else its amount
    said: dict[str, str] = field(default_factory=dict)  # its ``act``, and its details

    def add(self, detail: str, text: str, word: str) -> None:
        if detail not in self.said:
            self.said[detail] = text
        elif detail == "item":
            self.said[detail] += f" {text}"
        else:
            raise EntryError(f"{quoted(word)} says again what has been said of this wager.")


class PhraseReader:
    """Reads phrases as they are meant at one game, where the rulebook adds ``own_wagers`` to the game's."""

    def __init__(self, game: Game, own_wagers: Collection[str]) -> None:
        self._shorthand = game.shorthand
        self._vocabulary = game.vocabulary
        self._own_wagers = own_wagers
        self._acts = ACTS | dict(game.shorthand.acts)
        self._names = self._wagers_by_name()
        self._details = _DETAILS | {WHEN: _WHEN_SAID} if game.shorthand.winners_may_follow else _DETAILS

    def phrases(self, text: str) -> list[Phrase]:
        opening = Phrase()  # what is said before any wager is named
        named: list[Phrase] = []
        spaced = re.sub(r"\s*([=/])\s*", r" \1", text)
        for word in _CASH_RUN_ON.sub(" ", spaced).split():
            said = self._said_by(word)
            if said is None:
                named.append(self._phrase_begun_by(word))
            else:
                phrase = named[-1] if named else opening
                phrase.add(*said, word)
        if not named:
            return [opening]
        if opening.said.keys() - {"act", WHEN}:
            raise EntryError(f"Name the wager first, then its amount: 3 {self._shorthand.examples.wager} 12.")
        for phrase in named:  # a word before them all, such as up or off, is said of each
            phrase.said = opening.said | phrase.said
        return named

    def spots(self, phrase: Phrase, purse: Purse) -> list[TypedSpot]:
        """One for each of the phrase's numbers."""
        if not phrase.wager:
            return [TypedSpot({}, None)]
        if self._figures_are_numbers(phrase):
            return [self._shorthand.spot(phrase.wager, figures) for figures in phrase.figures.split(",")]
        if not phrase.figures:
            return [TypedSpot({"wager": phrase.wager}, None)]
        if "amount" in phrase.said:
            raise EntryError(f"{self._vocabulary.title(phrase.wager)} has no number, so give it one amount.")
        return [TypedSpot({"wager": phrase.wager, "amount": purse.money(phrase.figures)}, None)]

    def cells_said(self, phrase: Phrase, purse: Purse) -> Cells:
        """The event that a phrase's words make, with its other cells."""
        cells = dict(phrase.said)
        act = cells.pop("act", "")
        paid = cells.pop("paid", "")
        if paid:
            if act or "amount" in cells:
                raise EntryError("A payment has one amount, after its =. Change comes after a minus: =25-4.")
            return cells | {"event": "pay", "amount": purse.less_change(paid)}
        if "amount" in cells:
            cells["amount"] = purse.money(cells["amount"])
        if cells.get(WHEN) == "past":
            cells["item"] = f"late {cells.get('item', '')}".strip()
        if act == _REMOVE:
            return cells | {"event": "remove"}
        if act:
            return cells | self._acts[act]
        return cells | {"event": "bet"}

    def _wagers_by_name(self) -> dict[str, str]:
        names = {wager: wager for wager in self._vocabulary.wager_titles}
        names.update(self._vocabulary.wager_aliases)
        names.update(self._shorthand.short_names)
        for wager in self._own_wagers:
            if wager not in names or names[wager] in self._vocabulary.later_wagers:
                names[wager] = wager
        return names

    def _said_by(self, word: str) -> tuple[str, str] | None:
        """Which detail a word gives, and its text. ``None`` where the word must be a wager."""
        for detail, pattern in self._details.items():
            if match := pattern.fullmatch(word):
                return detail, match[1]
        return ("act", word) if word in self._acts else None

    def _phrase_begun_by(self, word: str) -> Phrase:
        phrase = self._wager_named(word.removeprefix("-"))
        if word.startswith("-"):
            phrase.said["act"] = _REMOVE
        return phrase

    def _wager_named(self, word: str) -> Phrase:
        if word in self._names:
            return Phrase(self._names[word])
        run_on = re.fullmatch(rf"(?P<name>[a-z_]+)(?P<figures>{self._shorthand.figures}|\?)", word)
        if run_on and run_on["name"] in self._names:
            return Phrase(self._names[run_on["name"]], run_on["figures"])
        if meanings := self._vocabulary.unclear_wagers.get(run_on["name"] if run_on else word):
            raise EntryError(f"{quoted(word)} could be several wagers. {meanings}")
        raise EntryError(self._slip_in_figures(word) or self._no_wager(word))

    def _slip_in_figures(self, word: str) -> str:
        """Blank unless it is figures with a slip in them, alone or run on to a word that is known."""
        slip = _FIGURES_WITH_SLIP.fullmatch(word)
        if slip is None:
            return ""
        name = slip["name"]
        wager = self._names.get(name)
        if wager is None and (name not in _BEFORE_AMOUNTS or suggestion(word, self._names)):
            return ""
        is_numbered = wager in self._vocabulary.takes_number or wager in self._shorthand.always_numbered
        return f"{quoted(slip['figures'])} is not {'a number for that wager' if is_numbered else 'an amount'}."

    def _no_wager(self, word: str) -> str:
        way_on = suggestion(word, self._names).strip() or way_to_offer(word)
        return f"{quoted(word)} is not a wager. {way_on}"

    def _figures_are_numbers(self, phrase: Phrase) -> bool:
        wager = phrase.wager
        if wager in self._vocabulary.needs_number or wager in self._shorthand.always_numbered:
            return True
        if self._is_the_rulebooks_own(wager):
            return True
        # Where the number may be left out, the figures of a bet that has no other amount are its stake.
        is_bet = "act" not in phrase.said and "paid" not in phrase.said
        return wager in self._vocabulary.takes_number and ("amount" in phrase.said or not is_bet)

    def _is_the_rulebooks_own(self, wager: str) -> bool:
        if wager in self._vocabulary.later_wagers:
            return wager in self._own_wagers
        return wager not in self._vocabulary.wager_titles
