import csv
import io
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import translation

from curation.dictionary.models import Word
from curation.pairs.models import Licence, Membership, Pair
from curation.pairs.people import add_guest
from curation.pairs.services import create_pair
from curation.review.services import Submission, Typed, submit
from curation.speaking.middleware import COOKIE
from curation.speaking.practice import practice_cards
from curation.speaking.selectors import ranking
from curation.speaking.services import save_recording
from curation.speaking.topics import topics_for
from tests.helpers import api_for, client_for, make_member, make_user
from tests.review.crowd import card_for, reply, work
from tests.speaking.phone import TRUTH
from tests.speaking.sounds import upload, wav

RIGHT = {source: [target] for source, target in TRUTH.items()}


def get(who, name, **query):
    return client_for(who).get(reverse(name, args=["ind-min"], query=query))


def test_consent_comes_before_cards(pair):
    for who in make_member(pair, consented_licence=Licence.CC0), make_user(is_superuser=True):
        assert get(who, "speaking:check").url.startswith("/pairs/ind-min/me/?next=")
        assert get(who, "speaking:mine").status_code == get(who, "speaking:download").status_code == 200


def test_the_accounts_mark_goes_when_it_signs_out_or_another_signs_in(pair):
    first, second = make_member(pair), make_member(pair)
    client = client_for(first)
    check, mine = (reverse(name, args=[pair.slug]) for name in ("speaking:check", "speaking:mine"))
    mark = client.get(check).cookies[COOKIE].value
    assert COOKIE not in client.get(mine).cookies
    client.force_login(second.user)
    assert client.get(mine).cookies[COOKIE].value == ""
    assert client.get(check).cookies[COOKIE].value not in ("", mark)
    assert client.post(reverse("account_logout")).cookies[COOKIE].value == ""


@pytest.mark.parametrize("language", ["en", "id"])
def test_practice_and_topics_hold_together_in_each_language(pair, language):
    with translation.override(language):
        ticking, correcting, refusing = practice_cards()
        assert set(ticking["lesson"]["right"]) < set(ticking["options"])
        assert not set(correcting["lesson"]["right"]) & set(correcting["options"])
        assert refusing["lesson"]["right"] == []
        assert "pematang" in topics_for(pair)[1]["meanings"]
        assert {len(topic["meanings"]) for topic in topics_for(pair)} == {12}
        assert "granary" in topics_for(create_pair("eng", "tpi"))[1]["meanings"]
        in_hindi = topics_for(create_pair("hin", "bho"))[1]
        assert not in_hindi["meanings"]
        assert {"en": "granary", "id": "lumbung"}[language] in in_hindi["hint"]


def test_the_ranking_counts_confirmed_work_and_names_only_the_willing(pair, speaker):
    named = make_member(pair, name="named", credit_by_name=True)
    unnamed = make_member(pair, name="unnamed")
    work(make_member(pair, name="clicker", credit_by_name=True), None)
    work(named, RIGHT)
    work(unnamed, RIGHT)
    assert ranking(speaker) == [(1, "named", 12, False), (1, "", 12, False)]
    assert ranking(unnamed)[1] == (1, "unnamed", 12, True)
    assert b"unnamed" not in get(speaker, "speaking:mine").content

    Word.objects.filter(spelling="aia").update(restricted=True)
    page = get(named, "speaking:mine").content.decode()
    assert ">karambia<" in page
    assert ">aia<" not in page
    progress = api_for(named).get(reverse("api_progress", args=[pair.slug])).json()
    assert (progress["accepted"], progress["done_words"], progress["wanted_words"]) == (11, 12, 12)


def test_the_download_holds_ones_own_answers_and_voice(pair, speaker):
    coarse = pair.labels.create(name="coarse")
    guest = add_guest(speaker, "guest", None)
    card = card_for(guest, "air")
    said = Submission(card=card.id, typed=[Typed("=ayia", coarse.pk)])
    submit(pair, speaker, said)
    submit(pair, speaker, Submission(kind="undo", undoes=said.id))
    recording = save_recording(guest, upload(), "aia")
    work(speaker, RIGHT)

    archive = ZipFile(io.BytesIO(get(speaker, "speaking:download", speaker=guest.pk).getvalue()))
    answer, undo = csv.DictReader(io.StringIO(archive.read("answers.csv").decode("utf-8-sig")))
    assert (answer["headword"], answer["shown"], answer["typed_by"]) == ("air", "; ".join(card.options), "speaker")
    assert (answer["typed"], answer["labels"], undo["kind"]) == ("'=ayia", "'=ayia: coarse", "undo")
    assert archive.read(f"recordings/{recording.pk}-aia.wav") == wav()

    stranger = make_member(pair)
    for asked in guest.pk, speaker.pk, "x", "9" * 30:
        assert get(stranger, "speaking:download", speaker=asked).status_code == 404
        assert get(stranger, "speaking:mine", speaker=asked).status_code == 404
    assert api_for(stranger).get(reverse("api_progress", args=[pair.slug]), {"speaker": guest.pk}).status_code == 403


def test_a_guest_must_consent_and_belongs_to_their_facilitator(pair):
    facilitator, other = make_member(pair, name="facilitator"), make_member(pair)
    client, url = client_for(facilitator), reverse("speaking:workshop", args=[pair.slug])
    assert "agreed" in client.post(url, {"name": "elder"}).context["form"].errors
    assert "name" in client.post(url, {"name": "Facilitator", "agreed": True}).context["form"].errors
    client.post(url, {"name": "elder", "agreed": True, "credit_by_name": True})
    guest = Membership.objects.get(facilitator=facilitator, credit_by_name=True)

    def names():
        return [speaker["name"] for speaker in get(facilitator, "speaking:check").context["setup"]["speakers"]]

    assert names() == ["facilitator", "elder"]
    Pair.objects.update(licence=Licence.CC0)
    Membership.objects.exclude(pk=guest.pk).update(consented_licence=Licence.CC0)
    assert names() == ["facilitator"]
    for action, expected in ("renew_consent", ["facilitator", "elder"]), ("remove_guest", ["facilitator"]):
        url = reverse(f"speaking:{action}", args=[pair.slug, guest.pk])
        assert client_for(other).post(url).status_code == 404
        client.post(url)
        assert names() == expected


def test_no_page_asks_more_queries_as_the_data_grows(pair, speaker):
    client = client_for(speaker)
    pages = [reverse(name, args=[pair.slug]) for name in ("speaking:check", "speaking:workshop", "speaking:download")]
    pages += [reverse(name, args=[pair.slug]) for name in ("api_progress", "api_recordings")]
    pages += [f"/pairs/{pair.slug}/my-words/?tab={tab}" for tab in ("accepted", "waiting", "recordings")]

    def grow_and_count(words):
        for word in words:
            add_guest(speaker, f"guest {word}", pair.dialects.create(name=word))
            save_recording(speaker, upload(), TRUTH[word])
            submit(pair, speaker, Submission(kind="add", source=f"{word} 2", typed=[Typed(f"{word}nyo")]))
            for member in speaker, make_member(pair):
                submit(pair, member, reply(card_for(member, word), RIGHT[word]))
        counts = []
        for page in pages:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(page).status_code == 200
            counts.append(len(queries))
        return counts

    assert grow_and_count(["air"]) == grow_and_count(["beras", "besar", "hidup"])
    assert pair.translations.filter(status="accepted").count() == 4
