"""One person, or one table, whatever the letter case in which each session wrote the id."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from typing import overload

from msgspec.structs import replace

from games.game.census import Census, Dealt, Tally, Winnings
from games.log.vocabulary import id_key
from games.patterns.sessions import StudiedSession


class _Spellings:
    """Gives each id as it was first written."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    @overload
    def of(self, name: str) -> str: ...
    @overload
    def of(self, name: None) -> None: ...
    def of(self, name: str | None) -> str | None:
        if not name:
            return name
        return self._first.setdefault(id_key(name), name)


def with_spellings_joined(sessions: Sequence[StudiedSession]) -> list[StudiedSession]:
    """The sessions that are given are left as they are."""
    if not _any_id_has_two_spellings(sessions):
        return list(sessions)
    tables = _Spellings()
    staff = _Spellings()
    patrons = _Spellings()
    joined = []
    for session in sessions:
        census = _respelled(session.census, staff, patrons)
        joined.append(dataclasses.replace(session, table=tables.of(session.table), census=census))
    return joined


def _any_id_has_two_spellings(sessions: Sequence[StudiedSession]) -> bool:
    written: set[str | None] = set()
    for session in sessions:
        census = session.census
        written.add(session.table)
        written.update(census.dealers, census.patrons, census.handlers)
        for dealt in census.dealers.values():
            written.update(dealt.patrons)
        for mistake in census.mistakes:
            written.update((mistake.staff, mistake.patron))
        for bet in census.late_bets:
            written.update((bet.staff, bet.patron))
    ids = [name for name in written if name]
    return len(set(map(id_key, ids))) < len(ids)


def _respelled(census: Census, staff: _Spellings, patrons: _Spellings) -> Census:
    dealers: dict[str, Dealt] = {}
    for name, dealt in census.dealers.items():
        joined = dealers.setdefault(staff.of(name), Dealt())
        for patron, settlements in dealt.patrons.items():
            joined.patrons[patrons.of(patron)] += settlements
        for patron, payments in dealt.payments.items():
            joined.payments[patrons.of(patron)] += payments
        joined.wagers = Counter(joined.wagers) + Counter(dealt.wagers)
        joined.kinds = Counter(joined.kinds) + Counter(dealt.kinds)

    winnings: dict[str, Winnings] = {}
    for patron, own in census.patrons.items():
        winnings.setdefault(patrons.of(patron), Winnings()).add(own)

    handlers: dict[str, dict[str, Tally]] = {}
    for patron, by_set in census.handlers.items():
        tallies = handlers.setdefault(patrons.of(patron), {})
        for set_id, tally in by_set.items():
            tallies[set_id] = tallies[set_id].plus(tally) if set_id in tallies else tally

    mistakes = [
        replace(mistake, staff=staff.of(mistake.staff), patron=patrons.of(mistake.patron))
        for mistake in census.mistakes
    ]
    late_bets = [replace(bet, staff=staff.of(bet.staff), patron=patrons.of(bet.patron)) for bet in census.late_bets]
    return replace(census, dealers=dealers, patrons=winnings, handlers=handlers, mistakes=mistakes, late_bets=late_bets)
