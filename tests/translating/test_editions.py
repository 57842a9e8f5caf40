"""Whether the dictionary has changed is asked at every request, so the answer must not come from reading it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from curation.dictionary.editions import edition_of, new_edition
from curation.dictionary.models import Status
from curation.dictionary.services import WordSpec
from curation.moderation import journal, services, spelling
from curation.pairs.models import Role
from curation.pairs.services import create_pair
from curation.review.models import Assessment
from curation.review.settling import assess, refresh
from curation.translating import live, selectors
from tests.helpers import add_translations, api_for, make_member, make_user, run_jobs
from tests.translating import toy


def test_neither_a_request_nor_the_schedulers_look_reads_the_whole_dictionary(pair, quick, worker):
    toy.trained(pair)
    english = create_pair("eng", "hin")
    with CaptureQueriesContext(connection) as queries:
        assert live.translate_text(pair, "lari").text == "larix"
        selectors.version_of(pair)
        selectors.version_of(english)
    reads = [each["sql"] for each in queries if '"dictionary_translation"' in each["sql"]]
    assert [sql for sql in reads if '"key" IN' not in sql] == []


def test_every_way_of_changing_the_dictionary_makes_a_new_edition(pair):
    admin, by = api_for(make_member(pair, Role.ADMIN)), make_user()
    seen = [edition_of(pair)]

    def has_changed():
        run_jobs()
        seen.append(edition_of(pair))
        return seen[-1] not in seen[:-1]

    table = SimpleUploadedFile("kamus.csv", b"ind,min\nkuda,kudo\n")
    upload = admin.post("/api/v1/pairs/ind-min/imports/", {"file": table}, "multipart")
    for act in "confirm", "undo":
        admin.post(f"/api/v1/pairs/ind-min/imports/{upload.data['id']}/{act}/")
        assert has_changed()
    (link,) = add_translations(pair, [("lari", "lari")], Status.PROPOSED)
    add_translations(create_pair("ind", "jav"), [("lari", "mlayu")])
    assert not has_changed()
    # With no event, as when speakers' answers settle it.
    assess([link.pk])
    for decision in Status.ACCEPTED, Status.REJECTED:
        Assessment.objects.filter(pk=link.pk).update(decision=decision)
        refresh(pair, [link.source_id])
        assert has_changed()
    spelling.edit_word(link.target, by, WordSpec("balari"))
    assert has_changed()
    event = services.restrict(link.target, by, restricted=True)
    assert has_changed()
    journal.undo(event, by)
    assert has_changed()
    assert pair.editions.count() == 1


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time")
def test_a_long_change_holds_up_no_other_and_shows_though_it_ends_last(transactional_db, pair):
    def meanwhile():
        try:
            new_edition(pair.pk)
            return edition_of(pair)
        finally:
            connection.close()

    new_edition(pair.pk)
    with ThreadPoolExecutor() as other, transaction.atomic():
        new_edition(pair.pk)
        seen = other.submit(meanwhile).result(60)
    assert edition_of(pair) != seen
