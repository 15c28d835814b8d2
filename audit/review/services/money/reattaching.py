"""When a new run changes a finding, the money that was paid on it follows it.

A decision is carried over only to the very same finding. Money must also follow one whose amount, time or wager was
corrected. Where it is not clear that a finding is the same mistake, the payment is left for a person to settle:
a wrong match would hide a debt.
"""

from audit.core.models import Run
from audit.review.models import Case, PaymentStep
from audit.review.selectors.payments import Ledger
from audit.review.selectors.successors import origin_of, successors_in
from audit.review.services.money.paying import append_step


def follow_payments(run: Run) -> None:
    """Call it once the run's findings have their cases."""
    ledger = Ledger([run.session_id])
    on_found = [entry for entry in ledger.entries if entry.left and entry.case and entry.case.finding.run_id]
    if not on_found:
        return
    found = {origin_of(finding): finding for finding in run.findings.all()}
    stranded = [entry for entry in on_found if entry.case and entry.case.origin_id not in found]
    if not stranded:
        return
    earlier = [case.finding for case in ledger.cases.values() if case.finding.run_id]
    gone = [finding for finding in earlier if origin_of(finding) not in found]
    successors = successors_in(run, found, gone)
    case_by_origin = dict(Case.objects.filter(session=run.session_id).values_list("origin", "pk"))
    for entry in stranded:
        # A revision may be undone, so every finding that it has been for is tried, the latest first.
        earlier_cases = [ledger.cases[case_id] for case_id in reversed(entry.case_ids) if case_id]
        for case in earlier_cases:
            successor = found.get(case.origin_id) or successors.get(case.finding_id)
            if successor:
                reason = f"The session was checked again, and the same mistake is now {successor.short_number}."
                case_id = case_by_origin[origin_of(successor)]
                append_step(entry.payment, None, PaymentStep.Act.MOVED, case_id=case_id, reason=reason)
                break
