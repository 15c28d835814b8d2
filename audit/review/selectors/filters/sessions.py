"""The list of sessions."""

from typing import Any

import django_filters as filters
from django.db.models import Exists, OuterRef, Q, QuerySet

from audit.core.folding import folded, rows_holding
from audit.core.models import Account, Attendance, Finding, Session, Staff, Table
from audit.core.models.play import MONEY_WITH_NO_FINDING
from audit.core.models.runs import VERDICTS
from audit.core.roles import Right
from audit.core.selectors import floor
from audit.core.selectors.sessions import holding_play
from audit.core.selectors.staff import StaffNames
from audit.review.models import Case
from audit.review.selectors.filters.fields import FINDING_CHOICES, NameFilter, choice_filter
from audit.review.selectors.filters.listing import MONEY_CHOICES, SEVERITY_CHOICES, Listing, seats_meant
from audit.review.selectors.filters.searching import origin_meant
from audit.review.selectors.waiting import sent_back
from audit.rulebooks.selectors.versions import outdated

_SENDERS_FILTERS = {
    *("q", "day", "first_day", "last_day", "shift", "pit", "table"),
    *("dealer", "player", "state", "status", "outdated"),
}
_SENDERS_SORTS = ("opened", "table")
_MOST_DIGITS = 15  # of a session's number

_STATES = [*Session.Review.choices, ("sent_back", "Sent back"), ("emptied", "Emptied")]
_MONEY = [*MONEY_CHOICES, ("no_finding", "Paid or recovered with no finding")]


class SessionFilter(Listing):
    sorts = {
        "opened": ("-played",),
        "table": ("table__code", "-played"),
        "findings": ("-open_count", "-finding_count"),
        "owed": ("-still_owed",),
        "overpaid": ("-still_overpaid",),
    }

    dealer = NameFilter(label="Dealer", method="dealt_by")
    player = NameFilter(label="Seat or patron", method="played_by")
    code = choice_filter(None, "Finding", FINDING_CHOICES, method="with_finding")
    severity = choice_filter(None, "Severity", SEVERITY_CHOICES, method="with_finding")
    state = choice_filter(None, "Review", _STATES, method="in_state")
    status = choice_filter("status", "Check", Session.Status.choices)
    verdict = choice_filter(None, "Verdict", list(VERDICTS.items()), method="with_verdict")
    money = choice_filter(None, "Money", _MONEY, method="with_money")
    outdated = filters.BooleanFilter(method="only_outdated", widget=filters.widgets.BooleanWidget)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        account = getattr(self.request, "user", None)
        self._reads_findings = isinstance(account, Account) and account.may(Right.READ_FINDINGS)
        if not self._reads_findings:
            # Which sessions a filter keeps, or their order, would tell what the check found.
            for name in self.filters.keys() - _SENDERS_FILTERS:
                del self.filters[name]
            self.sorts = {name: self.sorts[name] for name in _SENDERS_SORTS}

    def search(self, sessions: QuerySet[Session], name: str, text: str) -> QuerySet[Session]:
        # An "or" has the database read every session, so it is given only what can match, the cheapest test first.
        matches = Q()
        number = text.removeprefix("#")
        if number.isdecimal() and len(number) <= _MOST_DIGITS:
            matches |= Q(pk=int(number))
        elif self._reads_findings and origin_meant(text):
            matches |= Q(pk__in=Case.objects.filter(origin=origin_meant(text)).values("session"))

        tables = rows_holding(Table.objects.all(), ["code"], text)
        if tables:
            matches |= Q(table__in=tables)

        named = floor.spellings_of_any(Staff, StaffNames().ids_matching(text))
        staff = named + rows_holding(Staff.objects.all(), ["code"], text)
        if staff:
            worked = Session.staff.through.objects.filter(staff__in=staff)
            matches |= Q(pk__in=worked.values("session"))

        attended = Attendance.objects.filter(Q(folded__contains=folded(text)) | Q(player__in=seats_meant(text)))
        return sessions.filter(matches | Q(pk__in=attended.values("session")))

    def dealt_by(self, sessions: QuerySet[Session], name: str, dealer: str) -> QuerySet[Session]:
        """By id, or by their whole name."""
        staff = floor.spellings_of_any(Staff, [dealer, *StaffNames().ids_called(dealer)])
        worked = Session.staff.through.objects.filter(session=OuterRef("pk"), staff__in=staff)
        return sessions.filter(Exists(worked))

    def played_by(self, sessions: QuerySet[Session], name: str, player: str) -> QuerySet[Session]:
        attended = Attendance.objects.filter(session=OuterRef("pk"), player__in=floor.player_spellings(player))
        return sessions.filter(Exists(attended))

    def with_finding(self, sessions: QuerySet[Session], name: str, value: str) -> QuerySet[Session]:
        """``name`` is that of the filter, and of a finding's field."""
        findings = Finding.objects.filter(Q((name, value)), session=OuterRef("pk"), case__current=True)
        return sessions.filter(Exists(findings))

    def in_state(self, sessions: QuerySet[Session], name: str, state: str) -> QuerySet[Session]:
        if state == "emptied":
            return sessions.filter(emptied=True)
        return sessions.filter(sent_back() if state == "sent_back" else Q(holding_play(), review=state))

    def with_verdict(self, sessions: QuerySet[Session], name: str, verdict: str) -> QuerySet[Session]:
        return sessions.filter(holding_play(), run__verdict=verdict)

    def with_money(self, sessions: QuerySet[Session], name: str, what: str) -> QuerySet[Session]:
        conditions = {
            "owed": Q(still_owed__gt=0),
            "overpaid": Q(still_overpaid__gt=0),
            "no_finding": MONEY_WITH_NO_FINDING,
        }
        return sessions.filter(conditions[what])

    def only_outdated(self, sessions: QuerySet[Session], name: str, wanted: bool) -> QuerySet[Session]:
        behind = [session.pk for session in outdated(sessions)]
        return sessions.filter(pk__in=behind) if wanted else sessions.exclude(pk__in=behind)
