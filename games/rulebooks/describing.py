"""A rulebook in plain words, for pages, print and the terminal."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from games.rulebooks.kinds import OR_MORE
from games.rulebooks.model import Rulebook, Value, table_of
from games.rulebooks.naming import label_of, ordered_paths, section_key, section_title, shown
from games.rulebooks.schema import Schema


class Edge(NamedTuple):
    key: str  # the wager, or the wager and a case of it, as ``wager:4``
    label: str
    exact: Fraction
    favours_player: bool
    places: int = 2  # of its percentage

    @property
    def fraction(self) -> str:
        """The exact figure, where it is short enough to read."""
        return str(self.exact) if self.exact.denominator < 10**6 else ""

    @property
    def percent(self) -> str:
        figures = round(self.exact * 100 * 10**self.places)
        return f"{Decimal(figures).scaleb(-self.places):f}%"

    def __str__(self) -> str:
        return f"{self.percent} ({self.fraction})" if self.fraction else self.percent


class Line(NamedTuple):
    path: str
    label: str  # within its section
    shown: str
    value: Value
    edge: Edge | None

    @property
    def bounds(self) -> str:
        """What the law leaves to a house, if anything."""
        if self.value.allows == OR_MORE:
            return "or more, as a house chooses"
        return f"may be {self.value.allows}" if self.value.allows else ""


class Section(NamedTuple):
    key: str
    title: str
    lines: list[Line]
    edges: list[Edge]  # those that belong to no one line


def edges_of(schema: Schema, book: Rulebook) -> list[Edge]:
    edges = []
    for key, exact in schema.edges(book).items():
        favours_player = schema.has_house and exact < 0
        edges.append(Edge(key, _edge_label(schema, key), exact, favours_player, schema.edge_places))
    return edges


def _edge_label(schema: Schema, key: str) -> str:
    wager, _, case = key.partition(":")
    label = schema.wager_label(wager)
    return f"{label} on {schema.case_name(case)}" if case else label


def warnings_of(schema: Schema, book: Rulebook) -> list[str]:
    warnings = [
        f"{edge.label} gives the player the edge: the house's is {edge}."
        for edge in edges_of(schema, book)
        if edge.favours_player
    ]
    return [*warnings, *book.remarks]


def sections_of(schema: Schema, book: Rulebook) -> list[Section]:
    """Every value, with each edge beside the pay table entry that it comes from."""
    edges_left = {edge.key: edge for edge in edges_of(schema, book)}
    sections: dict[str, Section] = {}
    for path in ordered_paths(schema, book):
        if book.is_set_aside(path):  # shown, it would look as if it were in force
            continue
        key = section_key(path)
        if key not in sections:
            sections[key] = Section(key, section_title(schema, path), [], [])
        value = book.values[path]
        edge_key = _edge_key(book, path)
        edge = edges_left.pop(edge_key, None) if edge_key else None
        line = Line(path, _line_label(schema, book, path), shown(schema, path, value.text), value, edge)
        sections[key].lines.append(line)
    for edge in edges_left.values():
        wager = edge.key.partition(":")[0]
        sections[f"wagers.{wager}"].edges.append(edge)
    return list(sections.values())


def _edge_key(book: Rulebook, path: str) -> str | None:
    """Of the edge that would come from this value, if it is a pay table's entry."""
    _, wager, *rest = path.split(".")
    if rest[:1] != ["pays"]:
        return None
    is_the_only_entry = len(book.under(f"wagers.{wager}.pays")) == 1
    return wager if is_the_only_entry else f"{wager}:{rest[1]}"


def _line_label(schema: Schema, book: Rulebook, path: str) -> str:
    label = label_of(schema, path)
    has_exceptions = set(book.under(table_of(path))) - {"any"}
    if has_exceptions:
        label += " (other numbers)" if ".commission." in path else " otherwise"
    return label[0].upper() + label[1:]
