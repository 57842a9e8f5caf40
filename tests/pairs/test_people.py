from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from curation.accounts.models import User
from curation.pairs import people
from curation.pairs.models import Invitation, Licence, Membership, Role
from curation.pairs.services import create_pair
from inference.errors import InputError
from tests.helpers import PASSWORD, api_for, client_for, make_member, make_user


def join(invitation, name="Siti Aminah", **fields):
    client = Client()
    return client, client.post(invitation.url, {"name": name, "password": PASSWORD, "agreed": "on"} | fields)


def test_a_speaker_joins_with_a_name_consent_and_dialect(pair):
    dialect = pair.dialects.create(name="Agam")
    client, response = join(people.invite(pair, None), dialect=dialect.pk)
    member = pair.memberships.get()
    assert (member.role, member.dialect, member.has_consented, member.credit_by_name) == (
        "speaker",
        dialect,
        True,
        False,
    )
    assert client.get(response.url).status_code == 200


def test_nobody_joins_without_consent_or_under_a_taken_name(pair):
    invitation = people.invite(pair, None)
    make_user("Siti Aminah")
    assert "has this name already" in join(invitation, " siti  AMINAH")[1].text
    assert join(invitation, "Budi", agreed="")[1].status_code == 200
    invitation.refresh_from_db()
    assert (User.objects.count(), invitation.uses) == (1, 0)


@pytest.mark.parametrize("closed", [{"revoked": True}, {"uses": 30}, {"expires_at": timezone.now() - timedelta(1)}])
def test_a_closed_invitation_admits_nobody(pair, closed):
    invitation = people.invite(pair, None)
    Invitation.objects.update(**closed)
    assert join(invitation)[1].status_code == 404
    body = {"name": "Budi", "password": PASSWORD, "agreed": True}
    assert APIClient().post(f"/api/v1/join/{invitation.key}/", body).status_code == 400
    assert not User.objects.exists()


def test_a_link_never_demotes_and_never_readmits(pair):
    invitation, moderator = people.invite(pair, None), make_member(pair, Role.MODERATOR)
    assert people.join(invitation, moderator.user).role == Role.MODERATOR
    assert people.join(people.invite(pair, None, role=Role.ADMIN), moderator.user).role == Role.ADMIN
    with pytest.raises(InputError, match="removed"):
        people.join(invitation, make_member(pair, is_active=False).user)


def test_the_page_says_when_phones_cannot_reach_the_link(pair, settings):
    client = client_for(make_member(pair, Role.ADMIN))
    page = client.post("/pairs/ind-min/people/", {"role": "speaker", "max_uses": 5, "days": 7}).url
    assert "Phones cannot reach" in client.get(page).text
    settings.PUBLIC_URL = "http://kamus.example"
    text = client.get(page).text
    assert "Phones cannot reach" not in text
    assert f"http://kamus.example/join/{pair.invitations.get().key}/" in text


def test_the_api_invites_and_joins(pair):
    pair.dialects.create(name="Agam")
    key = api_for(make_member(pair, Role.ADMIN)).post("/api/v1/pairs/ind-min/invitations/", {}).data["key"]
    body = {"name": "Budi", "password": PASSWORD, "agreed": True, "dialect": "agam"}
    assert APIClient().post(f"/api/v1/join/{key}/", body | {"password": "short"}).status_code == 400
    token = APIClient().post(f"/api/v1/join/{key}/", body).data["token"]
    me = APIClient().get("/api/v1/pairs/ind-min/me/", HTTP_AUTHORIZATION=f"Token {token}").data
    assert (me["name"], me["role"], me["dialect"], me["has_consented"]) == ("Budi", "speaker", "Agam", True)


def test_a_new_licence_needs_new_consent(pair):
    member = make_member(pair)
    pair.licence = Licence.CC0
    pair.save()
    assert not Membership.objects.get().has_consented
    assert client_for(member).post("/pairs/ind-min/me/?next=//evil.example", {"agreed": "on"}).url == "/pairs/ind-min/"
    assert Membership.objects.get().has_consented


def test_a_reset_link_works_once(pair):
    speaker = make_member(pair)
    link = people.issue_reset_link(speaker, make_member(pair, Role.ADMIN).user)
    client = Client()
    client.post(client.get(link).url, {"new_password1": "sawah nan laweh", "new_password2": "sawah nan laweh"})
    assert client.get("/account/").status_code == 200
    assert "has been used" in Client().get(link, follow=True).text


def test_a_reset_link_cannot_reach_beyond_its_issuer(pair):
    admin, elsewhere, owner = make_member(pair, Role.ADMIN), make_member(pair), make_member(pair)
    Membership.objects.create(pair=create_pair("ind", "jav"), user=elsewhere.user, role=Role.SPEAKER)
    owner.user.is_superuser = True
    for member in (elsewhere, owner):
        with pytest.raises(InputError, match="site administrator"):
            people.issue_reset_link(member, admin.user)


def test_a_removed_administrator_loses_access_and_their_way_back(pair):
    first, second = make_member(pair, Role.ADMIN), make_member(pair, Role.ADMIN)
    spare = people.invite(pair, second.user, role=Role.ADMIN)
    address = f"/api/v1/pairs/ind-min/members/{second.pk}/"
    assert api_for(second).patch(address, {"is_active": False}).status_code == 400
    assert api_for(first).patch(address, {"is_active": False}).status_code == 200
    assert client_for(second).get("/pairs/ind-min/").status_code == 404
    assert join(spare)[1].status_code == 404
