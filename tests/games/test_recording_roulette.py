"""Recording roulette: the number first or the bets first, in chips, and the log that comes of it."""

import pytest

from games import Session, check_session, load_rulebook
from games.game.shorthand import EntryError
from games.log.writer import event_cells
from games.recorder.entries import events_of
from games.recorder.ordering import in_log_order
from games.recorder.table_so_far import TableSoFar
from games.registry import GAMES
from games.roulette.layout import INSIDE, spots_of
from games.roulette.wheel import WHEELS, pocket_name
from tests.logs import house

ROULETTE = GAMES["roulette"]
WORDS = ROULETTE.vocabulary
ONE_ZERO = load_rulebook("roulette-single-zero")
TWO_ZEROS = load_rulebook("roulette-double-zero")
FRENCH = load_rulebook("roulette-french")


class Recording:
    def __init__(self, script, book=ONE_ZERO, *, blind=False):
        self.game = GAMES[book.game]
        self.table = TableSoFar(self.game, book, blind=blind)
        self.typed = []
        self.enter(f"set settlements some; {script}")

    def enter(self, script):
        for entry in script.split(";"):
            rows = events_of(entry, self.table)
            self.table.take(rows)
            self.typed += rows
        return self

    def rows(self):
        return in_log_order(self.game.vocabulary, self.typed)

    def log(self):
        return [" ".join(event_cells(self.game.vocabulary, row).values()) for row in self.rows()[1:]]

    def asked(self):
        return [(question.row.kind, question.label, question.row.amount) for question in self.table.questions()]

    def result(self):
        return check_session(Session("R-1", self.game.name, self.rows()), self.table.book)

    def findings(self):
        return [(finding.code, finding.effect or 0) for finding in self.result().findings]

    def not_checked(self):
        return {entry.check for entry in self.result().not_checked}


def test_chips_typed_after_the_number_are_logged_before_it_in_money():
    recording = Recording("17; 3v5; 3s2d3e1b4")
    assert recording.asked() == [
        ("pay", "Black", 2000),
        ("pay", "Straight Up 17, Split 17-20 and Corner 17-18-20-21", 64500),
    ]
    assert recording.table.questions()[1].remark == "129 chips at 5.00."
    assert recording.enter(".; =129").log() == [
        "setup wagers winners",
        "setup 3 chip_value 5.00",
        "bet 3 straight 17 10",
        "bet 3 split 17-20 15",
        "bet 3 corner 17-18-20-21 5",
        "bet 3 black 20",
        "spin 17",
        "pay 3 black 20",
        "pay 3 645",
    ]
    assert recording.findings() == []
    assert "losers" in recording.not_checked()


@pytest.mark.parametrize(
    ("number", "book", "keys"),
    [
        ("17", ONE_ZERO, "q14-15-17-18 w17-18 e17-18-20-21 a14-17 s17 d17-20 "
                         "z13-14-16-17 x16-17 c16-17-19-20 t16-17-18 l13-18 h16-21 k2 j2"),
        ("36", ONE_ZERO, "a33-36 s36 z32-33-35-36 x35-36 t34-35-36 l31-36 k3 j3"),
        ("1", ONE_ZERO, "q0-1-2 w1-2 e1-2-4-5 a0-1 s1 d1-4 t1-2-3 l0-1-2-3 h1-6 k1 j1"),
        ("3", TWO_ZEROS, "a00-3 s3 d3-6 z00-2-3 x2-3 c2-3-5-6 t1-2-3 l h1-6 k3 j1"),
        ("0", ONE_ZERO, "s0 e0-3 w0-2-3 d0-2 x0-1-2 c0-1 l0-1-2-3"),
        ("00", TWO_ZEROS, "s00 l"),
        ("00", ONE_ZERO, ""),
    ],
)  # fmt: skip
def test_the_keys_lie_as_the_chips_do(number, book, keys):
    shown = {letter + (WORDS.spot_shown(*spot) or "") for letter, spot in Recording(number, book).table.keys().items()}
    assert shown == set(keys.split())


def test_with_one_zero_every_inside_winner_has_a_key():
    for pocket in WHEELS[1]:
        winners = {chip for chip, pockets in spots_of(1).items() if pocket in pockets and chip.wager in INSIDE}
        keyed = Recording(pocket_name(pocket)).table.keys().values()
        assert {spot for spot in keyed if spot[0] in INSIDE} == winners


@pytest.mark.parametrize(
    ("entry", "row"),
    [
        ("3 n20-17 2", "bet 3 split 17-20 10"),
        ("3 n16-18 1", "bet 3 street 16-17-18 5"),
        ("3 n1-5 1", "bet 3 corner 1-2-4-5 5"),
        ("3 n13-18 1", "bet 3 six_line 13-18 5"),
        ("3 n0-00-1-2-3 1", "bet 3 top_line 5"),
        ("3 n00 1", "bet 3 straight 00 5"),
        ("3 n000 1", "bet 3 straight 000 5"),
        ("3 dz2 4", "bet 3 dozen 2 20"),
        ("3vz9", "bet 3 voisins 45"),
        ("3 nb17 5", "bet 3 neighbours 17 25"),
        ("3r$12.50", "bet 3 red 12.50"),
        ("3 n17 2+£25", "bet 3 straight 17 35"),
        ("4 red$25", "bet 4 red 25"),
        ("3 r?", "bet 3 red ?"),
        ("3=30-1", "pay 3 145"),
        ("3=29+$500", "pay 3 645"),
        ("3 adj -2", "adjust 3 -10"),
        ("3 adj -$2", "adjust 3 -2"),
        ("3 v0.50 R3", "bet 3 red 1.50"),
        ("17/20", "spin 17 20"),
        ("000", "spin 000"),
        ("ns ball out", "no_spin ball out"),
    ],
)
def test_an_entry_gives_its_row(entry, row):
    assert Recording(f"all; 3v5; {entry}").log()[-1] == row


@pytest.mark.parametrize(
    ("script", "entry", "says"),
    [
        ("17", "3s2", "What is one chip of colour 3 worth?"),
        ("17; 3s$5", "=35", "What is one chip of colour 3 worth?"),
        ("17; 3v5s1; .; 8; 3 join P-2", "3s1", "What is one chip"),
        ("17; 3v5s1; .; 3 leave; 8", "3s1", "What is one chip"),
        ("17; 3v5s1; .; 17", "3v2 s", "Give the amount"),
        ("17; 3v5", "3s2.5", "no count of chips"),
        ("17", "3v0", "more than nothing"),
        ("3v5", "3r5", "Type the result first"),
        ("3v5", "3s2", "type that first"),
        ("3v5; 17; ns", "3r5", "Type the result first"),
        ("3v5; 17; gap", "3r5", "Type the result first"),
        ("3v5; all; 17; wins", "3r5", "Type the result first"),
        ("3v5; 36", "3d1", "No wager lies at d for 36"),
        ("3v5; all; 17", "3s1", "name this one in full"),
        ("3v5; all", "3 was r5", "none is on record"),
        ("3v5; 17; 3s1d1; .", "3e1", "has been answered"),
        ("3v5; 17; 3b1; .", "3b1", "has been answered"),
        ("3v5; 17; 3b1; .; 3 join P-2", "3s$5", "changed hands"),
        ("3v5; 17; 3b1; .", "r", "nothing to repeat"),
        ("3v5; all; 3r1; 17; .; 3v10", "3r", "afresh"),
        ("3v5; 17", "3 n17-21-3 1", "do not lie together"),
        ("3v5; 17", "3 n17-19 1", "do not lie side by side"),
        ("3v5; 17", "3vz1", "Voisins takes 9 chips"),
        ("3v5; 17", "3 nb17 1", "takes 5 chips"),
        ("3v5", "37", "not a number on the wheel"),
    ],
)
def test_what_would_be_a_guess_is_refused(script, entry, says):
    recording = Recording(script)
    with pytest.raises(EntryError, match=says):
        recording.enter(entry)


@pytest.mark.parametrize(
    ("script", "findings"),
    [
        ("17; 3s2d3e1; =128", [("underpaid", -500)]),
        ("17; 3s2d3; 3=121; 3b4; .", []),
        ("17; 3s2d3b4; 3=121; .", []),
        ("17; 3s2d3b4; 3=125", []),
        ("17; 3s2d3b4; ,; .", []),
        ("17; 3s2d3b4; ,; =120", [("underpaid", -500)]),
        ("17; 3b4; ,; 3s2d3; .", []),
        ("17; 3s2d3; ,; 3b4; .", []),
        ("17; 3s2 late; .", [("wager_out_of_turn", 0)]),
        ("17; 3s2; 3s1 past; =105; 8", [("wager_out_of_turn", 0), ("overpaid", 17500)]),
        ("17; 3 n20 1; =35", [("wrongly_paid", 18000)]),
        ("17; 3s2d3e1; 3-d1; 3-e; =104", []),
        ("17; 3s1; 3d1 past; 3-d; =35; 20", [("wager_out_of_turn", 0)]),
        ("all; 3 n17 3; 17; 3 was -s1; =70", []),
        ("26; 3vz9; .", []),
        ("26; 3vz9; =16; 3 vz take", []),
        ("26; 3vz9s1d1; =16; .", []),
        ("26; 3vz9; =15; 3 vz take", [("underpaid", -500)]),
        ("17/20", [("result_wrong", 0)]),
        ("all; 3 n1,2,17,20 1 r2; ns; 17; .; .; .; r; 2; .; .; .", []),
        ("all; 3 n1,2,17 1 r2; 17; ,; ,; .", []),
        ("all; 3 n1,2,17 1; 17; 3 was d1; .; .", []),
        ("all; 3 vz9 n1,2 1 n26 1; 26; .; .; .; r; 17; .; .", []),
    ],
)
def test_what_was_seen_gives_its_findings(script, findings):
    recording = Recording(f"3v5; {script}")
    assert recording.findings() == findings
    assert recording.asked() == []


def test_half_back_on_zero_is_asked_apart_from_the_sweep():
    recording = Recording("3v5; all; 3 n1,2 1 r2; 0", FRENCH)
    assert recording.asked() == [("take", "Red", 500), ("take", "2 losers in one sweep", None)]
    assert recording.enter(".; .").findings() == []


def test_a_prisoner_is_not_asked_about_until_it_loses_or_is_freed():
    prison = house("play: {even_money_on_zero: en_prison, prisoner_on_zero: loses}", "roulette-single-zero")
    recording = Recording("3v5; 0; 3r2b4", prison)
    assert recording.asked() == []
    assert recording.enter("1").asked() == [("take", "Black", 2000), ("return", "Red", None)]
    assert recording.enter(".; 2").findings() == []


def test_sic_bo_takes_its_winners_after_the_throw_too():
    recording = Recording("252; 3 t9 5 s10; .; =9", load_rulebook("sic-bo"))
    assert recording.findings() == [("underpaid", -100)]
    assert "losers" in recording.not_checked()


def test_the_inside_minimum_is_judged_only_where_the_losers_are_entered():
    assert Recording("min 10; 3v1; all; 3 n17 2; 17; .").findings() == [("stake_outside_limits", 0)]
    assert Recording("min 10; 3v1; 17; 3s2; .").findings() == []


def test_a_player_who_is_noticed_after_the_number_owns_its_chips():
    recording = Recording("3 join P-1; 3v5; 8; 3s1; .; 17; 3 join P-2; 3v25s1; =34")
    (finding,) = recording.result().findings
    assert (finding.patron, finding.effect) == ("P-2", -2500)


def test_blind_it_says_nothing_of_what_is_due_until_all_is_typed():
    recording = Recording("3v5; 17; 3s2d3b4", blind=True)
    assert [(question.row.amount, question.remark) for question in recording.table.questions()] == [(None, "")] * 2
    recording.enter("=4; =120")
    assert [(payment.typed, payment.due) for payment in recording.table.payments()] == [(62000, 62500)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_tap_on_any_target_records_its_wager(game):
    book = load_rulebook(game.rules.default_rulebook)
    recording = Recording("all" if game.shorthand.winners_may_follow else "gap", book)
    for target in game.cloth.plan(book).targets:
        word = game.shorthand.typed(game.vocabulary, target.wager, target.number)
        (row,) = events_of(f"3 {word} $5", recording.table)
        assert (row.wager, row.number, row.amount) == (target.wager, target.number, 500)
