"""Whatever is typed at a card table, and undone, the recorder holds to what was typed and to the check."""

from random import Random

import pytest

from games import check_session, load_rulebook
from games.cards.deck import cards_of
from games.game.shorthand import EntryError
from games.log.events import NO_LIMITS
from games.recorder.entries import events_of
from games.recorder.showing import scene_and_results
from games.recorder.table_so_far import TableSoFar
from games.recorder.undoing import UndoableTable
from games.registry import GAMES
from tests.games.recording_cards import CardRecording
from tests.games.typist import Typist

CARDS = [*"a23456789tk88a", "?", "5h"]
OF_ANY_GAME = ["n", "n", "n", "/", "/", ".", ".", ".", "2.", ",", "r", "r", "u", "u", "u"]
RARER = ["sh", "burn 3?", "void", "gap", "1 leave", "take", "=10", "push", "left", "1=20", "2 take"]
OWN = {
    "baccarat": ["1b20", "2p10", "2pp5", "1e5", "p#", "b#", "wp", "wb", "=20 v1", "order pairs"],
    "blackjack": ["1m10", "2m20", "2pp5", "1i5", "x", "p", "p", "sur", "2 even", "1:#", "2.2:#", "d:#", "3:#", "/"],
}


def as_shown(table):
    return table.turn, table.questions(), table.name_of_list(), table.payments(), scene_and_results(table)


@pytest.mark.parametrize("blind", [False, True])
@pytest.mark.parametrize("game", OWN)
def test_any_keys_record_only_the_cards_typed_and_an_undo_leaves_no_trace(game, blind, monkeypatch):
    monkeypatch.setattr("games.recorder.undoing.UNDO_REACH", 4)
    book = load_rulebook(game)
    for seed in range(3):
        random = Random(seed)
        undoable = UndoableTable(GAMES[game], book, [], blind=blind)
        for step in range(100):
            table = undoable.so_far(NO_LIMITS)
            card = random.choice(CARDS)
            kinds = random.choices([["#"], OF_ANY_GAME, OWN[game], RARER], [8, 7, 5, 1])[0]
            pattern = random.choice(kinds)
            if pattern == "u":
                for _ in range(min(len(undoable.entries), random.choice([1, 1, 2, 6]))):
                    undoable.undo()
                continue
            if step % 10 == 0:
                afresh = TableSoFar(GAMES[game], book, [row for rows in undoable.entries for row in rows], blind=blind)
                assert as_shown(table) == as_shown(afresh)
            try:
                rows = events_of(pattern.replace("#", card), table)
            except EntryError:
                continue
            dealt = [one.text for row in rows if row.kind == "deal" for one in cards_of(row)]
            assert rows
            assert dealt == ([card.upper()] if "#" in pattern else [])
            undoable.add(rows)


def found(result):
    return sorted((one.code, (one.player or "").removeprefix("seat-"), one.effect) for one in result.findings)


@pytest.mark.parametrize(("book", "blind"), [("baccarat", False), ("blackjack", False), ("blackjack-european", True)])
def test_simulated_play_has_the_findings_of_its_file_when_it_is_typed(book, blind):
    typist = Typist(book, blind=blind, rounds=12, players=3, mistakes=5)
    in_runs = CardRecording(book, ";".join(["# Sample data", *typist.entries]), blind=blind)
    assert in_runs.log() == typist.recording.log()
    # A settlement that has no row is not checked in a recording, so those findings are the file's alone.
    typist.session.events[1].value = "some"
    assert found(in_runs.result()) == found(check_session(typist.session, typist.table.book)) != []
