import pytest
from penny_ante.wheel import Wheel

from games import check_session, load_rulebook, read_log
from games.roulette.wheel import WHEELS, colour_of, pocket_name
from tests.dealing.roulette import RULEBOOKS, Dealing, compare


@pytest.mark.parametrize(("zeros", "wheel"), [(1, "EUROPEAN"), (2, "AMERICAN")])
def test_the_wheels_agree(zeros, wheel):
    ours = [(pocket_name(pocket), colour_of(pocket)) for pocket in WHEELS[zeros]]
    assert ours == [(space.value, space.color.lower()) for space in Wheel(wheel).spaces]


@pytest.mark.parametrize("shown", ["all", "wins"])
@pytest.mark.parametrize("wheel", RULEBOOKS)
def test_the_findings_are_the_planted_mistakes(wheel, shown):
    dealing = Dealing(7, wheel, shown, slip_rate=0.2)
    (session,) = read_log(dealing.log(250))
    findings = check_session(session, load_rulebook(RULEBOOKS[wheel])).findings
    assert len(dealing.mistakes) > 50
    assert compare(dealing, findings) == ([], [])
