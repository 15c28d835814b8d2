"""Starting Django for the commands that need the database."""

import django
from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from compliance.cli.exits import CommandError
from compliance.environment import SettingError, data_folder


def start_django() -> None:
    import compliance.celery  # noqa: F401  (it names the settings)

    try:
        django.setup()
    except SettingError as error:
        raise CommandError(str(error)) from None


def open_database() -> None:
    """Start Django, and make or upgrade the database if need be."""
    start_django()
    from audit.services.shipped import install_shipped

    try:
        with FileLock(data_folder() / "migrate.lock"):  # two commands may start at once
            executor = MigrationExecutor(connection)
            if set(executor.loader.applied_migrations) - set(executor.loader.disk_migrations):
                raise CommandError("This database was last used by a later release. Upgrade Boxperson to open it.")
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False)
            install_shipped()  # an upgrade may bring rulebooks and no migration
    except OperationalError as error:
        raise CommandError(f"The database cannot be opened: {str(error).strip()}") from None
