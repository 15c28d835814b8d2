"""Stored sessions as a study takes them. This loads SciPy, so only jobs import it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from audit.core.models import Finding, Run, Session
from audit.patterns.models import Census
from audit.review.models import Case
from games.patterns import storage
from games.patterns.counting import take_census
from games.patterns.sessions import StudiedSession
from games.registry import GAMES

_AT_ONCE = 200


def censuses_of(sessions: Sequence[Session]) -> list[StudiedSession]:
    """Of those that are checked, with only the findings that were not dismissed."""
    checked = [(session, session.run_id) for session in sessions if session.run_id]
    studied: list[StudiedSession] = []
    for start in range(0, len(checked), _AT_ONCE):
        studied += _censuses_of_some(checked[start : start + _AT_ONCE])
    return studied


def _censuses_of_some(checked: list[tuple[Session, int]]) -> Iterator[StudiedSession]:
    runs = [run for _, run in checked]
    stored = Census.objects.filter(format__in=storage.READABLE_FORMATS).in_bulk(runs)
    standing = _standing_findings(runs)
    for session, run in checked:
        row = stored.get(run) or _take_and_store(run)
        census = storage.unpack_census(bytes(row.data), row.format)
        for mistake in census.mistakes:
            alike = standing[run, mistake.line, mistake.code, mistake.player, mistake.wager, mistake.effect]
            mistake.finding = alike.pop(0) if alike else None
        census.mistakes = [mistake for mistake in census.mistakes if mistake.finding]
        table = session.table.code if session.table else None
        yield StudiedSession(session.pk, GAMES[session.game], table, session.day, census)


def _standing_findings(runs: list[int]) -> defaultdict[tuple[object, ...], list[int | None]]:
    """The id of each, by its run and what a census says of it. One that was dismissed is ``None``.

    A census does not say where a wager lay, so findings that differ only in that are told apart by their order.
    """
    findings = Finding.objects.filter(run__in=runs).order_by("id")
    rows = findings.values_list("id", "case__state", "run", "line", "code", "player", "wager", "effect")
    alike = defaultdict[tuple[object, ...], list[int | None]](list)
    for finding, state, *description in rows:
        alike[tuple(description)].append(None if state == Case.State.DISMISSED else finding)
    return alike


def _take_and_store(run_id: int) -> Census:
    run = Run.objects.select_related("record", "rules", "pinned").get(pk=run_id)
    play = run.unpack()
    census = take_census(GAMES[play.game], play, run.rules.rulebook, run.engine)
    row = Census(run=run, format=storage.FORMAT, data=storage.pack_census(census))
    Census.objects.bulk_create([row], update_conflicts=True, unique_fields=["run"], update_fields=["format", "data"])
    return row
