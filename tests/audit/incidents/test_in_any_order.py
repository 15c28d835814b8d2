"""Incidents are opened, corrected, decided and reopened while a clock runs, and held against a model.

The model has the jurisdictions' figures typed in, and its own arithmetic. The clock starts just before summer time.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db import transaction
from hypothesis import HealthCheck, Phase
from hypothesis import settings as options
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from audit.core.casino import settings_held
from audit.incidents.selectors import deadlines
from audit.incidents.selectors.checking import incident_faults
from audit.incidents.services import acts, deciding
from audit.incidents.services.alerting import alert_of_deadlines
from audit.incidents.services.opening import correct
from audit.models import Deadline, Incident, Notice
from tests.audit.incidents.clock import Clock
from tests.audit.incidents.disputes import dispute
from tests.audit.jurisdictions.changing import change_to

ZONE = ZoneInfo("America/Los_Angeles")
START = datetime(2026, 3, 5, 23, 30, tzinfo=ZONE).astimezone(UTC)
HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
RECORDER_DAYS = 7
# Whether the regulator is told at once from 500, the days to answer in, and the days that video is kept
FIGURES = {
    "example": (True, 14, 90),
    "michigan": (False, 14, 90),
    "mississippi": (True, None, None),
    "indiana": (False, None, 60),
}
PLACE = st.integers(0, 5)
WAITS = st.sampled_from([HOUR / 2, HOUR, 2 * HOUR, DAY, 5 * DAY, 6 * DAY, 13 * DAY])
# One run that is sure to reach the rare states. The others are left to chance.
TOUR = [
    ("the_first",),
    ("decide", 0, True, 2 * HOUR),
    ("reopen",),
    ("time_passes", 2 * HOUR),
    ("correct", 0, "amount"),
    ("correct", 0, "amount"),
    ("the_jurisdiction_changes", "indiana", DAY),
    ("open", "dispute", 50000, 2 * DAY),
    ("do_or_take_back", 1, 0),
    ("time_passes", 5 * DAY),
    ("do_or_take_back", 0, 2),
    ("decide", 0, True, 13 * DAY),
    ("decide", 1, True, HOUR),
    ("decide", 0, False, HOUR),
    ("correct", 1, "later"),
]


class Duty(NamedTuple):
    due: datetime | None
    act_by: datetime
    last_moment: datetime | None


def end_of_day(start, days):
    last_day = start.astimezone(ZONE).date() + timedelta(days=days)
    return datetime.combine(last_day, time(23, 59, 59), ZONE).astimezone(UTC)


@dataclass
class Model:
    row: Incident
    entered: datetime
    jurisdiction: str
    facts: dict
    done: dict = field(default_factory=dict)
    has_outcome: bool = False
    settled: datetime | None = None
    once_settled: list = field(default_factory=list)
    ever_missed: set = field(default_factory=set)

    def duties(self):
        at_once, answer_days, video_days = FIGURES[self.jurisdiction]
        occurred = self.facts["occurred"]
        notified = self.facts["notified"]
        overwritten = occurred + RECORDER_DAYS * DAY
        duties = {"keep_video": Duty(None, overwritten, None)}
        if video_days:
            duties["keep_video"] = Duty(end_of_day(occurred, video_days), overwritten, overwritten)
        if self.facts["kind"] != "dispute":
            return duties
        if at_once and self.facts["amount"] >= 50000:
            duties["tell_regulator"] = self._or_on_reopening("tell_regulator", notified, notified + HOUR)
        elif at_once:
            duties["tell_patron_of_right"] = Duty(notified, notified, None)
        if answer_days:
            due = end_of_day(notified, answer_days)
            duties["answer_patron"] = self._or_on_reopening("answer_patron", due, due)
        return duties

    def _or_on_reopening(self, name, due, last_moment):
        for settled, reopened in self.once_settled:
            was_done = last_moment and name in self.done and self.done[name] <= last_moment
            if last_moment and settled <= last_moment < reopened and not was_done:
                due = reopened
                last_moment = reopened + HOUR if name == "tell_regulator" else None
        return Duty(due, due, last_moment)

    def unsettle(self, now):
        if self.settled:
            self.once_settled.append((self.settled, now))
        self.settled = None

    def ended(self, name):
        endings = [self.done.get(name), None if name == "keep_video" else self.settled]
        return min(filter(None, endings), default=None)

    def is_missed(self, name, duty, now):
        return bool(duty.last_moment) and duty.last_moment < (self.ended(name) or now)

    def is_met(self, name, duty):
        in_time = name in self.done and (not duty.last_moment or self.done[name] <= duty.last_moment)
        return bool(duty.due) and in_time

    def is_waiting(self, name, duty, now):
        return not self.ended(name) and (bool(duty.due) or now <= duty.act_by)


def test_deadlines_and_their_alerts_follow_the_model(cast, settings, monkeypatch):
    settings.EMAIL_HOST = "mail.invalid"  # no job is run, so nothing is sent
    settings.VIDEO_DAYS = RECORDER_DAYS
    officer = cast["compliance"]
    officer.email = "compliance@casino.example"
    officer.save()
    clock = Clock(monkeypatch, START)
    seen = set()

    class Keeping(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.savepoint = transaction.savepoint()
            clock.now = START
            self.changes = [(START - 99 * DAY, "example")]
            self.models = []
            self.alerts = Counter()

        def teardown(self):
            faults = list(incident_faults())
            transaction.savepoint_rollback(self.savepoint)
            assert faults == []

        def in_force(self, moment):
            return [name for since, name in self.changes if since <= moment][-1]

        def chosen(self, place):
            model = self.models[place % len(self.models)]
            model.row.refresh_from_db()
            return model

        @initialize()
        def the_first(self):
            self.open("dispute", 50000, timedelta())

        @rule(
            kind=st.sampled_from(["dispute", "cheating"]),
            amount=st.sampled_from([50000, 49999]),
            ago=st.sampled_from([timedelta(), 2 * DAY, 20 * DAY]),
        )
        def open(self, kind, amount, ago):
            if len(self.models) == 3:
                return
            facts = {"kind": kind, "amount": amount, "occurred": clock.now - ago, "notified": clock.now}
            jurisdiction = self.in_force(facts["occurred"])
            self.models.append(Model(dispute(officer, **facts), clock.now, jurisdiction, facts))
            if jurisdiction != self.in_force(clock.now):
                seen.add("under an earlier jurisdiction")

        @rule(wait=WAITS)
        def time_passes(self, wait):
            clock.now += wait

        @rule(name=st.sampled_from(sorted(FIGURES)), wait=WAITS)
        def the_jurisdiction_changes(self, name, wait):
            if name != self.in_force(clock.now):
                clock.now += HOUR / 60
                change_to(name)
                self.changes.append((clock.now, name))
                self.holds()
            clock.now += wait

        @rule(place=PLACE, fact=st.sampled_from(["amount", "kind", "earlier", "later"]))
        def correct(self, place, fact):
            model = self.chosen(place)
            facts = model.facts
            change = {
                "amount": {"amount": 99999 - facts["amount"]},
                "kind": {"kind": "cheating" if facts["kind"] == "dispute" else "dispute"},
                "earlier": {"occurred": facts["occurred"] - DAY, "notified": facts["notified"] - HOUR},
                "later": {"occurred": clock.now, "notified": clock.now},
            }[fact]
            if facts | change == facts:
                return
            correct(model.row, officer, reason="Misheard", **change)
            if change.get("occurred", facts["occurred"]) != facts["occurred"]:
                model.jurisdiction = self.in_force(change["occurred"])
            model.facts = facts | change

        @rule(place=PLACE, which=PLACE)
        def do_or_take_back(self, place, which):
            model = self.chosen(place)
            names = sorted(model.duties())
            name = names[which % len(names)]
            if model.done.pop(name, None):
                acts.take_back(model.row, officer, name, "Wrong incident")
            else:
                acts.meet(model.row, officer, name)
                model.done[name] = clock.now

        @rule(place=PLACE, accepted=st.sampled_from([True, True, False]), wait=WAITS)
        def decide(self, place, accepted, wait):
            model = self.chosen(place)
            deciding.decide(
                model.row, officer, "not_upheld", "Seen", accepted=accepted, supersedes=model.row.outcome_id
            )
            model.has_outcome = True
            if accepted:
                model.settled = model.settled or clock.now
            else:
                model.unsettle(clock.now)
            self.holds()
            clock.now += wait

        @rule()
        def reopen(self):
            for model in self.models:
                if model.has_outcome:
                    deciding.reopen(model.row, officer, "The patron wrote")
                    model.has_outcome = False
                    model.unsettle(clock.now)

        @invariant()
        def holds(self):
            alert_of_deadlines()
            alert_of_deadlines()
            for model in self.models:
                self.check_deadlines(model)
            self.check_lists()
            self.check_alerts()

        def check_deadlines(self, model):
            duties = model.duties()
            expected = {
                name: (duty.due, model.is_met(name, duty), model.is_missed(name, duty, clock.now))
                for name, duty in duties.items()
            }
            shown = list(deadlines.deadlines_of(model.row))
            current = [row for row in shown if row.act_by and not row.replaced_by_id]
            assert {row.name: (row.due, row.met, row.missed) for row in current} == expected
            model.ever_missed |= {name for name, (_, _, missed) in expected.items() if missed}
            assert {row.name for row in shown if row.missed} == model.ever_missed

            seen.update(row.state for row in current)
            seen.update("a miss outlasts a correction" for row in shown if row.replaced_by_id)
            seen.update("due on reopening" for row in current if row.first_due)

        def waiting(self):
            for model in self.models:
                for name, duty in model.duties().items():
                    if model.is_waiting(name, duty, clock.now):
                        yield model, name, duty

        def check_lists(self):
            def listed(rows):
                return set(rows.values_list("incident", "name"))

            overdue = set()
            soon = set()
            for model, name, duty in self.waiting():
                if model.is_missed(name, duty, clock.now):
                    overdue.add((model.row.pk, name))
                elif duty.act_by <= clock.now + 7 * DAY:
                    soon.add((model.row.pk, name))
            missed = {(model.row.pk, name) for model in self.models for name in model.ever_missed}
            assert listed(deadlines.overdue(officer)) == overdue
            assert listed(deadlines.due_soon(officer)) == soon
            assert listed(deadlines.missed(Incident.objects.all())) == missed

        def check_alerts(self):
            for model, name, duty in self.waiting():
                if model.entered - 7 * DAY < duty.act_by <= clock.now + 2 * DAY:
                    self.alerts[model.row.pk, name, duty.act_by] = 1
            about = {pk: tuple(key) for pk, *key in Deadline.objects.values_list("pk", "incident", "name", "act_by")}
            assert Counter(about[pk] for pk in Notice.objects.values_list("about", flat=True)) == self.alerts

    quick = options(
        max_examples=6,
        stateful_step_count=16,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    with settings_held():
        machine = Keeping()
        for name, *arguments in TOUR:
            getattr(machine, name)(*arguments)
            machine.holds()
        machine.teardown()
        run_state_machine_as_test(Keeping, settings=quick)
    assert seen >= {
        *("open", "due_now", "overdue", "met", "late", "fallen", "missed"),
        *("a miss outlasts a correction", "due on reopening", "under an earlier jurisdiction"),
    }
