"""No accepted value is without effect: each setting of each game, changed, changes the result of a small log."""

from functools import cache

import pytest

from games import InputError, load_rulebook
from games.books import parse_rulebook, shipped_text
from games.registry import GAMES
from games.rulebooks.dumping import dump_differences
from tests.logs import check, house

PASS_ON_4 = "bet A pass 10; roll 2 2"
PASS_ON_9 = "bet A pass 5; roll 4 5"
BUY = "roll 3 3; bet A buy:4 100 commission=5"
ELEVEN_AS_A_POINT = "; ".join(
    (
        "wagers.pass.play.wins = 7",
        *(f"wagers.{name}.offered = no" for name in ("come", "dont_pass", "dont_come", "fire")),
        *(f"wagers.{name}_odds.offered = no" for name in ("pass", "come", "dont_pass", "dont_come")),
    )
)

# The values that are changed together, and a log. The first value is the one on trial.
CRAPS = [
    ("play.points = 4 5 6 8 9 10 11; " + ELEVEN_AS_A_POINT, "bet A pass 5; roll 5 6; pay A pass 5"),
    ("equipment.table_shape = no", "setup table_shape no"),
    ("equipment.drop_box = no", "setup drop_box no"),
    ("equipment.layout = no", "setup layout no"),
    ("equipment.layout_areas = pass", "setup layout pass"),
    ("equipment.dice_count = 6", "setup dice_count 5"),
    ("equipment.more_dice_allowed = no", "setup dice_count 6"),
    ("equipment.die_size_mm = 19", "setup die_size_mm 19"),
    ("equipment.die_size_most_mm = 21", "setup die_size_mm 20"),
    ("equipment.dice_transparent = yes", "setup dice_transparent no"),
    ("equipment.dice_numbered = yes", "setup dice_numbered no"),
    ("equipment.dice_named = no", "setup dice_named no"),
    ("equipment.stick = no", "setup stick no"),
    ("equipment.bowl = no", "setup bowl no"),
    ("equipment.buttons = on", "setup buttons on"),
    ("equipment.pucks = 1", "setup pucks 1"),
    *(
        (f"{setting.path} = 3", "crew D1 base; crew S1 stick; roll 2 2")
        for setting in GAMES["craps"].rules.settings
        if setting.path.startswith("equipment.crew.")
    ),
    ("money.unit = 0.25", "roll 2 2; bet A place:6 5; roll 3 3; pay A place:6 5"),
    ("money.winnings_rounding = up", "roll 2 2; bet A place:6 5; roll 3 3; pay A place:6 5"),
    ("money.most_payout = 100", "bet A craps_2 10; roll 1 1; pay A craps_2 300"),
    ("money.commission_rounding = up", "bet A lay:4 60 commission=1"),
    ("procedure.limits_posted = no", "bet A pass 5; roll 2 2"),
    ("checks.refund_over_charge = no", "bet A lay:4 40 commission=1; remove A lay:4 commission=5"),
    ("checks.marker_wrong = no", "bet A lay:4 40 marker=buy"),
    ("checks.puck_wrong = no", "roll 2 2; roll 1 1 puck=6"),
    ("checks.shooter_without_line_bet = no", "shooter player=A; bet A field 5; roll 2 2; pay A field 5"),
    ("checks.dice_not_passed = no", "shooter staff=D; roll 2 2; roll 3 4; roll 2 2"),
    ("wagers.field.offered = no", "bet A field 5"),
    ("wagers.field.checked = no", "bet A field 5; roll 2 2; pay A field 6"),
    ("wagers.field.pays.12 = 3 to 1", "bet A field 5; roll 6 6; pay A field 15"),
    ("wagers.small.play.mechanic = one_roll", "bet A small 5; roll 2 3; pay A small 150"),
    ("wagers.field.play.made = point_on", "bet A field 5"),
    (
        "wagers.place_to_lose.play.against = no",
        "roll 3 3; bet A place_to_lose:4 11; roll 2 2; take A place_to_lose:4 11",
    ),
    ("wagers.any_7.play.wins = 7 11", "bet A any_7 5; roll 5 6; take A any_7 5"),
    ("wagers.pass.play.loses = 2 3; wagers.pass.play.wins = 7 11 12", "bet A pass 5; roll 6 6; take A pass 5"),
    ("wagers.dont_pass.play.barred = 2", "bet A dont_pass 5; roll 1 1; pay A dont_pass 5"),
    ("wagers.hardway.play.numbers = 2 4 6 8 10; wagers.hardway.pays.2 = 5 to 1", "bet A hardway:2 5"),
    ("wagers.repeater.play.hits.2 = 1", "bet A repeater:2 1; roll 1 1"),
    ("wagers.ways.play.counted = 6 8", "bet A ways 1; roll 1 3; roll 2 2; roll 3 4; take A ways 1"),
    ("wagers.ways.play.counts = 2", "bet A ways 1; roll 1 3; roll 2 2; roll 3 4; take A ways 1"),
    ("wagers.ways.play.paid_at_end = yes", "bet A ways 1; roll 1 3; roll 2 2; roll 4 6; roll 5 5"),
    ("wagers.come.play.may_be_put = no", "roll 2 2; bet A come:6 5"),
    ("wagers.pass_odds.play.base = dont_pass", f"{PASS_ON_4}; bet A pass_odds 10; roll 1 1"),
    ("wagers.lay.play.marker = buy", "bet A lay:4 40 marker=buy"),
    ("wagers.hi_lo.play.parts.craps_2 = 3", "bet A hi_lo 4; roll 1 1; pay A hi_lo 58"),
    ("wagers.horn.play.units = 4", "bet A horn 5; roll 2 2; take A horn 5"),
    ("wagers.c_and_e.play.divided_by_player = eleven", "bet A c_and_e 3 value=1; roll 5 6; pay A c_and_e 29"),
    ("wagers.pass_odds.limit.any = 2", f"{PASS_ON_4}; bet A pass_odds 30; roll 1 1"),
    ("wagers.lay.commission.rate = 4%", "bet A lay:4 200 commission=5"),
    ("wagers.lay.commission.rate.4 = 4%", "bet A lay:4 200 commission=5"),
    ("wagers.lay.commission.of = stake", "bet A lay:4 200 commission=5"),
    ("wagers.buy.commission.when = placed", BUY),
    ("wagers.buy.commission.when.4 = placed", BUY),
    ("wagers.lay.commission.least = 2", "bet A lay:4 40 commission=1"),
    ("wagers.lay.commission.refunded = no", "bet A lay:4 40 commission=1; remove A lay:4 commission=0"),
    ("wagers.place.bought.numbers = 10", "roll 3 3; bet A place:4 20; roll 2 2; pay A place:4 39"),
    ("wagers.place.bought.from = 25", "roll 3 3; bet A place:4 20; roll 2 2; pay A place:4 39"),
    ("wagers.hardway.handling.off_on_come_out = no", "bet A hardway:6 1; roll 3 3; pay A hardway:6 9"),
    ("wagers.field.handling.callable = yes", "bet A field 5; call A off field"),
    ("wagers.field.handling.left_up = yes", "bet A field 5; roll 2 2; pay A field 5; roll 1 3; pay A field 5"),
    (
        "wagers.come.handling.off_and_on = no",
        "roll 2 2; bet A come 5; roll 3 3; bet A come 5; roll 3 3; pay A come:6 5; roll 5 6; pay A come 5",
    ),
    ("wagers.pass_odds.handling.evened_up = no", f"{PASS_ON_9}; bet A pass_odds 26; roll 1 1"),
    ("wagers.c_and_e.handling.half_units = no", "bet A c_and_e 5 value=2.50; roll 2 2; take A c_and_e 5"),
    ("wagers.lay.handling.maximum_limits_win = no", "setup maximum 100; bet A lay:4 200; roll 1 1"),
    ("wagers.pass.handling.locked = no", f"{PASS_ON_4}; remove A pass"),
    ("wagers.field.complete = yes", "bet A field 5; call A off field"),
]

# For the settings that both games have. WAGER and THROW stand for one of the game's own.
EITHER = [
    ("procedure.verbal_allowed = yes", "bet A WAGER 5 item=verbal"),
    ("procedure.late_call_allowed = yes", "bet A WAGER 5 item=late,verbal"),
    ("procedure.raised_minimum_spares = no", "setup minimum 5; bet A WAGER 5; THROW; setup minimum 25; AGAIN"),
    ("checks.wager_late = no", "bet A WAGER 5 item=late"),
    ("checks.stake_outside_limits = no", "setup minimum 10; bet A WAGER 5; THROW"),
    ("checks.adjustment_unexplained = no", "adjust A 5"),
    ("checks.unknown_wager = no", "remove A WAGER"),
    ("checks.time_out_of_order = no", "bet A WAGER 5 time=2026-01-01T12:00:00; bet B WAGER 5 time=2026-01-01T11:00:00"),
    ("wagers.WAGER.stake.least = 10", "bet A WAGER 5; THROW"),
    ("wagers.WAGER.stake.most = 2", "bet A WAGER 5; THROW"),
    ("wagers.WAGER.handling.posted_limits = no", "setup minimum 10; bet A WAGER 5; THROW"),
]

STAKED = "bet A caster 5; bet B against 5"
HAZARD = [
    (
        "play.mains = 4 5 6 7 8 9; play.after_main.4.nick = 4; play.after_main.4.out = 2 3 5 6 7 8 9 10 11 12",
        f"{STAKED}; roll 2 2; roll 2 2",
    ),
    ("play.main_called = yes", f"{STAKED}; roll 3 4; roll 3 4"),
    ("play.after_main.7.nick = 7 11 12; play.after_main.7.also_out = ", f"{STAKED}; roll 3 4; roll 6 6"),
    ("play.after_main.7.also_nick = 12; play.after_main.7.also_out = ", f"{STAKED}; roll 3 4; roll 6 6"),
    ("play.after_main.7.out = 2 3 11; play.after_main.7.nick = 7", f"{STAKED}; roll 3 4; roll 5 6"),
    ("play.after_main.7.also_out = 11 12; play.after_main.7.nick = 7", f"{STAKED}; roll 3 4; roll 5 6"),
    ("play.after_main.7.chance = 4 5 6 8 9 10 11; play.after_main.7.nick = 7", f"{STAKED}; roll 3 4; roll 5 6"),
    ("money.unit = 1", f"{STAKED}; roll 3 4; roll 3 4"),
    ("money.winnings_rounding = up", f"{STAKED}; roll 3 4; roll 3 4"),
    ("procedure.limits_posted = yes", f"{STAKED}; roll 3 4"),
    ("checks.refund_over_charge = no", f"{STAKED}; remove A caster commission=5"),
    ("checks.stake_not_covered = no", "bet A caster 5; bet B against 9; roll 3 4"),
    (
        "checks.knock_missing = no",
        f"{STAKED}; knock; roll 3 4; roll 2 2; roll 3 4; pay B against 5; take A caster 5; {STAKED}; roll 3 4",
    ),
    ("wagers.against.handling.locked = no", f"{STAKED}; knock A; roll 3 4; remove B against"),
    ("wagers.against.complete = yes", f"{STAKED}; call B off against"),
]

SMALL_WINS = "bet A small 5; roll 1 2 3"
SIC_BO = [
    ("money.unit = 10", SMALL_WINS),
    ("money.winnings_rounding = up; wagers.small.pays.any = 21 to 20", SMALL_WINS),
    ("money.most_payout = 2", SMALL_WINS),
    ("procedure.limits_posted = no", SMALL_WINS),
    ("wagers.small.offered = no", SMALL_WINS),
    ("wagers.small.checked = no", SMALL_WINS),
    ("wagers.small.complete = yes", "bet A small 5; call A off small"),
    ("wagers.total.pays.6 = 18 to 1", "bet A total:6 5; roll 1 2 3"),
    ("wagers.single.pays.3 = 12 to 1", "bet A single:2 5; roll 2 2 2"),
    ("wagers.three_of_four.offered = yes", "bet A three_of_four:1-2-3-4 5; roll 1 2 3"),
]

RED_WINS = "bet A red 5; spin 1"
IN_PRISON = "play.even_money_on_zero = en_prison"
ROULETTE = [
    ("play.zeros = 3; wagers.top_line.offered = no", "spin 000"),
    ("play.even_money_on_zero = loses_half", "bet A red 10; spin 0"),
    (f"play.prisoner_on_zero = stays; {IN_PRISON}", "bet A red 10; spin 0; spin 0"),
    ("stake.inside.least = 10", "bet A straight:1 5; spin 1"),
    ("stake.inside.most = 2", "bet A straight:1 5; spin 1"),
    ("stake.outside.least = 10", RED_WINS),
    ("stake.outside.most = 2", RED_WINS),
    ("money.unit = 10", RED_WINS),
    ("money.winnings_rounding = up; wagers.red.pays.any = 21 to 20", RED_WINS),
    ("money.most_payout = 2", RED_WINS),
    ("procedure.limits_posted = no", RED_WINS),
    ("checks.result_wrong = no", "spin 1 2"),
    ("checks.stake_units = no", "bet A neighbours:1 6; spin 1"),
    ("wagers.red.offered = no", RED_WINS),
    ("wagers.red.checked = no", RED_WINS),
    ("wagers.red.complete = yes", "bet A red 5; call A off red"),
    ("wagers.straight.pays.any = 34 to 1", "bet A neighbours:1 5; spin 1"),
    ("wagers.neighbours.handling.posted_limits = no", "setup maximum 1; bet A neighbours:1 10; spin 1"),
    ("wagers.straight.handling.posted_limits = no", "setup minimum 10; bet A straight:1 5; spin 1"),
]

# For the settings of both card games.
NEW_DECK = "AS,2S,3S,4S,5S,6S,7S,8S,9S,TS,JS,QS,KS"
A_RUN = "9D,2S,KH,4C,4S,JD,7H,AC,TS,3D,QC,6H,8S"
CARDS = [
    ("shoe.decks = 2", "setup decks 2"),
    ("shoe.other_decks = 2", "setup decks 2"),
    ("checks.shoe_nonconforming = no", "setup decks 2"),
    ("checks.shoe_not_shuffled = no", f"shuffle; burn cards={NEW_DECK}"),
    ("checks.shoe_repeated = no", f"shuffle; burn cards={A_RUN}; shuffle; burn cards={A_RUN}"),
]

SEVEN_TO_SIX = "round; deal hand=player cards=6,K; deal hand=banker cards=A,2,4"
BANKER_WINS = f"bet A banker 7; {SEVEN_TO_SIX}"
BACCARAT = [
    *CARDS,
    ("money.unit = 1", BANKER_WINS),
    ("money.winnings_rounding = up; wagers.banker.pays.any = 21 to 20", BANKER_WINS),
    ("money.commission_rounding = down", BANKER_WINS),
    ("money.most_payout = 2", BANKER_WINS),
    ("procedure.limits_posted = no", BANKER_WINS),
    ("checks.refund_over_charge = no", "bet A banker 5; remove A banker commission=5"),
    ("checks.draw_wrong = no", f"{SEVEN_TO_SIX},5"),
    ("checks.result_wrong = no", f"{SEVEN_TO_SIX}; result value=tie"),
    ("wagers.banker.offered = no", BANKER_WINS),
    ("wagers.banker.checked = no", BANKER_WINS),
    ("wagers.banker.complete = yes", "bet A banker 5; call A off banker"),
    ("wagers.banker.pays.any = 19 to 20", BANKER_WINS),
    ("wagers.banker.play.stands_off_on = three_card_7", BANKER_WINS),
    ("wagers.banker.commission.rate = 2.5%", BANKER_WINS),
    ("wagers.banker.commission.least = 1", BANKER_WINS),
    ("wagers.dragon_7.offered = yes", f"bet A dragon_7 5; {SEVEN_TO_SIX}"),
]

BOX = "bet A main 5; round; deal A cards={}; deal hand=dealer cards={}"
TWENTY = "round; deal A cards=T,T; deal hand=dealer cards=T,9"
BOX_WINS = f"bet A main 5; {TWENTY}"
SPLIT_ACES = f"{BOX.format('A,A', 'T,9')}; split A; deal A cards=A"
BLACKJACK = [
    *CARDS,
    (
        "play.hole_card = no",
        "shuffle; round; deal A cards=AS,3S,5S,6S; deal hand=dealer cards=2S,4S; "
        "deal hand=dealer cards=7S,8S; round; deal A cards=9S,JS; deal hand=dealer cards=TS,QS",
    ),
    ("play.dealer_hits_soft_17 = yes", BOX.format("T,T", "A,6")),
    ("play.dealer_blackjack_takes = all_stakes", f"{BOX.format('6,5,9', 'T,A')}; double A"),
    ("play.double_on = hard_10_or_11", f"{BOX.format('4,5,T', 'T,7')}; double A"),
    ("play.double_after_split = no", f"{BOX.format('4,4', 'T,7')}; split A; deal A cards=5; double A; deal A cards=T"),
    ("play.double_for_less = no", f"{BOX.format('4,5,T', 'T,7')}; double A amount=2"),
    ("play.most_hands = 1", SPLIT_ACES),
    ("play.resplit_aces = yes", f"{SPLIT_ACES}; split A"),
    ("play.hit_split_aces = yes", f"{SPLIT_ACES},5"),
    ("play.surrender = no", f"{BOX_WINS}; surrender A"),
    ("play.even_money = no", f"{BOX.format('A,K', 'A,9')}; even_money A"),
    ("money.unit = 10", BOX_WINS),
    ("money.winnings_rounding = up; wagers.main.pays.win = 21 to 20", BOX_WINS),
    ("money.most_payout = 2", BOX_WINS),
    ("procedure.limits_posted = no", BOX_WINS),
    ("checks.draw_wrong = no", f"{BOX_WINS},5"),
    ("checks.play_not_allowed = no", f"{BOX_WINS}; even_money A"),
    ("wagers.perfect_pairs.offered = no", f"bet A perfect_pairs 5; {TWENTY}"),
    ("wagers.main.checked = no", BOX_WINS),
    ("wagers.main.complete = yes", "bet A main 5; call A off main"),
    ("wagers.main.pays.blackjack = 6 to 5", BOX.format("A,K", "T,9")),
    ("wagers.perfect_pairs.pays.mixed = 5 to 1", "bet A perfect_pairs 5; round; deal A cards=9H,9S"),
    ("wagers.insurance.stake.most = 1", f"{BOX.format('T,T', 'A,9')}; bet A insurance 2"),
]

OWN_WORDS = {
    "blackjack": {"WAGER": "main", "THROW": TWENTY, "AGAIN": BOX_WINS},
    "baccarat": {"WAGER": "banker", "THROW": SEVEN_TO_SIX, "AGAIN": BANKER_WINS},
    "roulette": {"WAGER": "red", "THROW": "spin 1", "AGAIN": "bet A red 5; spin 1"},
    "sic_bo": {"WAGER": "small", "THROW": "roll 1 2 3", "AGAIN": "bet A small 5; roll 1 2 3"},
    "craps": {"WAGER": "pass", "THROW": "roll 2 2", "AGAIN": "bet A come 5; roll 3 3"},
    "hazard": {"WAGER": "caster", "THROW": "roll 3 4", "AGAIN": "roll 3 4; bet A caster 5; roll 3 4"},
}


def in_own_words(text, game):
    for word, own in OWN_WORDS[game].items():
        text = text.replace(word, own)
    return text


EFFECTS = [
    (game, in_own_words(changes, game), in_own_words(script, game))
    for game, own in (
        ("craps", CRAPS),
        ("hazard", HAZARD),
        ("sic_bo", SIC_BO),
        ("roulette", ROULETTE),
        ("baccarat", BACCARAT),
        ("blackjack", BLACKJACK),
    )
    for changes, script in (*own, *EITHER)
]

# Settings that have only one possible value in a game, with the words of the refusal.
REFUSALS = [
    *(
        (game, f"checks.{code} = no", "Write yes")
        for game in GAMES
        for code in ("paid_without_wager", "wager_not_permitted")
    ),
    ("hazard", "money.most_payout = 1", "no house"),
    ("hazard", "wagers.against.offered = no", "both of its wagers"),
    ("hazard", "wagers.against.checked = no", "both of its wagers"),
    ("hazard", "wagers.against.pays.any = 2 to 1", "each side wins 1 to 1"),
    ("hazard", "wagers.against.play.mechanic = caster", "the mechanic of its name"),
    ("baccarat", "wagers.banker.play.mechanic = player", "always played as banker"),
    ("baccarat", "wagers.banker.handling.locked = yes", "none is ever locked"),
    ("baccarat", "wagers.banker.commission.when = placed", "Write won"),
    ("blackjack", "wagers.main.play.mechanic = insurance", "always played as main"),
    ("blackjack", "wagers.main.handling.locked = yes", "none is ever locked"),
    ("roulette", "wagers.red.play.mechanic = inside", "always played as outside"),
    ("roulette", "wagers.red.handling.locked = yes", "lasts one spin"),
    ("sic_bo", "wagers.small.play.mechanic = big", "always played as small"),
    ("sic_bo", "wagers.small.handling.locked = yes", "none is ever locked"),
]


@cache
def parent_of(game):
    """A rulebook in which nothing is law, so that anything may be changed."""
    if game == "hazard":
        text = shipped_text("hazard").replace("basis: description", "basis: assumed")
        return parse_rulebook(text.replace("unit: 0.01", "unit: 2"))
    if game == "roulette":
        return load_rulebook("roulette-double-zero")
    if game != "craps":
        return load_rulebook(GAMES[game].rules.default_rulebook)
    ways = "{play: {mechanic: all_ways, made: any_time, counted: [4, 10], counts: [1, 2]}, pays: 5 to 1}"
    return house(f"wagers: {{ways: {ways}}}", "craps-us-house")


def texts_of(changes):
    return dict(change.split(" = ") for change in changes.split("; "))


def changed(game, changes):
    parent = parent_of(game)
    heading = {"name": "changed", "extends": parent.name, "reference": "GC-1"}
    source = dump_differences(GAMES[game].rules, heading, texts_of(changes))
    return parse_rulebook(source, lambda name: parent)


def result_of(book, script, changes):
    result = check(script, book, game=book.game)
    # Any approved change gives a finding a new basis. For one setting, that is the whole of its effect.
    with_basis = ".complete" in changes
    findings = [
        (finding.code, finding.line, finding.expected, with_basis and finding.basis) for finding in result.findings
    ]
    return findings, [(entry.check, entry.count) for entry in result.not_checked]


@pytest.mark.parametrize("game", GAMES)
def test_every_setting_has_an_example(game):
    on_trial = [next(iter(texts_of(changes))) for own, changes, _ in (*EFFECTS, *REFUSALS) if own == game]
    assert {GAMES[game].rules.setting_of(path).path for path in on_trial} == {
        setting.path for setting in GAMES[game].rules.settings
    }


@pytest.mark.parametrize(("game", "changes", "script"), EFFECTS)
def test_a_changed_setting_changes_a_result(game, changes, script):
    assert result_of(changed(game, changes), script, changes) != result_of(parent_of(game), script, changes)


@pytest.mark.parametrize(("game", "changes", "words"), REFUSALS)
def test_a_setting_that_cannot_change_is_refused(game, changes, words):
    with pytest.raises(InputError, match=words):
        changed(game, changes)
