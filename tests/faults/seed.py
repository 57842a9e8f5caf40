"""Fills a new site with a small campaign, and prints its people's sessions. Run by the site's own `shell` command."""

import json

from curation.dictionary.models import Status
from curation.pairs.models import Role
from curation.pairs.services import create_pair
from curation.training.services import configure
from curation.wordlists.services import want_words
from tests.helpers import add_translations, client_for, make_member
from tests.training import toy


def seed():
    pair = create_pair("ind", "qaa")
    configure(pair, by=None, engine="rules", after_pairs=0)
    add_translations(pair, toy.pairs(0, 40), Status.IMPORTED)
    want_words(pair, toy.WORDS[40:100], by=None)
    people = {"admin": make_member(pair, Role.ADMIN).user, "speaker": make_member(pair).user}
    people["admin"].is_superuser = True
    people["admin"].save()
    print(json.dumps({name: client_for(user).cookies["sessionid"].value for name, user in people.items()}))
