"""Proof that a sic bo rulebook has a price for every win, and that each of its values can apply."""

from collections.abc import Iterator

from games.problems import listed
from games.rulebooks.model import Rulebook
from games.rulebooks.schema import Fault
from games.sic_bo.schema import case_name
from games.sic_bo.spots import SHAPES
from games.sic_bo.throws import WAYS
from games.sic_bo.vocabulary import VOCABULARY
from games.sic_bo.wagers.mechanics import ANY, MECHANICS, Mechanic
from games.sic_bo.wagers.pay_table import mechanic_of


def prove(book: Rulebook) -> list[Fault]:
    return [fault for name in book.wagers_judged for fault in _wager_faults(book, name)]


def _wager_faults(book: Rulebook, name: str) -> Iterator[Fault]:
    path = f"wagers.{name}"
    played_as = book.text(f"{path}.play.mechanic")
    if not played_as:
        yield path, "The wager has no mechanic. Give it one under play, or write checked: no."
    elif name in MECHANICS and played_as != name:
        yield f"{path}.play.mechanic", f"A log's {name} is always played as {name}. Give this wager another name."
    elif played_as in SHAPES and played_as != name:
        yield f"{path}.play.mechanic", f"A log can name several faces only for {listed(SHAPES)}. Use {played_as}."
    else:
        for key in _keys_that_win(MECHANICS[played_as]):
            if book.entry(f"{path}.pays", key) is None:
                case = "" if key == ANY else f" on {case_name(key)}"
                yield f"{path}.pays", f"{VOCABULARY.title(name)} can win{case}, and has no price for that."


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
    if mechanic is None or part != "pays" or rest[0] in (ANY, *mechanic.keys):
        return None
    if not mechanic.keys:
        return f"{VOCABULARY.title(wager)} has one price, whatever it wins on."
    return f"{VOCABULARY.title(wager)} has prices only for {listed(mechanic.keys)}."


def why_overruled(book: Rulebook, path: str) -> str | None:
    if not path.endswith(".pays.any"):
        return None
    mechanic = mechanic_of(book, path.split(".")[1])
    own_prices = book.under(path.removesuffix(".any"))
    if mechanic and mechanic.keys and all(key in own_prices for key in mechanic.keys):
        return "Every way to win has a price of its own, so this one for any other would have no effect."
    return None
