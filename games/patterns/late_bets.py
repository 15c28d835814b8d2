"""Late bets that win far too often, and bets after the result that are nearly all one patron's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log2, sqrt
from typing import NamedTuple

from games.game.census import LateBet
from games.money import format_money
from games.patterns import levels
from games.patterns.alerts import alert, kept_by_players, rounds_of, where_to_look, word_for_round
from games.patterns.binomials import Trials, reaching
from games.patterns.dealing import Dealing
from games.patterns.sessions import Data, Slip, StudiedSession
from games.problems import counted

_KIND = "late_bets"
_FAMILIES = 3  # which share the level evenly: marked bets, last-moment bets and bets after the result
_FEWEST = 2  # one lucky bet shows nothing, and its test would weaken the others
_UNREMARKABLE = 2  # standard deviations; below it, no exact chance is worked out


class _Try(NamedTuple):
    session: StudiedSession
    bet: LateBet


class _Subject(NamedTuple):
    patron: str
    staff: str | None  # None for the patron with every dealer
    marked_only: bool


class _Failure(NamedTuple):
    subject: _Subject
    p_value: float
    p_adjusted: float


class LateBets:
    def __init__(self, sessions: Sequence[StudiedSession], dealing: Dealing) -> None:
        self._dealing = dealing
        self._tries = _tries_by_subject(sessions)
        self._family_sizes = Counter(subject.marked_only for subject in self._tries)
        self._after_result: dict[str, list[Slip]] = defaultdict(list)  # by patron; "" for those not named
        for session in sessions:
            for mistake in session.census.mistakes:
                if mistake.after_result:
                    self._after_result[mistake.patron or ""].append(Slip(session, mistake))
        self.looked_at = len(self._tries) + sum(1 for patron in self._after_result if patron)

    def alerts(self) -> list[Data]:
        """At most one for each patron: the least likely."""
        alerts = [*self._winning_alerts(), *self._after_result_alerts()]
        by_patron: dict[str, Data] = {}
        for raised in sorted(alerts, key=lambda raised: raised["p_adjusted"]):
            by_patron.setdefault(raised["player"], raised)
        return list(by_patron.values())

    def _winning_alerts(self) -> Iterator[Data]:
        for subject, tries in self._tries.items():
            p_value = _chance_of_such_wins([bet for _, bet in tries])
            p_adjusted = p_value * self._family_sizes[subject.marked_only] * _FAMILIES
            if p_adjusted <= levels.LATE_BETS:
                yield self._winning_alert(_Failure(subject, p_value, p_adjusted))

    def _winning_alert(self, failure: _Failure) -> Data:
        patron, staff, marked_only = failure.subject
        tries = self._tries[failure.subject]
        staff = staff or self._only_with(patron, tries)
        won = sum(bet.won for _, bet in tries)
        due = sum(bet.chance for _, bet in tries)
        how = "late" if marked_only else "late or at the last moment"
        with_dealer = f" with {staff}" if staff else ""
        rounds = counted(len(tries), word_for_round(session for session, _ in tries))
        return alert(
            _KIND,
            staff=staff,
            player=patron,
            p_value=failure.p_value,
            p_adjusted=failure.p_adjusted,
            among=f"the {counted(self.looked_at, 'test')} of late bets",
            money=sum(bet.gain for _, bet in tries),
            summary=f"{patron} bet {how}{with_dealer} on {rounds}, and those bets won on {won:,}. "
            f"Chance would give about {due:,.1f}.",
            wins={"tries": len(tries), "seen": won, "due": due},
            rolls=[
                where_to_look(session, bet.round, bet.line) | {"gain": format_money(bet.gain)} for session, bet in tries
            ],
        )

    def _only_with(self, patron: str, tries: list[_Try]) -> str | None:
        """The dealer who took every one of them, if the patron's other play makes that remarkable."""
        dealers = {bet.staff for _, bet in tries}
        staff = dealers.pop()
        if dealers or not staff:
            return None
        by_chance = self._dealing.share_of_patrons_play(staff, patron) ** len(tries)
        return staff if by_chance <= levels.LATE_BETS else None

    def _after_result_alerts(self) -> Iterator[Data]:
        """Only those that win are ever seen, so the test is of whose they are."""
        occasions = {patron: _occasions(slips) for patron, slips in self._after_result.items()}
        in_house = sum(occasions.values(), Counter[str]())
        for patron, own in occasions.items():
            if not patron or own.total() < _FEWEST:
                continue
            parts = [Trials(times, self._dealing.patrons_share(group, patron)) for group, times in in_house.items()]
            p_value = reaching(own.total(), parts)
            p_adjusted = p_value * max(1, self._dealing.patrons_in(in_house)) * _FAMILIES
            if p_adjusted > levels.LATE_BETS:
                continue
            slips = self._after_result[patron]
            rounds = counted(own.total(), word_for_round(session for session, _ in slips))
            due = sum(part.tries * part.chance for part in parts)
            yield alert(
                _KIND,
                player=patron,
                p_value=p_value,
                p_adjusted=p_adjusted,
                among="the patrons looked at",
                money=kept_by_players(_payments_for(slips)),
                summary=f"On {rounds}, a bet by {patron} went down after the result and was paid. The house had "
                f"{in_house.total():,} of these, and this patron's share of the play would give about {due:,.1f}.",
                wins={"tries": in_house.total(), "seen": own.total(), "due": due},
                rolls=rounds_of(slips),
            )


def _tries_by_subject(sessions: Sequence[StudiedSession]) -> dict[_Subject, list[_Try]]:
    """The same tries are tested once, under the widest subject that has them."""
    tries = defaultdict(list)
    for session in sessions:
        for bet in _standing_late_bets(session):
            for marked_only in (True, False) if bet.is_marked else (False,):
                for staff in dict.fromkeys((None, bet.staff)):
                    tries[_Subject(bet.patron, staff, marked_only)].append(_Try(session, bet))

    def is_told_apart(subject: _Subject) -> bool:
        if subject.staff and len(tries[subject]) == len(tries[subject._replace(staff=None)]):
            return False
        return subject.marked_only or not all(bet.is_marked for _, bet in tries[subject])

    return {subject: own for subject, own in tries.items() if len(own) >= _FEWEST and is_told_apart(subject)}


def _standing_late_bets(session: StudiedSession) -> Iterator[LateBet]:
    """A winner goes with its dismissed finding. A loser stays, or a review that minded only winners would accuse."""
    standing = {mistake.line for mistake in session.census.mistakes}
    for bet in session.census.late_bets:
        is_dismissed = bet.is_finding and bet.line not in standing
        if 0 < bet.chance < 1 and not (is_dismissed and bet.won):
            yield bet


def _chance_of_such_wins(bets: Sequence[LateBet]) -> float:
    """A win scores more the longer its odds, so that even-money bets cannot hide the long shots."""
    alike = Counter(round(bet.chance, 9) for bet in bets)
    parts = [Trials(tries, chance, _points_for(chance)) for chance, tries in alike.items()]
    points = sum(_points_for(round(bet.chance, 9)) for bet in bets if bet.won)
    mean = sum(part.tries * part.chance * part.points for part in parts)
    variance = sum(part.tries * part.chance * (1 - part.chance) * part.points**2 for part in parts)
    if points <= mean + _UNREMARKABLE * sqrt(variance):
        return 1
    return reaching(points, parts)


def _points_for(chance: float) -> int:
    return max(1, round(-log2(chance)))


def _occasions(slips: Sequence[Slip]) -> Counter[str]:
    """Rounds, by the kind of record that they are in."""
    rounds = {(session, mistake.round_line) for session, mistake in slips}
    return Counter(session.kind_of_record for session, _ in rounds)


def _payments_for(slips: Sequence[Slip]) -> Iterator[Slip]:
    """What such a bet gained is in the finding on its payment."""
    settled = {(session, mistake.round_line, mistake.player) for session, mistake in slips}
    for session in {session for session, _ in slips}:
        for mistake in session.census.mistakes:
            if (session, mistake.round_line, mistake.player) in settled:
                yield Slip(session, mistake)
