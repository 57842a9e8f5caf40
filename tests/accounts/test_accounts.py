import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.test import Client
from knox.models import AuthToken
from rest_framework.test import APIClient

from curation.accounts.models import User
from curation.accounts.services import setup_link
from curation.dictionary.models import Recording
from tests.helpers import PASSWORD, add_translations, client_for, make_member, make_user

pytestmark = pytest.mark.django_db


def test_the_setup_link_makes_one_administrator(client):
    link, form = setup_link(), {"name": "Dewi", "password": PASSWORD}
    assert client.post("/setup/guess/", form).status_code == 404
    assert client.post(link, form | {"password": "password"}).status_code == 200
    assert client.post(link, form).url == "/"
    assert client.get("/status/").status_code == 200
    assert Client().post(link, form | {"name": "Other"}).status_code == 404
    assert setup_link() is None
    assert User.objects.get().is_superuser


def test_signing_in_forgives_case_and_spaces_in_the_name(client):
    make_user("Siti Aminah")
    assert client.post("/sign-in/", {"login": "siti  aminah ", "password": PASSWORD}).url == "/"
    assert client.get("/account/password/").status_code == 200
    client.post("/sign-out/")
    assert client.get("/account/").status_code == 302


def test_guessing_a_password_is_cut_short_on_the_page_and_in_the_api(client):
    make_user("Siti")
    for _ in range(5):
        assert "is not right" in client.post("/sign-in/", {"login": "Siti", "password": "wrong"}).text
    assert "Too many" in client.post("/sign-in/", {"login": "Siti", "password": PASSWORD}).text
    assert APIClient().post("/api/v1/tokens/", {"name": "Siti", "password": PASSWORD}).status_code == 429


def test_a_token_is_stored_hashed_and_can_be_revoked():
    make_user("Siti")
    made = APIClient().post("/api/v1/tokens/", {"name": "Siti", "password": PASSWORD}).data
    assert made["token"] not in str(list(AuthToken.objects.values()))
    api = APIClient(HTTP_AUTHORIZATION=f"Token {made['token']}")
    assert api.get("/api/v1/tokens/").data["count"] == 1
    assert api.delete(f"/api/v1/tokens/{made['token_key']}/").status_code == 204
    assert api.get("/api/v1/tokens/").status_code == 401


def test_a_deleted_account_leaves_an_anonymous_voter_and_no_recording(pair, django_capture_on_commit_callbacks):
    member = make_member(pair, credit_by_name=True)
    word = add_translations(pair, [("air", "aia")])[0].target
    name = Recording.objects.create(word=word, speaker=member, file=ContentFile(b"sound", "aia.webm")).file.name
    client = client_for(member)
    client.post("/account/delete/", {"password": "wrong"})
    assert User.objects.exists()
    with django_capture_on_commit_callbacks(execute=True):
        client.post("/account/delete/", {"password": PASSWORD})
    member.refresh_from_db()
    assert (member.user, member.credit_by_name, default_storage.exists(name)) == (None, False, False)


def test_the_last_site_administrator_stays():
    response = client_for(make_user(is_superuser=True)).post("/account/delete/", {"password": PASSWORD})
    assert "only site administrator" in response.text
    assert User.objects.exists()
