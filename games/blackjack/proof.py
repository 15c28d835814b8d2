"""Proof that a blackjack rulebook has a price for every win, and that each of its values can apply."""

from collections.abc import Iterator

from games.blackjack.schema import PRICES, case_name
from games.blackjack.vocabulary import INSURANCE, MAIN, VOCABULARY
from games.rulebooks.model import Rulebook
from games.rulebooks.pricing import ANY, mechanic_fault, missing_prices, why_price_idle, why_price_overruled
from games.rulebooks.schema import Fault


def prove(book: Rulebook) -> list[Fault]:
    if MAIN not in book.wagers or MAIN in book.wagers_withdrawn:
        return [(f"wagers.{MAIN}", "Every box plays for its main wager, so the rulebook must offer it.")]
    wagers = dict.fromkeys((MAIN, *book.wagers_judged))
    return [fault for name in wagers for fault in _wager_faults(book, name)]


def _wager_faults(book: Rulebook, name: str) -> Iterator[Fault]:
    path = f"wagers.{name}"
    played_as = book.text(f"{path}.play.mechanic")
    if fault := mechanic_fault(book, name, PRICES):
        yield fault
    elif played_as in (MAIN, INSURANCE) and played_as != name:
        yield f"{path}.play.mechanic", f"A box has one wager that is played as {played_as}. Change that one's terms."
    else:
        yield from missing_prices(book, name, VOCABULARY.title(name), PRICES[played_as] or (ANY,), case_name)


def why_idle(book: Rulebook, path: str) -> str | None:
    section, *keys = path.split(".")
    if section != "wagers":
        return None
    wager, part, *rest = keys
    if rest == ["locked"]:
        return "Every wager is decided in its own round, so none is ever locked."
    prices = _keys_of(book, wager)
    if prices is None or part != "pays":
        return None
    return why_price_idle(VOCABULARY.title(wager), rest[0], prices)


def why_overruled(book: Rulebook, path: str) -> str | None:
    if not path.endswith(".pays.any"):
        return None
    return why_price_overruled(book, path, _keys_of(book, path.split(".")[1]) or ())


def _keys_of(book: Rulebook, wager: str) -> tuple[str, ...] | None:
    return PRICES.get(book.text(f"wagers.{wager}.play.mechanic"))
