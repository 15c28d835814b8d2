"""The entry point: it finds the command's module, and turns whatever goes wrong into an exit code."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from compliance.cli.exits import INTERNAL_ERROR, INTERRUPTED, PIPE_CLOSED, UNUSABLE, CommandError

_OBJECTS_BETWEEN_COLLECTIONS = 20_000

# Only the module of the command that was asked for is imported.
COMMANDS = {
    "check": "Replay session logs and report every mistake",
    "rules": "Prove, print and compare rulebooks",
    "jurisdictions": "List, print and compare jurisdictions",
    "patterns": "Look across logs at dealers, pairs, dice and results",
    "custody": "Check a custody log of dice and cards",
    "verify": "Verify an issued report, offline",
    "simulate": "Write seeded sample play, with mistakes on request",
    "template": "Write a blank workbook for typing a log",
    "demo": "Run the service with sample data and accounts",
    "serve": "Run the service: pages, API and jobs",
    "web": "Run pages and API under gunicorn (needs REDIS_URL)",
    "worker": "Run jobs apart from the web server (needs REDIS_URL)",
    "beat": "Start scheduled work for the workers (needs REDIS_URL)",
    "jobs": "Show the queues, and what has failed",
    "watch": "Take in each file that is put in a folder",
    "roster": "Add or update staff from a file",
    "account": "Create an account for the pages, or reset its password",
    "token": "Print a new API token",
    "revoke": "End API tokens",
    "key": "Show or replace the key that signs reports",
    "trail": "Check the audit trail, and every record against it",
    "backup": "Write the database and keys to one file",
    "restore": "Restore a backup into an empty database",
    "manage": "Run one of Django's own management commands",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    _collect_garbage_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show is not an error
    try:
        options = _parser(arguments[:1]).parse_args(arguments)
        code: int = options.run(options)
        sys.stdout.flush()
    except CommandError as error:
        print(f"boxperson: {error}", file=sys.stderr)
        return UNUSABLE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again as it exits
        return PIPE_CLOSED
    except Exception as error:
        if os.environ.get("BOXPERSON_DEBUG"):
            sys.excepthook(type(error), error, error.__traceback__)
        print(
            f"boxperson: internal error, so there is no result: {type(error).__name__}: {error}\n"
            "Set BOXPERSON_DEBUG=1 to see where.",
            file=sys.stderr,
        )
        return INTERNAL_ERROR
    return code


def _collect_garbage_seldom() -> None:
    """At Python's usual pace, looking for garbage among the modules is nearly half of a short command's work."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def _parser(chosen: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="boxperson", description="Table-game compliance for casinos.")
    if "--version" in chosen:
        from importlib.metadata import version  # slow to import

        parser.add_argument("--version", action="version", version=version("boxperson"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary + ".")
        if name in chosen:
            module = import_module(f"compliance.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
