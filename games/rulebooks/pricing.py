"""The parts of a proof that games share, where each wager names a mechanic and has a price for each way to win."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from games.problems import listed
from games.rulebooks.model import Rulebook
from games.rulebooks.schema import Fault

ANY = "any"


def mechanic_fault(book: Rulebook, wager: str, mechanics: Collection[str]) -> Fault | None:
    """A wager needs a mechanic, and one that is named after a mechanic needs that one."""
    path = f"wagers.{wager}"
    played_as = book.text(f"{path}.play.mechanic")
    if not played_as:
        return path, "The wager has no mechanic. Give it one under play, or write checked: no."
    if wager in mechanics and played_as != wager:
        return f"{path}.play.mechanic", f"A log's {wager} is always played as {wager}. Give this wager another name."
    return None


def missing_prices(
    book: Rulebook, wager: str, title: str, keys_that_win: Iterable[str], case_name: Callable[[str], str]
) -> Iterator[Fault]:
    path = f"wagers.{wager}.pays"
    for key in keys_that_win:
        if book.entry(path, key) is None:
            case = "" if key == ANY else f" on {case_name(key)}"
            yield path, f"{title} can win{case}, and has no price for that."


def why_price_idle(title: str, key: str, keys: Sequence[str]) -> str | None:
    """``keys`` are the ways to win that the wager's mechanic can price apart."""
    if key == ANY or key in keys:
        return None
    if not keys:
        return f"{title} has one price, whatever it wins on."
    return f"{title} has prices only for {listed(keys)}."


def why_price_overruled(book: Rulebook, path: str, keys_that_win: Collection[str]) -> str | None:
    """``path`` is that of the price for any way to win."""
    own_prices = book.under(path.removesuffix(f".{ANY}"))
    if keys_that_win and all(key != ANY and key in own_prices for key in keys_that_win):
        return "Every way to win has a price of its own, so this one for any other would have no effect."
    return None
