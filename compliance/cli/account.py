"""``boxperson account``: an account for the pages, with a new password."""

import argparse

from compliance.cli.exits import CLEAN, CommandError
from compliance.cli.site import open_database
from compliance.cli.token import add_arguments

__all__ = ["add_arguments", "run"]


def run(options: argparse.Namespace) -> int:
    open_database()
    from audit.services import accounts
    from audit.services.errors import RefusedError

    try:
        password = accounts.new_password(accounts.ensure_account(options.name, options.role))
    except RefusedError as error:
        raise CommandError(str(error)) from None
    print(f"{options.name} can now sign in with the password {password}")
    return CLEAN
