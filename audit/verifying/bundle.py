"""The files attached to a report (format 1), and the totals that follow from them."""

import hashlib
import io
import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from games import Event
from games.money import format_money, parse_money

FORMAT = 1
MANIFEST, FINDINGS, EVENTS, RULEBOOKS = "manifest.json", "findings.json", "events.txt", "rulebooks.json"
DESCRIPTIONS = {
    MANIFEST: "The report's number and totals, the audit trail's head, and the digests of the other files",
    FINDINGS: "Each session with its verdict, findings, decisions and review",
    EVENTS: "Each checked session's events, as one line of JSON",
    RULEBOOKS: "Every value by which the sessions were judged, with its rule and basis",
}
TOTALS = {
    "sessions": "Sessions",
    "not_checked": "Sessions not checked",
    "not_signed_off": "Sessions not signed off",
    "rolls": "Rolls replayed",
    "findings": "Findings",
    "open": "Open",
    "confirmed": "Confirmed",
    "dismissed": "Dismissed",
    "owed_to_players": "Owed to players",
    "still_owed": "Still owed",
    "overpaid": "Overpaid",
    "still_overpaid": "Overpaid, not recovered",
}

Data = dict[str, Any]


def state_of(finding: Data) -> str:
    return str(finding["decisions"][-1]["outcome"]) if finding["decisions"] else "open"


def totals_of(sessions: Sequence[Data]) -> Data:
    """Money leaves out what was dismissed or corrected at the table. "Still" also leaves out the remedies."""
    findings = [finding for session in sessions for finding in session["findings"]]
    states, money = Counter(map(state_of, findings)), Counter[str]()
    for finding in findings:
        if state_of(finding) != "dismissed" and not finding["corrected"]:
            effect = parse_money(finding["effect"])
            remedied = parse_money((finding["decisions"] and finding["decisions"][-1]["amount"]) or "0")
            found, still = ("overpaid", "still_overpaid") if effect > 0 else ("owed_to_players", "still_owed")
            money.update({found: abs(effect), still: max(0, abs(effect) - remedied)})
    return {
        "sessions": len(sessions),
        "not_checked": sum(session["verdict"] is None for session in sessions),
        "not_signed_off": sum(session["review"] != "signed_off" for session in sessions),
        "rolls": sum(session["rolls"] or 0 for session in sessions),
        "findings": len(findings),
        **{state: states[state] for state in ("open", "confirmed", "dismissed")},
        **{name: format_money(money[name]) for name in ("owed_to_players", "still_owed", "overpaid", "still_overpaid")},
    }


def bundle(
    heading: Data, sessions: Sequence[Data], events: Iterable[bytes], rulebooks: Mapping[str, Data]
) -> dict[str, bytes]:
    lines = io.BytesIO()  # one at a time, as a month's are large
    for each in events:
        lines.write(each + b"\n")
    files = {
        FINDINGS: _encoded({"format": FORMAT, "sessions": sessions}),
        EVENTS: lines.getvalue(),
        RULEBOOKS: _encoded({"format": FORMAT, "rulebooks": rulebooks}),
    }
    manifest = {
        "format": FORMAT,
        **heading,
        "totals": totals_of(sessions),
        "event_fields": Event.__struct_fields__,
        "files": {name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
    }
    return {MANIFEST: _encoded(manifest), **files}


def _encoded(data: Data) -> bytes:
    return json.dumps(data, ensure_ascii=False, indent=1).encode()
