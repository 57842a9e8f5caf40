import pytest

from curation.pairs.models import Role
from tests.helpers import api_for, make_member


class Desk:
    """A moderator at the API."""

    def __init__(self, pair):
        self.member = make_member(pair, Role.MODERATOR)
        self.api, self.url = api_for(self.member), f"/api/v1/pairs/{pair.slug}/moderation/"

    def get(self, path):
        response = self.api.get(self.url + path)
        assert response.status_code == 200, response.content
        return response.json().get("results", response.json())

    def post(self, path, status=None, method="post", **data):
        response = getattr(self.api, method)(self.url + path, data)
        assert response.status_code in ([status] if status else [200, 201]), response.content
        return response.json()

    def undo(self, event, status=None):
        return self.post(f"history/{event['id']}/undo/", status)

    def apply(self, preview, status=None):
        return self.post(f"previews/{preview['id']}/", status)


@pytest.fixture
def desk(pair):
    return Desk(pair)
