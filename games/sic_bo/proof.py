"""Proof that a sic bo rulebook has a price for every win, and that each of its values can apply."""

from collections.abc import Iterator

from games.problems import listed
from games.rulebooks.model import Rulebook
from games.rulebooks.pricing import mechanic_fault, missing_prices, why_price_idle, why_price_overruled
from games.rulebooks.schema import Fault
from games.sic_bo.schema import case_name
from games.sic_bo.spots import SHAPES
from games.sic_bo.throws import WAYS
from games.sic_bo.vocabulary import VOCABULARY
from games.sic_bo.wagers.mechanics import MECHANICS, Mechanic
from games.sic_bo.wagers.pay_table import mechanic_of


def prove(book: Rulebook) -> list[Fault]:
    return [fault for name in book.wagers_judged for fault in _wager_faults(book, name)]


def _wager_faults(book: Rulebook, name: str) -> Iterator[Fault]:
    path = f"wagers.{name}"
    played_as = book.text(f"{path}.play.mechanic")
    if fault := mechanic_fault(book, name, MECHANICS):
        yield fault
    elif played_as in SHAPES and played_as != name:
        yield f"{path}.play.mechanic", f"A log can name several faces only for {listed(SHAPES)}. Use {played_as}."
    else:
        yield from missing_prices(book, name, VOCABULARY.title(name), _keys_that_win(MECHANICS[played_as]), case_name)


def _keys_that_win(mechanic: Mechanic) -> list[str]:
    """Found by trying every throw on every spot."""
    keys = (mechanic.wins(number or 0, throw) for number in mechanic.numbers for throw in WAYS)
    return [key for key in dict.fromkeys(keys) if key]


def why_idle(book: Rulebook, path: str) -> str | None:
    section, *keys = path.split(".")
    if section != "wagers":
        return None
    wager, part, *rest = keys
    if rest == ["locked"]:
        return "Every wager is decided by its first throw, so none is ever locked."
    mechanic = mechanic_of(book, wager)
    if mechanic is None or part != "pays":
        return None
    return why_price_idle(VOCABULARY.title(wager), rest[0], mechanic.keys)


def why_overruled(book: Rulebook, path: str) -> str | None:
    if not path.endswith(".pays.any"):
        return None
    mechanic = mechanic_of(book, path.split(".")[1])
    return why_price_overruled(book, path, mechanic.keys) if mechanic else None
