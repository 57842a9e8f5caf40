import pytest

from curation.pairs.models import Role
from tests.grammar.pairs import imported
from tests.helpers import make_member
from tests.transfer.words import ROWS
from tests.translating.fixtures import worker  # noqa: F401


@pytest.fixture
def hindi(db):
    return imported("eng", "hin", [[row[0], row[1], *row[3:]] for row in ROWS])


@pytest.fixture
def moderator(hindi):
    return make_member(hindi, Role.MODERATOR)
