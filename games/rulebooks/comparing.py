"""What differs between two rulebooks, in plain words."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from games.problems import listed, refusal
from games.rulebooks.describing import Edge, edges_of
from games.rulebooks.model import BASES, Rulebook, Value
from games.rulebooks.naming import ordered_paths, section_title, shown, subject_of
from games.rulebooks.schema import Schema

_KINDS = ("adoption", "wager", "value", "edge", "citation")
_MOST_WAGERS_NAMED = 4
_MOST_EDGES_APART = 5  # where more go from one figure to another, one sentence tells of them
_PERMITTED = "now permitted"
_UNCHECKED = "now offered but not checked"
_WITHDRAWN = "no longer offered"
_NOT_PERMITTED = "no longer permitted"


@dataclass(frozen=True, slots=True)
class Change:
    kind: str  # adoption, wager, value, edge or citation
    path: str
    sentence: str
    before: str | None
    after: str | None


def diff(schema: Schema, old: Rulebook, new: Rulebook) -> list[Change]:
    """Adoptions, wagers that come and go, values, the edges that follow, then changes of rule or basis alone."""
    if old.game != new.game:
        raise refusal(
            f"{old.name} is a rulebook of {old.game} and {new.name} of {new.game}, so they cannot be compared."
        )
    comparison = _Comparison(schema, old, new)
    of_wagers = list(comparison.wager_changes())
    changes = [*of_wagers, *comparison.value_changes(of_wagers), *comparison.edge_changes()]
    return sorted(changes, key=lambda change: _KINDS.index(change.kind))


class _Comparison:
    def __init__(self, schema: Schema, old: Rulebook, new: Rulebook) -> None:
        self.schema = schema
        self.old = old
        self.new = new

    def wager_changes(self) -> Iterator[Change]:
        for name in dict.fromkeys((*self.old.wagers, *self.new.wagers)):
            standing = _standing_in(self.new, name)
            if standing == _standing_in(self.old, name):
                continue
            was_in_the_rulebook = name in self.old.wagers
            if standing == _WITHDRAWN and not was_in_the_rulebook:
                standing = "now in the rulebook, but not offered"
            elif standing == _PERMITTED and was_in_the_rulebook:
                standing = "now offered and checked"
            yield Change("wager", f"wagers.{name}", f"{self.schema.wager_label(name)} is {standing}.", None, None)

    def value_changes(self, of_wagers: list[Change]) -> Iterator[Change]:
        """A wager that comes or goes is told of already, so most of its values are left out."""
        told_of = tuple(f"{change.path}." for change in of_wagers)
        old_paths = [path for path in self.old.values if not path.startswith(told_of)]
        adopted_by_bases: dict[tuple[str, str], list[str]] = defaultdict(list)
        for path in ordered_paths(self.schema, self.new, old_paths):
            if path.startswith(told_of):
                yield from self._term_of_a_new_wager(path)
            elif change := self._change_at(path):
                if self._is_adoption(change):
                    bases = (_basis(self.old, path), _basis(self.new, path))
                    adopted_by_bases[bases].append(path)
                else:
                    yield change
        for (before, after), paths in adopted_by_bases.items():
            yield self._adoption(paths, before, after)

    def edge_changes(self) -> Iterator[Change]:
        old_edges = {edge.key: edge for edge in edges_of(self.schema, self.old)}
        moved = []
        alike: dict[tuple[Fraction, Fraction], list[Edge]] = defaultdict(list)
        for edge in edges_of(self.schema, self.new):
            was = old_edges.get(edge.key)
            if was and was.exact != edge.exact:
                moved.append((was, edge))
                alike[was.exact, edge.exact].append(edge)
        for was, edge in moved:
            together = alike[was.exact, edge.exact]
            if len(together) <= _MOST_EDGES_APART:
                sentence = f"The edge on {edge.label} goes from {was} to {edge}."
            elif edge is together[0]:
                labels = listed([each.label for each in together])
                sentence = f"The edge on {len(together)} wagers goes from {was} to {edge}: {labels}."
            else:
                continue
            yield Change("edge", edge.key, sentence, str(was.exact), str(edge.exact))

    def _term_of_a_new_wager(self, path: str) -> Iterator[Change]:
        """An approver must see what it pays, and whatever changes as a wager comes back."""
        _, name, part, *_ = path.split(".")
        if name not in self.new.wagers_judged or part in ("offered", "checked", "complete"):
            return
        if name in self.old.wagers:
            change = self._change_at(path)
            if change and change.kind == "value":
                yield change
        elif path in self.new.own and part in ("pays", "limit", "stake", "commission"):
            text = self.new.text(path)
            yield Change("value", path, f"{subject_of(self.schema, path)}: {text}.", None, text)

    def _change_at(self, path: str) -> Change | None:
        was = self.old.in_force(path)
        now = self.new.in_force(path)
        if path.endswith(".any") and not (was and now):
            return None  # the entries that stand in its place say what changed
        unsaid = self.schema.setting_of(path).default or None
        before = was.text if was else unsaid
        after = now.text if now else unsaid
        subject = subject_of(self.schema, path)

        if before != after:
            new_words = self._words(path, after)
            is_a_house_value = self.new.extends and path in self.new.own
            if was and now and was.rule != now.rule and is_a_house_value:
                new_words += f" (rule {now.rule})"
            sentence = f"{subject}: {new_words}, where it was {self._words(path, before)}."
            return Change("value", path, sentence, before, after)
        if was and now and was != now:
            figure = self._words(path, now.text)
            sentence = f"{subject}: still {figure}, but now {_source(now)}, where it was {_source(was)}."
            return Change("citation", path, sentence, _source(was), _source(now))
        return None

    def _words(self, path: str, text: str | None) -> str:
        return "not set" if text is None else shown(self.schema, path, text)

    def _is_adoption(self, change: Change) -> bool:
        is_adopted_in_either = change.path in self.old.adopted or change.path in self.new.adopted
        keeps_its_figure = change.kind == "citation" or change.path.endswith(".complete")
        return is_adopted_in_either and keeps_its_figure

    def _adoption(self, paths: list[str], before: str, after: str) -> Change:
        """One sentence for all the values that go from one basis to another by adoption, or by its end."""
        figures = sum(not path.endswith(".complete") for path in paths)
        count = "1 value keeps its figure" if figures == 1 else f"{figures} values keep their figures"
        sentence = f"{count}, now as {after}, where the basis was {before}. This is in {self._sections(paths)}."
        if paths[0] not in self.new.adopted:
            return Change("adoption", "adopt", f"No longer adopted: {sentence}", before, after)
        assumed = [path for path, value in self.new.values.items() if value.basis == "assumed"]
        left = sum(not self.new.is_set_aside(path) for path in assumed)
        rest = f"Values still assumed: {left}." if left else "No value is left assumed."
        return Change("adoption", "adopt", f"Adopted as the house's own: {sentence} {rest}", before, after)

    def _sections(self, paths: list[str]) -> str:
        wagers = dict.fromkeys(section_title(self.schema, path) for path in paths if path.startswith("wagers."))
        others = dict.fromkeys(section_title(self.schema, path) for path in paths if not path.startswith("wagers."))
        if len(wagers) > _MOST_WAGERS_NAMED:
            return listed([*others, f"{len(wagers)} wagers"])
        return listed([*others, *wagers])


def _standing_in(book: Rulebook, name: str) -> str:
    """As it is said of a wager that has come to stand so."""
    if name in book.wagers_judged:
        return _PERMITTED
    if name in book.wagers_unchecked:
        return _UNCHECKED
    return _WITHDRAWN if name in book.wagers else _NOT_PERMITTED


def _basis(book: Rulebook, path: str) -> str:
    value = book.in_force(path)
    if value is None:
        return BASES["assumed"]
    basis = BASES[value.basis]
    return f"{basis} ({value.reference})" if value.reference else basis


def _source(value: Value) -> str:
    details = [f"rule {value.rule}"]
    if value.reference:
        details.append(value.reference)
    if value.allows:
        details.append(f"which allows {value.allows}")
    return f"{BASES[value.basis]} ({', '.join(details)})"
