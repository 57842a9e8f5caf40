import gc
import os

import pytest
from django.core.cache import caches
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

import lexsphere.celery  # noqa: F401
from curation.pairs.services import create_pair
from tests.browser import Browser, chromium  # noqa: F401

# Playwright keeps an event loop running in the test's thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
os.environ.setdefault("OMP_NUM_THREADS", "1")

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")


# These start first, so that no core is left to finish one alone.
LONGEST = ["test_whole_loop", "test_faults", "test_every_page", "test_api_schema", "test_scale_out", "test_install"]


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """`-m stack` picks the tests that a change of database or broker could affect. What a browser does is not."""
    for item in items:
        fixtures = set(item.fixturenames)
        uses_database = item.get_closest_marker("django_db") or {"db", "transactional_db", "live_server"} & fixtures
        if uses_database and "chromium" not in fixtures:
            item.add_marker("stack")
    yield
    items.sort(key=lambda item: [*LONGEST, item.path.stem].index(item.path.stem))
    # Or each full collection walks all that was imported.
    gc.freeze()


@pytest.fixture(autouse=True)
def _forget_process_cache():
    caches["process"].clear()


@pytest.fixture
def pair(db):
    return create_pair("ind", "min")


@pytest.fixture
def browser(chromium, live_server, settings):  # noqa: F811
    """Chromium against this process's own server and database."""
    settings.PUBLIC_URL = live_server.url
    with Browser(chromium, live_server.url) as opened:
        yield opened
