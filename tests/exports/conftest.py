import pytest

from tests.exports.samples import fill_sample


@pytest.fixture
def sample(pair):
    fill_sample(pair)
    return pair
