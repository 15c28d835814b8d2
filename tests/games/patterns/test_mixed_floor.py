import pytest

from games.craps.game import CRAPS
from games.game.census import Census, Dealt, Mistake
from games.roulette.game import ROULETTE
from tests.censuses import as_studied, study_of


def dealt(game, staff, patron, settlements, over=0, under=0, payments=0, winners_only=0):
    effects = [100] * over + [-100] * under
    mistakes = [
        Mistake("overpaid" if effect > 0 else "underpaid", line, line, line, staff, "1", patron, None, effect, False)
        for line, effect in enumerate(effects)
    ]
    wager = next(iter(game.vocabulary.wager_titles))
    own = Dealt({patron: settlements}, {wager: settlements}, payments={patron: payments})
    return as_studied(Census({staff: own}, mistakes, winners_only=winners_only), game=game)


def standings(found):
    return {card["staff"]: card["standing"] for card in found["dealers"]}


CRAPS_PIT = [dealt(CRAPS, f"C{dealer}", f"P{dealer}", 20_000, over=2, under=18) for dealer in range(6)]
WHEELS = [dealt(ROULETTE, f"R{dealer}", f"Q{dealer}", 5_000, over=45, under=5) for dealer in range(2)]


def test_a_game_with_more_mistakes_flags_none_of_its_dealers():
    found = study_of(*CRAPS_PIT, *WHEELS)
    assert (found["alerts"], set(standings(found).values())) == ([], {"like"})


def test_a_dealer_of_both_games_is_not_paired_with_the_patron_of_one():
    both = [dealt(CRAPS, "B", "P0", 15_000, over=1, under=14), dealt(ROULETTE, "B", "Q9", 5_000, over=45, under=5)]
    found = study_of(*CRAPS_PIT, *WHEELS, *both)
    assert (found["alerts"], standings(found)["B"]) == ([], "like")
    assert found["dealers"][0]["peers"]["per_thousand"] == pytest.approx(3.25)


def test_a_poor_dealer_and_a_favour_still_show():
    both = [dealt(CRAPS, "B", "P0", 5_000, under=20), dealt(ROULETTE, "B", "Q9", 2_000, over=30, under=30)]
    found = study_of(*CRAPS_PIT, *WHEELS, *both, dealt(ROULETTE, "R0", "Friend", 200, over=20))
    assert standings(found)["B"] == "more"
    assert [(alert["staff"], alert["player"]) for alert in found["alerts"]] == [("R0", "Friend")]


def test_a_record_of_only_the_winners_is_not_set_beside_whole_ones():
    audited = [dealt(ROULETTE, staff, "Q7", 600, over=30, under=30, winners_only=99) for staff in ("R0", "R5")]
    found = study_of(*WHEELS, *audited)
    assert (found["alerts"], set(standings(found).values())) == ([], {"like"})


def test_a_patron_with_few_wagers_that_often_win_is_not_paired():
    inside = dealt(ROULETTE, "R0", "Inside", 20_000, over=12, under=12, payments=500)
    outside = dealt(ROULETTE, "R0", "Outside", 1_000, over=12, under=12, payments=480)
    assert study_of(inside, outside)["alerts"] == []
