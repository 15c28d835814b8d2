"""100,000 spins that penny-ante settles, with planted mistakes."""

from itertools import cycle, product

from games import check_session, load_rulebook, read_log
from tests.benchmarks.measuring import Row
from tests.dealing.roulette import RULEBOOKS, Dealing, compare

SESSIONS = 1000
SPINS = 100


def measure(folder):
    wagers = planted = false = missed = 0
    for seed, (wheel, shown) in zip(range(SESSIONS), cycle(product(RULEBOOKS, ("all", "wins")))):
        dealing = Dealing(seed, wheel, shown)
        (session,) = read_log(dealing.log(SPINS))
        wrongly_found, not_found = compare(dealing, check_session(session, load_rulebook(RULEBOOKS[wheel])).findings)
        wagers += dealing.wagers.total()
        planted += len(dealing.mistakes)
        false += len(wrongly_found)
        missed += len(not_found)
    played = f"{SESSIONS * SPINS:,} spins and {wagers:,} wagers"
    yield Row(f"False findings in {played} that penny-ante settled", f"{false}", "None", false == 0)
    yield Row(f"Missed, of {planted:,} planted mistakes", f"{missed}", "None", missed == 0)
