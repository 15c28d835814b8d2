"""Recording a step, and correcting one. What happened is recorded, whether or not it is a breach."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils import timezone

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account
from audit.core.roles import Right
from audit.core.trail import chain
from audit.custody.models import Breach, CustodyEntry, CustodyStep, Known
from audit.custody.selectors import log
from audit.custody.selectors.breaches import visible_breaches
from audit.custody.selectors.people import are_one_person, id_of, is_among
from audit.custody.services.breaches import Cause
from audit.custody.services.judging import catch_up, judge_after
from audit.custody.services.locking import lock_for
from games.custody.entries import EVENTS, KINDS, MOST_COUNTED
from games.log.cells import read_id
from games.log.vocabulary import id_key
from games.problems import listed

MOST_SETS = 1000  # in one step
CLOCK_SLACK = timedelta(minutes=5)  # by which a tablet's clock may be ahead
_EARLIEST_YEAR = 1970


@dataclass(frozen=True)
class Step:
    event: str
    sets: Sequence[str] = ()
    time: datetime | None = None  # by default, now
    kind: str = ""
    table: str = ""
    count: int | None = None
    note: str = ""
    staff: str = ""  # by default, whoever records it
    witness: str = ""
    by_program: bool = False  # a name that it sends is only typed, even that of its own account


class _DryRunError(Exception):
    """Undoes a step that was only tried."""


@chain.audited()
def record(step: Step, by: Account, *, witnessed_by: Account | None = None) -> CustodyStep:
    """``witnessed_by`` has just proved who they are, on the same screen."""
    recorded, _ = _record(step, by, witnessed_by)
    return recorded


def preview(step: Step, by: Account) -> list[Breach]:
    """The breaches that the step would make, unsaved. It is really taken and then undone, so the two cannot differ."""
    breaches = []
    with suppress(_DryRunError), chain.audited():
        _, cause = _record(step, by, None)
        found = Breach.objects.filter(pk__in=cause.found).order_by("id")
        # A recorder reads no breaches, yet is warned of those that their own step would make.
        breaches = list(found.filter(Q(entry__step=cause.step) | Q(pk__in=visible_breaches(by).values("pk"))))
        raise _DryRunError
    for breach in breaches:
        breach.pk = breach.entry_id = None
    return breaches


@chain.audited()
def correct(entry: CustodyEntry, by: Account, reason: str, replacement: Step | None = None) -> CustodyStep:
    """Replace an entry or, with no replacement, strike it out. A replacement with no time keeps the entry's."""
    lock_for(by, Right.KEEP_CUSTODY)
    if not reason.strip():
        raise RefusedError("A correction needs its reason.")
    if not log.counted().filter(pk=entry.pk, correction=None).exists():
        raise ConflictError("This entry has been corrected already. Correct the latest version of it.")
    if entry.event in log.HOLDING and not by.may(Right.OVERSEE):
        raise PermissionDenied("Surveillance or compliance corrects a hold or its release.")
    new = _replacing(entry, replacement, by) if replacement else striking_out(entry)
    new.corrects = entry
    new.origin_id = entry.place
    catch_up([entry.set_key, new.set_key])
    step = _store([new], by, reason)
    chain.seal("custody entry corrected", by, step)
    cause = Cause(step)
    judge_after([entry, new], cause)
    if cause.holds_ended and not by.may(Right.OVERSEE):
        raise RefusedError("This correction would end a hold. Ask surveillance or compliance to make it.")
    return step


def _record(step: Step, by: Account, witnessed_by: Account | None) -> tuple[CustodyStep, Cause]:
    lock_for(by, Right.KEEP_CUSTODY)
    witness = _witness_on_the_spot(step, by, witnessed_by) if witnessed_by else step.witness
    entries = _entries(step, by, step.time or timezone.now(), witness)
    catch_up([entry.set_key for entry in entries])
    recorded = _store(entries, by)
    chain.seal("custody step recorded", by, recorded)
    if witnessed_by:
        chain.seal("witness confirmed", witnessed_by, recorded.answers.create(agrees=True, by=witnessed_by))
    cause = Cause(recorded)
    judge_after(entries, cause)
    return recorded, cause


def _witness_on_the_spot(step: Step, by: Account, witness: Account) -> str:
    if not witness.may(Right.SIGN_IN):
        raise PermissionDenied
    if witness == by or is_among(witness, step.staff.strip() or id_of(by)):
        raise RefusedError("The witness must be a second person.")
    if step.witness and not is_among(witness, step.witness.strip()):
        raise RefusedError(f"{step.witness} is named as the witness, but {witness} signed.")
    return id_of(witness)


def _replacing(entry: CustodyEntry, step: Step, by: Account) -> CustodyEntry:
    new, *others = _entries(step, by, step.time or entry.time, step.witness)
    if others:
        raise RefusedError("A correction replaces one entry, so name one set.")
    facts = ("time", "event", "set_id", "kind", "table", "count", "note", "staff", "witness", "struck_out")
    if all(getattr(new, fact) == getattr(entry, fact) for fact in facts):
        raise RefusedError("Nothing in it differs from the entry.")
    if new.time == entry.time:
        new.time_known = entry.time_known
    return new


def striking_out(entry: CustodyEntry) -> CustodyEntry:
    if entry.struck_out:
        raise ConflictError("It is struck out already. To bring it back, enter what it should say.")
    facts = ("time", "time_known", "event", "set_id", "set_key", "kind", "table", "count")
    return CustodyEntry(struck_out=True, **{fact: getattr(entry, fact) for fact in facts})


def _store(entries: list[CustodyEntry], by: Account, reason: str = "") -> CustodyStep:
    first = entries[0]
    needs_answer = first.witness_known == Known.TYPED and id_key(first.witness) != id_key(first.staff)
    step = CustodyStep.objects.create(by=by, reason=reason, awaits=id_key(first.witness) if needs_answer else "")
    for entry in entries:
        entry.step = step
    CustodyEntry.objects.bulk_create(entries)
    return step


def _entries(step: Step, by: Account, time: datetime, witness: str) -> list[CustodyEntry]:
    """Unsaved, one for each set."""
    names = _set_ids(step)
    _require_sense(step, by, time)
    staff = _as_id(step.staff) or id_of(by)
    witness = _as_id(witness)
    if witness and are_one_person(staff, witness):
        witness = staff
    return [
        CustodyEntry(
            time=time.replace(microsecond=0),
            event=step.event,
            set_id=name,
            set_key=id_key(name),
            kind=step.kind,
            table=_as_id(step.table),
            count=step.count,
            note=step.note,
            staff=staff,
            staff_known=_how_known(staff, by, is_sent=step.by_program and bool(step.staff)),
            witness=witness,
            witness_known=_how_known(witness, by, is_sent=step.by_program),
        )
        for name in names
    ]


def _set_ids(step: Step) -> list[str]:
    """A set that was scanned twice is taken once."""
    names: dict[str, str] = {}
    for name in filter(None, map(_as_id, step.sets)):
        names.setdefault(id_key(name), name)
    if step.event == "count":
        if names:
            raise RefusedError("A count is of all the sets of a kind, so it names no set.")
        return [""]
    if not 0 < len(names) <= MOST_SETS:
        raise RefusedError(f"Name from 1 to {MOST_SETS:,} sets.")
    return list(names.values())


def _require_sense(step: Step, by: Account, time: datetime) -> None:
    if step.event not in EVENTS:
        raise RefusedError(f"The step is one of {listed(EVENTS, 'or')}.")
    if step.kind not in ("", *KINDS):
        raise RefusedError(f"The kind is {listed(KINDS, 'or')}.")
    if step.event == "count" and (not step.kind or step.count is None):
        raise RefusedError("A count needs its kind, and the number of sets found.")
    if step.count is not None and not 0 <= step.count <= MOST_COUNTED:
        raise RefusedError(f"The number is from 0 to {MOST_COUNTED:,}.")
    if time.year < _EARLIEST_YEAR:
        raise RefusedError("That time is too long ago. Check its year.")
    if time > timezone.now() + CLOCK_SLACK:
        raise RefusedError("That time has not come yet. Record a step once it has been taken.")
    if step.event == "release" and not by.may(Right.OVERSEE):
        raise PermissionDenied("Surveillance or compliance ends a hold.")


def _as_id(text: str) -> str:
    try:
        return read_id(text.strip())
    except ValueError as error:
        raise RefusedError(str(error)) from None


def _how_known(name: str, by: Account, *, is_sent: bool) -> str:
    if not name:
        return ""
    return Known.SIGNED_IN if is_among(by, name) and not is_sent else Known.TYPED
