"""How often honest months of a mixed floor raise an alert, and how often crooked wheels and late bets are found."""

from collections import Counter
from random import Random

import numpy as np

from games.baccarat.game import BACCARAT
from games.blackjack.game import BLACKJACK
from games.craps.game import CRAPS
from games.game.census import Census, Dealt, LateBet, Mistake, Tally, repeats_of, sequels_of
from games.hazard.game import HAZARD
from games.patterns.dealing import Dealing
from games.patterns.pairs import Pairs
from games.patterns.study import alerts_in
from games.roulette.game import ROULETTE
from games.sic_bo.census import THREE_DICE
from games.sic_bo.game import SIC_BO
from tests.benchmarks.measuring import Row
from tests.benchmarks.patterns import HANDS, throw_hands
from tests.censuses import as_studied

MONTHS = 300
TRIES = 300  # for each figure of power
PATRONS = 200
DEALERS = 20
SPELL = 40  # settlements that a patron usually has with one dealer at a stretch
# Each kind of record: its game, whether it has only winners, its settlements, its mistakes in 1,000, and the part of
# those that go the players' way.
RECORDS = (
    (CRAPS, 0, 30_000, 1, 0.5),
    (ROULETTE, 0, 50_000, 2, 0.7),
    (ROULETTE, 1, 8_000, 10, 0.7),
    (SIC_BO, 0, 12_000, 3, 0.4),
    (HAZARD, 0, 2_000, 1, 0.5),
    (BACCARAT, 0, 60_000, 1, 0.6),
    (BLACKJACK, 0, 90_000, 1.5, 0.6),
)
# Some patrons are harder to pay than others: one always has commission to come off, and another often splits.
# In these games, the hardest has this many times the mistakes of the easiest.
HARDEST = {BACCARAT: 3, BLACKJACK: 2}
WHEELS = (("single_zero", 37), ("single_zero", 37), ("single_zero", 37), ("double_zero", 38))
SPINS = 5000
DICE_SETS = 8  # of craps
THROWS = 2000  # of sic bo, at each of two tables
LATE_BETS = 1500  # in each game that has them, as the next
AFTER_RESULT = 10
LATE_CHANCES = {
    ROULETTE: (1 / 37, 2 / 37, 4 / 37, 12 / 37, 18 / 37),
    BACCARAT: (0.4586, 0.4586, 0.4462, 0.4462, 0.0952, 0.0747),  # Banker, Player, Tie and a pair
    BLACKJACK: (0.0740, 0.0968),  # the side wagers
}
COLLUDING_MONTHS = 25
FAVOURS = (6, 8, 10, 12)  # in 500 settlements


def dealing(random, record, carelessness, shares_of_play):
    """Each dealer and patron has a taste for the game, so no two have the same mix."""
    game, winners_only, settlements, per_thousand, to_players = record
    census = Census(winners_only=winners_only)
    spells = settlements // SPELL
    shares = shares_of_play * random.lognormal(0, 1, PATRONS)
    dealers = random.choice(DEALERS, spells, p=random.dirichlet([0.7] * DEALERS))
    patrons = random.choice(PATRONS, spells, p=shares / shares.sum())
    lengths = random.geometric(1 / SPELL, spells)
    hardness = random.uniform(1, HARDEST.get(game, 1), PATRONS)
    proneness = carelessness[dealers] * hardness[patrons] / hardness.mean()
    mistakes = random.binomial(lengths, proneness * per_thousand / 1000)
    for dealer, patron, length, wrong in zip(dealers, patrons, lengths, mistakes, strict=True):
        census.dealers.setdefault(f"D{dealer}", Dealt()).patrons[f"P{patron}"] += int(length)
        for _ in range(wrong):
            code, effect = ("overpaid", 500) if random.random() < to_players else ("underpaid", -500)
            census.mistakes.append(mistake(census, code, dealer, patron, effect))
    if game in LATE_CHANCES and not winners_only:
        for spell in random.choice(spells, AFTER_RESULT, p=lengths / lengths.sum()):
            census.mistakes.append(mistake(census, "wager_out_of_turn", dealers[spell], patrons[spell], 0))
            census.mistakes[-1].after_result = True
        tardiness = lengths * random.lognormal(0, 1, PATRONS)[patrons]
        for spell in random.choice(spells, LATE_BETS, p=tardiness / tardiness.sum()):
            chance = float(random.choice(LATE_CHANCES[game]))
            bet = late_bet(f"D{dealers[spell]}", f"P{patrons[spell]}", chance, random.random() < chance)
            bet.is_marked = random.random() < 0.1
            census.late_bets.append(bet)
    return as_studied(census, table=None, game=game)


def mistake(census, code, dealer, patron, effect):
    line = len(census.mistakes)
    return Mistake(code, line, line, line, f"D{dealer}", "1", f"P{patron}", None, effect, corrected=False)


def late_bet(staff, patron, chance, won):
    return LateBet(1, 1, staff, patron, is_marked=True, is_finding=False, chance=chance, won=won, gain=0)


def wheel(random, table, *, spins=SPINS, favoured=0, by=1.0, doubled=0.0):
    measure, size = WHEELS[table]
    weights = np.roll([by] * favoured + [1] * (size - favoured), random.integers(size))
    numbers = random.choice(size, spins, p=weights / weights.sum())
    numbers = np.repeat(numbers, 1 + (random.random(spins) < doubled))
    counts = {
        measure: np.bincount(numbers, minlength=size).tolist(),
        repeats_of(measure): np.bincount(numbers[1:][numbers[1:] == numbers[:-1]], minlength=size).tolist(),
        sequels_of(measure): [len(numbers) - 1],
    }
    return as_studied(Census(tallies={"": Tally(1, 1, counts)}), table=f"RO-{table}", game=ROULETTE)


def shaker(random, table):
    measure = THREE_DICE.measures["throws_of_three"]
    throws = random.multinomial(THROWS, measure.chances).tolist()
    faces = [
        sum(name.count(face) * seen for name, seen in zip(measure.results, throws, strict=True)) for face in "123456"
    ]
    tally = Tally(1, 1, {"faces_of_three": faces, "throws_of_three": throws})
    return as_studied(Census(tallies={"": tally}), table=f"SB-{table}", game=SIC_BO)


def people(random):
    carelessness = random.lognormal(0, 0.5, DEALERS)
    keenness = random.lognormal(0, 1, PATRONS)
    return carelessness / carelessness.mean(), keenness / keenness.sum()


def honest_month(seed):
    random = np.random.default_rng(seed)
    carelessness, shares_of_play = people(random)
    thrown = Census()
    for dice_set in range(DICE_SETS):
        shooters = [f"P{patron}" for patron in random.choice(PATRONS, HANDS, p=shares_of_play)]
        throw_hands(thrown, f"S{dice_set}", shooters, Random(f"{seed}/{dice_set}"))
    return [
        *(dealing(random, record, carelessness, shares_of_play) for record in RECORDS),
        *(wheel(random, table) for table in range(len(WHEELS))),
        *(shaker(random, table) for table in range(2)),
        as_studied(thrown),
    ]


def kinds_for_wheel(*, beside=0, **crooked):
    """How often each kind of alert is raised on a wheel, with so many fair ones beside it."""
    random = np.random.default_rng(1)
    fair = [wheel(random, table + 1) for table in range(beside)]
    kinds = Counter()
    for _ in range(TRIES):
        alerts = alerts_in([wheel(random, 0, **crooked), *fair])
        kinds.update(alert["kind"] for alert in alerts if alert["table"] == "RO-0")
    return {kind: f"{kinds[kind] / TRIES:.1%}" for kind in ("wheel_bias", "record_repeats")}


def least_wins_found(tries, chance):
    """The fewest wins among so many late bets that name the patron, in an honest month."""
    random = np.random.default_rng(1)
    month = dealing(random, RECORDS[1], *people(random))
    for wins in range(tries + 1):
        bets = [late_bet("D0", "Sly", chance, won=place < wins) for place in range(tries)]
        theirs = as_studied(Census(late_bets=bets), game=ROULETTE)
        if any(alert["player"] == "Sly" for alert in alerts_in([month, theirs])):
            return wins
    return None


def is_found_colluding(month, game, dealer, favours):
    """A dealer of an honest month also has 500 settlements with an accomplice, and overpays so many of them."""
    census = Census(dealers={f"D{dealer}": Dealt(patrons={"PSly": 500})})
    for _ in range(favours):
        census.mistakes.append(mistake(census, "overpaid", dealer, "Sly", 2500))
    sessions = [*month, as_studied(census, table=None, game=game)]
    pairs = Pairs(sessions, (), Dealing(sessions))
    return any(alert["player"] == "PSly" for alert in pairs.alerts())


def colluding():
    found = Counter()
    for seed in range(COLLUDING_MONTHS):
        random = np.random.default_rng(seed)
        staff_and_patrons = people(random)
        month = [dealing(random, record, *staff_and_patrons) for record in RECORDS]
        for game in HARDEST:
            is_found = False
            for favours in FAVOURS:
                is_found = is_found or is_found_colluding(month, game, seed % DEALERS, favours)
                found[game, favours] += is_found
    for game in HARDEST:
        shares = "; ".join(f"{favours}: {found[game, favours] / COLLUDING_MONTHS:.0%}" for favours in FAVOURS)
        yield Row(f"{game.title}: a pair is found, by overpayments in 500 settlements", shares)


def measure(folder):
    yield from honest()
    yield from colluding()
    yield from crooked_wheels()
    yield from late_bets()


def honest():
    raised = [{alert["kind"] for alert in alerts_in(honest_month(seed))} for seed in range(MONTHS)]
    alarms = sum(map(bool, raised))
    by_kind = ", ".join(f"{kind} {months}" for kind, months in Counter(k for kinds in raised for k in kinds).items())
    yield Row(
        "Honest months of a mixed floor with any alert",
        f"{alarms} of {MONTHS} ({by_kind})",
        "At most 5%",
        alarms <= 0.05 * MONTHS,
    )


def crooked_wheels():
    arc = {"favoured": 7, "by": 1.2}
    for name, crooked in {
        "an arc of 7 favoured by a fifth, in 5,000 spins": arc,
        "the same beside three fair wheels": arc | {"beside": 3},
        "the same in 2,500 spins": arc | {"spins": 2500},
        "one pocket favoured by a half, in 5,000 spins": {"favoured": 1, "by": 1.5},
        "a fair wheel, with 1 spin in 100 logged twice": {"doubled": 0.01},
        "a fair wheel, with 1 spin in 5 logged twice": {"doubled": 0.2},
    }.items():
        kinds = kinds_for_wheel(**crooked)
        yield Row(f"Of {TRIES}: {name}", "; ".join(f"{kind} {share}" for kind, share in kinds.items()))


def late_bets():
    for name, chance in {"straight up": 1 / 37, "at even money": 18 / 37}.items():
        least = "; ".join(f"{least_wins_found(tries, chance)} of {tries}" for tries in (5, 10, 20, 50))
        yield Row(f"Fewest wins that are found, of late bets {name}", least)
