"""Proof that a roulette rulebook gives every wager one outcome on every pocket, and that each value can apply."""

from collections.abc import Iterator

from games.money import parse_money
from games.roulette.call_bets import CALL_BETS, wagers_of
from games.roulette.schema import ON_SECOND_ZERO, has_prison
from games.roulette.vocabulary import VOCABULARY
from games.roulette.wheel import WHEEL_NAMES, zeros_of
from games.rulebooks.model import Rulebook
from games.rulebooks.schema import Fault


def prove(book: Rulebook) -> list[Fault]:
    faults = [fault for name in book.wagers_judged for fault in _wager_faults(book, name)]
    if has_prison(book) and ON_SECOND_ZERO not in book.values:
        message = "Houses differ on what another zero does to a wager in prison. Write loses, stays or double_prison."
        faults.append((ON_SECOND_ZERO, message))
    return [*dict.fromkeys(faults), *_limit_faults(book)]


def why_idle(book: Rulebook, path: str) -> str | None:
    section, name, *setting = path.split(".")
    if section != "wagers":
        return None
    if setting == ["handling", "locked"]:
        return "A wager lasts one spin, so there is no time at which it could be locked."
    if setting[0] == "pays" and name in CALL_BETS:
        return "A call bet's pieces are paid as the wagers where they lie."
    if setting[0] == "pays" and setting[1] != "any":
        return "A wager has one price, on whichever of its numbers it wins."
    return None


def why_overruled(book: Rulebook, path: str) -> str | None:
    if path == ON_SECOND_ZERO and not has_prison(book):
        return "No wager goes to prison, so this would have no effect."
    if path.startswith("stake.") and "stake_outside_limits" in book.checks_off:
        return "The check of stakes against their limits is off, so this would have no effect."
    return None


def _wager_faults(book: Rulebook, name: str) -> Iterator[Fault]:
    path = f"wagers.{name}"
    title = VOCABULARY.title(name)
    zeros = zeros_of(book)
    if name not in VOCABULARY.wager_groups:
        yield path, f"Roulette has no {title}. If the house offers it, write checked: no and nothing else."
        return
    pieces = {chip.wager for wager, chips in wagers_of(zeros).items() if wager.wager == name for chip in chips}
    if not pieces:
        # The fault goes where the author has written: on the wheel, if that is what they changed.
        at = "play.zeros" if "play.zeros" in book.own and f"{path}.play.mechanic" not in book.own else path
        yield at, f"A wheel with {WHEEL_NAMES[zeros]} has no {title}. Set that wager as not offered, or not checked."
    mechanic = "call_bet" if name in CALL_BETS else VOCABULARY.wager_groups[name]
    if book.text(f"{path}.play.mechanic") != mechanic:
        yield f"{path}.play.mechanic", f"{title} is always played as {mechanic}."
    for piece in sorted(pieces):
        if f"wagers.{piece}.pays.any" not in book.values:
            needed = "" if piece == name else f", and {title} has a piece there"
            yield f"wagers.{piece}.pays", f"{VOCABULARY.title(piece)} has no price{needed}. Write one, such as 2 to 1."


def _limit_faults(book: Rulebook) -> Iterator[Fault]:
    """The inside minimum is on a total, so it may well be above the most on one spot."""
    for name, group in VOCABULARY.wager_groups.items():
        if name not in book.wagers_judged or name in CALL_BETS:
            continue
        least_at = _stated(book, f"wagers.{name}.stake.least", "stake.outside.least" if group == "outside" else "")
        most_at = _stated(book, f"wagers.{name}.stake.most", f"stake.{group}.most")
        least = book.text(least_at)
        most = book.text(most_at)
        is_of_a_group = least_at.startswith("stake.") or most_at.startswith("stake.")
        if is_of_a_group and least and most and parse_money(least) > parse_money(most):
            at = least_at if least_at in book.own else most_at
            yield at, f"No stake on {VOCABULARY.title(name)} is at least {least} and at most {most}."
            return


def _stated(book: Rulebook, own: str, of_group: str) -> str:
    return own if own in book.values else of_group
