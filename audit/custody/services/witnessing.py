"""A witness answers for themselves."""

from django.core.exceptions import PermissionDenied

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account
from audit.core.roles import Right
from audit.core.trail import chain
from audit.custody.models import CustodyEntry, CustodyStep, Known, Witnessing
from audit.custody.selectors import log
from audit.custody.selectors.people import is_among
from audit.custody.services.breaches import Cause
from audit.custody.services.judging import judge_after
from audit.custody.services.locking import lock_for


@chain.audited()
def answer(
    step: CustodyStep, by: Account, *, agrees: bool, note: str = "", entry: CustodyEntry | None = None
) -> Witnessing:
    """Confirm or deny a whole step, or one ``entry`` of it. The same answer twice is one answer."""
    lock_for(by, Right.SIGN_IN)
    if step.file_id and entry is None:
        raise RefusedError("A file's rows are confirmed one at a time.")
    about = log.standing().filter(step=step)
    lines = log.lines_of(about.filter(pk=entry.pk) if entry else about)
    if not lines:
        raise ConflictError("It has been corrected since. Answer for the entry that replaced it.")
    first = lines[0].entry
    if not is_among(by, first.witness):
        raise PermissionDenied("Only the person named as its witness can answer for it.")
    if is_among(by, first.staff):
        raise PermissionDenied("You took this step, so you cannot be its witness.")
    if not agrees and not note.strip():
        raise RefusedError("Say what is wrong with it.")
    wanted = Known.SIGNED_IN if agrees else Known.DENIED
    if lines[0].answer and all(line.witness_known == wanted for line in lines):
        return lines[0].answer
    witnessing = step.answers.create(entry=entry, agrees=agrees, note=note, by=by)
    chain.seal("witness confirmed" if agrees else "witness denied", by, witnessing)
    judge_after([line.entry for line in lines], Cause(step, by_witness=by))
    return witnessing
