"""A version's way from draft to approval."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction
from django.utils import timezone

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account
from audit.core.services import attachments
from audit.core.trail import chain
from audit.jurisdictions.models import JurisdictionStep, JurisdictionVersion
from games.jurisdictions.dumping import dump
from games.jurisdictions.library import DEFAULT, shipped, shipped_names
from games.jurisdictions.model import Jurisdiction
from games.jurisdictions.parsing import parse
from games.problems import listed, refusal

State = JurisdictionVersion.State


def first_text(name: str, copy_of: str = "") -> str:
    """The YAML with which a casino's own begins: no figures, or those of a shipped one."""
    if not copy_of:
        return dump(Jurisdiction(name, title=name))
    copy = replace(shipped(copy_of), name=name, title=name)
    if copy_of == DEFAULT:  # its rules are only labels, and must not pass for a citation of law
        figures = tuple(replace(figure, rule="") for figure in copy.figures)
        copy = replace(copy, note="", figures=figures)
    return dump(copy)


@chain.audited()
def start(by: Account, source: str) -> JurisdictionVersion:
    """A draft of the jurisdiction that the YAML names, which may be a new one."""
    name = parse(source).name
    earlier = JurisdictionVersion.objects.filter(name=name, shipped=False).count()
    if name in shipped_names() and not earlier:
        raise refusal(f"{name} is a shipped jurisdiction. Give yours another name, such as our-{name}.", column="name")
    try:
        with transaction.atomic():
            version = JurisdictionVersion.objects.create(
                name=name, number=earlier + 1, source=source, author=by, edition=0
            )
    except IntegrityError:
        raise ConflictError(f"Someone began a draft of {name} at the same moment. Look at that first.") from None
    return _step(version, "drafted", by)


@chain.audited()
def edit(version: JurisdictionVersion, by: Account, source: str, edition: int | None = None) -> JurisdictionVersion:
    version = _locked(version, edition, State.DRAFT)
    require_author(version, by)
    if parse(source).name != version.name:
        raise refusal(f"This draft is of {version.name}. For another name, start a new jurisdiction.", column="name")
    version.source = source
    return _step(version, "edited", by)


@chain.audited()
def submit(
    version: JurisdictionVersion,
    by: Account,
    *,
    reason: str,
    reference: str,
    in_force_from: datetime | None = None,
    document: "UploadedFile[Any] | None" = None,
    edition: int | None = None,
) -> JurisdictionVersion:
    """With no ``in_force_from``, it starts when it is approved."""
    version = _locked(version, edition, State.DRAFT)
    require_author(version, by)
    if in_force_from and in_force_from < timezone.now():
        raise RefusedError(
            "A jurisdiction cannot start in the past, as that would move deadlines and breaches that are on record. "
            "Leave the time blank, and it starts when it is approved."
        )
    version.reason = reason
    version.reference = " ".join(reference.split())
    version.in_force_from = in_force_from
    if not version.reference.isprintable():
        raise RefusedError("The reference holds a character that cannot be printed.")
    if document:
        version.document = attachments.keep(document, by)
    papers = {"its reason": reason.strip(), "its reference": version.reference, "its document": version.document}
    lacking = [name for name, given in papers.items() if not given]
    if lacking:
        raise RefusedError(f"A version needs {listed(lacking)}.")
    version.state = State.SUBMITTED
    return _step(version, "submitted", by)


@chain.audited()
def approve(version: JurisdictionVersion, by: Account, edition: int | None = None) -> JurisdictionVersion:
    version = _locked(version, edition, State.SUBMITTED)
    if version.author == by:
        raise PermissionDenied("You wrote this version, so another compliance officer must approve it.")
    version.state = State.APPROVED
    version.approver = by
    version.approved = timezone.now()
    return _step(version, "approved", by)


@chain.audited()
def send_back(version: JurisdictionVersion, by: Account, note: str, edition: int | None = None) -> JurisdictionVersion:
    version = _locked(version, edition, State.SUBMITTED)
    if not note.strip():
        raise RefusedError("Say why it is sent back.")
    version.state = State.DRAFT
    return _step(version, "sent back", by, note)


@chain.audited()
def discard(version: JurisdictionVersion, by: Account, edition: int | None = None) -> JurisdictionVersion:
    version = _locked(version, edition, State.DRAFT)
    version.state = State.DISCARDED
    return _step(version, "discarded", by)


def require_author(version: JurisdictionVersion, by: Account) -> None:
    # Otherwise an officer could rewrite someone else's draft and then approve it.
    if version.author != by:
        raise PermissionDenied(f"Only its author, {version.author}, may change or submit this draft.")


def _locked(version: JurisdictionVersion, edition: int | None, state: str) -> JurisdictionVersion:
    version = JurisdictionVersion.objects.select_for_update().get(pk=version.pk)
    if version.state != state:
        raise ConflictError(f"That needs a version in the state {state}, and this one is {version.state}.")
    if edition not in (None, version.edition):
        raise ConflictError("The version has changed since you opened it. Look at it again first.")
    return version


def _step(version: JurisdictionVersion, act: str, by: Account, note: str = "") -> JurisdictionVersion:
    version.edition += 1
    version.save()
    step = JurisdictionStep.objects.create(version=version, act=act, by=by, note=note)
    chain.seal(f"jurisdiction {act}", by, step)
    if version.state == State.APPROVED:
        chain.seal(f"jurisdiction {act}", by, version)
    return version
