"""The list of findings."""

import django_filters as filters
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Abs
from django.db.models.lookups import GreaterThan
from drf_spectacular.utils import extend_schema_field

from audit.core.folding import folded
from audit.core.models import Finding, Staff
from audit.core.selectors import floor
from audit.core.selectors.staff import StaffNames
from audit.review.models import Case, DealerAction, Decision, Payment
from audit.review.selectors.filters.fields import FINDING_CHOICES, IdFilter, MoneyFilter, NameFilter, choice_filter
from audit.review.selectors.filters.listing import MONEY_CHOICES, SEVERITY_CHOICES, Listing, seats_meant
from audit.review.selectors.filters.searching import dealt_by_name, origin_meant
from audit.review.selectors.waiting import video_at_risk
from games.findings import SETTLEMENT_CODES

SEVERAL_WAGERS = "several"  # for the filter by wager: those that were settled in one stack

_STATES = [
    ("open", "Open: to decide"),
    ("confirmed", "Confirmed"),
    ("dismissed", "Dismissed"),
    ("standing", "Not dismissed"),
]
_REMEDIES = [*Decision.Remedy.choices, ("none", "None")]
# By each remedy of money, the sum on a case of what stands of it.
_SUMS = {"player_paid": "paid", "money_recovered": "recovered", "written_off": "written_off"}
_KINDS = [("settlement", "Wrong settlements"), ("other", "Other findings")]
_NEEDS = [("me", "Assigned to me"), ("escalated", "Escalated"), ("video", "Video expiring or expired")]


class FindingFilter(Listing):
    prefix = "session__"
    sorts = {
        "time": ("-case__happened",),
        "finding": ("code",),
        "table": ("case__table_code",),
        "dealer": (F("staff").asc(nulls_last=True),),
        "effect": (Abs("effect").desc(),),
        "state": ("-case__state", "-case__happened"),
    }

    session = IdFilter("session")
    run = IdFilter("run")
    dealer = NameFilter(label="Dealer", method="of_dealer")
    player = NameFilter(label="Seat or patron", method="of_player")
    code = choice_filter("code", "Finding", FINDING_CHOICES)
    kind = choice_filter(None, "Kind", _KINDS, method="of_kind")
    wager = filters.CharFilter(label="Wager, as logs name it", method="on_wager")
    severity = choice_filter("severity", "Severity", SEVERITY_CHOICES)
    state = choice_filter(None, "State", _STATES, method="in_state")
    money = choice_filter(None, "Money", MONEY_CHOICES, method="with_money")
    over = extend_schema_field(str)(MoneyFilter(label="Amount over", method="larger_than"))
    under = extend_schema_field(str)(MoneyFilter(label="Amount under", method="smaller_than"))
    remedy = choice_filter(None, "Remedy", _REMEDIES, method="with_remedy")
    needs = choice_filter(None, "Attention", _NEEDS, method="needing")

    def search(self, findings: QuerySet[Finding], name: str, text: str) -> QuerySet[Finding]:
        matches = Q(case__words__contains=folded(text)) | Q(player__in=seats_meant(text)) | dealt_by_name(text)
        origin = origin_meant(text)
        if origin:
            matches |= Q(case__origin=origin)
        return findings.filter(matches)

    def of_dealer(self, findings: QuerySet[Finding], name: str, dealer: str) -> QuerySet[Finding]:
        """By id, or by their whole name."""
        codes = [dealer, *StaffNames().ids_called(dealer)]
        as_written = Staff.objects.filter(pk__in=floor.spellings(Staff, dealer)).values_list("code", flat=True)
        return findings.filter(floor.any_id("staff", {*codes, *as_written}))

    def of_player(self, findings: QuerySet[Finding], name: str, player: str) -> QuerySet[Finding]:
        names = floor.player_spellings(player)
        typed_by_hand = Q(run=None) & floor.same_id("player", player)
        return findings.filter(Q(player__in=names) | Q(patron__in=names) | typed_by_hand)

    def of_kind(self, findings: QuerySet[Finding], name: str, kind: str) -> QuerySet[Finding]:
        settlements = Q(code__in=SETTLEMENT_CODES)
        return findings.filter(settlements if kind == "settlement" else ~settlements)

    def on_wager(self, findings: QuerySet[Finding], name: str, wager: str) -> QuerySet[Finding]:
        if wager == SEVERAL_WAGERS:
            return findings.filter(wager=None, code__in=SETTLEMENT_CODES)
        return findings.filter(floor.same_id("wager", wager))

    def in_state(self, findings: QuerySet[Finding], name: str, state: str) -> QuerySet[Finding]:
        if state == "standing":
            return findings.filter(case__state__in=(Case.State.OPEN, Case.State.CONFIRMED))
        return findings.filter(case__state=state)

    def with_money(self, findings: QuerySet[Finding], name: str, side: str) -> QuerySet[Finding]:
        if side == "owed":
            return findings.filter(case__outstanding__lt=0)
        return findings.filter(case__outstanding__gt=0)

    def with_remedy(self, findings: QuerySet[Finding], name: str, remedy: str) -> QuerySet[Finding]:
        """What has been done and still stands, whether or not a decision stated it."""
        if remedy in _SUMS:
            with_payments = Payment.objects.filter(kind=remedy).values("session")  # these have an index
            return findings.filter(Q((f"case__{_SUMS[remedy]}__gt", 0)), case__session__in=with_payments)
        if remedy == "none":
            acted_on = Exists(DealerAction.objects.filter(case=OuterRef("case")))
            return findings.filter(~acted_on, case__paid=0, case__recovered=0, case__written_off=0)
        return findings.filter(case__in=DealerAction.objects.filter(kind=remedy).values("case"))

    def larger_than(self, findings: QuerySet[Finding], name: str, amount: int) -> QuerySet[Finding]:
        return findings.filter(GreaterThan(Abs("effect"), amount))

    def smaller_than(self, findings: QuerySet[Finding], name: str, amount: int) -> QuerySet[Finding]:
        # A finding with no money, such as faulty equipment, is not a small one.
        return findings.filter(effect__gt=-amount, effect__lt=amount).exclude(effect=0)

    def needing(self, findings: QuerySet[Finding], name: str, what: str) -> QuerySet[Finding]:
        conditions = {
            "me": Q(case__assignee=self.request.user),
            "escalated": Q(case__escalated=True),
            "video": video_at_risk(self.request.user),
        }
        return findings.filter(conditions[what], case__state=Case.State.OPEN)
