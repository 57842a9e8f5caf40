import io

import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from curation.dictionary.models import Side, Word
from curation.dictionary.services import WordSpec, ensure_words
from curation.pairs.models import Role
from curation.pairs.services import create_pair
from curation.review.selectors import open_headwords
from curation.wordlists import drafts
from curation.wordlists.selectors import listed_words
from curation.wordlists.services import remove_words, want_words
from inference.errors import InputError
from tests.filling import source_word
from tests.helpers import add_translations, api_for, client_for, make_member, run_jobs

PAGE, API = "/pairs/ind-min/words/", "/api/v1/pairs/ind-min/"


@pytest.fixture
def admin(pair):
    return make_member(pair, Role.ADMIN)


def waiting(pair):
    return [word.spelling for word in listed_words(pair)]


def test_wanted_words_reach_speakers_and_can_be_taken_back(pair):
    add_translations(pair, [("air", "aia")])
    ensure_words(pair, Side.SOURCE, [WordSpec("bisa", sense="can"), WordSpec("bisa", sense="venom")])
    ids = want_words(pair, ["lesung", "Air", "bisa", "LESUNG"])
    assert waiting(pair) == ["bisa", "bisa", "lesung"]
    assert want_words(pair, ["bisa", "lesung"]) == []
    assert {word.pk for word in open_headwords(pair)} == set(ids)
    assert remove_words(create_pair("ind", "jav"), ids) == 0
    assert remove_words(pair, None) == 3
    assert not waiting(pair) and not open_headwords(pair)


def test_one_bad_word_adds_nothing(pair):
    with pytest.raises(InputError):
        want_words(pair, ["air", "a" * 201])
    assert not Word.objects.exists()


def test_the_preview_leaves_flagged_words_out_until_they_are_ticked(pair, admin):
    add_translations(pair, [("air", "aia")])
    want_words(pair, ["meja"])
    client = client_for(admin)
    url = client.post(PAGE, {"text": "rumah, kursi, air, meja, Solok, Agam, people, ngentot, 2x, lesung"}).url
    words = {word.spelling: word for word in drafts.words_of(pair.word_drafts.get())}
    assert [words[word].group for word in ("air", "meja", "Solok", "people")] == [
        "translated",
        "waiting",
        "name",
        "foreign",
    ]
    assert "Already translated" in client.get(url).text and waiting(pair) == ["meja"]

    names = client.post(url, {"keep": [words["rumah"].position, words["lesung"].position], "group": "name"}).url
    for _twice in range(2):
        client.post(names, {"keep": [words["Solok"].position, words["air"].position], "add": ""})
    assert sorted(waiting(pair)) == ["Solok", "lesung", "meja", "rumah"]

    client.post(PAGE + "remove/", {"word": Word.objects.get(key="meja").pk})
    assert "meja" not in waiting(pair)


def workbook(rows):
    with xlsxwriter.Workbook(buffer := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("words.txt", b"nan\nrumah sakit\nkursi\n"),
        ("words.txt", b"nan, rumah sakit, kursi\n"),
        ("words.txt", b"nan, rumah sakit\nkursi\n"),
        ("words.csv", "Kata;Jumlah\r\nnan;9\r\n\r\nrumah sakit;5\r\nkursi;2\r\n".encode("utf-16")),
        ("words.csv", b"\xef\xbb\xbfindonesian,english\nnan,that\nrumah sakit,hospital\nkursi,chair\n"),
        ("words.xlsx", workbook([["Daftar kami"], [], ["No", "Kata"], [1, "nan"], [2, "rumah sakit"], [3, "kursi"]])),
    ],
    ids=range(6),
)
def test_files_as_people_save_them(pair, admin, name, content):
    api = api_for(admin)
    draft = api.post(API + "word-lists/", {"file": SimpleUploadedFile(name, content)}, format="multipart").json()
    api.post(f"{API}word-lists/{draft['id']}/confirm/", {})
    assert sorted(waiting(pair)) == ["kursi", "nan", "rumah sakit"]


def test_the_built_in_list_passes_over_known_words_and_a_long_one_goes_to_a_worker(pair, admin, monkeypatch):
    monkeypatch.setattr(drafts, "_ADDED_WITHOUT_A_WORKER", 10)
    add_translations(pair, [("yang", "nan")])
    api = api_for(admin)
    draft = api.post(API + "word-lists/", {"commonest": 300}).json()
    assert "Robyn Speer" in draft["credit"] and sum(draft["groups"].values()) == 300 > draft["ticked"]
    first, second = api.get(f"{API}word-lists/{draft['id']}/words/").json()["results"][:2]
    assert first["spelling"] == "dan"
    assert api.post(f"{API}word-lists/{draft['id']}/confirm/", {"drop": [0]}).json()["job"]
    run_jobs()
    listed = api.get(API + "waiting-words/").json()
    assert (listed["count"], listed["results"][0]["spelling"]) == (draft["ticked"] - 1, second["spelling"])
    assert api.post(API + "waiting-words/remove/", {"all": True}).json() == {"removed": listed["count"]}


def test_a_language_without_a_built_in_list_is_told_so(db):
    client = client_for(make_member(create_pair("jav", "sun"), Role.ADMIN))
    assert 'name="commonest"' not in client.get("/pairs/jav-sun/words/").text
    assert 'role="alert">There is no built-in list' in client.post("/pairs/jav-sun/words/", {"commonest": 5}).text


def test_queries_do_not_grow_with_the_list(pair, admin):
    client, counts = client_for(admin), []
    for size in 2, 300:
        want_words(pair, list(map(source_word, range(size))))
        with CaptureQueriesContext(connection) as queries:
            assert source_word(1) in client.get(PAGE, {"q": source_word(0)}).text
            client.get(PAGE)
        counts.append(len(queries))
    assert counts[0] == counts[1]
