"""A period's incidents in figures. They name no patron, and quote nothing that was typed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta

from audit.core.calendar import start_of
from audit.core.selectors.sessions import in_the_open
from audit.incidents.models import Deadline, Incident, Letter
from audit.incidents.selectors.deadlines import missed_only_before_correction, shown_deadlines
from audit.incidents.selectors.findings import ALL_PLAY
from audit.incidents.selectors.incidents import open_incidents
from audit.incidents.selectors.money import IncidentMoney, money_of_all
from audit.incidents.selectors.terms import CASINO
from audit.reports.models import Report
from audit.reports.selectors import table_codes_of
from audit.review.models import Payment
from audit.verifying.bundle import Data
from games.jurisdictions.deadlines import TITLES
from games.log.vocabulary import id_key
from games.money import format_money

_STANDINGS = ("met", "interim", "missed", "waiting", "fallen", "not_set")


def incidents_in(report: Report, first_day: date, last_day: date) -> list[IncidentMoney]:
    """Those that happened on its gaming days, at its tables. A report that the pit may read has no secrets."""
    incidents = Incident.objects.all() if report.patterns else open_incidents()
    during = incidents.filter(occurred__gte=start_of(first_day), occurred__lt=start_of(last_day + timedelta(days=1)))
    chosen = list(during.select_related("outcome").order_by("occurred", "id"))
    codes = table_codes_of(report)
    if codes is not None:
        keys = set(map(id_key, codes))
        chosen = [incident for incident in chosen if id_key(incident.table) in keys]
    return money_of_all(chosen, ALL_PLAY if report.patterns else in_the_open())


def incident_figures(moneys: Sequence[IncidentMoney]) -> Data:
    incidents = [money.incident for money in moneys]
    shown = list(shown_deadlines().filter(incident__in=incidents, party=CASINO).select_related("incident"))
    deadlines = [deadline for deadline in shown if not deadline.replaced_by_id]
    missed = [deadline for deadline in deadlines if deadline.missed]
    return {
        "count": len(incidents),
        "kinds": dict(Counter(incident.kind for incident in incidents)),
        "unresolved": sum(incident.outcome is None for incident in incidents),
        "outcomes": dict(Counter(incident.outcome.result for incident in incidents if incident.outcome)),
        "duties": _duties(deadlines),
        "missed": len(missed),
        "missed_on_assumed": sum(deadline.basis == "assumed" for deadline in missed),
        "missed_in": list(dict.fromkeys(deadline.incident.number for deadline in missed)),
        "missed_before_correction": [
            {"incident": deadline.incident.number, "name": deadline.name, "title": deadline.title}
            for deadline in missed_only_before_correction(shown)
        ],
        "interim_in": _last_letter_is_interim(incidents),
        "not_set": sum(deadline.due is None for deadline in deadlines),
        "recorded_late": sum(deadline.recorded_late for deadline in deadlines),
        "money": {name: format_money(cents) for name, cents in _money(moneys).items()},
    }


def _last_letter_is_interim(incidents: Sequence[Incident]) -> list[str]:
    letters = Letter.objects.filter(incident__in=incidents).order_by("number")
    last_is_interim = dict(letters.values_list("incident", "interim"))
    return [incident.number for incident in incidents if last_is_interim.get(incident.pk)]


def _duties(deadlines: Sequence[Deadline]) -> list[Data]:
    """A row for each duty and rule, so that an assumed figure is never counted with the law."""
    counts: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for deadline in deadlines:
        counts[deadline.name, deadline.rule, deadline.basis][_standing(deadline)] += 1
    rows = []
    for name, rule, basis in sorted(counts):
        figures = {standing: counts[name, rule, basis][standing] for standing in _STANDINGS}
        rows.append({"name": name, "title": TITLES[name], "rule": rule, "basis": basis} | figures)
    return rows


def _standing(deadline: Deadline) -> str:
    if deadline.missed:
        return "missed"
    if deadline.due is None:
        return "not_set"
    if deadline.met:
        return "interim" if deadline.interim else "met"
    return "waiting" if deadline.waiting else "fallen"


def _money(moneys: Sequence[IncidentMoney]) -> dict[str, int]:
    """But for the awards, it is only what no finding counts. The rest is in the report of the finding's session."""
    kinds = Payment.Kind
    return {
        "awarded": sum(money.award or 0 for money in moneys),
        "paid": sum(money.besides_findings(kinds.PLAYER_PAID) for money in moneys),
        "written_off": sum(money.besides_findings(kinds.WRITTEN_OFF) for money in moneys),
        "recovered": sum(money.besides_findings(kinds.MONEY_RECOVERED) for money in moneys),
        "still_owed": sum(money.owed_besides_findings for money in moneys),
        "beyond_award": sum(money.beyond_award for money in moneys),
    }
