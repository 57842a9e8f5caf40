from tests.translating.fixtures import quick, worker  # noqa: F401
