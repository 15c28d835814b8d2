"""Changing a rulebook value by value, as a form does."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from games.registry import GAMES
from games.rulebooks import kinds
from games.rulebooks.describing import ordered_paths, setting_of
from games.rulebooks.dumping import dump_differences, dump_whole
from games.rulebooks.extending import is_fixed
from games.rulebooks.model import Rulebook, Value

# How a wager is built is changed in the YAML. These are the choices within it.
_PLAY_CHOICES = ("barred", "made", "may_be_put", "units")


@dataclass(frozen=True, slots=True)
class Editable:
    path: str
    kind: kinds.Kind
    value: Value
    stated: bool  # the rulebook has this very path; otherwise ``value`` is what applies in its absence
    inherited: Value | None  # in the rulebook that this one extends

    @property
    def fixed(self) -> bool:
        return self.inherited is not None and is_fixed(self.inherited)


def editables(book: Rulebook, parent: Rulebook | None) -> list[Editable]:
    found = []
    for path in ordered_paths(book, _unstated(book)):
        keys, kind = path.split("."), setting_of(book.game, path).kind
        if (keys[0] == "wagers" and keys[2] == "play" and keys[3] not in _PLAY_CHOICES) or len(kind.choices) == 1:
            continue
        inherited = _effective(parent, path) if parent and (keys[0] != "wagers" or keys[1] in parent.wagers) else None
        found.append(Editable(path, kind, _effective(book, path), path in book.values, inherited))
    return found


def edited_source(book: Rulebook, parent: Rulebook | None, texts: Mapping[str, str], own: Collection[str]) -> str:
    """The YAML after a form was saved. ``own`` holds values to keep as the house's although they equal the parent's."""
    fields = {each.path: each for each in editables(book, parent) if each.path in texts}
    if parent is None:
        changed = {
            path: replace(each.value, text=texts[path])
            for path, each in fields.items()
            if texts[path] != each.value.text
        }
        return dump_whole(replace(book, values={**book.values, **changed}))
    kept = {path: book.values[path].text for path in book.own if path not in fields}
    for path, each in fields.items():
        # An entry that the rulebook does not state follows its "any", or the default, until it is changed.
        follows = each.inherited if each.stated else each.value
        if path in own or follows is None or texts[path] != follows.text:
            kept[path] = texts[path]
    heading = {"name": book.name, "title": book.title, "extends": parent.name}
    order = ordered_paths(book, tuple(kept))
    return dump_differences(book.game, heading, {path: kept[path] for path in order if path in kept})


def _effective(book: Rulebook, path: str) -> Value:
    table, _, key = path.rpartition(".")
    if value := book.entry(table, key):
        return value
    if not path.startswith("wagers."):
        return Value("", "house rules", "assumed")
    return Value("0.00" if key == "least" else "no", *book.cite(path))


def _unstated(book: Rulebook) -> tuple[str, ...]:
    """Paths that the rulebook leaves to a default, and that a form should offer all the same."""
    handling = [each.steps[-1] for each in GAMES[book.game].settings if each.steps[2:3] == ["handling"]]
    paths = []
    for name in book.wagers:
        wager = f"wagers.{name}"
        paths += [f"{wager}.handling.{flag}" for flag in handling]
        if book.under(f"{wager}.commission"):
            paths.append(f"{wager}.commission.least")
        if book.under(f"{wager}.limit"):
            paths += [f"{wager}.limit.{point}" for point in book.numbers("play.points")]
        if book.text(f"{wager}.play.mechanic") == "one_roll" and len(book.numbers(f"{wager}.play.wins")) > 1:
            paths += [f"{wager}.pays.{total}" for total in book.numbers(f"{wager}.play.wins")]
    return tuple(paths)
