"""Which finding of a later run is the same mistake, though its amount, time or wager was corrected."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from audit.core.models import Finding, Run
from audit.review.models import Case
from games.findings import place_of
from games.log.vocabulary import player_key

_ENOUGH = 2  # of the wager, the round's number and the time


def found_now_as(case: Case) -> Case | None:
    """It is followed run by run, as a payment on it would have been."""
    if case.current:
        return case
    been = [case.finding]
    for run in Run.objects.filter(session=case.session_id, pk__gt=case.finding.run_id or 0).order_by("id"):
        found = {origin_of(finding): finding for finding in run.findings.all()}
        successors = successors_in(run, found, [finding for finding in been if origin_of(finding) not in found])
        for finding in reversed(been):
            successor = found.get(origin_of(finding)) or successors.get(finding.pk)
            if successor:
                been.append(successor)
                break
    return Case.objects.filter(origin=origin_of(been[-1]), current=True).select_related("finding", "session").first()


def successors_in(run: Run, found: dict[int, Finding], paid: list[Finding]) -> dict[int, Finding]:
    """For a finding that is gone, by its id, the one of this run that has taken its place."""
    runs_with = _runs_by_origin(run.session_id)
    players = {name for finding in paid for name in _names(finding)}
    candidates = [finding for finding in found.values() if _names(finding) & players]
    successors: dict[int, Finding] = {}
    for earlier_run in {finding.run_id for finding in paid}:
        # Those with no payment are matched too, so that one of theirs is not taken for a paid one's.
        earlier = Finding.objects.filter(run=earlier_run)
        gone = [finding for finding in earlier if origin_of(finding) not in found and _names(finding) & players]
        pairs = []
        for old, new in product(gone, candidates):
            # Two that one run found side by side are two mistakes, however alike they are.
            found_side_by_side = runs_with[origin_of(old)] & runs_with[origin_of(new)]
            if _may_be_the_same(old, new) and not found_side_by_side:
                pairs.append((old, new))
        successors |= _best_first(pairs)
    return successors


def _runs_by_origin(session_id: int) -> dict[int, set[int]]:
    """The runs that found each mistake."""
    runs = defaultdict(set)
    for pk, origin, run_id in Finding.objects.filter(session=session_id).values_list("pk", "origin", "run"):
        runs[origin or pk].add(run_id)
    return runs


def _best_first(pairs: Iterable[tuple[Finding, Finding]]) -> dict[int, Finding]:
    """Each finding is matched once. Pairs that are equally alike keep the order of the log."""
    successors: dict[int, Finding] = {}
    taken = set()
    for old, new in sorted(pairs, key=lambda pair: _likeness(*pair), reverse=True):
        if old.pk not in successors and new.pk not in taken:
            successors[old.pk] = new
            taken.add(new.pk)
    return successors


def _may_be_the_same(old: Finding, new: Finding) -> bool:
    same_way = old.effect * new.effect > 0 or (old.effect == new.effect == 0 and old.code == new.code)
    return same_way and _agreements(old, new) >= _ENOUGH and _same_player(old, new)


def _agreements(old: Finding, new: Finding) -> int:
    same_wager = place_of(old) == place_of(new) or bool(set(old.wagers) & set(new.wagers))
    same_time = old.time is not None and old.time == new.time
    return sum((same_wager, old.roll == new.roll, same_time))


def _likeness(old: Finding, new: Finding) -> tuple[int, bool, bool, bool]:
    return _agreements(old, new), old.expected == new.expected, old.effect == new.effect, old.roll == new.roll


def _same_player(old: Finding, new: Finding) -> bool:
    if old.patron and new.patron:  # a seat changes hands
        return player_key(old.patron) == player_key(new.patron)
    return bool(_names(old) & _names(new))


def _names(finding: Finding) -> set[str]:
    """A finding about the table has the one blank name."""
    return {player_key(name) for name in (finding.player, finding.patron) if name} or {""}


def origin_of(finding: Finding) -> int:
    return finding.origin_id or finding.pk
