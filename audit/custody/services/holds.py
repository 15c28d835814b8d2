"""Keeping sets for examination."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied

from audit.core.errors import ConflictError, RefusedError
from audit.core.models import Account, Finding
from audit.core.roles import Right
from audit.core.selectors.sessions import visible_findings
from audit.core.trail import chain
from audit.custody.models import CustodyEntry, CustodySet, CustodyStep, Hold
from audit.custody.selectors import log, stock
from audit.custody.services.locking import lock_for
from audit.custody.services.steps import Step, record
from audit.patterns.models import PatternAlert
from games.log.vocabulary import id_key


@chain.audited()
def hold(
    set_ids: Sequence[str],
    by: Account,
    reason: str = "",
    *,
    alert: PatternAlert | None = None,
    finding: Finding | None = None,
) -> list[Hold]:
    """One for each set. The log says only that the set is held, and one held by hand gets no second entry."""
    lock_for(by, Right.KEEP_CUSTODY)
    if alert and not by.may(Right.OVERSEE):
        raise PermissionDenied
    if finding and not visible_findings(by, earlier_runs=True).filter(pk=finding.pk).exists():
        raise PermissionDenied
    if not (reason.strip() or alert or finding):
        raise RefusedError("Say why it is held.")
    names = {id_key(name.strip()): name for name in set_ids if name.strip()}
    if not names:
        raise RefusedError("Name the set to hold.")
    on_hold = CustodySet.objects.filter(key__in=names, on_hold=True).values_list("key", flat=True)
    held = {key for key in on_hold if _is_by_hand(_holding_entry(key))}  # a file could end a file's hold
    not_held = [name for key, name in names.items() if key not in held]
    if not_held:
        record(Step("hold", not_held), by)
    return [_hold_for(_holding_entry(key), by, reason, alert, finding) for key in names]


@chain.audited()
def end_hold(set_id: str, by: Account, reason: str) -> CustodyStep:
    """The reason goes in the log, which the pit reads."""
    lock_for(by, Right.OVERSEE)
    held = stock.find_set(set_id)
    if not (held and held.on_hold):
        raise ConflictError("This set is not on hold.")
    if not reason.strip():
        raise RefusedError("Say why the hold ends.")
    return record(Step("release", [held.name], note=reason), by)


def _holding_entry(key: str) -> CustodyEntry:
    return log.standing().filter(set_key=key, event="hold").latest("time", "id")


def _is_by_hand(entry: CustodyEntry) -> bool:
    return (entry.origin or entry).line is None


def _hold_for(
    entry: CustodyEntry, by: Account, reason: str, alert: PatternAlert | None, finding: Finding | None
) -> Hold:
    same = Hold.objects.filter(entry=entry.place, alert=alert, finding=finding)
    earlier = (same if alert or finding else same.filter(by=by, reason=reason)).first()
    if earlier:
        return earlier
    new = Hold.objects.create(entry_id=entry.place, alert=alert, finding=finding, reason=reason, by=by)
    chain.seal("set put on hold", by, new)
    return new
