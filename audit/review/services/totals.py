"""A session's totals, which every act of review brings up to date."""

from collections import Counter

from django.db.models import Count, Q, Sum

from audit.core.models import Session
from audit.review.claims import claims
from audit.review.models import Case
from audit.review.selectors.payments import Ledger
from audit.review.services.authority import lapse_overtaken
from games.findings import SETTLEMENT_CODES
from games.log.vocabulary import id_key


def totals_of(session: Session) -> dict[str, int]:
    return session.cases.filter(current=True).aggregate(
        finding_count=Count("pk", filter=~Q(state=Case.State.DISMISSED)),
        dismissed_count=Count("pk", filter=Q(state=Case.State.DISMISSED)),
        open_count=Count("pk", filter=Q(state=Case.State.OPEN)),
        still_owed=-Sum("outstanding", filter=Q(outstanding__lt=0), default=0),
        still_overpaid=Sum("outstanding", filter=Q(outstanding__gt=0), default=0),
    )


def add_up(session: Session) -> None:
    """Bring the money on its findings, and then its totals, up to date. The session is not saved."""
    ledger = Ledger([session.pk])
    for case in ledger.cases.values():
        money = ledger.money_of(case)
        if any(getattr(case, name) != figure for name, figure in money.items()):
            Case.objects.filter(pk=case.pk).update(**money)
    totals = totals_of(session) | ledger.with_no_finding()
    for name, total in totals.items():
        setattr(session, name, total)
    count_mistakes(session)
    lapse_overtaken(session, ledger)


def count_mistakes(session: Session) -> None:
    """Bring each dealer's wrong settlements up to date. What was counted of an earlier run goes."""
    dealings = list(session.dealings.all())
    if not dealings:
        return
    if dealings[0].run_id != session.run_id:
        session.dealings.all().delete()
        return
    wrong = session.findings.filter(run=session.run_id, code__in=SETTLEMENT_CODES)
    standing = wrong.exclude(case__state=Case.State.DISMISSED)
    mistakes = Counter(id_key(staff or "") for staff in standing.values_list("staff", flat=True))
    for dealing in dealings:
        if dealing.mistakes != mistakes[dealing.dealer]:
            dealing.mistakes = mistakes[dealing.dealer]
            dealing.save(update_fields=["mistakes"])


def save_with_totals(session: Session) -> None:
    """Bring the session's totals up to date, and save it."""
    claims().follow(session)
    add_up(session)
    session.edition += 1
    session.save()
