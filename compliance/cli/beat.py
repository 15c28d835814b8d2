"""``boxperson beat``: the clock that starts scheduled drafts and the nightly study."""

import argparse

from django.conf import settings

from compliance.cli.exits import CLEAN, CommandError
from compliance.cli.site import open_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "One is enough. A second does no harm, and one that was down catches up."


def run(options: argparse.Namespace) -> int:
    open_database()
    if not settings.REDIS_URL:
        raise CommandError("A beat needs REDIS_URL. Without Redis, `boxperson serve` keeps the time itself.")
    from compliance.celery import app

    app.start(["--quiet", "beat", "--scheduler=celery.beat:Scheduler"])  # in memory: the database knows what is due
    return CLEAN
