"""Proof that a blackjack rulebook has a price for every win, and that each of its values can apply."""

from collections.abc import Iterator

from games.blackjack.schema import PRICES, case_name
from games.blackjack.vocabulary import INSURANCE, MAIN, VOCABULARY
from games.problems import listed
from games.rulebooks.model import Rulebook
from games.rulebooks.schema import Fault


def prove(book: Rulebook) -> list[Fault]:
    if MAIN not in book.wagers or MAIN in book.wagers_withdrawn:
        return [(f"wagers.{MAIN}", "Every box plays for its main wager, so the rulebook must offer it.")]
    wagers = dict.fromkeys((MAIN, *book.wagers_judged))
    return [fault for name in wagers for fault in _wager_faults(book, name)]


def _wager_faults(book: Rulebook, name: str) -> Iterator[Fault]:
    path = f"wagers.{name}"
    played_as = book.text(f"{path}.play.mechanic")
    if not played_as:
        yield path, "The wager has no mechanic. Give it one under play, or write checked: no."
    elif name in PRICES and played_as != name:
        yield f"{path}.play.mechanic", f"A log's {name} is always played as {name}. Give this wager another name."
    elif played_as in (MAIN, INSURANCE) and played_as != name:
        yield f"{path}.play.mechanic", f"A box has one wager that is played as {played_as}. Change that one's terms."
    else:
        for key in PRICES[played_as] or ("any",):
            if book.entry(f"{path}.pays", key) is None:
                case = "" if key == "any" else f" on {case_name(key)}"
                yield f"{path}.pays", f"{VOCABULARY.title(name)} can win{case}, and has no price for that."


def why_idle(book: Rulebook, path: str) -> str | None:
    section, *keys = path.split(".")
    if section != "wagers":
        return None
    wager, part, *rest = keys
    if rest == ["locked"]:
        return "Every wager is decided in its own round, so none is ever locked."
    prices = _keys_of(book, wager)
    if prices is None or part != "pays" or rest[0] in ("any", *prices):
        return None
    if not prices:
        return f"{VOCABULARY.title(wager)} has one price."
    return f"{VOCABULARY.title(wager)} has prices only for {listed(prices)}."


def why_overruled(book: Rulebook, path: str) -> str | None:
    if not path.endswith(".pays.any"):
        return None
    prices = _keys_of(book, path.split(".")[1])
    own_prices = book.under(path.removesuffix(".any"))
    if prices and all(key in own_prices for key in prices):
        return "Every way to win has a price of its own, so this one for any other would have no effect."
    return None


def _keys_of(book: Rulebook, wager: str) -> tuple[str, ...] | None:
    return PRICES.get(book.text(f"wagers.{wager}.play.mechanic"))
