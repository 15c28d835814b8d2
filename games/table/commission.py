"""What the house charges for a wager that has no edge of its own."""

from fractions import Fraction

from games.money import Cents, Rounding, format_money, parse_money
from games.rulebooks.kinds import parse_percent, parse_ratio
from games.rulebooks.model import Citation, Rulebook, weakest
from games.shared import Shared

_MOST_REMEMBERED = 2_000  # stakes


class Commission(Shared):
    def __init__(self, book: Rulebook, wager: str) -> None:
        self._book = book
        self._pays = f"wagers.{wager}.pays"
        path = f"wagers.{wager}.commission"
        self._path = path
        self._of = book.text(f"{path}.of", "stake")
        self._least = parse_money(book.text(f"{path}.least", "0"))
        self._rounding = Rounding(parse_money(book.text("money.unit")), book.text("money.commission_rounding"))
        self.refunded = book.flag(f"{path}.refunded")
        # It comes off the winnings wherever no row shows it, so the whole of them is too much. The game sets this.
        self.is_deducted = False
        self._rates: dict[int | None, Fraction] = {}
        self._on_a_win: dict[int | None, bool] = {}
        self._owed: dict[tuple[int | None, Cents], tuple[Cents, ...]] = {}

    def on_a_win(self, number: int | None) -> bool:
        """Whether it is due only when the wager wins, and not when it is made."""
        if number not in self._on_a_win:
            self._on_a_win[number] = self._setting("when", number) == "won"
        return self._on_a_win[number]

    def owed(self, number: int | None, stake: Cents) -> tuple[Cents, ...]:
        """The commission on a stake, then the exact amount if that is right too."""
        amounts = self._owed.get((number, stake))
        if amounts is None:
            rate = self._rate_on(number)
            least = self._least if stake else 0
            rounded = self._rounding.right_amounts(stake * rate.numerator, rate.denominator)
            amounts = tuple([max(least, amount) for amount in rounded])
            if len(self._owed) < _MOST_REMEMBERED:
                self._owed[number, stake] = amounts
        return amounts

    def owed_on_raise(self, number: int | None, old: Cents, new: Cents, charged: Cents | None) -> tuple[Cents, ...]:
        """What the new total owes, less what the old one did, rounded or exact."""
        after = self.owed(number, new)
        if not old:
            return after
        before = self.owed(number, old)
        amounts = [after[0] - before[0]]
        exact = self.exact(number, new - old)
        if exact.denominator == 1 and not self._least:
            amounts.append(exact.numerator)
        may_have_paid = [paid for paid in before if charged is None or paid == charged]
        for total in after:
            amounts += [total - paid for paid in may_have_paid if total >= paid]
        return tuple(amounts)

    def terms_cited(self, number: int | None) -> list[Citation]:
        paths = [self._path_for(setting, number) for setting in ("rate", "of", "when", "least")]
        return [self._book.cite(path) for path in paths if path in self._book.values]

    def cite(self, number: int | None, stake: Cents, charged: Cents) -> Citation:
        citations = self.terms_cited(number)
        if self._rounding.decides(self.exact(number, stake), charged):
            citations.append(self._book.cite("money.commission_rounding"))
        return weakest(*citations)

    def describe(self, number: int | None, stake: Cents) -> str:
        """``5% of the stake``, and whatever else makes the amount what it is."""
        share = f"{self._setting('rate', number)} of the {self._of}"
        exact = self.exact(number, stake)
        if self._rounding.apply(exact) < self._least:
            return f"{share}, and at least {format_money(self._least)}"
        return share + self._rounding.describe(exact)

    def exact(self, number: int | None, stake: Cents) -> Fraction:
        return stake * self._rate_on(number)

    def _rate_on(self, number: int | None) -> Fraction:
        """As a share of the stake, even where it is charged on the win."""
        if number not in self._rates:
            rate = parse_percent(self._setting("rate", number))
            pays = self._book.entry(self._pays, number)
            if pays and self._of == "win":
                rate *= parse_ratio(pays.text)
            self._rates[number] = rate
        return self._rates[number]

    def _setting(self, name: str, number: int | None) -> str:
        return self._book.text(self._path_for(name, number))

    def _path_for(self, name: str, number: int | None) -> str:
        """A number's own figure comes before the general one."""
        own = f"{self._path}.{name}.{number}"
        return own if own in self._book.values else f"{self._path}.{name}"
