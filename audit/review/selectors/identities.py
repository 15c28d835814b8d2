"""What makes a finding the same mistake in another run. It hangs on no line number and no wording.

Identities are stored, so the facts that go into one never change.
"""

import hashlib
from collections.abc import Sequence

import games
from games.findings import place_of
from games.log.vocabulary import Vocabulary
from games.registry import GAMES


def identities(session: games.Session, findings: Sequence[games.Finding]) -> list[str]:
    if not findings:
        return []
    vocabulary = GAMES[session.game].vocabulary
    rows = {row.line: row for row in session.events}
    rounds = _rows_by_round(vocabulary, session)
    hashes = []
    for finding in findings:
        row = rows[finding.line]
        round_rows = rounds.get(finding.throw_line or 0)
        facts = (
            (finding.code, finding.player, *place_of(finding)),
            (finding.effect, finding.expected, finding.recorded),
            _time_and_result(vocabulary, round_rows) if round_rows else None,
            (row.item, row.value) if row.kind == "setup" else None,
        )
        hashes.append(hashlib.sha256(repr(facts).encode()).hexdigest())
    return hashes


def _rows_by_round(vocabulary: Vocabulary, session: games.Session) -> dict[int, list[games.Event]]:
    """By its first line, the row that starts or voids each round, and then those that belong to it."""
    rounds = {}
    round_rows: list[games.Event] = []
    for row in session.events:
        if row.kind in vocabulary.starts_round or row.kind in vocabulary.voids_round:
            round_rows = [row]
            rounds[row.line] = round_rows
        elif row.kind in vocabulary.belongs_to_round:
            round_rows.append(row)
    return rounds


def _time_and_result(vocabulary: Vocabulary, round_rows: list[games.Event]) -> tuple[object, ...]:
    started = round_rows[0].time
    instant = started.timestamp() if started else None
    return (instant, *vocabulary.result_of(round_rows))
