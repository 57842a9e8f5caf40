import gc
import os
import random

import pytest
from django.core.cache import caches
from django.core.management.color import no_style
from django.db import connection
from django.utils import translation
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from hypothesis.internal.conjecture import providers

import lexsphere.celery  # noqa: F401
from curation.pairs.services import create_pair
from curation.review.dealing import CHANCE
from tests.browser import Browser, chromium, requests_ended  # noqa: F401

# Playwright keeps an event loop running in the test's thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
os.environ.setdefault("OMP_NUM_THREADS", "1")

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")
# Hypothesis also draws on the literals of whichever modules are loaded, so its examples would vary with test order.
providers._get_local_constants = providers.Constants


# These start first, so that no core is left to finish one alone.
LONGEST = ["test_whole_loop", "test_faults", "test_every_page", "test_api_schema", "test_scale_out", "test_install"]


def uses_database(item):
    return item.get_closest_marker("django_db") or {"db", "transactional_db", "live_server"} & set(item.fixturenames)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """`-m stack` picks the tests that a change of database or broker could affect. What a browser does is not."""
    for item in items:
        if uses_database(item) and "chromium" not in item.fixturenames:
            item.add_marker("stack")
    yield
    items.sort(key=lambda item: [*LONGEST, item.path.stem].index(item.path.stem))
    # Or each full collection walks all that was imported.
    gc.freeze()


@pytest.fixture(autouse=True)
def _start_afresh(request):
    """Whatever ran before it, a test meets the same chance, language and caches."""
    random.seed(0)
    CHANCE.seed(0)
    translation.deactivate()
    caches["process"].clear()
    if uses_database(request.node):
        request.getfixturevalue("db")
        caches["default"].clear()
        # Words are drawn for audits, and pairs for a second review, by their ids.
        drawn = [{"table": table, "column": "id"} for table in ("dictionary_word", "dictionary_translation")]
        connection.ops.execute_sql_flush(connection.ops.sequence_reset_by_name_sql(no_style(), drawn))


@pytest.fixture
def pair(db):
    return create_pair("ind", "min")


@pytest.fixture
def browser(chromium, live_server, settings):  # noqa: F811
    """Chromium against this process's own server and database."""
    settings.PUBLIC_URL = live_server.url
    with requests_ended(), Browser(chromium, live_server.url) as opened:
        yield opened
