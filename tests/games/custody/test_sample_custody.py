"""Honest logs give nothing, and each planted breach gives exactly itself."""

from datetime import UTC, datetime
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games import ReadOptions
from games.custody.breaches import CODES
from games.custody.checking import check_log
from games.custody.entries import EVENTS, Entry
from games.custody.life import judge_set
from games.custody.reading import read_custody_log
from games.custody.sample import sample_log
from games.jurisdictions.library import shipped_names
from tests.custody_logs import ZONE, as_file, rules_of

QUICK = settings(max_examples=40, deadline=None, derandomize=True, database=None)
# Each is shortly before a change of the clocks.
STARTS = st.sampled_from([datetime(2026, 3, 6, 6, tzinfo=UTC), datetime(2026, 10, 30, 17, tzinfo=UTC)])


def found_in(sample, jurisdiction="example"):
    log = read_custody_log(as_file(sample.entries, ZONE), ReadOptions(time_zone=ZONE))
    result = check_log(log.entries, rules_of(jurisdiction), sample.uses)
    breaches = result.breaches + [breach for _, breach in result.breaches_in_play]
    return sorted((breach.code, breach.set_id, breach.line) for breach in breaches)


@QUICK
@given(st.integers(0, 10_000), STARTS, st.sampled_from(shipped_names()))
def test_an_honest_log_gives_nothing(seed, start, jurisdiction):
    assert found_in(sample_log(3, 8, start, seed), jurisdiction) == []


@QUICK
@given(st.integers(0, 10_000), STARTS, st.lists(st.sampled_from(list(CODES)), min_size=1, max_size=12))
def test_each_planted_breach_gives_exactly_itself(seed, start, codes):
    sample = sample_log(3, 4, start, seed, codes)
    assert sorted(planted.code for planted in sample.planted) == sorted(codes)
    assert found_in(sample) == sample.planted


def test_no_entry_however_wrong_erases_a_breach_that_stood_before_it():
    random = Random(1)
    rules = rules_of()
    events = [event for event in EVENTS if event != "count"]
    for _ in range(300):
        entries = []
        stood = set()
        hours = 0
        for line in range(1, 13):
            hours += random.choice((0, 1, 30, 200))
            now = datetime.fromtimestamp(1_780_000_000 + hours * 3600, UTC)
            if entries:
                before = judge_set(entries, rules, now).breaches
                # One of this very moment may yet be explained, by a step that came first.
                stood |= {breach.identity for breach in before if breach.time < now}
            entries.append(Entry(line, now, random.choice(events), "A", "dice", random.choice(("", "T1", "T2"))))
            life = judge_set(entries, rules, now)
            identities = [breach.identity for breach in life.breaches if breach.sentence(ZONE)]
            assert len(set(identities)) == len(identities)
            assert stood <= set(identities)
            assert sum(move.change for move in life.moves) == (life.state == "in_store" and not life.is_held)
            assert life.due is None or life.due >= now
