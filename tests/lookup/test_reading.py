"""The dictionary's pages and endpoints, as readers meet them."""

import pytest
from django.core.files.base import ContentFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from curation.dictionary.models import Example, Origin, Recording, Status, Word
from curation.dictionary.selectors import waiting_words
from curation.imports.models import Import
from curation.lookup import selectors, services
from curation.pairs.models import Role
from curation.pairs.services import create_pair
from curation.review.models import Assessment
from curation.training.guesses import Guesses
from inference.lexicon.base import Proposal
from tests.filling import fill, source_word
from tests.helpers import add_translations, client_for, make_member

PAGE, API = "/pairs/ind-min/dictionary/", "/api/v1/pairs/ind-min/"


@pytest.fixture
def public(pair):
    pair.is_public = True
    pair.save()
    return pair


def post(client, path, **data):
    return client.post(API + path, data, content_type="application/json")


def test_an_entry_says_how_each_translation_is_known(public, client):
    [imported] = add_translations(public, [("air", "aie")], votes_for=1)
    Import.objects.update(credit="Tim <Kamus>")
    [accepted] = add_translations(public, [("air", "aia")], Status.ACCEPTED, votes_for=3)
    [decided] = add_translations(public, [("air", "ayia")], Status.ACCEPTED, votes_for=1, votes_against=2)
    Assessment.objects.create(translation=decided, decision=Status.ACCEPTED)
    accepted.dialects.add(public.dialects.create(name="Agam"))
    accepted.labels.add(public.labels.create(name="everyday"))
    Example.objects.create(word=accepted.target, text="Minum aia.", translation="Minum air.")

    aia, ayia, aie = client.get(f"{PAGE}{imported.source_id}/").text.split('class="meanings"')[1].split("<li>")[1:4]
    assert all(text in aia for text in ("Confirmed by 3 speakers", "Agam dialect", "everyday", "Minum aia."))
    assert "Accepted by a moderator" in ayia and "Confirmed" not in ayia
    assert all(text in aie for text in ("not confirmed by speakers", "Tim &lt;Kamus&gt;", "CC0 1.0"))
    translations = client.get(f"{API}entries/{imported.source_id}/").json()["translations"]
    assert [(one["word"]["spelling"], one["status"], one["confirmed_by"]) for one in translations] == [
        ("aia", "accepted", 3),
        ("ayia", "accepted", 0),
        ("aie", "imported", 0),
    ]


def test_only_speakers_who_asked_for_it_are_named(public, client):
    [link] = add_translations(public, [("air", "aia")], Status.ACCEPTED, votes_for=2)
    for member in make_member(public, name="named one", credit_by_name=True), make_member(public, name="shy one"):
        Origin.objects.create(translation=link, kind=Origin.Kind.SPEAKER, member=member)
        recording = Recording.objects.create(word=link.target, speaker=member, file=ContentFile(b"x", "a.wav"))
    for url in f"{PAGE}{link.source_id}/", f"{API}entries/{link.target_id}/":
        text = client.get(url).text
        assert text.count("named one") == 2 and "shy one" not in text
        assert reverse("speaking:recording", args=[public.slug, recording.pk]) in text


def test_no_route_shows_what_readers_may_not_see(public, client):
    [shown] = add_translations(public, [("rumah", "umah")])
    hidden = [
        link
        for number, status in enumerate([Status.PROPOSED, Status.REJECTED, Status.DISPUTED])
        for link in add_translations(public, [("rumah", f"zzhid{number}"), (f"zzhid{number}", "umah")], status)
    ]
    hidden += add_translations(public, [("rumah", "zzhíd-taboo"), ("zzhidden", "zzhíd-taboo"), ("zzhidx", "umah")])
    hidden += add_translations(create_pair("ind", "jav"), [("zzhid", "zzhidomah")])
    Word.objects.filter(key__in=["zzhíd-taboo", "zzhidx"]).update(restricted=True)
    Word.objects.filter(pk=shown.target_id).update(sense="not zzhidx")
    for text, translation in ("Di ZZHID taboo.", ""), ("Iko umah.", "Ini zzhidxnya."), ("Umah gadang.", ""):
        Example.objects.create(word=shown.target, text=text, translation=translation)
    ids = {pk for link in hidden for pk in (link.source_id, link.target_id)} - {shown.source_id, shown.target_id}

    pages = [
        client.get(f"{base}{pk}/") for base in (PAGE, API + "entries/") for pk in (shown.source_id, shown.target_id)
    ]
    assert all("Umah gadang." in page.text for page in pages)
    pages += [client.get(url, {"side": side}) for url in (PAGE, API + "entries/") for side in ("source", "target")]
    pages += [client.get(url, {"q": query}) for url in (PAGE, API + "lookup/") for query in ("rumah", "umah", "zz")]
    for page in pages:
        assert page.status_code == 200 and "zzh" not in page.text.lower() and "letter=z" not in page.text
    queries = [*Word.objects.filter(pk__in=ids).values_list("spelling", flat=True), "zzhidy", "dizzhidx"]
    assert [result["matches"] for result in post(client, "lookup/", words=queries).json()["results"]] == [[]] * len(
        queries
    )
    for pk in *ids, 10**30:
        assert {client.get(url).status_code for url in (f"{PAGE}{pk}/", f"{API}entries/{pk}/")} == {404}
    assert {client.get(PAGE, {"at": pk, "side": side}).status_code for pk in ids for side in ("source", "target")} == {
        404
    }


def test_a_private_dictionary_is_for_its_members(pair, client):
    [link] = add_translations(pair, [("air", "aia")])
    url, moderate = f"{PAGE}{link.source_id}/", reverse("moderation:word", args=[pair.slug, link.source_id])
    assert (client.get(url).status_code, client.get(API + "lookup/?q=air").status_code) == (302, 401)
    assert moderate not in client_for(make_member(pair)).get(url).text
    assert moderate in client_for(make_member(pair, Role.MODERATOR)).get(url).text


def test_a_batch_answers_in_order_and_has_a_limit(public, client):
    add_translations(public, [("air", "aia"), ("api", "api")])
    results = post(client, "lookup/", words=["API", "ai", "Aia"], exact=True, side="target").json()["results"]
    found = [[match["entry"]["translations"][0]["word"]["spelling"] for match in one["matches"]] for one in results]
    assert found == [["api"], [], ["air"]]
    assert post(client, "lookup/", words=["air"] * 201).status_code == 400
    assert client.get(PAGE, {"q": "a" * 201}).status_code == 400


def test_the_list_of_entries_can_be_walked(public, client):
    fill(public, 7)
    url, words = API + "entries/?side=source&page_size=3", []
    while url:
        page = client.get(url).json()
        url, words = page["next"], words + [entry["word"]["spelling"] for entry in page["results"]]
    assert words == sorted(map(source_word, range(7)))


def test_guesses_are_marked_and_leave_out_what_speakers_refused(public, client, monkeypatch):
    add_translations(public, [("air", "aia")])
    add_translations(public, [("kaca", "kace")], Status.REJECTED)
    add_translations(public, [("kaca", "kacu")], Status.PROPOSED, votes_against=1)
    proposals = [Proposal("Kace", 0.5), Proposal("kacu", 0.3), Proposal("kaco", 0.1234)]
    monkeypatch.setattr(selectors, "guess", lambda _, words, **__: Guesses("ready", dict.fromkeys(words, proposals)))
    page = client.get(PAGE + "guess/", {"q": "kaca"}).text
    assert "Machine guess" in page and ">kaco<" in page and "Kace" not in page and "kacu" not in page
    results = post(client, "lookup/", words=["kaca", "air"], guess=True).json()["results"]
    assert [(one["guess_state"], one["machine_guesses"]) for one in results] == [("ready", ["kaco"]), ("not_asked", [])]


def test_strangers_may_ask_for_a_few_words_a_day(public, monkeypatch):
    monkeypatch.setattr(services, "ASKS_A_DAY", 2)
    monkeypatch.setattr(services, "ALL_STRANGERS_ASKS_A_DAY", 3)

    def ask(client, *words):
        return [post(client, "lookup/requests/", word=word).status_code for word in words]

    one, other = Client(), Client(REMOTE_ADDR="127.0.0.2")
    assert ask(one, "beli di toko.example", "12", "kontol", "a b c d e") == [400] * 4
    assert ask(one, "kaca", "Kaca", "meja tulis", "kursi") == [202, 202, 202, 400]
    assert ask(other, "lemari", "kursi") == [202, 400]
    assert (
        "We have your request" in client_for(make_member(public)).post(PAGE + "ask/", {"word": "rak"}, follow=True).text
    )
    assert {word.spelling for word in waiting_words(public)} == {"kaca", "meja tulis", "lemari", "rak"}


def test_asking_for_a_restricted_word_gives_no_sign_and_asks_nobody(public, client):
    add_translations(public, [("harimau", "inyiak")], Status.REJECTED)
    Word.objects.update(restricted=True)
    assert post(client, "lookup/requests/", word="harimau").status_code == 202
    assert not waiting_words(public)


def test_queries_do_not_grow_with_the_dictionary(public, client):
    def counts():
        urls = [PAGE, f"{PAGE}?q={source_word(0)}x", f"{PAGE}{first}/", API + "entries/", f"{API}lookup/?q=b"]
        numbers = []
        for url in urls:
            client.get(url)
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            numbers.append(len(queries))
        return numbers

    fill(public, 8)
    first = Word.objects.earliest("id").pk
    few = counts()
    fill(public, 500, start=8)
    assert all(many <= before for many, before in zip(counts(), few, strict=True))


def test_an_empty_dictionary_points_its_administrator_to_the_import(pair):
    page = client_for(make_member(pair, Role.ADMIN)).get(PAGE).text
    assert "has no words yet" in page and "Import a word list" in page
