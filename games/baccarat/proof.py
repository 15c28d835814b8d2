"""Proof that a baccarat rulebook has a price for every win, and that each of its values can apply."""

from collections.abc import Iterator

from games.baccarat.phrases import case_name
from games.baccarat.ruling import with_a_hole
from games.baccarat.tableau import BANKER, HANDS
from games.baccarat.vocabulary import VOCABULARY
from games.baccarat.wagers.mechanics import ANY, MECHANICS, STANDS_OFF, Mechanic
from games.baccarat.wagers.pay_table import mechanic_of
from games.rulebooks.kinds import parse_percent, parse_ratio
from games.rulebooks.model import Rulebook
from games.rulebooks.pricing import mechanic_fault, missing_prices, why_price_idle, why_price_overruled
from games.rulebooks.schema import Fault


def prove(book: Rulebook) -> list[Fault]:
    return [fault for name in book.wagers_judged for fault in _wager_faults(book, name)]


def _wager_faults(book: Rulebook, name: str) -> Iterator[Fault]:
    path = f"wagers.{name}"
    played_as = book.text(f"{path}.play.mechanic")
    if fault := mechanic_fault(book, name, MECHANICS):
        yield fault
    else:
        yield from missing_prices(book, name, VOCABULARY.title(name), _keys_that_win(MECHANICS[played_as]), case_name)
        yield from _commission_faults(book, path)


def _keys_that_win(mechanic: Mechanic) -> list[str]:
    """Found by trying every way in which a coup can fall."""
    if mechanic.wins is None:
        return [ANY]
    keys = {mechanic.wins(fall) for fall in with_a_hole().falls}
    return sorted(key for key in keys if key and key != STANDS_OFF)


def _commission_faults(book: Rulebook, wager_path: str) -> Iterator[Fault]:
    path = f"{wager_path}.commission"
    if not book.under(path):
        return
    rate = book.text(f"{path}.rate")
    if not rate or not book.text(f"{path}.when"):
        yield path, "A commission needs its rate, and when: won."
    elif any(parse_ratio(price.text) <= parse_percent(rate) for price in book.under(f"{wager_path}.pays").values()):
        yield f"{path}.rate", f"A commission of {rate} of the stake would leave nothing of a win."


def why_idle(book: Rulebook, path: str) -> str | None:
    section, *keys = path.split(".")
    if section != "wagers":
        return None
    wager, part, *rest = keys
    played_as = book.text(f"wagers.{wager}.play.mechanic")
    if rest == ["locked"]:
        return "Every wager is decided by its first coup, so none is ever locked."
    if rest == ["stands_off_on"] and played_as != BANKER:
        return "Only a wager on Banker can stand off on a win."
    if part == "commission" and played_as not in HANDS:
        return "Only a wager on Player or Banker can carry a commission."
    if part == "commission" and not book.text(f"wagers.{wager}.commission.when"):
        return "The wager has no commission. To add one, write its rate, and when: won."
    mechanic = mechanic_of(book, wager)
    if mechanic is None or part != "pays":
        return None
    return why_price_idle(VOCABULARY.title(wager), rest[0], mechanic.keys)


def why_overruled(book: Rulebook, path: str) -> str | None:
    if path.endswith(".commission.least"):
        rate = book.text(path.removesuffix("least") + "rate", "0%")
        return None if parse_percent(rate) else "The rate is 0%, so there is no commission."
    mechanic = mechanic_of(book, path.split(".")[1]) if path.endswith(".pays.any") else None
    return why_price_overruled(book, path, _keys_that_win(mechanic)) if mechanic else None
