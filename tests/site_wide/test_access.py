"""Walks every route as everyone. The rules are stated here again, apart from the code that keeps them."""

import re
from itertools import product

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client
from rest_framework.test import APIClient

from curation.pairs.models import Role
from curation.pairs.services import create_pair
from tests.helpers import api_for, client_for, make_member, make_user
from tests.site_wide.community import populate
from tests.site_wide.routes import routes

OWNER = {"site admin"}
ADMINS = OWNER | {"admin"}
MODERATORS = ADMINS | {"moderator"}
RESEARCHERS = MODERATORS | {"researcher"}
ANSWERERS = MODERATORS | {"speaker"}
MEMBERS = RESEARCHERS | ANSWERERS
OUTSIDERS = {"removed", *(f"{role} elsewhere" for role in Role.values)}
SIGNED_IN = MEMBERS | OUTSIDERS
ANYONE = SIGNED_IN | {"stranger"}
READERS = "members, or anyone where the pair is public"

# Route, who may read, who may write. The first that matches holds, for the page and for the API alike.
SITE_RULES = [
    (r"|health/|ready/|language/|api/|api/openapi/|sign-(in|out)/|(setup|reset|join)/<.*", ANYONE, ANYONE),
    (r"tokens/", SIGNED_IN, ANYONE),
    (r"account/.*|tokens/<.*", SIGNED_IN, SIGNED_IN),
    (r"pairs/", ANYONE, OWNER),
    (r"status/|pairs/new/|demo/|catalogue/.*", OWNER, OWNER),
]
PAIR_RULES = [
    (r"api:", READERS, ADMINS),
    (r"page:(jobs/.*)?", MEMBERS, MEMBERS),
    (r"api:jobs/.*", MEMBERS, ADMINS),
    (r"api:me/", MEMBERS, ANSWERERS),
    (r"page:recordings/<int:pk>/|\w+:(dictionary|lookup|entries)/.*", READERS, READERS),
    (r"\w+:(me|check|my-words|recordings|workshop|cards|answers|progress)/.*", ANSWERERS, ANSWERERS),
    (r"\w+:(settings|delete|people|invitations|members|imports|texts|tour)/.*", ADMINS, ADMINS),
    (r"\w+:(words|waiting-words|word-lists|triangulations)/.*", ADMINS, ADMINS),
    (r"page:models/(settings|triangulate|<int:number>/use)/|api:training/settings/", ADMINS, ADMINS),
    (r"page:models/proposals/|\w+:(rules|rule-\w+|moderation)/.*", MODERATORS, MODERATORS),
    (r"api:proposals/", MODERATORS, ADMINS),
    (r"page:models/|api:(models|training)/.*", RESEARCHERS, ADMINS),
    (r"\w+:(models|reports|exports?)/.*", RESEARCHERS, RESEARCHERS),
    (r"\w+:experiments/.*", RESEARCHERS, RESEARCHERS),
    (r"\w+:translate/.*", MEMBERS, MEMBERS),
    (r"\w+:translators/.*", RESEARCHERS, ADMINS),
    (r"\w+:(rate|sentence-cards|sentence-answers)/.*", ANSWERERS, ANSWERERS),
    (r"\w+:sentence-report/queue/.*", RESEARCHERS, MODERATORS),
    (r"\w+:sentence-report/.*", RESEARCHERS, RESEARCHERS),
    (r"\w+:alignments/<int:pk>/keep/", ADMINS, ADMINS),
    (r"\w+:(alignments|identify|classifiers)/.*", RESEARCHERS, RESEARCHERS),
    (r"\w+:grammar/.*", MODERATORS, MODERATORS),
    (r"page:releases/<int:number>/withdraw/", ADMINS, ADMINS),
    (r"page:releases/<.*", READERS, READERS),
    (r"\w+:releases/.*", READERS, ADMINS),
]
# No object has this id, so whoever gets past the guard is told 404, and changes nothing.
NO_SUCH_ID = 999_999
METHODS = {False: ("get", "post"), True: ("get", "post", "put", "patch", "delete")}


@pytest.fixture(autouse=True)
def _no_limit_on_writes(settings):
    settings.MAX_WRITES_A_MINUTE = 10**6


def rule_for(route):
    path = route.pattern.removeprefix("api/v1/")
    table = SITE_RULES
    if path.startswith("pairs/<slug:slug>/"):
        kind = "page" if path == route.pattern else "api"
        table, path = PAIR_RULES, f"{kind}:{path.removeprefix('pairs/<slug:slug>/')}"
    return next((who for pattern, *who in table if re.fullmatch(pattern, path)), None)


def test_every_route_states_its_rule():
    assert [route.pattern for route in routes() if not (hasattr(route.view, "reads") and rule_for(route))] == []


def person(who, pair):
    if who == "site admin":
        return make_user(is_superuser=True)
    if who == "removed":
        return make_member(pair, Role.ADMIN, is_active=False)
    role, _, elsewhere = who.partition(" ")
    return make_member(create_pair("ind", "jav") if elsewhere else pair, role)


def is_refusal(response):
    sent_to_sign_in = response.status_code == 302 and response.url.startswith("/sign-in/")
    return sent_to_sign_in or response.status_code in (401, 403)


@pytest.mark.parametrize(
    ("who", "public"), [*((who, False) for who in sorted(ANYONE)), ("stranger", True), ("admin elsewhere", True)]
)
def test_each_route_admits_whom_its_rule_names(pair, who, public):
    pair.is_public = public
    pair.save()
    member = None if who == "stranger" else person(who, pair)
    browser, api = (client_for(member), api_for(member)) if member else (Client(), APIClient())
    wrong = []
    for route in routes():
        readers, writers = rule_for(route)
        is_api = route.pattern.startswith("api/v1/")
        hidden = who in OUTSIDERS and not public and "<slug:slug>" in route.pattern
        for method in METHODS[is_api]:
            allowed = readers if method == "get" else writers
            admitted = who in (allowed if allowed != READERS else ANYONE if public else MEMBERS)
            if admitted and (allowed is ANYONE or route.pattern == "demo/" or route.pattern == "api/v1/demo/"):
                continue  # nothing to keep out; and loading the demo takes seconds
            with transaction.atomic():
                response = getattr(api if is_api else browser, method)(route.address(pair.slug, NO_SUCH_ID))
                transaction.set_rollback(True)
            if (response.status_code != 404) if hidden else (is_refusal(response) == admitted):
                wrong.append((method, route.pattern, response.status_code))
    assert wrong == []


@pytest.mark.django_db(transaction=True, reset_sequences=True)
def test_a_pairs_things_cannot_be_reached_through_another_pair(pair):
    populate(pair)
    models = [model for model in apps.get_models() if model.__module__.startswith("curation")]
    ids = {
        1,
        *filter(None, (model._base_manager.order_by("pk").values_list("pk", flat=True).first() for model in models)),
    }
    intruder = make_member(create_pair("ind", "jav"), Role.ADMIN, id=NO_SUCH_ID)
    browser, api = client_for(intruder), api_for(intruder)
    reached = []
    for route, number in product(routes(), ids):
        client = api if route.pattern.startswith("api/") else browser
        for method in METHODS[client is api] if "<int:" in route.pattern else ():
            status = getattr(client, method)(route.address("ind-jav", number)).status_code
            if status not in (400, 404, 405):
                reached.append((method, route.pattern, status))
    assert reached == []
