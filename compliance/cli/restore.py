"""``boxperson restore``: a backup into an empty database of either kind."""

import argparse
from pathlib import Path

from django.core.management import call_command

from compliance.cli.backup import attempt, describe, warn_if_key_is_missing
from compliance.cli.site import open_database, start_django
from compliance.cli.trail import check_trail


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits with 0 if all is whole, 1 if the restored trail is broken, and 2 if nothing was restored."
    parser.add_argument("file", type=Path, metavar="FILE")


def run(options: argparse.Namespace) -> int:
    start_django()
    from audit.backups.archive import restore_backup

    manifest = attempt(restore_backup, options.file)
    print(f"Restored the backup of {manifest['made']}: {describe(manifest)}. Every count and digest matches.")
    call_command("migrate", verbosity=0, interactive=False)  # which also puts the triggers back
    open_database()
    warn_if_key_is_missing()
    return check_trail()
