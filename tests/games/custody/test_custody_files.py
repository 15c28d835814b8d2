"""Custody logs as people save and type them."""

import io
from datetime import date, datetime

import pytest
import xlsxwriter

from games import InputError, ReadOptions
from games.custody.reading import read_custody_log
from games.custody.template import blank_custody_workbook
from games.custody.writing import cells_of
from tests.custody_logs import ZONE

HEADER = "time,set,event,staff,witness,kind,table,count,note\n"
CLEAN = (
    HEADER + "2026-03-14 09:00,101,receive,S-1,Zoë,dice,,,\n"
    "2026-03-14 23:30,101,issue,S-1,17,,,,\n"
    "2026-03-14 23:30,101,in_play,S-1,,,CR-1,,\n"
    "2026-03-15 00:10,,count,S-1,,dice,,1200,\n"
)
HEAD, *ROWS = CLEAN.splitlines(keepends=True)


def read(data, **options):
    return read_custody_log(data if isinstance(data, bytes) else data.encode(), ReadOptions(**options))


def cells(data, **options):
    return [cells_of(entry, None) for entry in read(data, **options).entries]


def problems(data, **options):
    with pytest.raises(InputError) as refused:
        read(data, **options)
    return refused.value.problems


def workbook(**sheets):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"default_date_format": "dd/mm/yy hh:mm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for down, row in enumerate(rows):
                sheet.write_row(down, 0, row)
    return out.getvalue()


def typed_cells():
    rows = [line.strip().split(",") for line in ROWS]
    typed = [
        [datetime.fromisoformat(row[0]), *(int(cell) if cell.isdigit() else cell for cell in row[1:])] for row in rows
    ]
    return [HEAD.strip().split(","), *typed]


SAVED = {
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "semicolons and thousands": CLEAN.replace(",", ";").replace("1200", "1.200"),
    "titles and spaces": "Dice log\n\n" + HEAD.title().replace("Set", "Set ID").replace(",", " , ") + "".join(ROWS),
    "words as people say them": CLEAN.replace("in_play", "In Play")
    .replace("receive", "RECEIVED")
    .replace("dice", "Dice"),
    "other headings": "Date and Time,Set No.,Action,Employee #,Witnessed By,Set Type,Table #,Qty,Comments\n"
    + "".join(ROWS),
    "day first": CLEAN.replace("2026-03-14", "14/03/2026").replace("2026-03-15", "15/03/2026"),
    "a twelve-hour clock": CLEAN.replace("2026-03-14 23:30", "3/14/26 11:30 PM"),
    "times of day alone": CLEAN.replace("2026-03-14 23", "23").replace("2026-03-15 ", ""),
    "a time as above": CLEAN.replace("2026-03-14 23:30,101,in", ",101,in"),
    "a column for the date": "date," + CLEAN.replace(" ", ","),
    "newest first": HEAD + "".join(reversed(ROWS)),
    "dashes": HEAD + "".join(ROWS).replace(",,", ",-,").replace(",,", ",N/A,"),
    "columns of floats": CLEAN.replace("101", "101.0").replace("17", "17.0").replace("1200", "1200.0"),
    "joined, with a foot": HEAD + ROWS[0] + HEAD + "".join(ROWS[1:]) + "\nPrinted by the dice office\n",
    "a workbook": workbook(Notes=[["For the dice office"]], Log=typed_cells()),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_reads_as_the_clean_one(name):
    assert cells(SAVED[name]) == cells(CLEAN)


def test_every_problem_is_given_with_its_line_and_column():
    rows = [
        ",A,receive,,,,,,",
        "2026-03-14 09:00,A,recieve,,,dyce,,,",
        "soon,A,issue,,,,,,",
        "10:00,,issue,,,,,,",
        "10:00,A,count,,,dice,,3,",
        "10:00,,count,,,dice,,,",
        "10:00,,count,,,dice,,-1,",
        "10:00,,count,,,dice,,1.000,",
        "10:00,A,,,,,,,",
        "10:00,A,issue,,,,,,a,b",
        "10:00,B,receive,,,dice,,,",
        "10:00,b,issue,,,cards,,,",
        "10:00,,count,,,,,3,",
        f"10:00,{'9' * 101},issue,,,,,,",
    ]
    assert [(problem.line, problem.column) for problem in problems(HEADER + "\n".join(rows))] == [
        (2, "time"), (3, "event"), (3, "kind"), (4, "time"), (5, "set"), (6, "set"), (7, "count"), (8, "count"),
        (9, "count"), (10, "event"), (11, None), (13, "kind"), (14, "kind"), (15, "set"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (HEADER + "03/04/2026 09:00,A,receive\n04/04/2026 09:00,A,issue\n05/04/2026 09:00,A,inspect", "date order"),
        (HEADER + "2026-03-14 09:00Z,A,receive\n2026-03-14 10:00,A,issue", "time zone"),
        (HEADER, "no entries"),
        (HEADER + '2026-03-14 09:00,"A1, A2",receive\n10:00,a2,issue', "several sets"),
        (HEADER + "2026-03-14 09:00,A,receive,S-1,ditto", "ditto mark"),
        (CLEAN.replace("set", "dice", 1), "column named set"),
        (workbook(Dice=typed_cells(), Cards=typed_cells()), "one sheet"),
        (blank_custody_workbook(), "no entries"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_file_that_cannot_be_read_one_way_names_the_cause(data, cause):
    (problem,) = problems(data)
    assert cause in problem.message


def test_a_file_of_bad_rows_is_refused_after_the_first_problems():
    assert len(problems(HEADER + "2026-03-14 09:00,A,eaten\n" * 5000)) == 201


def test_the_hour_that_repeats_follows_the_order_of_the_rows_and_is_named():
    log = read(HEADER + "2026-11-01 01:50,A,receive\n01:10,A,issue\n2026-11-01 01:20-05:00,A,inspect", time_zone=ZONE)
    assert [entry.time.isoformat()[11:] for entry in log.entries] == [
        "01:50:00-04:00",
        "01:10:00-05:00",
        "01:20:00-05:00",
    ]
    assert "lines 2 and 3 came twice" in log.remarks[0]


def test_a_date_alone_does_not_jump_ahead_of_its_days_rows():
    log = read(HEADER + "2026-03-13 00:00,A,receive\n2026-03-14 10:00,A,collect\n2026-03-14,A,cancel")
    assert [entry.event for entry in log.entries] == ["receive", "collect", "cancel"]
    assert "no time on line 4." in log.remarks[0]


def test_a_workbooks_cell_with_a_date_alone_has_no_time():
    rows = [["time", "set", "event"], [datetime(2026, 3, 13, 9), "A", "receive"], [date(2026, 3, 14), "A", "issue"]]
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        for down, (row, shown) in enumerate(zip(rows, ("@", "dd/mm/yy hh:mm", "dd/mm/yy"), strict=True)):
            sheet.write_row(down, 0, row, book.add_format({"num_format": shown}))
    assert [entry.time_known for entry in read(out.getvalue()).entries] == ["", "day"]


def test_a_column_that_is_not_read_is_named_and_may_be_the_missing_witness():
    unread, cause = read(CLEAN.replace("witness", "Seen by")).remarks
    assert "not read: 'Seen by'." in unread
    assert "no witness column" in cause
    assert "likely cause is that it is headed 'Seen by'" in cause

    log = read("Witnessed By,,time,set,event,staff,witness,\nX,Y,2026-03-14 09:00,A,receive,S-1,S-2,")
    (unread,) = log.remarks
    assert (log.entries[0].witness, "not read: 'Witnessed By' and (blank)." in unread) == ("S-2", True)
    assert read(CLEAN.replace("\n", ",\n")).remarks == []


@pytest.mark.parametrize("ids", ["A1, A2, A3", "A1;A2", "A1 & A2", "D-1 D-2", "D-1/D-2", "D-1 to D-9", "101 to 110"])
def test_several_ids_in_one_cell_are_named(ids):
    (remark,) = read(HEADER + f'2026-03-14 09:00,"{ids}",receive').remarks
    assert f"line 2 looks like several, as in '{ids}'" in remark
