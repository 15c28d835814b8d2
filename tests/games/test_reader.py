from random import Random
from zoneinfo import ZoneInfo

import pytest

from games import InputError, ReadOptions, check_session, read_log
from games.log.sheet_reader import Share
from games.log.storage import pack_session
from games.logs import log_sheets, sessions_of, unpack_session
from games.problems import MOST_PROBLEMS
from tests.logs import FILES, log, unchecked


def problems(data, **options):
    with pytest.raises(InputError) as refused:
        read_log(data, ReadOptions(**options))
    return refused.value.problems


def times(*cells, zone=None):
    data = "time,event\n" + "".join(f'"{cell}",note\n' for cell in cells)
    (session,) = read_log(data.encode(), ReadOptions(time_zone=zone and ZoneInfo(zone)))
    return session


def facts(session):
    return [
        (e.time, e.kind, e.player, e.wager, e.number, e.amount, e.commission, e.value, e.note) for e in session.events
    ]


@pytest.mark.parametrize("name", ["european-excel.csv", "us-excel.csv", "typed-by-hand.csv", "unicode-text.txt"])
def test_files_as_people_save_them_read_as_the_clean_one(name):
    (clean,), (saved,) = (read_log((FILES / each).read_bytes()) for each in ("clean.csv", name))
    assert facts(saved) == facts(clean)
    assert [(each.code, each.effect) for each in check_session(saved).findings] == [
        ("dice_nonconforming", 0),
        ("underpaid", -1000),
        ("overpaid", 25000),
    ]


def test_every_problem_is_given_with_its_line_column_and_value():
    found = problems((FILES / "three-mistakes.csv").read_bytes())
    assert [(each.line, each.column) for each in found] == [(6, "wager"), (8, "die1"), (10, "amount")]
    assert "'pas'" in found[0].message
    assert "Did you mean pass?" in found[0].message
    assert "from 1 to 6" in found[1].message


def test_an_ambiguous_date_names_both_readings_until_the_order_is_stated():
    data = (FILES / "ambiguous-date.csv").read_bytes()
    (problem,) = problems(data)
    assert "03 April 2026 or 04 March 2026" in problem.message
    assert read_log(data, ReadOptions(date_order="dmy"))[0].opened.month == 4


@pytest.mark.parametrize(
    ("step", "column"),
    [
        ("throw", "event"),
        ("bet - pass 5", "player"),
        ("bet A place 5", "number"),
        ("bet A place:13 5", "number"),
        ("bet A hop 5 die1=2", "die2"),
        ("bet A pass 0", "amount"),
        ("bet A pass -5", "amount"),
        ("bet A pass 1.005", "amount"),
        ("bet A pass 1e3", "amount"),
        ("bet A pass 99999999999", "amount"),
        ("bet A pass 5 commission=-1", "commission"),
        ("bet A pass 5 marker=red", "marker"),
        ("bet A pass 5 item=early", "item"),
        ("bet A c_and_e 5 value=6", "value"),
        ("remove A pass ?", "amount"),
        ("pay A pass 5 value=up", "value"),
        ("adjust A 0", "amount"),
        ("call A maybe", "value"),
        ("roll 3", "die2"),
        ("roll 3 4 total=8", "total"),
        ("roll total=13", "total"),
        ("roll 3 4 puck=7", "puck"),
        ("setup chairs 4", "item"),
        ("setup stick perhaps", "value"),
        ("setup buttons yes", "value"),
        ("setup layout fine", "value"),
        ("setup point 7", "value"),
        ("open keno", "value"),
        ("shooter", "player"),
        ("note time=yesterday", "time"),
        ("note time=20:00:00", "time"),
        ("note time=2026-02-30T20:00", "time"),
        ("note time=0001-01-01T00:00", "time"),
        (f"leave {'x' * 101}", "player"),
    ],
)
def test_a_bad_cell_is_one_problem(step, column):
    assert [(each.line, each.column) for each in problems(log(step))] == [(2, column)]


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        (b"", 1, "empty"),
        (b"event\n", 1, "no events"),
        (b"a,b\n1,2\n", 1, "No header row"),
        (b"event,amount,Amount\n", 1, "both named amount"),
        (b"event,player,amount\nadjust,A,1,250\n", 2, "in no column"),
        (b'event,note\nnote,ok\nnote,"never closed\nclose,\n', 3, "quotation marks"),
        (b"event\nnote\n\0\n", 3, "not text"),
        ("event,note\nnote,Zoë\nnote,".encode() + b"\xeb\n", 3, "not text"),
    ],
)
def test_a_bad_file_says_why(data, line, words):
    (problem,) = problems(data)
    assert problem.line == line
    assert words in problem.message


def test_a_row_like_an_earlier_one_still_needs_its_player_or_staff():
    found = problems(log("bet A pass 5; bet - pass 5; crew D-1; crew - player=A; shooter A; shooter"))
    assert [(each.line, each.column) for each in found] == [(3, "player"), (5, "staff"), (7, "player")]


def test_problems_stop_at_a_stated_count():
    found = problems(log("throw;" * 1000))
    assert len(found) == MOST_PROBLEMS + 1
    assert str(MOST_PROBLEMS) in found[-1].message


@pytest.mark.parametrize(
    ("cell", "cents"),
    [("0.10", 10), (".5", 50), ("$1,250.00", 125000), ("1.250,5", 125050), ("1 250 €", 125000), ("(5.00)", -500)],
)
def test_amounts(cell, cents):
    assert read_log(f'event,player,amount\nadjust,A,"{cell}"\n'.encode())[0].events[0].amount == cents


def test_a_lone_group_of_three_digits_is_read_only_where_the_file_shows_its_decimal_mark():
    lone = b"event;player;amount\nadjust;A;1.250\n"
    assert "either 1250 or" in problems(lone)[0].message
    assert read_log(lone + b"adjust;A;7,50\n")[0].events[0].amount == 125000
    assert read_log(lone, ReadOptions(decimal_mark=","))[0].events[0].amount == 125000


def test_lines_count_as_the_user_sees_them():
    (session,) = read_log(b'Title\n\nevent,note\nnote,"two\nlines"\n\nclose,\n')
    assert [event.line for event in session.events] == [4, 7]


def test_unknown_columns_are_kept():
    (session,) = read_log(b"camera,event,camera\n12,note,13\n")
    assert session.events[0].extra == {"camera": "12", "camera (column 3)": "13"}


def test_interleaved_tables_and_sessions_with_no_open_or_close():
    sessions = read_log(log("note table=A; open table=B; note table=A; open table=B; close; note; note table=A"))
    assert [(each.table, [event.line for event in each.events]) for each in sessions] == [
        ("A", [2, 4, 8]),
        ("B", [3]),
        ("B", [5, 6]),
        ("B", [7]),
    ]


def test_another_tables_row_does_not_put_a_clock_out_of_order():
    steps = (
        "note table=A time=2026-03-14T23:59:50; note table=B time=23:59:40; note table=A;"
        "note time=00:00:05; note table=B time=23:59:58; note time=00:00:10"
    )
    first, second = read_log(log(steps))
    assert check_session(first).findings == check_session(second).findings == []
    assert str(second.ended) == "2026-03-15 00:00:10"


def test_a_time_of_day_rolls_over_only_when_more_than_12_hours_earlier():
    session = times("2026-03-14 23:00", "11:00", "23:30", "00:10")
    assert [f"{event.time:%d %H:%M}" for event in session.events] == ["14 23:00", "14 11:00", "14 23:30", "15 00:10"]


@pytest.mark.parametrize("cell", ["14 Mar 2026 8:05 pm", "March 14, 2026 20:05", "2026/03/14 20:05", "14-Mar-26 20:05"])
def test_spellings_of_a_date(cell):
    assert str(times(cell).opened) == "2026-03-14 20:05:00"


def test_the_hour_that_repeats_is_not_out_of_order():
    cells = ("2026-11-01 01:50", "01:05", "01:30", "02:10")
    session = times(*cells, zone="America/Los_Angeles")
    assert [event.time.isoformat()[11:] for event in session.events][:2] == ["01:50:00-07:00", "01:05:00-08:00"]
    assert check_session(session).findings == []
    assert [each.line for each in check_session(times(*cells, "02:05", zone="America/Los_Angeles")).findings] == [6]
    assert [each.line for each in check_session(times(*cells, zone="Asia/Macau")).findings] == [3]


def test_with_no_time_zone_that_hour_is_not_checked():
    result = check_session(times("2026-11-01 01:50", "01:05"))
    assert result.findings == []
    assert unchecked(result)["time"] == 1


def test_stored_events_that_were_changed_are_refused():
    packed, _ = pack_session(read_log(log("bet A pass 5"))[0])
    _, digest = pack_session(read_log(log("bet A pass 6"))[0])
    with pytest.raises(ValueError, match="digest"):
        unpack_session(packed, digest)


@pytest.mark.parametrize("step", [2, 3])
def test_the_shares_of_a_file_are_its_sessions_however_the_tables_are_interleaved(step):
    chance, rows = Random(step), ["time,table,event,total", "2026-11-01T00:30,A,note,"]
    for minute in range(31, 400):
        time = f"{minute // 60:02}:{minute % 60:02}" if chance.random() < 0.6 else ""
        event = chance.choice(["Open,", "close,", "note,", *["roll,7"] * 7])
        rows.append(f"{time},{chance.choice(['A', 'B', 'C', '', ''])},{event}")
    data, options = "\n".join(rows).encode(), ReadOptions(time_zone=ZoneInfo("America/Los_Angeles"))
    shares = [sessions_of(log_sheets(data, options), options, None, Share(first, step)) for first in range(step)]
    assert dict(each for share in shares for each in share) == dict(enumerate(read_log(data, options)))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_with_or_without_a_quotation_mark_in_it(ending):
    rows = [
        "Title",
        "time, table, event, total, camera",
        "2026-03-14 20:00, A, roll, 7, 12",
        "",
        " , , , , ",
        " , , roll, 4, ",
    ]
    plain, quoted = (read_log(ending.join(rows).replace("Title", title).encode()) for title in ("Title", '"Title"'))
    assert plain == quoted
    assert [(each.line, each.extra) for each in plain[0].events] == [(3, {"camera": "12"}), (6, None)]
