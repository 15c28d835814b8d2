"""The exact house edges, from the same pay table that settles a throw."""

from fractions import Fraction

from games.rulebooks.model import Rulebook
from games.sic_bo.throws import ALL_WAYS, WAYS
from games.sic_bo.wagers.mechanics import DIFFERENT, PAIR, TOTALS
from games.sic_bo.wagers.pay_table import PayTable, pay_table_of

# Where a wager's spots differ in their edge: one spot for each case.
_CASES: dict[str, dict[str, int]] = {
    "total": {str(total): total for total in TOTALS},
    "three_faces": {PAIR: 112, DIFFERENT: 123},
}


def edges(book: Rulebook) -> dict[str, Fraction]:
    pay_table = pay_table_of(book)
    by_key = {}
    for name, terms in pay_table.terms.items():
        cases = _CASES.get(book.text(f"wagers.{name}.play.mechanic"))
        if cases is None:
            any_spot = next(iter(terms.numbers))
            by_key[name] = _edge(pay_table, name, any_spot)
            continue
        for case, number in cases.items():
            by_key[f"{name}:{case}"] = _edge(pay_table, name, number)
    return by_key


def _edge(pay_table: PayTable, wager: str, number: int | None) -> Fraction:
    gains = (ways * pay_table.outcome(wager, number, throw).ratio for throw, ways in WAYS.items())
    return -sum(gains, Fraction()) / ALL_WAYS
