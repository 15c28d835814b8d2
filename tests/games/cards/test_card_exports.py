"""What electronic shoes, scoreboards and table systems export, and what spreadsheets do to cards."""

import io

import openpyxl
import pytest

import games
from games.cards.deck import cards_of
from games.cards.reading import read_cards
from games.logs import blank_workbook, profile_of
from tests.logs import FILES, unchecked

HANDS = {"player_cards": "P", "banker_cards": "B"}
EACH_CARD = {"player_cards": ["P1", "P2", "P3"], "banker_cards": ["B1", "B2", "B3"]}
A_BOX = {"throw": "round", "player": "box", "hand_cards": "cards", "dealer_cards": "dealer", "paid": "paid"}


def read(text, game="baccarat", row_is="throw", **profile):
    profile = profile_of({"game": game, "row_is": row_is} | profile)
    (session,) = games.read_log(text.encode(), games.ReadOptions(profile=profile))
    return session


def sample(name):
    profile = games.parse_profile((FILES / f"cards/{name}.yaml").read_bytes())
    (session,) = games.read_log((FILES / f"cards/{name}.csv").read_bytes(), games.ReadOptions(profile=profile))
    return session


def found(session):
    return [(finding.line, finding.code, finding.effect) for finding in games.check_session(session).findings]


def dealt(session):
    return [row.cards for row in session.events if row.kind == "deal"]


def kinds(session):
    return " ".join(row.kind for row in session.events)


def refusal(*arguments, **profile):
    with pytest.raises(games.InputError) as refused:
        read(*arguments, **profile)
    return refused.value.problems[0]


def test_a_shoe_with_a_column_for_each_card():
    session = sample("shoe")
    result = games.check_session(session)
    assert [(finding.line, finding.code, finding.staff) for finding in result.findings] == [
        (3, "draw_wrong", "D-7"),
        (3, "result_wrong", "D-7"),
        (4, "result_wrong", "D-9"),
        (5, "draw_wrong", "D-9"),
    ]
    assert result.rolls == 5
    assert [(row.line, row.note) for row in session.events if row.kind == "shuffle"] == [(4, "Shoe 42")]
    assert next(row.note for row in session.events if row.kind == "round") == "Shoe 41, coup 71"


@pytest.mark.parametrize(
    ("text", "profile"),
    [
        ("P,B\nA K 5,3 4\n", {"columns": HANDS}),
        ('P,B\n"a,k,5",3-4\n', {"columns": HANDS}),
        ("P1,P2,P3,B1,B2,B3\nA,K,5,3,4,-\n", {"columns": EACH_CARD}),
        ("P1,P2,P3,B1,B2,B3\n01,13,5.0,3,4,NULL\n", {"columns": EACH_CARD}),
        (
            "P1,P2,P3,B1,B2,B3\n14,13,5,3,4,0\n",
            {"columns": EACH_CARD, "values": {"player_cards": {"14": "A"}, "banker_cards": {"0": "none"}}},
        ),
    ],
)
def test_ways_to_give_a_coups_cards(text, profile):
    assert dealt(read(text, **profile)) == ["A K 5", "3 4"]


def test_a_card_that_the_shoe_did_not_read_keeps_its_place():
    assert dealt(read("P1,P2,P3,B1,B2,B3\n4,,5,3,4,\n", columns=EACH_CARD)) == ["4 ? 5", "3 4"]


def test_suits_in_columns_of_their_own():
    columns = {"player_cards": ["r1", "s1", "r2", "s2", "r3", "s3"], "banker_cards": "B"}
    assert dealt(read("r1,s1,r2,s2,r3,s3,B\n4,Hearts,10,S,,,9C 9D\n", columns=columns)) == ["4H TS", "9C 9D"]


def test_a_0_that_may_mean_no_card_is_asked_about():
    assert dealt(read("P1,P2,P3,B1,B2,B3\n2,0,0,7,0,\n", columns=EACH_CARD)) == ["2 0 0", "7 0"]
    text = "P1,P2,P3,B1,B2,B3\n2,3,4,3,4,0\n"
    assert "0 stands for none, or for ten_value" in refusal(text, columns=EACH_CARD).message
    session = read(text, columns=EACH_CARD, values={"banker_cards": {"0": "ten_value"}})
    assert found(session) == [(2, "draw_wrong", 0)]


def test_an_unreadable_card_is_a_problem_with_its_line_and_column():
    problem = refusal("P,B\n4 5,K 2\n4 5,K 2X\n", columns=HANDS)
    assert (problem.line, problem.column) == (3, "B")


def test_a_change_of_shoe_is_a_shuffle_and_so_is_a_first_coup():
    columns = {"shoe": "shoe", "throw": "coup", "winner": "won"}
    rows = "shoe,coup,won\n1,{},B\n#N/A,2,P\n1.0,3,Void\n2,1,T\n"
    coups = "round result round result round void shuffle round result"
    assert kinds(read(rows.format(1), columns=columns)) == f"open shuffle {coups}"
    assert kinds(read(rows.format(40), columns=columns)) == f"open {coups}"


def test_a_look_ahead_for_the_order_of_dates_adds_no_shuffle():
    rows = "when,shoe,won\n14.03.2026 20:00,41,B\n14.03.2026 20:09,42,P\n"
    session = read(rows, columns={"time": "when", "shoe": "shoe", "winner": "won"})
    assert kinds(session) == "open round result shuffle round result"


def test_a_shoe_is_counted_from_its_shuffle():
    rows = "shoe,coup,P,B\n" + "".join(f"{shoe},{coup},9H 9H,9H 9H\n" for shoe in (1, 2) for coup in (1, 2))
    columns = HANDS | {"shoe": "shoe", "throw": "coup"}
    assert found(read(rows, columns=columns)) == []
    assert found(read(f"{rows}2,3,9H 9C,9S 9S\n", columns=columns)) == [(6, "shoe_nonconforming", 0)]


@pytest.mark.parametrize("text", ["B\nP\nP\nT\n", "Result\nBPPT\n", "Banker, Player, Player, Tie", "庄闲闲和"])
def test_a_scoreboards_results(text):
    session = read(text, row_is="list")
    assert [row.value for row in session.events if row.kind == "result"] == ["banker", "player", "player", "tie"]
    assert unchecked(games.check_session(session))["draws"] == 4


def test_newest_first_keeps_each_coup_whole():
    session = read("P,B\n9 9,2 2\n2 3,7 K\n", columns=HANDS, newest_first="yes")
    assert dealt(session) == ["2 3", "7 K", "9 9", "2 2"]
    assert [code for _, code, _ in found(session)] == ["draw_wrong"]


def test_settled_baccarat_wagers():
    text = """coup,P,B,seat,on,stake,net,fee
1,6 K,3 4,1,Banker,100,95,5
1,6 K,3 4,2,Banker,100,100,5
1,,,3,Banker,100,95,0
1,,,4,Banker,100,94,6
1,,,5,Player,100,-100,0
4,2 3,7 K,1,Banker,100,95,5
5,3 4,7 K,1,Banker,100,0,0
5,3 4,7 K,2,Tie,5,45,0
"""
    columns = {"throw": "coup", "player": "seat", "wager": "on", "stake": "stake", "paid": "net", "commission": "fee"}
    session = read(text, row_is="wager", columns=HANDS | columns, paid_is="net")
    assert found(session) == [(5, "commission_wrong", -100), (7, "draw_wrong", 0), (9, "overpaid", 500)]
    assert unchecked(games.check_session(session))["gap"] == 1
    assert "may be a loss or a stand-off" in refusal(text, row_is="wager", columns=HANDS | columns).message


def test_a_row_for_each_blackjack_hand():
    session = sample("hands")
    assert found(session) == [(4, "underpaid", -300), (9, "draw_wrong", 0)]
    assert games.check_session(session).rolls == 5


def blackjack(rows, header="round,box,cards,dealer,play,stake,paid", meanings=("play", "stake"), **profile):
    columns = A_BOX | {meaning: meaning for meaning in meanings}
    return read(f"{header}\n{rows}", "blackjack", "wager", columns=columns, **{"paid_is": "net"} | profile)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("play,stake", "Double down,10"),
        ("play,total_stake", "D,20"),
        ("doubled,stake", "Y,10"),
        ("stake,total_stake", "10,20"),
        ("stake,total_stake", "15,20"),
    ],
)
def test_ways_to_show_a_double(header, row):
    for paid, findings in ((20, []), (10, [(2, "underpaid", -1000)])):
        rows = f"1,1,6 5 9,K 7,{row},{paid}\n"
        assert found(blackjack(rows, f"round,box,cards,dealer,{header},paid", header.split(","))) == findings


def test_a_double_after_a_hit_is_not_allowed():
    assert found(blackjack("1,1,2 4 5 9,K 7,HD,10,20\n")) == [(2, "play_not_allowed", 0)]


def test_three_hands_of_one_box():
    rows = "1,1,8H 8S 5D,K 8,PH,10,{}\n1,1,8C K,K 8,PS,10,0\n1,1,8D 9,K 8,S,10,-10\n"
    assert found(blackjack(rows.format(10))) == []
    assert [(code, effect) for _, code, effect in found(blackjack(rows.format(15)))] == [("wrongly_paid", 500)]


def test_winnings_of_0_do_not_say_what_a_surrender_lost():
    header = "round,box,cards,dealer,play,stake,paid,result"
    rows = "1,1,K 6,K 9,,10,0,Surrender\n1,2,K 6 9,K 9,H,10,0,Bust\n1,3,K K,K 9,S,10,0,lose\n"
    session = blackjack(rows, header, ("play", "stake", "result"), paid_is="winnings")
    assert found(session) == [(4, "wrongly_taken", -2000)]
    assert unchecked(games.check_session(session))["unread"] == 1


def test_a_side_wager_has_a_row_of_its_own():
    rows = "1,1,9H 9D,K 7,S,10,10,\n1,1,9H 9D,K 7,,5,30,Perfect Pairs\n"
    session = blackjack(rows, "round,box,cards,dealer,play,stake,paid,wager", ("play", "stake", "wager"))
    assert found(session) == [(3, "underpaid", -3000)]


@pytest.mark.parametrize(
    ("rows", "column", "cause"),
    [
        ("1,1,K 9,K 7,S,10,10\n1,1,5 4 9,K 7,H,10,10\n", "box", "must hold the box"),
        ("1,1,K 9,K 7,S,10,10\n1,2,K 9,K 8,S,10,10\n", "dealer", "differ from those on line 2"),
        ("1,2,K 9,K 7,S,10,10\n1,1,8 K,K 7,split,10,10\n", "play", "no row for its other half"),
        ("1,2,K 9,K 7,S,10,10\n1,1,8 K,K 7,fold,10,10\n", "play", "is not a play"),
    ],
)
def test_hands_that_cannot_be_put_together(rows, column, cause):
    with pytest.raises(games.InputError) as refused:
        blackjack(rows)
    (problem,) = refused.value.problems
    assert (problem.line, problem.column) == (3, column)
    assert cause in problem.message


@pytest.mark.parametrize(
    ("saved", "typed"),
    [
        ("9:00 AM", "9 A"),
        ("02:00:00", "2 A"),
        ("12:00 AM", "0 A"),
        ("4.5", "4 5"),
        ("8.0", "8"),
        ("8♥ K♠ 2♦ A♣".encode().decode("cp1252"), "8H KS 2D AC"),
    ],
)
def test_cards_that_a_spreadsheet_changed_are_read_back(saved, typed):
    assert read_cards(saved, ten_values=True) == typed


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        *[(date, "is a date") for date in ("5-Apr", "04. Mai", "4/5/2026", "2026-04-05T00:00:00", "46117")],
        ("4.1", "made a number"),
        ("12:00:00", "or a time"),
        ("8? K?", "CSV UTF-8"),
    ],
)
def test_others_are_refused_with_the_cause(saved, cause):
    with pytest.raises(ValueError, match=cause):
        read_cards(saved, ten_values=True)


@pytest.mark.parametrize(("game", "hand"), [("baccarat", "banker"), ("blackjack", "dealer")])
def test_the_blank_workbook(game, hand):
    workbook = openpyxl.load_workbook(io.BytesIO(blank_workbook(game)))
    sheet, lists = workbook.worksheets
    columns = {cell.value: cell for cell in sheet[1]}
    assert sheet.column_dimensions[columns["cards"].column_letter].number_format == "@"
    assert hand in [cell.value for cell in lists[columns["hand"].column_letter]]
    for line, cells in enumerate(({"event": "round"}, {"event": "deal", "hand": hand, "cards": "4-5"}), start=3):
        for column, text in cells.items():
            sheet.cell(line, columns[column].column, text)
    saved = io.BytesIO()
    workbook.save(saved)
    (session,) = games.read_log(saved.getvalue())
    assert (session.game, [card.text for card in cards_of(session.events[-1])]) == (game, ["4", "5"])
