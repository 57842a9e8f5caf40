import sys

from django.core.management import call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

import lexsphere.celery  # noqa: F401  (jobs are sent through this app)
from curation.operations.backups import store_backup
from lexsphere.home import home


def prepare_database() -> None:
    """Bring the database up to this version. The embedded one is backed up first."""
    with FileLock(home() / "setup.lock"):
        try:
            executor = MigrationExecutor(connection)
        except OperationalError as error:
            sys.exit(f"The database cannot be opened: {str(error).splitlines()[0]}")
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if executor.loader.applied_migrations and connection.vendor == "sqlite":
            print(f"Backed up to {store_backup()} before upgrading the database.", file=sys.stderr)
        call_command("migrate", verbosity=0, skip_checks=True)
