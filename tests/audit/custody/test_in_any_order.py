"""Steps, files, corrections, holds and decisions in any order, as the clock moves, held to a model.

``CUSTODY_EXAMPLES=100`` makes it a longer search.
"""

import os
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from audit.custody.selectors import log
from audit.custody.services import deciding, files, holds, judging, steps, witnessing
from audit.models import Breach, CustodyEntry, CustodySet, JurisdictionChoice
from audit.operations.trail_check import faults
from games.jurisdictions.model import Jurisdiction
from tests.audit.custody.keeping import HEADER, Clock
from tests.audit.custody.model import HOLDING, NEXT, ZONE, Model, Row, where
from tests.audit.jurisdictions.changing import change_to

KINDS = {"A": "dice", "B": "dice", "C": "dice", "K": "cards"}
EVES_OF_CLOCK_CHANGES = (datetime(2026, 3, 7, 20, tzinfo=UTC), datetime(2026, 10, 31, 20, tzinfo=UTC))
SETS = sorted(KINDS)
WITNESSES = ["surveillance", "surveillance", "W-1", "", "pit_boss"]
WAITS = [23, 0, 1, 24, 25, 72]  # hours
ACTS = [
    "take_steps",
    "take_steps",
    "send_an_export_that_overlaps_the_last",
    "count_the_store",
    "hold_or_release",
    "correct",
    "strike_out",
    "answer_as_witness",
    "decide",
    "change_jurisdiction",
]
QUICK = 2


def one_of(things, random):
    return random.choice(things) if things else None


class Store(RuleBasedStateMachine):
    def __init__(self, cast, clock, run_jobs, seen):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.cast = cast
        self.pit = cast["pit_boss"]
        self.clock = clock
        self.run_jobs = run_jobs
        self.seen = seen
        self.model = Model()
        self.numbers = {}  # of the model's rows, by the id of each entry that has stood for one
        self.exported = []  # every line of every file so far
        self.decisions = {}
        self.ever_found = set()

    def teardown(self):
        assert list(faults()) == []
        transaction.savepoint_rollback(self.savepoint)

    def expect(self, set_id, event, witness="", *, imported=False, count=None, kind=None):
        """Tell the model of the entry that has just been stored."""
        entry = CustodyEntry.objects.latest("id")
        number = self.numbers[entry.pk] = len(self.numbers)
        self.model.add(Row(number, self.clock.now, set_id, event, kind or KINDS[set_id], witness, imported, count))

    def entry_of(self, row):
        return CustodyEntry.objects.get(pk=max(pk for pk, number in self.numbers.items() if number == row.number))

    def step_for(self, row):
        sets = [row.set_id] if row.set_id else []
        table = "C1" if row.event == "in_play" else ""
        return steps.Step(row.event, sets, row.time, row.kind, table, row.count, staff="pit_boss", witness=row.witness)

    def take(self, set_id, event, witness):
        steps.record(self.step_for(Row(0, None, set_id, event, KINDS[set_id], witness)), self.pit)
        self.expect(set_id, event, witness)

    def next_event(self, set_id, random):
        place, is_held = where(self.model.of(set_id))
        return None if is_held else one_of(NEXT[place], random)

    @initialize(start=st.sampled_from(EVES_OF_CLOCK_CHANGES), random=st.randoms(use_true_random=True))
    def open_with_one_set_in_play_and_one_collected(self, start, random):
        self.random = random
        self.deck = []
        self.clock.now = start
        for set_id, last in (("A", 4), ("B", 6), ("K", 3)):
            for event in ("receive", "issue", "inspect", "in_play", "withdraw", "collect")[:last]:
                self.take(set_id, event, "surveillance")

    @rule(hours=st.sampled_from(WAITS))
    def wait_and_then_act(self, hours):
        """The acts are dealt from a shuffled deck, so that even a short search has each of them meet the others."""
        offset = self.clock.now.astimezone(ZONE).utcoffset()
        self.clock.move(hours=hours)
        self.seen["clocks changed"] += offset != self.clock.now.astimezone(ZONE).utcoffset()
        judging.judge_what_is_due()
        self.compare()
        self.deck = self.deck or self.random.sample(ACTS, len(ACTS))
        getattr(self, self.deck.pop())(self.random)

    def change_jurisdiction(self, random):
        name = random.choice(["michigan", "maryland", "example"])
        if name != self.model.jurisdictions[-1][1]:
            self.clock.move(minutes=1)
            change_to(name)
            self.model.jurisdictions.append((self.clock.now, name))
            self.seen["jurisdiction changed"] += 1

    def take_steps(self, random):
        set_id = random.choice(SETS)
        for _ in range(random.randint(1, 3)):
            if event := self.next_event(set_id, random):
                self.take(set_id, event, random.choice(WITNESSES))

    def send_an_export_that_overlaps_the_last(self, random):
        set_id = random.choice(SETS)
        witness = random.choice(WITNESSES)
        event = self.next_event(set_id, random)
        if not event:
            return
        self.clock.move(minutes=1)
        table = "C1" if event == "in_play" else ""
        cells = [self.clock.now.isoformat(), set_id, event, "pit_boss", witness, KINDS[set_id], table, "", ""]
        self.exported.insert(0, ",".join(cells))
        before = CustodyEntry.objects.count()
        for _ in range(2):
            files.take_in("custody.csv", (HEADER + "\n".join(self.exported)).encode(), self.pit)
            self.run_jobs()
        assert CustodyEntry.objects.count() == before + 1
        self.expect(set_id, event, witness, imported=True)
        self.seen["file"] += 1

    def count_the_store(self, random):
        kind = random.choice(["dice", "cards"])
        count = random.randint(0, 1)
        steps.record(steps.Step("count", kind=kind, count=count), self.pit)
        self.expect("", "count", count=count, kind=kind)

    def hold_or_release(self, random):
        set_id = random.choice(SETS)
        place, is_held = where(self.model.of(set_id))
        if is_held:
            holds.end_hold(set_id, self.cast["compliance"], "It is true")
            self.expect(set_id, "release")
        elif place in ("in_store", "in_play", "collected"):
            for _ in range(2):
                holds.hold([set_id], self.cast["compliance"], "Chipped")
            self.expect(set_id, "hold")
            self.seen["hold"] += 1

    def correct(self, random):
        witness = random.choice(WITNESSES)
        hours_earlier = random.choice([0, 2, 30])
        row = one_of([row for row in self.model.rows if row.event not in HOLDING], random)
        own = self.model.of(row.set_id)
        not_before = [earlier.time for earlier in own[: own.index(row)]]
        time = max([row.time - timedelta(hours=hours_earlier), *not_before])
        if (time, witness) == (row.time, row.witness):
            return
        step = self.step_for(replace(row, time=time, witness=witness))
        corrected = steps.correct(self.entry_of(row), self.cast["compliance"], "Misread", step)
        self.numbers[corrected.entries.get().pk] = row.number
        row.time = time
        row.witness = witness
        self.seen["correction"] += 1

    def strike_out(self, random):
        rows = self.model.of(random.choice([*SETS, ""]))
        events = [row.event for row in rows]
        spare = [row for row in rows if row.event in ("inspect", "count")]
        if len(rows) > 2:
            spare.append(rows[-1])
        if events[:2] == ["receive", "issue"]:
            spare.append(rows[0])
        if row := one_of(spare, random):
            steps.correct(self.entry_of(row), self.cast["compliance"], "It never was")
            self.model.rows.remove(row)
            self.seen["struck out"] += 1

    def answer_as_witness(self, random):
        agrees = random.choice([True, False])
        if row := one_of([row for row in self.model.rows if row.witness == "surveillance"], random):
            entry = self.entry_of(row)
            witnessing.answer(entry.step, self.cast["surveillance"], agrees=agrees, note="As I saw it", entry=entry)
            row.denied_by = set() if agrees else {"surveillance"}

    def decide(self, random):
        outcome = random.choice(["confirmed", "dismissed"])
        breach = one_of(list(Breach.objects.filter(case__current=True).order_by("id")), random)
        if breach and breach.staff != "compliance":
            deciding.decide(breach, self.cast["compliance"], outcome, "Seen", breach.case.decision_id)
            self.decisions[breach.pk] = outcome
            self.seen["decision"] += 1

    def as_the_model_says_it(self, breach):
        if breach.code == "set_unknown":
            return (breach.code, breach.set_id), None
        entry = breach.entry
        return (breach.code, breach.set_id, self.numbers[entry.pk], entry.time, entry.witness), breach.time

    @invariant()
    def the_breaches_and_places_are_the_models(self):
        judging.judge_what_is_due()
        self.compare()

    def compare(self):
        expected = self.model.breaches(self.clock.now)
        stored = list(Breach.objects.select_related("case", "entry"))
        current = [breach for breach in stored if breach.case.current]
        assert Counter(map(self.as_the_model_says_it, current)) == Counter(
            (about[:5], time) for about, time in expected.items()
        )
        for breach in stored:
            assert breach.case.state == self.decisions.get(breach.pk, "open")
            assert breach.jurisdiction == breach.version.name == self.model.jurisdiction_at(breach.entry.time)
        self.ever_found |= set(expected)
        assert len(stored) == len(self.ever_found)  # none is lost, and none is raised twice
        self.seen.update(about[0] for about in expected)

        places = {row.name: (row.place, row.on_hold) for row in CustodySet.objects.all()}
        assert places == {set_id: where(self.model.of(set_id)) for set_id in self.model.set_ids()}
        assert log.standing().count() == len(self.model.rows)


@pytest.fixture
def search(cast, run_jobs, monkeypatch):
    clock = Clock(monkeypatch)
    # A choice of jurisdiction holds from when it is created, and the field took the real clock as it was defined.
    monkeypatch.setattr(JurisdictionChoice._meta.get_field("created"), "_get_default", lambda: clock.now)
    seen = Counter()
    limits = settings(
        max_examples=int(os.environ.get("CUSTODY_EXAMPLES", QUICK)),
        stateful_step_count=30,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )

    @seed(int(os.environ.get("CUSTODY_SEED", 1)))
    def machine():
        return Store(cast, clock, run_jobs, seen)

    def run():
        run_state_machine_as_test(machine, settings=limits)
        return +seen

    return run


def test_custody_agrees_with_the_model(search):
    seen = search()
    print("What came about:", dict(seen))
    acts = {"clocks changed", "jurisdiction changed", "file", "hold", "correction", "struck out", "decision"}
    assert set(seen) >= acts | {"set_too_long_in_play", "set_not_cancelled", "witness_missing"}


def test_the_search_finds_a_day_that_ends_in_the_wrong_zone(search, monkeypatch):
    due = Jurisdiction.due
    monkeypatch.setattr(Jurisdiction, "due", lambda rules, figure, start, _: due(rules, figure, start, UTC))
    with pytest.raises(AssertionError):
        search()
