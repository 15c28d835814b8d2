"""Verifying a report: its signature, its digests, and that its findings follow from its own events."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property

from asn1crypto import x509

import games
from audit.verifying import bundle, incident, links, lists
from audit.verifying.attachments import Attachments
from audit.verifying.bundle import Data
from audit.verifying.outcome import Packed, Selected, Verification
from audit.verifying.replaying import faults_of_sessions
from audit.verifying.signature import attachments_of, signature_faults
from games.books import shipped_names, shipped_rulebook
from games.problems import listed
from games.registry import GAMES


class _Evidence(Attachments):
    @cached_property
    def sessions(self) -> list[Data]:
        """Parsed once, since a month's findings are large."""
        sessions: list[Data] = json.loads(self[bundle.FINDINGS])["sessions"]
        return sessions


def verify(pdf: bytes, trusted: Sequence[x509.Certificate], trail: bytes | None = None) -> Verification:
    found = Verification()
    files = _Evidence()  # which are found as their digests are checked
    claim = "The file was signed with this certificate's key, and not one byte has changed or been added since."
    found.prove(claim, "its signature", lambda: signature_faults(pdf, trusted))

    claim = "Each attachment matches its digest."
    attachments_are_whole = found.prove(claim, "its attachments", lambda: _digest_faults(pdf, files, found))
    if not attachments_are_whole:
        return found

    claim = "Replaying the attached events under the attached rulebooks gives the attached findings and totals."
    if found.selection:
        claim = (
            "Its findings, but for any added by hand, are among those that the attached events give when replayed "
            "under the attached rulebooks. Its totals are those of its own findings."
        )
    holds = found.prove(claim, "its evidence", lambda: _replay_faults(files, found))
    if found.incident:
        _prove_incident(files, found, found.incident)
        if holds and not found.incident.sessions_replayed:
            found.proved.remove(claim)  # it is true, but only for want of any play

    if files.keys() & lists.SHEETS.keys():
        names = listed(sorted(files.keys() & lists.SHEETS.keys()), "and")
        claim = f"What is listed for a spreadsheet, in {names}, is just what the attached findings hold."
        found.prove(claim, "its lists", lambda: _list_faults(files, found))

    if trail is not None:
        claim = "The audit trail is unbroken, and has not been rewritten up to the entry that this report carries."
        found.prove(claim, "the audit trail", lambda: _trail_faults(trail, files))
    return found


def _prove_incident(files: _Evidence, found: Verification, packed: Packed) -> None:
    claim = "The letters, files, sessions and findings that the incident's record names are those attached."
    found.prove(claim, "its incident", lambda: incident.content_faults(files, files.sessions, packed))
    claim = (
        "The attached jurisdiction gives its deadlines, with their rules and bases, from the stated facts. "
        "Which were met or missed follows from the stated times."
    )
    found.prove(claim, "its deadlines", lambda: incident.deadline_faults(files, packed))
    claim = "What it states as paid and still owed follows from its outcome and its payments."
    found.prove(claim, "its money", lambda: incident.money_faults(files, packed))


def _digest_faults(pdf: bytes, files: Attachments, found: Verification) -> Iterator[str]:
    files.deflated = attachments_of(pdf).deflated
    if bundle.MANIFEST not in files:
        yield "The file has no evidence attached, so it is not an issued report."
        return
    manifest = json.loads(files[bundle.MANIFEST])
    if manifest["format"] not in bundle.FORMATS:
        yield f"Its evidence is in format {manifest['format']}, which needs a later release of Boxperson."
        return
    later_games = [game for game in manifest.get(bundle.GAME_FIELDS, ()) if game not in GAMES]
    if later_games:
        yield f"It holds play of {listed(later_games)}, which needs a later release of Boxperson."
        return
    found.manifest = {key: manifest[key] for key in ("report", "trail")}
    if manifest["format"] >= bundle.FORMAT_WITH_MORE and bundle.SELECTION in manifest:
        found.selection = Selected()
    if manifest["format"] >= bundle.FORMAT_WITH_INCIDENT and bundle.INCIDENT in manifest:
        found.incident = Packed(manifest[bundle.INCIDENT])
    elif bundle.INCIDENT_FILE in files:
        yield "An incident is attached, but the manifest does not name it."
    files.require_within_limit()
    attached_or_expected = {*files, *manifest["files"], *bundle.DESCRIPTIONS}
    for name in sorted(attached_or_expected - {bundle.MANIFEST}):
        if name not in files:
            yield f"The attachment {name} is missing."
        elif files.deflated[name].measure.sha256 != manifest["files"].get(name):
            yield f"The attachment {name} does not match its digest: it was swapped, changed or added."


def _replay_faults(files: _Evidence, found: Verification) -> Iterator[str]:
    sessions = files.sessions
    snapshots = json.loads(files[bundle.RULEBOOKS])["rulebooks"].values()
    books = {book.digest: book for book in map(games.Rulebook.from_snapshot, snapshots)}
    found.rulebooks = [_provenance(book) for book in books.values()]
    yield from faults_of_sessions(sessions, files.deflated[bundle.EVENTS].lines(), books, found)
    manifest = json.loads(files[bundle.MANIFEST])
    if found.selection:
        yield from _selection_faults(manifest[bundle.SELECTION], sessions, found.selection)
    found.totals = bundle.totals_of(sessions, manifest["format"])
    for key, stated in manifest["totals"].items():
        if found.totals[key] != stated:
            yield f"{bundle.TOTALS[key]}: the report states {stated}, but its findings come to {found.totals[key]}."


def _list_faults(files: _Evidence, found: Verification) -> Iterator[str]:
    edition = json.loads(files[bundle.MANIFEST])[bundle.LISTS]
    if edition > lists.EDITION:
        found.differences.append(f"Its lists are of edition {edition}, which needs a later release of Boxperson.")
        return
    for name in sorted(files.keys() & lists.SHEETS.keys()):
        if files[name] != lists.list_of(name, files.sessions, edition):
            yield f"The list {name} does not agree with the attached findings."


def _selection_faults(stated: Data, sessions: list[Data], selected: Selected) -> Iterator[str]:
    findings = [finding for session in sessions for finding in session["findings"]]
    selected.by_hand = sum(finding["code"] == "by_hand" for finding in findings)
    selected.findings = len(findings) - selected.by_hand
    if sorted(finding["id"] for finding in findings) != sorted(stated["findings"]):
        yield "The findings that are attached are not those that it says were chosen."
    if len({session["id"] for session in sessions}) != len(sessions):
        yield "A session is attached twice, so a finding could count twice."
    if any(session["earlier_findings"] for session in sessions):
        yield "It holds findings of an earlier check, which no replay proves."


def _provenance(book: games.Rulebook) -> str:
    if book.name in shipped_names() and shipped_rulebook(book.name).digest == book.digest:
        return f"{book.name}, version {book.version}: the same as the one shipped with this program."
    return (
        f"{book.name}, version {book.version}: not one shipped with this program. "
        f"Hold its digest against the one that you approved: {book.digest}"
    )


def _trail_faults(trail: bytes, files: Attachments) -> Iterator[str]:
    head = json.loads(files[bundle.MANIFEST])["trail"]
    entries = [json.loads(line) for line in trail.splitlines() if line.strip()]
    yield from links.broken_links(entries)
    if not any((entry["number"], entry["hash"]) == (head["number"], head["hash"]) for entry in entries):
        yield f"Entry {head['number']} of the audit trail is not as this report saw it: history was rewritten or cut."
