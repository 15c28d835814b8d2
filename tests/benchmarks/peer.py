"""The process in which crapssim plays a list of wagers and dice. It imports nothing of ours."""

import json
import sys
from pathlib import Path

import crapssim
from crapssim import bet
from crapssim.strategy.tools import NullStrategy
from crapssim.table import TableUpdate

PLAYERS = 8
BANKROLL = 10**9


def new_table():
    table = crapssim.Table()
    return table, [table.add_player(BANKROLL, NullStrategy()) for _ in range(PLAYERS)]


def make(kind, *arguments):
    if kind == "Odds":
        return bet.Odds(getattr(bet, arguments[0]), *arguments[1:])
    return getattr(bet, kind)(*arguments)


def play(sessions):
    """Gives the players' bankrolls, summed."""
    total, update = 0, TableUpdate()
    for session in sessions:
        table, players = new_table()
        for wagers, faces in session:
            for seat, *wager in wagers:
                players[seat].add_bet(make(*wager))
            update.run(table, tuple(faces))
        total += sum(player.bankroll for player in players)
    return round(total)


if __name__ == "__main__":
    print(play(json.loads(Path(sys.argv[1]).read_text())))
