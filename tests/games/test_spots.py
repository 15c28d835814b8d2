"""Spots, such as 1-2 and 00, after a spreadsheet has had them."""

import io
from datetime import date

import pytest
import xlsxwriter

import games
from games.logs import blank_workbook
from games.roulette.layout import every_spot, name_pockets
from games.roulette.lost_zeros import CAUTION

HEADER = "event,player,wager,number,amount,value\n"


def label_of(wager, cell, game="roulette"):
    log = f'{HEADER}open,,,,,{game}\nbet,1,{wager},"{cell}",5,\n'
    (session,) = games.read_log(log.encode())
    row = session.events[1]
    return games.registry.GAMES[game].vocabulary.label(row.wager, row.number)


@pytest.mark.parametrize(
    ("wager", "cells", "label"),
    [
        ("split", "2-Jan|1-Feb|Jan-02|01/02/2026|2.1.2026|01/02/26|2026-01-02|2026-02-01 00:00:00", "Split 1-2"),
        ("split", "46024|46024.0|02. Jan|1-févr.|1月2日|01.02.|2 Jan 2026|1/2/2026 12:00:00 AM", "Split 1-2"),
        ("split", "Oct-13|13-Oct|2013-10-01|2026-10-13|10/2013|Okt 13", "Split 10-13"),
        ("split", "17.2|17,2", "Split 17-20"),
        ("street", "2003-01-02|1/2/2003|01.02.03|2001-02-03|37623|3-Jan|2-Jan-03", "Street 1-2-3"),
        ("street", "2000-01-02|01/02/00", "Street 0-1-2"),
        ("corner", "5-Jan|2026-05-01", "Corner 1-2-4-5"),
        ("six_line", "12-Jul|07/12/26|Dec-07", "Six Line 7-12"),
    ],
)
def test_a_date_is_read_as_the_one_spot_that_gives_it(wager, cells, label):
    assert {label_of(wager, cell) for cell in cells.split("|")} == {label}


def test_so_are_the_faces_of_dice():
    assert label_of("combination", "5-Feb", "sic_bo") == "Combination 2-5"
    assert label_of("combination", "2026-05-02", "sic_bo") == "Combination 2-5"
    assert label_of("three_faces", "2006-01-02", "sic_bo") == "Three Faces 1-2-6"


@pytest.mark.parametrize(
    ("wager", "cell", "said"),
    [
        ("split", "Feb-00", "turned into a date. It may have been 0-2 or 00-2"),
        ("street", "02/03/00", "turned into a date. It may have been 0-2-3 or 00-2-3"),
        ("street", "2000-02-03", "turned into a date. It may have been 0-2-3 or 00-2-3"),
        ("split", "2003-01-02", "turned into a date, and nothing"),
        ("split", "5-Jan", "turned into a date, and nothing"),
        ("straight", "2026-01-02", "turned into a date, and nothing"),
        ("split", "0", "A spreadsheet turns 0,00 into 0"),
        ("split", "1-5", "not a split on any layout"),
        ("street", "1-2-30", "not a street on any layout"),
    ],
)
def test_otherwise_the_cause_is_named(wager, cell, said):
    with pytest.raises(games.InputError, match=said):
        label_of(wager, cell)


def test_no_date_that_a_split_can_become_is_read_as_another_split():
    splits = [sorted(pockets) for chip, pockets in every_spot().items() if chip.wager == "split"]
    datable = [(low, high) for low, high in splits if 1 <= low <= 12 and high <= 31]
    assert len(datable) == 20
    for month, other in datable:
        days = [date(2026, month, other), date(2000 + other, month, 1)]
        cells = [f"{day:{shape}}" for day in days for shape in ("%Y-%m-%d", "%m/%d/%Y", "%d.%m.%Y")]
        assert {label_of("split", cell) for cell in cells} == {f"Split {name_pockets((month, other))}"}


def test_a_workbooks_own_date_cell():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, HEADER.strip().split(","))
        sheet.write_row(1, 0, ["open", "", "", "", "", "roulette"])
        sheet.write_row(2, 0, ["bet", "1", "split", "", 5])
        sheet.write_datetime(2, 3, date(2026, 5, 8), workbook.add_format({"num_format": "d-mmm"}))
    (session,) = games.read_log(out.getvalue())
    assert games.registry.GAMES["roulette"].vocabulary.spot_shown("split", session.events[1].number) == "5-8"


@pytest.mark.parametrize("game", games.registry.GAMES)
def test_a_games_blank_workbook_names_it(game):
    (session,) = games.read_log(blank_workbook(game))
    assert session.game == game


def cautions(rows, rules="roulette-double-zero"):
    (session,) = games.read_log(f"{HEADER}open,,,,,roulette\n{rows}".encode())
    findings = games.check_session(session, games.load_rulebook(rules)).findings
    return [CAUTION in finding.message for finding in findings]


@pytest.mark.parametrize(
    "rows",
    [
        "bet,1,split,00-3,5,\nspin,,,0,,\npay,1,split,00-3,85,\n",
        "bet,1,split,0-1,5,\nspin,,,0,,\ntake,1,,,5,\n",
        "bet,1,neighbours,0,5,\nspin,,,27,,\npay,1,neighbours,0,35,\n",
        "spin,,,0,,00\n",
    ],
)
def test_a_finding_that_may_come_of_00_saved_as_0_says_so_until_a_00_is_seen(rows):
    assert set(cautions(rows)) == {True}
    assert set(cautions("spin,,,00,,\n" + rows)) == {False}


def test_no_other_finding_does():
    assert cautions("bet,1,red,,5,\nspin,,,0,,\npay,1,red,,5,\n") == [False]
    assert cautions("bet,1,straight,0,5,\nspin,,,0,,\npay,1,straight,0,170,\n", "roulette-single-zero") == [False]
