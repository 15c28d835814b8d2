"""``boxperson simulate``: sample play on standard output or in a file, and the planted mistakes beside it."""

import argparse
import io
import json
import sys
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import TextIO

from compliance.cli import printing
from compliance.cli.exits import CLEAN, UNUSABLE, CommandError
from games import Event, InputError, load_rulebook
from games.game import Game
from games.game.script import Plan, Planted
from games.log.times import YEARS
from games.logs import write_log
from games.money import format_money
from games.problems import counted
from games.registry import DEFAULT_GAME, GAMES
from games.rulebooks.model import Rulebook
from games.simulation.crooked import weights_favouring
from games.simulation.floor import MOST_PLAYERS
from games.simulation.run import simulate

_USUAL_FAVOUR = 20  # percent
_ROUNDS_FOR_TWO_SHOES = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The same flags and seed give the same file. Planted mistakes are listed on standard error."
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="where to write the log (default: standard output)")
    add("--seed", type=int, default=1, metavar="N", help="default: 1")
    rounds = ("--rolls", "--spins", "--rounds")
    add(*rounds, type=_between(1, 10**6), default=100, metavar="N", help="in each session (default: 100)")
    add("--mistakes", type=_between(0, 10**4), default=0, metavar="N", help="mistakes in each session (default: 0)")
    add("--players", type=_between(1, MOST_PLAYERS), default=6, metavar="N", help="default: 6")
    add("--sessions", type=_between(1, 10**5), default=1, metavar="N", help="default: 1")
    add("--tables", type=_between(1, 10**4), default=1, metavar="N", help="tables that share the sessions (default: 1)")
    add("--start", type=_moment, default="2026-03-14T20:00", metavar="TIME", help="when the first sessions open")
    add("--game", choices=GAMES, help=f"default: the rulebook's game, or {DEFAULT_GAME.name}")
    add("--rules", metavar="NAME_OR_FILE", help="the rulebook to deal by (default: the game's own)")
    add("--favour", metavar="RESULTS", help="make these come up too often: faces or numbers (5,6), or an arc (21..27)")
    add(
        "--by", type=_between(1, 10**4), metavar="PERCENT", help=f"how much likelier each is (default: {_USUAL_FAVOUR})"
    )
    add(
        "--shuffle",
        metavar="KIND",
        help="bring in a bad shoe halfway through each session: none (a deck is left in its new order), "
        "or false (the last shoe's cards come again)",
    )
    add("--planted", metavar="FILE", help="also write the planted mistakes there, as JSON")


def run(options: argparse.Namespace) -> int:
    game_asked_for = GAMES[options.game] if options.game else DEFAULT_GAME
    try:
        rulebook = load_rulebook(options.rules or game_asked_for.rules.default_rulebook)
    except InputError as error:
        printing.print_problems([(options.rules, problem) for problem in error.problems])
        return UNUSABLE
    if options.game not in (None, rulebook.game):
        raise CommandError(f"{rulebook.name} is a rulebook of {rulebook.game}, not of {options.game}.")
    game = GAMES[rulebook.game]
    plan = Plan(
        rulebook=rulebook,
        seed=options.seed,
        sessions=options.sessions,
        tables=options.tables,
        rounds=options.rolls,
        players=options.players,
        mistakes=options.mistakes,
        weights=_weights(game, rulebook, options.favour, options.by),
        start=options.start,
        bad_shuffle=_bad_shuffle(game, options.shuffle, options.rolls),
    )
    if options.output:
        with _created(options.output) as out:
            planted = _write_play(game, plan, out)
    else:
        planted = _write_play(game, plan, sys.stdout)
    if options.planted:
        with _created(options.planted) as out:
            json.dump({"format": 1, "planted": [mistake.as_dict() for mistake in planted]}, out, indent=1)
    _print_summary(game, plan, planted)
    return CLEAN


def _weights(game: Game, rulebook: Rulebook, favoured: str | None, percent: int | None) -> tuple[float, ...]:
    if favoured is None:
        if percent:
            raise CommandError("--by needs --favour, which says what comes up too often.")
        return ()
    results_of = game.load_simulator().results
    if results_of is None:
        raise CommandError(f"{game.title} cannot be dealt with --favour.")
    try:
        return weights_favouring(results_of(rulebook), favoured, percent or _USUAL_FAVOUR)
    except ValueError as error:
        raise CommandError(f"--favour: {error}") from None


def _bad_shuffle(game: Game, kind: str | None, rounds: int) -> str | None:
    if kind is None:
        return None
    kinds = game.load_simulator().bad_shuffles
    if not kinds:
        raise CommandError(f"{game.title} has no cards, so it cannot be dealt with --shuffle.")
    if kind not in kinds:
        raise CommandError(f"--shuffle: use {' or '.join(kinds)}.")
    if rounds < _ROUNDS_FOR_TWO_SHOES:
        raise CommandError(f"--shuffle needs at least {_ROUNDS_FOR_TWO_SHOES} rounds, or too few cards would show it.")
    return kind


def _write_play(game: Game, plan: Plan, out: TextIO) -> list[Planted]:
    """Gives the mistakes that were planted. Only one session is held at a time."""
    planted: list[Planted] = []

    def rows() -> Iterator[tuple[str | None, Event]]:
        for session, mistakes in simulate(game, plan):
            planted.extend(mistakes)
            for event in session.events:
                yield session.table, event

    write_log(rows(), out)
    return planted


def _print_summary(game: Game, plan: Plan, planted: list[Planted]) -> None:
    sessions = counted(plan.sessions, "session")
    rounds = counted(plan.rounds, game.vocabulary.round_name)
    mistakes = counted(len(planted), "mistake")
    print(f"Sample data: {sessions} of {rounds}, {mistakes} planted.", file=sys.stderr)
    if plan.weights:
        print("Some results are favoured on purpose.", file=sys.stderr)
    if plan.bad_shuffle:
        print("One shoe in each session is badly shuffled on purpose. A note marks its row.", file=sys.stderr)
    for mistake in planted:
        words = [mistake.code]
        if mistake.player:
            words.append(mistake.player)
        if mistake.effect:
            words.append(format_money(mistake.effect, signed=True))
        print(f"  line {mistake.line}: {' '.join(words)}", file=sys.stderr)


def _created(name: str) -> io.TextIOWrapper:
    try:
        return Path(name).open("w", encoding="utf-8", newline="")
    except OSError as error:
        raise CommandError(f"{name} cannot be written: {error.strerror}.") from None


def _between(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"use a whole number from {least} to {most}")
        return int(text)

    return read


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if moment is None or moment.year not in YEARS:
        raise argparse.ArgumentTypeError("use a date and time such as 2026-03-14T20:00")
    return moment
