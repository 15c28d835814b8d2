from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import InputError, ReadOptions, check_session, load_rulebook, read_log
from games.books import shipped_names
from games.craps.vocabulary import MARKERS, VOCABULARY
from games.live.feed import FeedReplay
from games.log.events import Session
from games.log.storage import pack_session
from games.log.vocabulary import CALLS
from games.logs import unpack_session
from games.patterns.counting import take_census
from games.registry import GAMES
from games.table.undertakings import Undertakings
from games.trace import trace
from tests.dealing.any_rows import AnyRows
from tests.logs import FILES, log

SEEDS = 4
seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


def any_step(random, wagers):
    """A readable row with no regard for sense. Few players and wagers, so that rows collide."""
    pick, player = random.choice, random.choice(("A", "A", "A", "2", "dealers"))
    name = pick(wagers)
    number = pick((4, 6, 6, 7, 12)) if name in VOCABULARY.needs_number else pick(("-", "-", 4, 6))
    wager = f"{name} number={number} die1=3 die2={pick((3, 4))}"
    amount = pick(("1", "5", "6", "10", "40", "0.01", "7.50"))
    maybe = pick((amount, amount, amount, "?"))
    fate = f"value={pick(('-', '-', 'down', 'stays'))} commission={pick(('-', '-', '0', '2'))}"
    return pick(
        (
            *[f"bet {player} {wager} amount={maybe} commission={pick('-012')} marker={pick(('-', *MARKERS))}"] * 4,
            *[f"roll {random.randint(1, 6)} {random.randint(1, 6)} puck={pick(('-', 'on', 'off', '6'))}"] * 2,
            f"roll total={pick((4, 6, 7))}",
            f"bet {player} c_and_e 5 value={pick('025')} item={pick(('late', 'verbal'))}",
            f"standing {player} {wager} amount={maybe} marker={pick(('-', 'off'))}",
            f"remove {player} {wager} amount={pick(('-', amount))} commission={pick('-2')}",
            f"call {player} {pick(CALLS)} {pick(('-', wager))}",
            *[f"pay {player} {pick(('-', wager, wager))} amount={pick((maybe, '0'))} {fate}"] * 2,
            f"take {player} {pick(('-', wager, wager))} amount={pick((maybe, '-'))} {fate}",
            f"return {player} {wager} {fate}",
            f"adjust {player} {pick(('', '-'))}{amount}",
            pick(("no_roll", "knock", "gap", "gap 6", f"leave {player}", f"join {player} P-1", f"shooter {player}")),
            pick(
                ("setup winners leave", "setup point 6", "setup minimum 5", "setup maximum 6", "setup settlements wins")
            ),
        )
    )


@pytest.mark.parametrize("rules", shipped_names())
def test_any_readable_events_replay_without_a_crash(rules):
    rulebook = load_rulebook(rules)
    game = GAMES[rulebook.game]
    codes = set()
    for seed in range(SEEDS):
        random = Random(seed)
        wagers = [next(iter(rulebook.wagers)), *random.sample(rulebook.wagers, 2)]
        rows = AnyRows(game.vocabulary, wagers, random)
        opening = game.vocabulary.event_type(1, None, "open", value=game.name)
        session = Session("T", game.name, [opening, *map(rows.row, range(2, 100))])
        result = check_session(session, rulebook)
        codes |= {each.code for each in result.findings}
        assert result.verdict != "compliant"  # it has no close
        assert all(each.message.endswith(".") and each.rule for each in result.findings)
        assert check_session(unpack_session(*pack_session(session)), rulebook).as_dict() == result.as_dict()
        assert list(trace(game, session, rulebook, detailed=range(99)))[-1].roll == result.rolls
        take_census(game, session, rulebook)
        # A feed that is cut wherever it can be still has every round.
        feed = FeedReplay(game, "T", Undertakings(""), lambda moment: (rulebook, object()))
        parts = feed.take(session.events)
        feed.findings()
        parts += feed.stop(whole=False)
        assert sum(check_session(part, rulebook).rolls for part in parts) == result.rolls
    assert len(codes) > 5


# These steps collide far more often, but no other game's reader takes them.
@pytest.mark.parametrize("rules", [name for name in shipped_names() if load_rulebook(name).game in ("craps", "hazard")])
def test_any_play_with_two_dice_replays_without_a_crash(rules):
    rulebook, codes = load_rulebook(rules), set()
    for seed in range(150):
        random = Random(seed)
        wagers = [*random.sample(rulebook.wagers, 2), random.choice(list(VOCABULARY.wager_titles))]
        wagers += [name.removesuffix("_odds") for name in wagers]
        steps = ";".join(any_step(random, wagers) for _ in range(70))
        (session,) = read_log(log(f"open {rulebook.game}; {steps}"))
        result = check_session(session, rulebook)
        codes |= {each.code for each in result.findings}
        assert result.verdict != "compliant"  # it has no close
        assert all(each.message.endswith(".") and each.rule for each in result.findings)
        assert check_session(unpack_session(*pack_session(session)), rulebook).as_dict() == result.as_dict()
    assert len(codes) > len(GAMES[rulebook.game].codes) / 3


@seeded
@given(st.data())
def test_any_damage_to_a_file_gives_sessions_or_problems(data):
    damaged = bytearray(
        (FILES / data.draw(st.sampled_from(sorted(each.name for each in FILES.glob("*.*"))))).read_bytes()
    )
    for _ in range(data.draw(st.integers(1, 5))):
        place = data.draw(st.integers(0, len(damaged)))
        patch = data.draw(st.binary(max_size=4) | st.text(max_size=4).map(lambda text: text.encode(errors="ignore")))
        damaged[place : place + data.draw(st.integers(0, 6))] = patch
    try:
        outcome = [check_session(session).verdict for session in read_log(bytes(damaged), ReadOptions())]
    except InputError as error:
        outcome = [problem.message for problem in error.problems]
    assert outcome
    assert all(outcome)
