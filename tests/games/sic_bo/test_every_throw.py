"""Every spot on all 216 throws, against a pay table that shares nothing with the engine."""

from fractions import Fraction
from itertools import combinations, combinations_with_replacement, product

import pytest

from games import check_session, load_rulebook, read_log
from games.books import edges_of
from tests.logs import house

THROWS = list(product(range(1, 7), repeat=3))
STAKE = 2
USUAL = {"totals": (60, 30, 17, 12, 8, 6, 6), "double": 10, "triple": 180, "any_triple": 30}
MACAU = {"totals": (50, 18, 14, 12, 8, 6, 6), "double": 8, "triple": 150, "any_triple": 24}

SPOTS = [
    *((wager, ()) for wager in ("small", "big", "odd", "even", "any_triple")),
    *(("total", (total,)) for total in range(4, 18)),
    *((wager, (face,)) for wager in ("single", "double", "triple") for face in range(1, 7)),
    *(("combination", faces) for faces in combinations(range(1, 7), 2)),
]
EXTRA_SPOTS = [
    *(("three_faces", faces) for faces in combinations_with_replacement(range(1, 7), 3) if faces[0] != faces[2]),
    *(("three_of_four", faces) for faces in combinations(range(1, 7), 4)),
]
EXTRAS = "wagers: {three_faces: {offered: yes}, three_of_four: {offered: yes}}"
TABLES = {
    "usual": (lambda: load_rulebook("sic-bo"), USUAL, SPOTS),
    "macau": (lambda: load_rulebook("sic-bo-macau"), MACAU, SPOTS),
    "extras": (lambda: house(EXTRAS, "sic-bo"), USUAL, EXTRA_SPOTS),
}


def price(prices, wager, named, dice):
    """To 1, or 0 where it loses."""
    a, b, c = dice
    total = a + b + c
    alike = a == b == c
    match wager:
        case "small":
            return total in (4, 5, 6, 7, 8, 9, 10) and not alike
        case "big":
            return total in (11, 12, 13, 14, 15, 16, 17) and not alike
        case "odd":
            return total in (5, 7, 9, 11, 13, 15, 17) and not alike
        case "even":
            return total in (4, 6, 8, 10, 12, 14, 16) and not alike
        case "total":
            return prices["totals"][min(total - 4, 17 - total)] if named == (total,) else 0
        case "single":
            return (a == named[0]) + (b == named[0]) + (c == named[0])
        case "double":
            return prices["double"] * (named * 2 in ((a, b), (a, c), (b, c)))
        case "triple":
            return prices["triple"] * (dice == named * 3)
        case "any_triple":
            return prices["any_triple"] * alike
        case "combination":
            return 5 * (named[0] in dice and named[1] in dice)
        case "three_faces":
            return (30 if a != b != c != a else 60) * (sorted(dice) == list(named))
        case "three_of_four":
            return 7 * (a != b != c != a and a in named and b in named and c in named)


def dealt(prices, spots, settle):
    """A session in which each spot has a player of its own, and the findings that ``settle`` says it should draw."""
    lines = ["event,player,wager,number,amount,die1,die2,die3,item,value", "open,,,,,,,,,sic_bo"]
    lines += ["setup,,,,,,,,settlements,all", "setup,,,,,,,,minimum,1", "setup,,,,,,,,maximum,100"]
    cells = [f"P{place},{wager},{'-'.join(map(str, named[::-1]))}" for place, (wager, named) in enumerate(spots)]
    expected = []
    for dice in THROWS:
        lines += [f"bet,{spot},{STAKE},,,,," for spot in cells]
        lines.append("roll,,,,,{},{},{},,".format(*dice))
        for spot, (wager, named) in zip(cells, spots, strict=True):
            event, amount, finding = settle(STAKE * price(prices, wager, named, dice))
            lines.append(f"{event},{spot},{amount},,,,,")
            if finding:
                expected.append((len(lines), *finding))
    (session,) = read_log("\n".join([*lines, "close,,,,,,,,,"]).encode())
    return session, expected


def rightly(won):
    return ("pay", won, None) if won else ("take", STAKE, None)


def wrongly(won):
    if not won:
        return "pay", STAKE, ("wrongly_paid", 200 * STAKE)
    return ("pay", won + 1, ("overpaid", 100)) if won % 4 else ("pay", won - 1, ("underpaid", -100))


@pytest.mark.parametrize("settle", [rightly, wrongly])
@pytest.mark.parametrize("table", TABLES)
def test_every_spot_on_every_throw(table, settle):
    book, prices, spots = TABLES[table]
    session, expected = dealt(prices, spots, settle)
    result = check_session(session, book())
    assert len(expected) == (216 * len(spots) if settle is wrongly else 0)
    assert [(finding.line, finding.code, finding.effect) for finding in result.findings] == expected
    assert (result.rolls, result.not_checked) == (216, [])


def edges(book):
    return {edge.key: edge.exact for edge in edges_of(book)}


def test_the_published_edges():
    published = {
        "small": "1/36",
        "single": "17/216",
        "double": "5/27",
        "triple": "35/216",
        "any_triple": "5/36",
        "total:4": "11/72",
        "combination": "1/6",
    }
    computed = edges(load_rulebook("sic-bo"))
    assert {key: str(computed[key]) for key in published} == published


@pytest.mark.parametrize("table", TABLES)
def test_each_spot_has_the_edge_that_is_shown(table):
    book, prices, spots = TABLES[table]
    shown = edges(book())
    for wager, named in spots:
        case = {"total": f":{sum(named)}", "three_faces": ":pair" if len(set(named)) == 2 else ":different"}
        gain = sum(price(prices, wager, named, dice) or -1 for dice in THROWS)
        assert shown[wager + case.get(wager, "")] == Fraction(-gain, 216), (wager, named)
