"""The terms on which each kind of wager is played."""

from fractions import Fraction

from games.log.vocabulary import Vocabulary
from games.money import Cents, parse_money
from games.rulebooks.kinds import parse_ratio
from games.rulebooks.model import Citation, Rulebook, weakest
from games.shared import Shared
from games.table.commission import Commission
from games.table.outcomes import Fate, Outcome


class Spot(Shared):
    """A kind of wager on one number. ``Terms`` makes each only once, so it is quick to look up."""

    def __init__(self, name: str, number: int | None) -> None:
        self.name = name
        self.number = number


class Terms(Shared):
    """A rulebook's entry for one kind of wager, read once."""

    def __init__(
        self,
        book: Rulebook,
        name: str,
        numbers: frozenset[int | None],
        vocabulary: Vocabulary,
        *,
        travels: bool = False,
        cited: Citation | None = None,
    ) -> None:
        """``cited`` is for a group of wagers, which has no entry of its own."""
        self._vocabulary = vocabulary
        self._book = book
        self.name = name
        self.numbers = numbers  # None stands for no number
        self.travels = travels  # from its box to a number
        path = f"wagers.{name}"
        self.cited = cited or book.cite(f"{path}.play.mechanic")
        made = book.values.get(f"{path}.play.made")
        self.timing_cited = made.cited if made else self.cited
        self.marker = book.text(f"{path}.play.marker", "none")
        self.base = book.text(f"{path}.play.base")  # the wager behind which it stands
        self.against = book.flag(f"{path}.play.against")
        self.in_parts = bool(book.under(f"{path}.play.parts"))
        self.divided = bool(book.text(f"{path}.play.divided_by_player"))
        self.callable = book.flag(f"{path}.handling.callable")
        self.locked = book.flag(f"{path}.handling.locked")
        self.left_up = book.flag(f"{path}.handling.left_up")
        self.off_and_on = book.flag(f"{path}.handling.off_and_on")
        self.half_units = book.flag(f"{path}.handling.half_units")
        self.posted_limits = book.flag(f"{path}.handling.posted_limits")
        self.under_general_minimum = self.posted_limits
        self.counts_towards_total = False  # of its group, which is what meets the general minimum
        self.maximum_limits_win = book.flag(f"{path}.handling.maximum_limits_win")
        self.least_stake = parse_money(book.text(f"{path}.stake.least", "0"))
        self.most_stake = parse_money(book.text(f"{path}.stake.most", "0"))  # 0 where there is none
        self.commission = Commission(book, name) if book.text(f"{path}.commission.rate") else None
        self.conversion: Conversion | None = None  # the game sets it
        self.rule = self.cited.rule
        self._stated_at: dict[str, str] = {}  # by setting, where the wager's own entry does not give it
        self._unnumbered_spot = Spot(name, None)
        self._spots: dict[int, Spot] = {}
        self._pays: dict[int | None, Fraction | None] = {}

    def spot(self, number: int | None) -> Spot:
        if number is None:
            return self._unnumbered_spot
        spot = self._spots.get(number)
        if spot is None:
            spot = self._spots.setdefault(number, Spot(self.name, number))  # another thread may have made it
        return spot

    def label(self, number: int | None) -> str:
        return self._vocabulary.label(self.name, number)

    def cite(self, setting: str) -> Citation:
        return self._book.cite(self._stated_at.get(setting) or f"wagers.{self.name}.{setting}")

    def fall_back_on(self, *, least: str = "", most: str = "") -> None:
        """The paths of the limits that hold where the wager has none of its own."""
        if not self.least_stake and least in self._book.values:
            self.least_stake = parse_money(self._book.text(least))
            self._stated_at["stake.least"] = least
        if not self.most_stake and most in self._book.values:
            self.most_stake = parse_money(self._book.text(most))
            self._stated_at["stake.most"] = most

    def pays(self, number: int | None) -> Fraction | None:
        if number not in self._pays:
            entry = self._book.entry(f"wagers.{self.name}.pays", number)
            self._pays[number] = parse_ratio(entry.text) if entry else None
        return self._pays[number]

    def converted(self, number: int | None, stake: Cents | None) -> "Terms | None":
        """The terms of the other wager as which this stake on this number is played. An unread stake may be."""
        conversion = self.conversion
        if conversion is None or number not in conversion.terms.numbers:
            return None
        if stake is not None and stake < conversion.least_stake:
            return None
        return conversion.terms

    def converted_win(self, number: int | None) -> Outcome:
        if self.conversion is None:
            raise KeyError(f"{self.name} is never played as another wager")
        return self.conversion.win(number)


class Conversion(Shared):
    """From some stake up, the house plays a wager as another that pays better, without being asked."""

    def __init__(self, book: Rulebook, terms: Terms, least_stake: Cents, cited: Citation) -> None:
        self._book = book
        self.terms = terms  # of the other wager, on the numbers where this happens
        self.least_stake = least_stake
        self._cited = cited
        self._wins: dict[int | None, Outcome] = {}

    def win(self, number: int | None) -> Outcome:
        if number not in self._wins:
            pays = self._book.entry(f"wagers.{self.terms.name}.pays", number)
            if pays is None:
                raise KeyError(f"{self.terms.name} has no pay table entry for {number}")
            cited = weakest(pays.cited, self._cited)
            why = f"as a {self.terms.label(None)} at {pays.text}"
            self._wins[number] = Outcome(Fate.WINS, parse_ratio(pays.text), cited, why)
        return self._wins[number]
