"""The files attached to a report, and the totals that follow from them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from audit.verifying import lists
from audit.verifying.attachments import Attachments, Deflated, deflated
from audit.verifying.money import money_in_format_1, money_of, state_of
from games import Event
from games.log.events import NO_LIMITS, TableLimits
from games.money import format_money, parse_money
from games.registry import FIRST_GAMES, GAMES

FORMAT = 2
# Format 2 with keys that a verifier must not pass over: a table's limits, an emptied session, or a selection.
# One that does not know them then asks for a later release, where it would have called the report damaged, or taken
# a selection for an audit.
FORMAT_WITH_MORE = 3
# Format 3 with a game that the first release lacks. Its findings may have spots, and its events fields of their own.
FORMAT_WITH_GAMES = 4
# Format 4 with an incident. A verifier that passed over it would call a packet a verified report of no sessions.
FORMAT_WITH_INCIDENT = 5
FORMATS = (1, 2, 3, 4, 5)  # those that verify
MANIFEST = "manifest.json"
FINDINGS = "findings.json"
EVENTS = "events.txt"
RULEBOOKS = "rulebooks.json"
INCIDENT_FILE = "incident.json"
JURISDICTION_FILE = "jurisdiction.yaml"
INCIDENT = "incident"  # a key that only the manifest of a packet has
SELECTION = "selection"  # a key that only the manifest of an evidence pack has
LISTS = "lists"  # the key of the manifest that gives their edition
GAME_FIELDS = "event_fields_by_game"  # a key of the manifest, from format 4
DESCRIPTIONS = {
    MANIFEST: "The report's number and totals, the audit trail's head, and the digests of the other files",
    FINDINGS: "Each session with its verdict, findings, decisions, payments and review",
    EVENTS: "Each checked session's events, as one line of JSON",
    RULEBOOKS: "Every value by which the sessions were judged, with its rule and basis",
}
PACK_DESCRIPTIONS = DESCRIPTIONS | {
    MANIFEST: "The pack's number, its selection and totals, the audit trail's head, and the digests of the other files",
    FINDINGS: "The chosen findings by session, with their decisions and payments",
    EVENTS: "The whole events of each of those sessions, as one line of JSON",
}
PACKET_DESCRIPTIONS = DESCRIPTIONS | {
    MANIFEST: "The packet's number and incident, the audit trail's head, and the digests of the other files",
    FINDINGS: "Each linked session, if there is any, with its verdict and all its findings, decisions and payments",
    EVENTS: "The whole events of each of those sessions, as one line of JSON",
}
TOTALS = {
    "sessions": "Sessions",
    "emptied": "Emptied sessions",  # only where there are any
    "not_checked": "Sessions not checked",
    "not_signed_off": "Sessions not signed off",
    "rolls": "Rounds replayed",
    "findings": "Findings",
    "open": "Open",
    "confirmed": "Confirmed",
    "dismissed": "Dismissed",
    "owed_to_players": "Owed to players",
    "still_owed": "Still owed",
    "overpaid": "Overpaid",
    "still_overpaid": "Overpaid, not recovered",
    # From format 2
    "paid": "Paid to players",
    "recovered": "Recovered",
    "written_off": "Written off",
    "paid_with_no_finding": "Paid with no finding",
    "recovered_with_no_finding": "Recovered with no finding",
}

Data = dict[str, Any]


def with_play(sessions: Sequence[Data]) -> list[Data]:
    """An emptied session is not counted as a session, though its findings and its money are."""
    return [session for session in sessions if not session.get("emptied")]


def totals_of(sessions: Sequence[Data], format_: int = FORMAT) -> Data:
    """Each format has its own arithmetic for the money."""
    findings = [finding for session in sessions for finding in session["findings"]]
    states = Counter(map(state_of, findings))
    money = money_in_format_1(findings) if format_ == 1 else money_of(sessions)
    played = with_play(sessions)
    emptied = len(sessions) - len(played)
    return {
        "sessions": len(played),
        **({"emptied": emptied} if emptied else {}),
        "not_checked": sum(session["verdict"] is None for session in played),
        "not_signed_off": sum(session["review"] != "signed_off" for session in played),
        "rolls": sum(session["rolls"] or 0 for session in sessions),
        "findings": len(findings),
        "open": states["open"],
        "confirmed": states["confirmed"],
        "dismissed": states["dismissed"],
        **{name: format_money(cents) for name, cents in money.items()},
    }


def table_limits_of(session: Data) -> TableLimits:
    """Those that its run took from the table's settings."""
    settings = session.get("table_settings")
    if not settings:
        return NO_LIMITS
    minimum = parse_money(settings["minimum"]) if settings["minimum"] else None
    maximum = parse_money(settings["maximum"]) if settings["maximum"] else None
    return TableLimits(minimum, maximum)


def bundle(
    heading: Data,
    sessions: Sequence[Data],
    events: Deflated,
    rulebooks: Mapping[str, Data],
    sheets: Sequence[Deflated] = (),
) -> list[Deflated]:
    """The manifest comes first. Raises ``TooLargeError`` where verifying would."""
    format_ = _format_for(heading, sessions)
    descriptions = _descriptions_for(heading)

    def as_json(name: str, data: Data) -> Deflated:
        content = msgspec.json.encode({"format": format_, **data})
        file = deflated(name, msgspec.json.format(content, indent=1), descriptions[name])
        file.require_readable()
        return file

    files = [
        as_json(FINDINGS, {"sessions": sessions}),
        replace(events, description=descriptions[EVENTS]),
        as_json(RULEBOOKS, {"rulebooks": rulebooks}),
        *sheets,
    ]
    manifest = {
        **heading,
        "totals": totals_of(sessions),
        "event_fields": Event.__struct_fields__,
        LISTS: lists.edition_for(sessions),
        "files": {file.name: file.measure.sha256 for file in files},
    }
    if format_ >= FORMAT_WITH_GAMES:
        games = sorted({session["game"] for session in sessions})
        manifest[GAME_FIELDS] = {game: GAMES[game].vocabulary.event_type.__struct_fields__ for game in games}
    files.insert(0, as_json(MANIFEST, manifest))
    Attachments(files).require_within_limit()
    return files


def _descriptions_for(heading: Data) -> dict[str, str]:
    if INCIDENT in heading:
        return PACKET_DESCRIPTIONS
    return PACK_DESCRIPTIONS if SELECTION in heading else DESCRIPTIONS


def _format_for(heading: Data, sessions: Sequence[Data]) -> int:
    """The earliest that holds it all, so that as many releases as possible can verify it."""
    if INCIDENT in heading:
        return FORMAT_WITH_INCIDENT
    if any(session["game"] not in FIRST_GAMES for session in sessions):
        return FORMAT_WITH_GAMES
    takes_limits = any(table_limits_of(session) != NO_LIMITS for session in sessions)
    any_emptied = any(session.get("emptied") for session in sessions)
    return FORMAT_WITH_MORE if takes_limits or any_emptied or SELECTION in heading else FORMAT
