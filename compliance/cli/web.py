"""``boxperson web``: pages and API under gunicorn, with the jobs left to workers."""

import argparse
import os
import sys

from django.conf import settings

from compliance.cli.exits import CommandError
from compliance.cli.serve import add_address
from compliance.cli.site import open_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_address(parser)
    parser.add_argument("--processes", type=int, default=2, metavar="N", help="of four threads each (default: 2)")


def run(options: argparse.Namespace) -> int:
    open_database()
    if not settings.REDIS_URL:
        raise CommandError("With no REDIS_URL, nothing would run the jobs. Use `boxperson serve`.")
    host = f"[{options.host}]" if ":" in options.host else options.host
    flags = [f"--bind={host}:{options.port}", f"--workers={options.processes}", "--config=python:compliance.gunicorn"]
    os.execv(sys.executable, [sys.executable, "-P", "-m", "gunicorn", *flags, "compliance.wsgi"])
