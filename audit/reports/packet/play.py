"""The play that an incident is linked to, and the rounds of it that a packet draws."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from audit.core.models import Account, Run, Session
from audit.incidents.models import Incident
from audit.incidents.selectors.findings import counted_mistakes, play_known_to
from audit.incidents.selectors.incidents import visible_entries, visible_links
from audit.reports.document.evidence import Evidence, gather, in_order_of_play
from audit.reports.models import Report
from audit.reports.pack.scenes import Scene, scene_at
from audit.reports.pack.selection import Selection, choose
from audit.review.models import Case
from audit.review.selectors.rounds import Rounds

ROUNDS_DRAWN = 3  # of a session: an incident's time is seldom exact
_NEAR = timedelta(minutes=5)


@dataclass
class Play:
    sessions: list[Session]
    cases: list[Case]  # the linked findings that a replay can show, in the order of play
    unshown: list[Case]  # no longer found, or of a session whose last check failed
    alerts: list[str]
    told_of: set[int]  # the sessions that a packet names, with those that were unlinked


def linked_play(incident: Incident, account: Account) -> Play:
    links = list(visible_links(account, incident))
    cases = {}
    unshown = {}
    for mistake in counted_mistakes([incident], play_known_to(account))[incident.pk]:
        case = mistake.now
        if case and (case.session.run_id or not case.finding.run_id):
            cases[case.pk] = case
        else:
            unshown[mistake.linked.pk] = mistake.linked
    session_ids = {link.session_id for link in links if link.session_id and not link.case_id}
    session_ids |= {case.session_id for case in (*cases.values(), *unshown.values())}
    ever_linked = visible_entries(account, incident).values_list("link__session", flat=True)
    return Play(
        sessions=in_order_of_play(Session.objects.filter(pk__in=session_ids)),
        cases=sorted(cases.values(), key=lambda case: (case.happened, case.finding_id)),
        unshown=list(unshown.values()),
        alerts=[str(link.alert) for link in links if link.alert],
        told_of=session_ids | set(filter(None, ever_linked)),
    )


def replayed(report: Report, play: Play) -> tuple[Evidence, Selection]:
    """The sessions are attached whole, for no selection could prove that a replay finds nothing else."""
    evidence = gather(play.sessions, pseudonyms=False)
    return evidence, choose(report, play.cases, play.sessions, evidence)


def is_during(session: Session, moment: datetime) -> bool:
    """To within a few minutes, as the time of an incident is someone's recollection."""
    return bool(session.opened and session.ended and session.opened - _NEAR <= moment <= session.ended + _NEAR)


def rounds_near(run: Run, moment: datetime) -> list[Scene]:
    """All of a short record. Of a longer one, the nearest in time with its neighbours, if its rounds have times."""
    rounds = Rounds(run)
    played = range(1, len(rounds))  # the first step is the opening
    if len(played) > ROUNDS_DRAWN:
        if not any(row.time for row in rounds.starts[1:]):
            return []
        first = rounds.nearest(moment) - ROUNDS_DRAWN // 2
        first = min(max(first, played.start), played.stop - ROUNDS_DRAWN)
        played = range(first, first + ROUNDS_DRAWN)
    return [scene_at(run, rounds, index) for index in played]
