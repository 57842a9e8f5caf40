import pytest
from django.db import connection

from curation.imports.services import import_bytes
from curation.training.services import configure
from tests.site_wide.community import table
from tests.training.toy import pairs


@pytest.mark.skipif(connection.vendor != "postgresql", reason="needs PostgreSQL: set DATABASE_URL")
@pytest.mark.django_db(transaction=True)
def test_the_planner_knows_of_a_large_import_at_once(pair):
    configure(pair, by=None, engine="copy")
    import_bytes(pair, table(pairs(0, 1100)), "seed.csv")
    with connection.cursor() as cursor:
        cursor.execute("SELECT reltuples FROM pg_class WHERE relname = 'dictionary_translation'")
        assert cursor.fetchone() == (1100,)
