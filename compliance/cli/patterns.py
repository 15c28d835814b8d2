"""``boxperson patterns``: dealers, pairs, randomisers and results across logs. It needs no database."""

import argparse
import json
from collections.abc import Iterable
from textwrap import wrap

from compliance.cli import printing, reading
from compliance.cli.checking import usual_cores
from compliance.cli.exits import CLEAN, FINDINGS, UNUSABLE
from games.patterns.randomisers import ListedTest, Section, sections_of
from games.patterns.sessions import Data
from games.patterns.strangers import WRONG_RULEBOOK
from games.problems import counted, listed
from games.registry import GAMES

_ROUNDS_SHOWN = 10
_WIDTH = 100
_Row = tuple[str, str, str, str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 0 for no alert, 1 for alerts, 2 if a file or rulebook cannot be used, 3 on a bug."
    reading.add_arguments(parser)
    parser.add_argument("--jobs", type=int, default=usual_cores(), metavar="N", help="the most cores to use")


def run(options: argparse.Namespace) -> int:
    # These load SciPy, which is too slow for --help.
    from compliance.cli.censuses import censuses_of
    from games.patterns.study import study

    logs = reading.Logs(options)
    sessions = censuses_of(logs, options.jobs)
    found = study(GAMES.values(), sessions)
    if options.json:
        print(json.dumps(found | {"problems": logs.problems_as_dicts(), "skipped": logs.skipped_as_dicts()}))
    else:
        printing.print_skipped(logs.skipped)
        if sessions:
            print("\n".join(map(printing.plain, _lines(found))))
        printing.print_problems(logs.problems)
    if logs.problems or _has_wrong_rulebook(found):
        return UNUSABLE
    return FINDINGS if found["alerts"] else CLEAN


def _has_wrong_rulebook(found: Data) -> bool:
    return any(left_out["test"] == WRONG_RULEBOOK for left_out in found.get("not_checked", []))


def _lines(found: Data) -> list[str]:
    sections = sections_of(GAMES.values(), found)
    lines = _overview(found, sections)
    for alert in found["alerts"]:
        lines += _alert(alert)
    lines += _table(("Dealer", "Settlements", "Wrong", "Per 1,000 (95% interval)"), map(_dealer, found["dealers"]))
    for section in sections:
        randomiser = section.randomiser
        headings = (f"{randomiser.name.capitalize()} at", f"{randomiser.trial.capitalize()}s", "p", "Could have found")
        lines += _table(headings, map(_test, section.tables))
    lines += _table(("House win at", "Won", "Expected", "19 times in 20"), map(_win, found["results"]["tables"]))
    return lines


def _overview(found: Data, sections: list[Section]) -> list[str]:
    looked_at = found["looked_at"]
    tests = [counted(looked_at["pairs"], "pair")]
    tests += [f"{counted(section.looked_at, 'test')} of {section.randomiser.things}" for section in sections]
    tests.append(f"{counted(looked_at['late_bet_tests'], 'test')} of late bets")
    return [
        f"Sessions: {looked_at['sessions']:,}. Checked settlements: {looked_at['settlements']:,}, of which "
        f"{looked_at['without_dealer']:,} name no dealer and {looked_at['without_patron']:,} no patron.",
        f"Alerts: {len(found['alerts'])}, from {listed(tests)}.",
        *(f"Not checked: {left_out['message']}" for left_out in found.get("not_checked", [])),
        *_verdict(found, sections),
    ]


def _verdict(found: Data, sections: list[Section]) -> list[str]:
    if _has_wrong_rulebook(found):
        return ["To check it under another rulebook, give --rules NAME."]
    if found["alerts"]:
        return []
    tested = [section.randomiser.things for section in sections if section.tables]
    of_bias = f" Nothing shows bias in the {listed(tested, 'or')}." if tested else ""
    return [f"No alert.{of_bias} A pattern too small for this much data would not show."]


def _alert(alert: Data) -> list[str]:
    gain = f" Players' gain: {alert['money']}." if alert.get("has_money", True) else ""
    paragraph = f"{alert['summary']}{gain} {alert['surprise']}"
    places = [f"  {place['session']}, line {place['line']}" for place in alert["rolls"][:_ROUNDS_SHOWN]]
    return ["", *wrap(paragraph, _WIDTH), *places]


def _table(headings: _Row, rows: Iterable[_Row]) -> list[str]:
    """Nothing, where there are no rows."""
    table = [headings, *rows]
    if len(table) == 1:
        return []
    width = max(len(row[0]) for row in table)
    lines = [f"{name:<{width}}{first:>14}{second:>14}  {rest}" for name, first, second, rest in table]
    return ["", *lines]


def _dealer(card: Data) -> _Row:
    rate = "too little data"
    if not card["too_little"]:
        rate = f"{card['per_thousand']:.1f} ({card['low']:.1f} to {card['high']:.1f})"
    habits = "".join(f"; training: {habit['settlement']}" for habit in card["habits"])
    return card["staff"], f"{card['settlements']:,}", f"{card['mistakes']:,}", rate + habits


def _test(test: ListedTest) -> _Row:
    figures = test.figures
    power = "nothing: too little data"
    if figures["findable"]:
        power = f"{test.measure.example} at {figures['findable']:.1%}, not {test.measure.example_chance:.1%}"
    return figures["table"] or "not named", f"{figures['throws']:,}", f"{figures['p_value']:.2g}", power


def _win(result: Data) -> _Row:
    band = "too little data" if result["too_little"] else f"{result['low']} to {result['high']}"
    return result["table"] or "not named", result["won"], result["expected"], band
