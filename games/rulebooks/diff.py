"""What differs between two rulebooks, in plain words."""

from dataclasses import dataclass

from games.log.vocabulary import wager_label
from games.problems import refusal
from games.rulebooks import kinds
from games.rulebooks.describing import edges_of, label_of, ordered_paths, section_of, setting_of, shown
from games.rulebooks.model import BASES, Rulebook, Value


@dataclass(frozen=True, slots=True)
class Change:
    kind: str  # wager, value, edge or citation
    path: str
    sentence: str
    before: str | None
    after: str | None


def diff(old: Rulebook, new: Rulebook) -> list[Change]:
    """Wagers that come and go, then values, then the edges that follow, then changes of rule or basis alone."""
    if old.game != new.game:
        raise refusal(
            f"{old.name} is a rulebook of {old.game} and {new.name} of {new.game}, so they cannot be compared."
        )
    lone = [name for name in dict.fromkeys((*old.wagers, *new.wagers)) if (name in old.wagers) != (name in new.wagers)]
    changes = [
        Change(
            "wager",
            f"wagers.{name}",
            f"{wager_label(name)} is {'now' if name in new.wagers else 'no longer'} permitted.",
            None,
            None,
        )
        for name in lone
    ]
    prefixes = tuple(f"wagers.{name}." for name in lone)
    for path in ordered_paths(new, tuple(path for path in old.values if not path.startswith(prefixes))):
        if not path.startswith(prefixes) and (change := _change(old, new, path)):
            changes.append(change)
    before = {edge.key: edge for edge in edges_of(old)}
    for edge in edges_of(new):
        if (was := before.get(edge.key)) and was.exact != edge.exact:
            sentence = f"The edge on {edge.label} goes from {was} to {edge}."
            changes.append(Change("edge", edge.key, sentence, str(was.exact), str(edge.exact)))
    return sorted(changes, key=lambda change: ("wager", "value", "edge", "citation").index(change.kind))


def _change(old: Rulebook, new: Rulebook, path: str) -> Change | None:
    table, _, key = path.rpartition(".")
    was, now = old.entry(table, key), new.entry(table, key)
    if key == "any" and not (was and now):
        return None  # the entries that stand in its place say what changed
    unsaid = "no" if setting_of(new.game, path).kind is kinds.FLAG else None
    before, after = (value.text if value else unsaid for value in (was, now))
    subject = label_of(new.game, path)
    if path.startswith("wagers."):
        subject = f"{section_of(path)[1]} {subject}"
    if before != after:
        old_words, new_words = ("not set" if text is None else shown(new.game, path, text) for text in (before, after))
        return Change("value", path, f"{subject}: {new_words}, where it was {old_words}.", before, after)
    if was and now and was != now:
        before, after = _source(was), _source(now)
        sentence = f"{subject}: still {shown(new.game, path, now.text)}, but now {after}, where it was {before}."
        return Change("citation", path, sentence, before, after)
    return None


def _source(value: Value) -> str:
    details = (f"rule {value.rule}", value.reference, value.allows and f"which allows {value.allows}")
    return f"{BASES[value.basis]} ({', '.join(filter(None, details))})"
