import pytest

from tests.helpers import make_member
from tests.review.crowd import propose
from tests.speaking.phone import TRUTH


@pytest.fixture
def speaker(pair):
    """A new speaker of a pair in which every headword has a right proposal and a wrong one."""
    propose(pair, [(source, target, 0.6) for source, target in TRUTH.items()])
    propose(pair, [(source, f"{source}o", 0.4) for source in TRUTH])
    return make_member(pair, name="speaker")
