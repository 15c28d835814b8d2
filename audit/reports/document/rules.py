"""The rules by which the sessions of a report were judged."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import games
from audit.core.models.runs import BY_HAND
from audit.reports.document.evidence import Evidence
from audit.reports.document.plain_words import with_currencies
from audit.verifying.bundle import Data, with_play
from games.books import schema_of, sections_of
from games.problems import listed
from games.rulebooks.describing import Line
from games.rulebooks.model import BINDING, Value
from games.rulebooks.naming import label_of, topic_of
from games.rulebooks.phrasing import phrase_of
from games.rulebooks.schema import Schema

_TALLIES = ("tested", "breached", "other", "not_checked")
_SOURCES = {"assumed": "assumed", "house": "from approved house rules"}  # of the values that are not law

GameAndRule = tuple[str, str]


def rules_judged_by(evidence: Evidence, standing: Sequence[Data]) -> list[Data]:
    """Each rule that is law, with what it is about and how the play fared under it.

    A game that has no such rule has all its others listed.
    """
    books = evidence.rulebooks.values()
    with_law = {book.game for book in books if any(value.basis in BINDING for value in book.values.values())}
    topics = _topics(books, with_law)
    tallies = _tallies(evidence.sessions, standing)
    rows = []
    for game, rule in sorted(topics):
        counts = {name: tallies[game, rule][name] for name in _TALLIES}
        subject = "; ".join(topics[game, rule])
        rows.append({"game": game, "rule": rule, "is_law": game in with_law, "subject": subject, **counts})
    return rows


def _topics(books: Iterable[games.Rulebook], with_law: set[str]) -> dict[GameAndRule, list[str]]:
    topics: dict[GameAndRule, list[str]] = defaultdict(list)
    for book in books:
        for path, value in book.values.items():
            if book.game in with_law and value.basis not in BINDING:
                continue
            topic = topic_of(schema_of(book), path)
            if topic not in topics[book.game, value.rule]:
                topics[book.game, value.rule].append(topic)
    return topics


def _tallies(sessions: Sequence[Data], standing: Sequence[Data]) -> dict[GameAndRule, Counter[str]]:
    """A finding that turns on another value under a rule is counted apart from a breach of it."""
    tallies: dict[GameAndRule, Counter[str]] = defaultdict(Counter)
    for session in with_play(sessions):
        for rule, tally in session["rules"].items():
            tallies[session["game"], rule].update(tally)
    game_of = {session["id"]: session["game"] for session in sessions}
    for finding in standing:
        if finding["code"] == BY_HAND:
            continue
        game = game_of[finding["session"]]
        counted_as = "breached" if finding["basis"] in BINDING else "other"
        for rule in finding["rule"].split(", "):
            tallies[game, rule][counted_as] += 1
    return tallies


def rulebook_summary(book: games.Rulebook, sessions: Sequence[Data], currency: str) -> Data:
    judged = [session for session in sessions if session["rulebook"] and session["rulebook"]["digest"] == book.digest]
    amendments = {amendment["version"]: amendment for session in judged for amendment in session["amendments"]}
    values = book.values.values()
    by_basis = Counter(_SOURCES.get(value.basis, "from the regulator's text") for value in values)
    schema = schema_of(book)
    sections = sections_of(book)

    def values_of_kind(kind: str) -> list[tuple[str, str]]:
        """In one line for each section that has any."""
        rows = []
        for section in sections:
            lines = [line for line in section.lines if _kind_of(line.value) == kind]
            if lines:
                rows.append((section.title, _in_one_line(schema, lines, currency)))
        return rows

    return {
        "book": book,
        "sessions": len(judged),
        "has_law": any(value.basis in BINDING for value in values),
        "approvals": sorted({value.reference or "" for value in values if value.basis == "house"}),
        "amendments": list(amendments.values()),
        "counts": by_basis.most_common(),
        "checks_off": [label_of(schema, f"checks.{check}") for check in book.checks_off],
        "amended": values_of_kind("amended"),
        "house": values_of_kind("house"),
        "assumed": values_of_kind("assumed"),
    }


def _kind_of(value: Value) -> str:
    return "amended" if value.basis in BINDING and value.reference else value.basis


def _in_one_line(schema: Schema, lines: list[Line], currency: str) -> str:
    said = with_currencies("; ".join(phrase_of(schema, line) for line in lines), currency)
    references = dict.fromkeys(line.value.reference for line in lines if line.value.reference)
    return f"{said} ({listed(references)})" if references else said
