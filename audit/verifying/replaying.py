"""Holding each session of a report against a replay of its attached events."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

import games
from audit.verifying import bundle
from audit.verifying.bundle import Data
from audit.verifying.outcome import Verification
from games.engines import ENGINES
from games.findings import ENGINE_VERSION
from games.log.events import NO_LIMITS
from games.log.vocabulary import id_key
from games.logs import decode_session

# What a finding is. Its wording may differ between releases, and is left out.
_FACTS = (
    "line",
    "code",
    "player",
    "effect",
    "patron",
    "staff",
    "wager",
    "number",
    "expected",
    "recorded",
    "corrected",
    "rule",
    "basis",
    "severity",
)
Facts = tuple[object, ...]
_MOST_STRAY_LINES = 10_000  # of events, beyond one for each session; there could be no end of them
_MOST_NAMED = 10  # findings that only one side has


def faults_of_sessions(
    sessions: list[Data], lines: Iterable[bytes], books: dict[str, games.Rulebook], found: Verification
) -> Iterator[str]:
    """Each is replayed as its line is read, so that only one is ever in memory."""
    waiting = defaultdict(list)  # by the digest of their events
    for session in sessions:
        if session["verdict"] is not None:
            waiting[session["events_digest"]].append(session)
        elif any(finding["code"] != "by_hand" for finding in session["findings"]):
            yield f"Session {session['id']} has findings of a replay, but no events."
    digests = {session["events_digest"] for session in sessions}
    unproved = []
    left_out = False
    for count, line in enumerate(lines, 1):
        digest = hashlib.sha256(line).hexdigest()
        left_out |= digest not in digests or count > len(sessions)
        if count > len(sessions) + _MOST_STRAY_LINES:
            break
        for session in waiting.pop(digest, []):
            book = books.get(session["rulebook"]["digest"])
            if book:
                yield from _session_faults(session, line, book, found)
            else:
                unproved.append(session)
    for session in chain(unproved, *waiting.values()):
        yield f"Session {session['id']}: its events or its rulebook are not among those attached."
    if left_out:
        yield "Events are attached for a session that the findings leave out."


def _session_faults(session: Data, line: bytes, book: games.Rulebook, found: Verification) -> Iterator[str]:
    """A session is replayed by the engine that judged it."""
    name = f"Session {session['id']}"
    engine = session["engine"]
    if engine not in ENGINES:
        if engine.isdecimal() and int(engine) > int(ENGINE_VERSION):
            found.differences.append(
                f"{name} was checked by engine version {engine}, which needs a later release of Boxperson. "
                f"This one has versions up to {ENGINE_VERSION}."
            )
        else:
            yield f"{name} claims engine version {engine}, which no release has had."
        return
    events = decode_session(line)
    if session.get("emptied") and [event.kind for event in events.events] != ["open"]:
        yield f"{name} is said to be emptied, but its events hold play."
    events.table_limits = bundle.table_limits_of(session)
    if events.table_limits != NO_LIMITS:
        found.table_limits.append(_limits_taken(session))
    result = games.check_session(events, book, engine).as_dict()
    if found.selection:
        found.selection.of += len(result["findings"])
    differences = _differences(session, result, whole=not found.selection)
    if differences:
        yield f"{name}: its findings do not follow from its events. {' '.join(differences)}"
    elif engine != ENGINE_VERSION:
        todays_result = games.check_session(events, book, ENGINE_VERSION).as_dict()
        todays_differences = _differences(session, todays_result, whole=not found.selection)
        if todays_differences:
            found.today.append(
                f"{name} was checked by engine version {engine}. Version {ENGINE_VERSION} would give another result. "
                f"{' '.join(todays_differences)}"
            )


def _limits_taken(session: Data) -> str:
    settings = session["table_settings"]
    limits = [f"{item} {settings[item]}" for item in ("minimum", "maximum") if settings[item]]
    return f"Session {session['id']}, table {session['table']}: {', '.join(limits)}."


def _differences(session: Data, result: Data, *, whole: bool) -> list[str]:
    """Unless it claims to be ``whole``, it may lack findings of the replay."""
    replayed = _facts_of_findings(result)
    reported = _facts_of_findings(session)
    said = _only_in("replay", replayed - reported) if whole else []
    said += _only_in("report", reported - replayed)
    if id_key(result["table"] or "") != id_key(session["table"] or ""):  # a report spells it as the floor does
        said.append(f"The replay gives table {result['table']}; the report has {session['table']}.")
    for key in ("verdict", "rolls"):
        if result[key] != session[key]:
            said.append(f"The replay gives {key} {result[key]}; the report has {session[key]}.")
    if _gaps(result) != _gaps(session):
        said.append("They differ in what was not checked.")
    return said


def _facts_of_findings(session: Data) -> Counter[Facts]:
    """Of those that the engine found."""
    counts = Counter[Facts]()
    for finding in session["findings"]:
        if finding["code"] != "by_hand":
            facts = tuple(finding[key] for key in _FACTS)
            counts[*facts, finding.get("spot")] += 1
    return counts


def _only_in(side: str, findings: Counter[Facts]) -> list[str]:
    said = []
    for line, code, player, effect, *_ in list(findings)[:_MOST_NAMED]:
        whose = f" for {player}" if player else ""
        said.append(f"Only the {side} has {code} on line {line}{whose} (effect {effect}).")
    return said


def _gaps(session: Data) -> Data:
    return {entry["check"]: entry["count"] for entry in session["not_checked"]}
