"""Wrong settlements for each 1,000 that were checked, by the method of the patterns' scorecards.

A dismissed finding is no mistake. One that was corrected at the table still is.
"""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet, Sum, Value
from django.db.models.functions import TruncMonth

from audit.core.models import Account, Session, Staff
from audit.core.selectors.sessions import uncounted_ids
from audit.programme.periods import Every, Period, period_of
from audit.review.models import Dealing
from games.log.vocabulary import id_key
from games.patterns.rates import Record, beside_peers, rate_of
from games.patterns.sessions import Data, kind_of_record


def not_counted(sessions: QuerySet[Session]) -> QuerySet[Session]:
    """Those that are checked, but whose settlements have yet to be counted."""
    counted = Exists(Dealing.objects.filter(session=OuterRef("pk"), dealer=""))
    return sessions.filter(~counted, status=Session.Status.CHECKED)


def error_rate(sessions: QuerySet[Session]) -> Data:
    """Of all their play, whether or not it names a dealer. The caller sees to who may see them, and to copies."""
    dealings = Dealing.objects.filter(session__in=sessions.values("pk"))
    return rate_in(dealings) | {"not_counted": not_counted(sessions).count()}


def rate_in(dealings: QuerySet[Dealing]) -> Data:
    sums = dealings.aggregate(wrong=Sum("mistakes", default=0), checked=Sum("settlements", default=0))
    return rate_of(sums["wrong"], sums["checked"])


def dealings_of(account: Account, dealer: Staff, period: Period) -> QuerySet[Dealing]:
    theirs = Dealing.objects.filter(dealer=id_key(dealer.code), day__range=period)
    return theirs.exclude(session__in=uncounted_ids(account))


def _sums_by_dealer(dealings: QuerySet[Dealing], sign: int) -> QuerySet[Any]:
    grouping = ("dealer", "session__game", "winners_only")
    by_dealer = dealings.values(*grouping).annotate(
        sign=Value(sign), sessions=Count("*"), wrong=Sum("mistakes"), checked=Sum("settlements")
    )
    sums: QuerySet[Any] = by_dealer.values_list(*grouping, "sign", "sessions", "wrong", "checked")
    return sums


class Scorecards:
    """Every dealer's counts in a period, read in one query."""

    def __init__(self, account: Account, period: Period) -> None:
        named = Dealing.objects.filter(day__range=period, dealer__gt="")
        uncounted = named.filter(session__in=uncounted_ids(account))
        rows = Counter[str]()
        self._records: dict[str, Record] = defaultdict(Record.blank)
        self._everyone = Record.blank()
        # All of them, less the few that do not count. As one statement, so that both are of the same moment.
        both = _sums_by_dealer(named, sign=1).union(_sums_by_dealer(uncounted, sign=-1), all=True)
        for dealer, game, winners_only, sign, sessions, mistakes, settlements in both:
            kind = kind_of_record(game, winners_only=winners_only)
            rows[dealer] += sign * sessions
            for record in (self._records[dealer], self._everyone):
                record.mistakes[kind] += sign * mistakes
                record.settlements[kind] += sign * settlements
        self._dealers = {dealer for dealer, sessions in rows.items() if sessions}

    def has_dealt(self, dealer: Staff) -> bool:
        return id_key(dealer.code) in self._dealers

    def of(self, dealer: Staff) -> Data:
        """Their rate, with that of their ``peers`` and their ``standing`` among them."""
        return beside_peers(self._records[id_key(dealer.code)], self._everyone, dealers=len(self._dealers))


def trend(account: Account, dealer: Staff, period: Period) -> list[Data]:
    """A rate for each month in which they were audited, with the ``period`` of it that was asked for."""
    by_month = dealings_of(account, dealer, period).annotate(month=TruncMonth("day")).values_list("month")
    rates = []
    for first_of_month, mistakes, settlements in by_month.annotate(Sum("mistakes"), Sum("settlements")).order_by(
        "month"
    ):
        month = period_of(Every.MONTH, first_of_month)
        asked_for = Period(max(month.first_day, period.first_day), min(month.last_day, period.last_day))
        rates.append(rate_of(mistakes, settlements) | {"period": asked_for})
    return rates
