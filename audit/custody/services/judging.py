"""What is judged again after a change to the log, and as time passes."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone

from audit.core import jobs
from audit.core.turns import in_turns
from audit.custody.models import Breach, CustodyEntry, CustodySet, NamedSet
from audit.custody.selectors import log
from audit.custody.selectors.coverage import LONGEST_GAP, Coverage
from audit.custody.selectors.rules import rules
from audit.custody.services import telling
from audit.custody.services.breaches import Cause
from audit.custody.services.counts import judge_counts_since
from audit.custody.services.locking import lock
from audit.custody.services.play import JOB as PLAY_JOB
from audit.custody.services.play import judge_sessions
from audit.custody.services.sets import judge_sets
from audit.jurisdictions.services.pinning import pinned_timeline
from games.custody import gaps


def judge_after(entries: Sequence[CustodyEntry], cause: Cause) -> None:
    """``entries`` have just been added, corrected or answered for."""
    pinned_timeline()  # so that their deadlines never move
    keys = {entry.set_key for entry in entries} - {""}
    store_changed = judge_sets(keys, cause) if keys else None
    changes = [entry.time for entry in entries if entry.event == "count"]
    if store_changed:
        changes.append(store_changed)
    if changes and not log.is_half_judged():  # or else the file's check ends with every count
        judge_counts_since(min(changes), cause)
    _judge_sessions_touched(keys, entries, cause)
    telling.tell([*cause.found, *cause.removed])
    telling.tell_of_ended_holds(cause.holds_ended, cause.by)


def _judge_sessions_touched(keys: Collection[str], entries: Sequence[CustodyEntry], cause: Cause) -> None:
    """Those that name these sets, and those for whose time a log may now be kept, or no longer."""
    coverage = Coverage()
    times = [entry.time for entry in entries]
    start = min(times) - LONGEST_GAP
    end = max(times) + LONGEST_GAP
    unchecked = NamedSet.objects.filter(kind__in=coverage.kinds).exclude(not_checked="")
    touched = _sessions_of(NamedSet.objects.filter(set_key__in=keys))
    touched |= _sessions_of(unchecked.filter(time__range=(start, end)))
    if any(entry.corrects_id for entry in entries):
        touched |= _sessions_of(NamedSet.objects.filter(time__range=(start, end)))
        touched |= _sessions_of(Breach.objects.filter(time__gte=start, case__current=True).exclude(session=None))
    if touched:
        judge_sessions(touched, cause)
    # A kind's first receipt bears on every later session, of which there may be years.
    begun = [kind for kind, began in coverage.began.items() if began in times]
    jobs.enqueue(PLAY_JOB, sorted(_sessions_of(unchecked.filter(kind__in=begun, time__gt=end))))


def _sessions_of(rows: QuerySet[Any]) -> set[int]:
    return set(rows.values_list("session", flat=True))


def catch_up(keys: Collection[str]) -> None:
    """Before a set's log changes, so that a late entry cannot forestall a breach that time has made already."""
    due = list(_due().filter(key__in=keys).values_list("key", flat=True))
    if due:
        cause = Cause()
        judge_sets(due, cause)
        telling.tell(cause.found)


def judge_what_is_due() -> None:
    """By the clock. Each set is then due again only if another breach can come."""

    def judge(keys: Sequence[str]) -> None:
        lock()
        catch_up(keys)

    in_turns(list(_due().values_list("key", flat=True)), judge)
    in_turns(_left_lying(), _judge_again)


def _judge_again(keys: Sequence[str]) -> None:
    lock()
    cause = Cause()
    judge_sets(keys, cause)
    telling.tell(cause.found)


def _left_lying() -> list[str]:
    """Sets with no clock running, which time alone has made doubtful and which do not yet say so."""
    now = timezone.now()
    reach = min(now, log.reach() or now)
    in_force = rules()
    unseen = Q(place="issued") & ~Q(not_checked__contains=gaps.UNSEEN.reason)
    uncollected = Q(place="withdrawn") & ~Q(not_checked__contains=gaps.NOT_COLLECTED.reason)
    keys = []
    for one in CustodySet.objects.filter(unseen | uncollected, on_hold=False):
        assert one.since is not None
        until = reach if one.imported else now
        if one.place == "issued":
            is_doubtful = until - one.since > gaps.LONGEST_UNSEEN
        else:
            limit = in_force.limit(one.kind, "cancel_within", one.since)
            is_doubtful = limit is not None and until > limit.due
        if is_doubtful:
            keys.append(one.key)
    return keys


def _due() -> QuerySet[CustodySet]:
    now = timezone.now()
    reach = min(now, log.reach() or now)
    return CustodySet.objects.filter(Q(imported=False) | Q(next_due__lt=reach), next_due__lt=now)
