"""How often honest months raise an alert, and how often a dealer who overpays one regular is found."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from random import Random

import numpy as np

from games import load_rulebook
from games.patterns.census import Census, Dealt, Mistake, Sitting, Throws
from games.patterns.counting import take_census
from games.patterns.study import alerts_in, study
from games.simulation.favours import favour
from games.simulation.run import Plan, simulate
from tests.benchmarks.measuring import Row

MONTHS, DAYS, SETTLEMENTS, PATRONS, DEALERS, TABLES = 200, 30, 400_000, 500, 20, 5
THROWS = 220  # with each set of dice: one a shift at each table
REPLAYED, NIGHTLY = 4, 40  # months
OVERPAID = range(3, 16)


def mistake(line, dealer, patron, effect):
    code = "overpaid" if effect > 0 else "underpaid"
    return Mistake(code, line, line, line, f"D{dealer}", "1", f"P{patron}", "pass", effect, corrected=False)


def drawn(seed, days=DAYS):
    """Counts drawn directly. Dealers' rates and patrons' amounts of play are both log-normal."""
    random = np.random.default_rng(seed)
    skill, keenness = random.lognormal(0, 0.5, DEALERS), random.lognormal(0, 1, PATRONS)
    rates, sittings = skill / skill.mean() / 1000, []
    for day in range(days):
        census, spells = Census(), SETTLEMENTS // DAYS // 40  # a spell is about 40 settlements with one dealer
        dealers, patrons = (
            random.integers(DEALERS, size=spells),
            random.choice(PATRONS, spells, p=keenness / keenness.sum()),
        )
        lengths = random.geometric(1 / 40, spells)
        for dealer, patron, length, wrong in zip(
            dealers, patrons, lengths, random.binomial(lengths, rates[dealers]), strict=True
        ):
            census.dealers.setdefault(f"D{dealer}", Dealt()).patrons[f"P{patron}"] += int(length)
            for _ in range(wrong):
                census.mistakes.append(mistake(len(census.mistakes), dealer, patron, int(random.choice((-500, 500)))))
        sittings.append(Sitting(day, None, None, census))
        for table in range(TABLES):
            faces = random.multinomial(2 * THROWS, [1 / 6] * 6, 3).tolist()
            dice = {f"S{day}-{table}-{shift}": Throws(1, 1, each) for shift, each in enumerate(faces)}
            sittings.append(Sitting(day, f"T{table}", None, Census(dice=dice)))
    return sittings


def one_month(seed):
    """Whether it raises any alert when honest, and whether the pair is found at each count."""
    month = drawn(seed)
    dealt = [each for each in month if each.census.dealers]
    dealer, found = seed % DEALERS, []
    for count in OVERPAID:
        planted = [mistake(line, dealer, "regular", 2500) for line in range(count)]
        theirs = Census({f"D{dealer}": Dealt({"Pregular": 500})}, planted)
        alerts = alerts_in([*dealt, Sitting(DAYS, None, None, theirs)])
        found.append(any(each["player"] == "Pregular" for each in alerts))
    return bool(alerts_in(month)), found


def every_night(seed):
    """Whether any of a month's nightly looks, each at the 30 days before, raises an alert."""
    sittings = drawn(10_000 + seed, 2 * DAYS)
    return any(alerts_in([each for each in sittings if night < each.session <= night + DAYS]) for night in range(DAYS))


def replayed(seed):
    """A month dealt and replayed row by row; then the same with eight payments raised, in four sessions."""
    book, random = load_rulebook("craps-division"), np.random.default_rng(seed)
    sittings, favoured = [], []
    for place, mistakes in enumerate(random.poisson(0.9, 790)):
        ((session, _),) = simulate(Plan(rulebook=book, seed=1000 * seed + place, mistakes=int(mistakes)))
        sittings.append(Sitting(place, f"T{place % TABLES}", None, take_census(session)))
        if place % 200 == 0:
            favour(session, "D-07", "P-regular", 2, Random(place))
        favoured.append(Sitting(place, None, None, take_census(session)) if place % 200 == 0 else sittings[-1])
    honest = study(sittings)
    bands = Counter(each["outside"] for each in honest["results"]["players"] if not each["too_little"])
    found = any(each["player"] == "P-regular" for each in alerts_in(favoured))
    return honest["looked_at"]["settlements"], bool(honest["alerts"]), found, bands


def measure(folder):
    with ProcessPoolExecutor() as pool:
        alarms, found = zip(*pool.map(one_month, range(MONTHS)), strict=True)
        nightly = sum(pool.map(every_night, range(NIGHTLY)))
        sizes, raised, caught, bands = zip(*pool.map(replayed, range(REPLAYED)), strict=True)
    curve, band = dict(zip(OVERPAID, np.mean(found, axis=0), strict=True)), sum(bands, Counter())
    yield Row("Honest months that raise any alert", f"{sum(alarms)} of {MONTHS}", "At most 5%", np.mean(alarms) <= 0.05)
    yield Row("The same with a look every night", f"{nightly} of {NIGHTLY}")
    yield Row("Found: 8 overpayments in 500 settlements", f"{curve[8]:.1%}", "At least 90%", curve[8] >= 0.9)
    yield Row("Found, by count", "; ".join(f"{count}: {share:.0%}" for count, share in curve.items()))
    yield Row(
        f"Months replayed in full, of about {round(np.mean(sizes), -3):,.0f} settlements",
        f"{sum(raised)} of {REPLAYED} honest ones alert; the pair is found in {sum(caught)}",
    )
    yield Row("Their patrons' results outside the band", f"{band[True] / band.total():.1%} of {band.total():,}")
