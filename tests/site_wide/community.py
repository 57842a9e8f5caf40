"""A small community that has used every part of the product, and a walk over all that it can see."""

import re
from html import unescape
from urllib.parse import urlsplit

from django.urls import resolve

from curation.dictionary.models import Status
from curation.experiments.services import start_experiment
from curation.exports.releases.services import start_release
from curation.imports.services import import_bytes, receive
from curation.moderation import previews
from curation.moderation import services as moderation
from curation.pairs import people
from curation.pairs.access import access_to
from curation.pairs.models import Role
from curation.review.services import Submission, deal, submit
from curation.speaking.services import save_recording
from curation.texts.services import add_sentences
from curation.training.services import configure, start_training
from curation.wordlists.drafts import create_draft
from curation.wordlists.services import want_words
from tests.aligning import community as aligning
from tests.classifying import community as classifying
from tests.helpers import make_member, run_jobs
from tests.rating import community as rating
from tests.review.crowd import work
from tests.speaking.sounds import upload
from tests.training.toy import WORDS, pairs, translate
from tests.translating import community as translating


def table(rows):
    return "\n".join(["source,target", *map(",".join, rows)]).encode()


def populate(pair, admin=None, start=0, size=1, engine="rules"):
    """Adds some of everything, `size` times over. Returns the administrator."""
    admin = admin or make_member(pair, Role.ADMIN)
    by = admin.user
    configure(pair, by=by, engine=engine)
    for turn in range(start, start + size):
        seed, wanted = pairs(70 * turn, 70 * turn + 60), WORDS[70 * turn + 60 : 70 * turn + 70]
        dialect = pair.dialects.create(name=f"dialect {turn}")
        pair.labels.create(name=f"label {turn}")
        import_bytes(pair, table(seed), f"seed {turn}.csv", by=by, licence="CC0 1.0")
        receive(pair, table(pairs(1000 + turn, 1003 + turn)), "pending.csv", by=by)
        add_sentences(pair, [(f"{a} {wanted[0]}", f"{b} {translate(wanted[0])}") for a, b in seed], name=f"text {turn}")
        create_draft(pair, text="\n".join(wanted))
        want_words(pair, wanted, by=by)
        run_jobs()

        people.invite(pair, by)
        speakers = [make_member(pair, dialect=dialect) for _ in range(3)]
        people.add_guest(admin, f"guest {turn}", dialect)
        reported = Submission(kind="report", card=deal(pair, speakers[0], 1)[0].id, reason="not a word")
        submit(pair, speakers[0], reported)
        for speaker in [admin, *speakers]:
            work(speaker, {word: [translate(word)] for word in WORDS})
        accepted = pair.translations.filter(status=Status.ACCEPTED).latest("id")
        save_recording(admin, upload(), accepted.target.spelling)
        moderation.restrict(pair.words.get(side="source", key=seed[-1][0]), by, restricted=True)
        moderation.add_translation(accepted.source, admin, accepted.target.spelling + "nyo")
        previews.prepare(pair, by, "remove_votes", {"speaker": speakers[0].pk})

        want_words(pair, [word + "kan" for word in wanted], by=by)
        start_training(pair, by=by)
        start_experiment(access_to(pair.slug, by), by=by, engines=["copy", "rules"], tested=1)
        start_release(pair, by=by)
        run_jobs()
        for app in (translating, rating, aligning, classifying):
            app.populate(pair, admin, turn)
    return admin


def crawl(client, starts):
    """One address for each route that links lead to, with its response."""
    found, waiting = {}, list(starts)
    while waiting:
        address = waiting.pop(0)
        route = resolve(urlsplit(address).path).route
        if route not in found:
            response = client.get(address)
            found[route] = address, response
            if response.get("Content-Type", "").startswith("text/html") and not response.streaming:
                links = re.findall(r'(?:href|src|hx-get)="(/(?!static/)[^"#]*)', response.text)
                waiting += map(unescape, links)
    return dict(found.values())
