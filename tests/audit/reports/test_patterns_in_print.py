"""What a report says of wheels and dice."""

import random
import re
from datetime import date

from django.template import engines

from tests.audit.patterns.test_patterns import printed_section
from tests.logs import log
from tests.pdfs import text_of

DAY = date(2026, 3, 14)


def spun(pockets, table="AR-1"):
    spins = "; ".join(f"spin {pocket}" for pocket in pockets)
    return log(f"open roulette table={table} time={DAY}T20:00; {spins}; close time=21:00")


def biased():
    return spun(random.Random(1).choices([*range(37), *[19, 4, 21] * 3], k=400))


def test_no_value_is_missing_from_a_table_of_tests(checked, monkeypatch):
    sessions = [
        checked(biased()),
        checked(log(f"open sic_bo table=SB-1 time={DAY}T20:00; roll 4 4 4; roll 1 2 3; roll 1 2 5")),
        checked(log(f"open craps table=CR-1 time={DAY}T20:00; roll 4 4; roll 1 2")),
    ]
    monkeypatch.setattr(engines["django"].engine, "string_if_invalid", "MISSING")
    wheel, sic_bo, craps = (" ".join(printed_section(session).split()) for session in sessions)
    assert "MISSING" not in wheel + sic_bo + craps
    assert "Most favoured, the arc from 19 to 21 (3 numbers):" in wheel
    assert re.search(r"An arc of 7 pockets at \d\d\.\d%, not 18\.9%", wheel)
    assert "Of 56 throws, the furthest from expected: 4-4-4, 1 for 0.0; 1-2-3, 1 for 0.1;" in sic_bo
    assert "Faces 1 to 6: 2, 2, 1, 3, 1, 0" in sic_bo


def test_page_one_tells_of_an_alert(checked, issue):
    checked(biased())
    report = issue(days=(DAY, DAY))
    page_one = text_of(bytes(report.file.content)).partition("Page 1 of")[0]
    assert "1 pattern alert: Wheel bias at AR-1 (open)." in page_one


def test_a_wheel_is_not_tested_under_another_wheels_rulebook(checked):
    printed = printed_section(checked(spun(["00", "00", *[19, 4] * 50])))
    assert "has 2 spins of 00" in printed
    assert "Most favoured" not in printed
