"""A throw-away site for a benchmark."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from tests.servers import scratch_postgres

POSTGRES = os.environ.get("BENCHMARK_DATABASE_URL", "postgres://postgres@127.0.0.1/postgres")


@contextmanager
def scratch_site(database: str = "sqlite") -> Iterator[None]:
    """Set Django up with the product's own settings. Once in a process; import models only inside it."""
    with ExitStack() as stack:
        os.environ["LEXSPHERE_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ["DATABASE_URL"] = stack.enter_context(scratch_postgres(POSTGRES)) if database == "postgres" else ""
        os.environ["DJANGO_SETTINGS_MODULE"] = "lexsphere.settings"

        import django
        from django.conf import settings
        from django.db import connections

        from lexsphere.home import make_home

        make_home()
        django.setup()
        settings.ALLOWED_HOSTS.append("testserver")
        from lexsphere.database import prepare_database

        prepare_database()
        stack.callback(connections.close_all)
        yield
