"""A version's way from draft to approval, and assigning rulebooks to tables."""

from datetime import datetime
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction
from django.utils import timezone

import games
from audit.models import Account, Assignment, Rulebook, RulebookStep, RulebookVersion, Table
from audit.selectors.rulebooks import prove
from audit.selectors.timeline import Timeline
from audit.services import attachments
from audit.services.errors import ConflictError, RefusedError
from audit.trail import chain
from games.rulebooks.dumping import dump_differences
from games.rulebooks.loading import HEADING

State = RulebookVersion.State


@chain.audited()
def start_house_rules(by: Account, name: str, extends: Rulebook, source: str = "") -> RulebookVersion:
    """A new rulebook always extends another, so that a casino cannot write its own law."""
    try:
        name = HEADING["name"].read(name)
        with transaction.atomic():
            rulebook = Rulebook.objects.create(name=name, game=extends.game, extends=extends)
    except ValueError as error:
        raise RefusedError(str(error)) from None
    except IntegrityError:
        raise RefusedError(f"There is already a rulebook named {name}. Start a new version of it instead.") from None
    chain.seal("rulebook started", by, rulebook)
    return start_version(by, rulebook, source)


@chain.audited()
def start_version(by: Account, rulebook: Rulebook, source: str = "") -> RulebookVersion:
    """A draft that begins as the latest approved version, unless its YAML is given."""
    Rulebook.objects.select_for_update().get(pk=rulebook.pk)  # two drafts must not take one number
    if not source:
        approved = [each for each in Timeline().approved_versions() if each.rulebook_id == rulebook.pk]
        heading = {"name": rulebook.name, "extends": str(rulebook.extends)}
        source = approved[-1].source if approved else dump_differences(rulebook.game, heading, {})
    version = RulebookVersion(rulebook=rulebook, label=_next_label(rulebook), source=source, author=by, edition=0)
    if not rulebook.versions.filter(source=source).exists():  # a copy may be the very thing that needs mending
        _require_proof(version)
    return _step(version, "drafted", by)


@chain.audited()
def edit(version: RulebookVersion, by: Account, source: str, edition: int | None = None) -> RulebookVersion:
    version = _locked(version, edition, State.DRAFT)
    _require_author(version, by)
    version.source = source
    _require_proof(version)
    return _step(version, "edited", by)


@chain.audited()
def submit(
    version: RulebookVersion,
    by: Account,
    *,
    reason: str,
    reference: str,
    in_force_from: datetime,
    document: "UploadedFile[Any] | None" = None,
    edition: int | None = None,
) -> RulebookVersion:
    version = _locked(version, edition, State.DRAFT)
    _require_author(version, by)
    version.reason, version.reference, version.in_force_from = reason, " ".join(reference.split()), in_force_from
    if not version.reference.isprintable():
        raise RefusedError("The approval reference holds a character that cannot be printed.")
    if document:
        version.document = attachments.keep(document, by)
    if not (reason.strip() and version.reference and version.document):
        raise RefusedError("A version needs its reason, the regulator's approval reference and that document.")
    _require_proof(version)
    version.state = State.SUBMITTED
    return _step(version, "submitted", by)


@chain.audited()
def approve(
    version: RulebookVersion, by: Account, edition: int | None = None, in_force_from: datetime | None = None
) -> RulebookVersion:
    """``in_force_from`` is for a version that came with an upgrade, and so has no author to state it."""
    version = _locked(version, edition, State.SUBMITTED)
    if version.author == by:
        raise PermissionDenied("You wrote this version, so another compliance officer must approve it.")
    if version.shipped:
        version.in_force_from = in_force_from or timezone.now()
    elif in_force_from not in (None, version.in_force_from):
        raise RefusedError("The author states when a version starts. To change that, send it back.")
    _require_proof(version)
    version.state, version.approver, version.approved = State.APPROVED, by, timezone.now()
    return _step(version, "approved", by)


@chain.audited()
def send_back(version: RulebookVersion, by: Account, note: str, edition: int | None = None) -> RulebookVersion:
    version = _locked(version, edition, State.SUBMITTED)
    if not note.strip():
        raise RefusedError("Say why it is sent back.")
    version.state = State.DISCARDED if version.shipped else State.DRAFT
    return _step(version, "sent back", by, note)


@chain.audited()
def discard(version: RulebookVersion, by: Account, edition: int | None = None) -> RulebookVersion:
    version = _locked(version, edition, State.DRAFT)
    version.state = State.DISCARDED
    return _step(version, "discarded", by)


@chain.audited()
def assign(
    by: Account, *, rulebook: Rulebook | None, table: Table | None, starts: datetime, reason: str, game: str = ""
) -> Assignment:
    """With no rulebook, the table goes back to following the casino in ``game``."""
    if rulebook is None and not (table and game):
        raise RefusedError("Choose a rulebook. Only a table can follow the casino, and then its game must be named.")
    if rulebook and not rulebook.versions.filter(state=State.APPROVED).exists():
        raise RefusedError(f"{rulebook} has no approved version yet.")
    game = rulebook.game if rulebook else game
    assignment = Assignment.objects.create(
        game=game, table=table, rulebook=rulebook, starts=starts, by=by, reason=reason
    )
    chain.seal("rulebook assigned", by, assignment)
    return assignment


def _next_label(rulebook: Rulebook) -> str:
    """An amendment of shipped version 1 is 1.1, so that it never clashes with a version 2 shipped later."""
    shipped = rulebook.versions.filter(shipped=True).order_by("id").last()
    number = rulebook.versions.filter(shipped=False).count() + 1
    return f"{shipped.label}.{number}" if shipped else str(number)


def _locked(version: RulebookVersion, edition: int | None, state: str) -> RulebookVersion:
    version = RulebookVersion.objects.select_for_update().get(pk=version.pk)
    if version.state != state:
        raise ConflictError(f"That needs a version in the state {state}, and this one is {version.state}.")
    if edition not in (None, version.edition):
        raise ConflictError("The version has changed since you opened it. Look at it again first.")
    return version


def _require_author(version: RulebookVersion, by: Account) -> None:
    # Otherwise an officer could rewrite someone else's draft and then approve it.
    if version.author != by:
        raise PermissionDenied(f"Only its author, {version.author}, may change or submit this draft.")


def _require_proof(version: RulebookVersion) -> None:
    if problems := prove(version, Timeline())[1]:
        raise games.InputError(problems)


def _step(version: RulebookVersion, act: str, by: Account, note: str = "") -> RulebookVersion:
    version.edition += 1
    version.save()
    step = RulebookStep.objects.create(version=version, act=act, by=by, note=note)
    chain.seal(f"rulebook {act}", by, step, *([version] if version.state == State.APPROVED else []))
    return version
