"""Knowing a finding again in a later run, so that its review goes with it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import asdict, dataclass
from operator import attrgetter

import games
from audit.core.models import Finding, Run, Session
from audit.review.models import Case
from audit.review.selectors.identities import identities

# Gives the findings of one run by a key, which a finding of another run shares if it is the same.
Keying = Callable[[Sequence[Finding]], dict[Hashable, Finding]]

_WHERE_AND_WHAT = ("line", "code", "wager", "number", "spot", "effect", "expected", "recorded")


@dataclass(frozen=True)
class Carrying:
    """What becomes of a session's cases if a new run has certain findings."""

    kept: list[tuple[Case, Finding]]
    back: list[tuple[Case, Finding]]  # an earlier run had it, and the latest did not
    gone: list[Case]
    new: list[Finding]

    @property
    def changes_nothing(self) -> bool:
        if self.back or self.gone or self.new:
            return False
        return all(_signed_for(case.finding) == _signed_for(finding) for case, finding in self.kept)


def unsaved_findings(events: games.Session, found: Sequence[games.Finding]) -> list[Finding]:
    with_identities = zip(found, identities(events, found), strict=True)
    return [Finding(identity=identity, **asdict(finding)) for finding, identity in with_identities]


def carry(session: Session, digest: str, file_digest: str, findings: list[Finding]) -> Carrying:
    """``findings`` are unsaved, and were found in the events and the file with these digests. Nothing is changed."""
    cases = session.cases.filter(finding__run__isnull=False).select_related("finding", "decision__by")
    unclaimed = {case.origin_id: case for case in cases.order_by("finding")}
    if not unclaimed:
        return Carrying(kept=[], back=[], gone=[], new=list(findings))

    carried: dict[int, Case] = {}  # by the id() of a finding, as an unsaved row cannot be a key
    for earlier_findings, by_key in _places_to_look(session, digest, file_digest):
        earlier_by_key = by_key(earlier_findings)
        for key, finding in by_key(findings).items():
            earlier = earlier_by_key.get(key)
            if earlier is None or id(finding) in carried:
                continue
            origin = earlier.origin_id or earlier.pk
            if origin in unclaimed:
                carried[id(finding)] = unclaimed.pop(origin)

    pairs = [(carried[id(finding)], finding) for finding in findings if id(finding) in carried]
    return Carrying(
        kept=[(case, finding) for case, finding in pairs if case.current],
        back=[(case, finding) for case, finding in pairs if not case.current],
        gone=[case for case in unclaimed.values() if case.current],
        new=[finding for finding in findings if id(finding) not in carried],
    )


def _places_to_look(session: Session, digest: str, file_digest: str) -> list[tuple[list[Finding], Keying]]:
    """Runs of the very same events come first, for there the line tells two like findings apart. Then the latest."""
    by_run = defaultdict(list)
    stored = session.findings.exclude(run=None).only("session", "run", "origin", "identity", *_WHERE_AND_WHAT)
    for finding in stored:
        by_run[finding.run_id].append(finding)
    latest_first = Run.objects.filter(session=session).order_by("-id")
    same_events: list[tuple[list[Finding], Keying]] = []
    any_events: list[tuple[list[Finding], Keying]] = []
    same_file_read_otherwise: list[tuple[list[Finding], Keying]] = []
    for run, its_digest, its_file_digest in latest_first.values_list("id", "record__digest", "record__log__sha256"):
        any_events.append((by_run[run], _by_identity))
        if its_digest == digest:
            same_events.append((by_run[run], _by_line))
        elif its_file_digest == file_digest:
            same_file_read_otherwise.append((by_run[run], _by_all_but_names))
    return same_events + any_events + same_file_read_otherwise


def _by_line(findings: Sequence[Finding]) -> dict[Hashable, Finding]:
    return _in_turn(findings, attrgetter("identity", "line"))


def _by_all_but_names(findings: Sequence[Finding]) -> dict[Hashable, Finding]:
    """In its right encoding a file has other names, and the same mistakes on the same lines."""
    return _in_turn(findings, attrgetter(*_WHERE_AND_WHAT))


def _in_turn(findings: Sequence[Finding], key_of: Callable[[Finding], Hashable]) -> dict[Hashable, Finding]:
    """Those that share a key are told apart by their order."""
    seen = Counter[Hashable]()
    keys: dict[Hashable, Finding] = {}
    for finding in findings:
        key = key_of(finding)
        seen[key] += 1
        keys[key, seen[key]] = finding
    return keys


def _by_identity(findings: Sequence[Finding]) -> dict[Hashable, Finding]:
    """Where two could match, neither is carried over."""
    counts = Counter(finding.identity for finding in findings)
    return {finding.identity: finding for finding in findings if counts[finding.identity] == 1}


def _signed_for(finding: Finding) -> tuple[str, bool]:
    """What a signer relies on, besides the facts that make up its identity."""
    return finding.severity, finding.corrected
