"""``boxperson verify``: needs no database and no network."""

import argparse
import json
from dataclasses import asdict

from audit.verifying.bundle import TOTALS, Data
from audit.verifying.incident import MONEY
from audit.verifying.outcome import Packed, Selected, Verification
from audit.verifying.report import verify
from audit.verifying.signature import read_certificates
from compliance.cli.exits import CLEAN, FINDINGS, CommandError
from compliance.cli.printing import plain, wrapped
from compliance.cli.reading import required_bytes
from games import InputError
from games.problems import counted

_REMARKS = {
    "emptied": "  besides; they hold no play",
    "findings": "  with the dismissed",
    "overpaid": "  less dismissed",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 0 only if everything is proved, with 1 if not, and with 2 if a file cannot be used."
    parser.add_argument("report", metavar="REPORT.pdf")
    parser.add_argument("--certificate", required=True, metavar="CERT.pem", help="the casino's; it may hold several")
    parser.add_argument("--trail", metavar="FILE", help="a later export of the audit trail, to hold against the report")
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def run(options: argparse.Namespace) -> int:
    try:
        trusted = read_certificates(required_bytes(options.certificate))
    except InputError as error:
        raise CommandError(f"{options.certificate}: {error}") from None
    pdf = required_bytes(options.report)
    trail = required_bytes(options.trail) if options.trail else None
    found = verify(pdf, trusted, trail)
    if options.json:
        document = {"format": 1, "verified": found.verified, **asdict(found), "not_proved": found.not_proved}
        print(json.dumps(document, indent=1))
    else:
        _print(found)
    return CLEAN if found.verified else FINDINGS


def _print(found: Verification) -> None:
    if found.verified and found.manifest:
        report = found.manifest["report"]
        casino = report["casino"] or "the casino"
        print(plain(f"VERIFIED: {_kind(found)} {report['number']} of {casino}, issued {report['made']}"))
        if found.selection:
            _section("This is a selection, not an audit", _of_selection(found.selection))
    else:
        print("NOT VERIFIED" if found.faults else "NOT REPRODUCED by this version of the engine")
    _section("What is wrong", found.faults)
    if found.differences:
        advice = "This is not a sign of tampering. Upgrade Boxperson, and verify the report again."
        _section("What this release cannot replay", [*found.differences, advice])
    if found.today and not found.faults:
        advice = (
            "The report is as its own engine judged it. The engine has been corrected since, "
            "so ask the casino to check these sessions again before relying on their findings."
        )
        _section("Where today's engine would differ", [*found.today, advice])
    _section("Proved", found.proved)
    if found.totals and not found.faults:
        if found.incident:
            _print_incident(found.incident)
        else:
            _print_totals(found.totals)
        _section("Rulebooks", found.rulebooks)
        _section("Limits taken from the tables' settings, where a log posts none", found.table_limits)
        _section("Not proved", list(found.not_proved))


def _kind(found: Verification) -> str:
    if found.incident:
        return "incident packet"
    return "evidence pack" if found.selection else "report"


def _print_totals(totals: Data) -> None:
    print("\nTotals, to hold against page one")
    for key, label in TOTALS.items():
        if key in totals:  # format 1 has fewer
            remark = _REMARKS.get(key, "")
            print(f"  {label:<26}{totals[key]:>14}{remark}")


def _print_incident(packed: Packed) -> None:
    print(f"\nIncident {plain(packed.number)}, to hold against its pages")
    for key, label in MONEY.items():
        print(plain(f"  {label:<26}{packed.money[key] or 'not decided':>14}"))
    _section("Deadlines", packed.deadlines)
    _section("Jurisdiction", [packed.jurisdiction])
    play = f"{counted(packed.sessions_replayed, 'session')} replayed."
    _section("Play", [play if packed.sessions_replayed else "It holds no record of play, so nothing was replayed."])


def _of_selection(selected: Selected) -> list[str]:
    lines = [f"It holds {selected.findings} of the {counted(selected.of, 'finding')} that its sessions' events give."]
    if selected.by_hand:
        lines.append(f"It also holds {counted(selected.by_hand, 'finding')} added by hand, which no replay proves.")
    return lines


def _section(title: str, lines: list[str]) -> None:
    if lines:
        print(f"\n{title}")
        print("\n".join(wrapped(line, "  - ", "    ") for line in lines))
