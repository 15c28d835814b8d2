"""Tiny logs for tests, put through the real reader."""

import csv
import io
from pathlib import Path

from games import ReadOptions, check_session, load_rulebook, read_log
from games.books import parse_rulebook
from games.game.script import Plan
from games.logs import vocabularies, write_log
from games.money import format_money
from games.registry import GAMES
from games.simulation.run import simulate

FILES = Path(__file__).parent / "files"

# What each event's bare words are, in order. Anything else is written as column=value.
_BARE = {
    "open": ("value",),
    "setup": ("item", "value"),
    "roll": ("die1", "die2", "die3"),
    "spin": ("number", "value"),
    "call": ("player", "value", "wager"),
    "join": ("player", "value"),
    "crew": ("staff", "value"),
    "adjust": ("player", "amount"),
    "gap": ("value",),
}


def log(script):
    """CSV for a script such as ``bet A place:6 12; roll 3 3; pay A - 14``, where - is a blank cell."""
    out = io.StringIO()
    writer = csv.DictWriter(out, vocabularies().columns)
    writer.writeheader()
    for step in filter(str.strip, script.replace("\n", ";").split(";")):
        kind, *words = step.split()
        bare = [word for word in words if "=" not in word]
        cells = dict(zip(_BARE.get(kind, ("player", "wager", "amount")), bare, strict=False))
        cells |= dict(word.split("=", 1) for word in words if "=" in word)
        if ":" in cells.get("wager", ""):
            cells["wager"], cells["number"] = cells["wager"].split(":")
        writer.writerow({"event": kind} | {name: cell for name, cell in cells.items() if cell != "-"})
    return out.getvalue().encode()


def check(script, rulebook=None, *, game="craps", close=True):
    """The result of a script in a session that shows every settlement. Its first step is line 4."""
    data = log(f"open {game}; setup settlements all; {script}; {'close' if close else ''}")
    (session,) = read_log(data, ReadOptions(wagers=frozenset(rulebook.wagers if rulebook else ())))
    return check_session(session, rulebook)


def found(script, rulebook=None, **options):
    return [
        f"{each.code} {format_money(each.effect, signed=True)}" if each.effect else each.code
        for each in check(script, rulebook, **options).findings
    ]


def unchecked(result):
    return {entry.check: entry.count for entry in result.not_checked}


def house(text, extends="craps-division"):
    return parse_rulebook(f"name: house\nextends: {extends}\n{text}")


def simulated(rules="craps-division", *, rolls=100, **plan):
    """The bytes of a simulated log, and its planted mistakes."""
    rulebook = load_rulebook(rules) if isinstance(rules, str) else rules
    played = list(simulate(GAMES[rulebook.game], Plan(rulebook=rulebook, rounds=rolls, **plan)))
    out = io.StringIO()
    write_log(((session.table, event) for session, _ in played for event in session.events), out)
    return out.getvalue().encode(), [each for _, planted in played for each in planted]
