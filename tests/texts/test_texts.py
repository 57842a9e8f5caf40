import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from curation.pairs.models import Role
from curation.pairs.services import create_pair
from curation.texts import services, uploads
from curation.texts.models import Corpus, Sentence
from curation.texts.selectors import counts_of, sentences_of
from curation.training.evidence import gather
from inference.errors import InputError
from inference.text import clean
from tests.helpers import add_translations, api_for, client_for, make_member
from tests.training import toy

SENTENCES = [("Saya mau makan, Bu.", "Ambo nio makan, Buk."), ("Air itu dingin sekali.", "Aia tu dingin bana.")]
TSV = "".join(f"{source}\t{target}\n" for source, target in SENTENCES)
SEMICOLONS = TSV.replace("\t", ";")


def file(text, name="text.txt", encoding="utf-8"):
    return SimpleUploadedFile(name, text.encode(encoding))


def column(side, ending="\n"):
    return file("".join(row[side] + ending for row in SENTENCES))


@pytest.mark.parametrize(
    "upload",
    [
        file("ind\tmin\n" + TSV),
        file(TSV, encoding="utf-16"),
        file("Kalimat sehari-hari\n\nIndonesia;Minangkabau\n" + SEMICOLONS + ";\n", encoding="utf-8-sig"),
        file("min,ind\n" + "".join(f'"{target}","{source}"\r\n' for source, target in SENTENCES)),
    ],
)
def test_a_table_as_people_save_it(pair, upload):
    assert sentences_of(uploads.add_upload(pair, kind="parallel", file=upload)) == SENTENCES


def test_two_files_must_match_line_for_line(pair):
    corpus = uploads.add_upload(pair, kind="parallel", file=column(0, "\r\n\r\n"), translations=column(1, "\n\n"))
    assert (sentences_of(corpus), corpus.skipped) == (SENTENCES, 0)
    with pytest.raises(InputError, match=r"has 2 and .* has 3"):
        uploads.add_upload(pair, kind="parallel", file=column(0), translations=file("a\nb\nc"))
    corpus = uploads.add_upload(pair, kind="parallel", file=file("satu\n\ntiga"), translations=file("ciek\nduo\ntigo"))
    assert (sentences_of(corpus), corpus.skipped) == ([("satu", "ciek"), ("tiga", "tigo")], 1)


@given(st.lists(st.tuples(*[st.text('ab ,\t"é\x85\u2028', max_size=5).map("x{}".format)] * 2), min_size=1))
def test_only_line_breaks_part_the_lines_of_aligned_files(rows):
    files = ["\n".join(lines).encode() for lines in zip(*rows, strict=True)]
    assert uploads.line_aligned(*files, ("a", "b")) == [(clean(source), clean(target)) for source, target in rows]


@pytest.mark.parametrize("order", [1, -1])
def test_the_dictionary_tells_which_file_is_which(pair, order):
    known = toy.pairs(0, 40)
    add_translations(pair, known)
    first, second = (file("\n".join(lines)) for lines in list(zip(*known, strict=True))[::order])
    assert sentences_of(uploads.add_upload(pair, kind="parallel", file=first, translations=second)) == known


def test_each_kind_reaches_this_pairs_model_and_no_others(pair):
    other = create_pair("ind", "jav", lends_to_models=True)
    services.add_sentences(other, [("Saya tidur.", "Aku turu.")], name="other")
    services.add_sentences(pair, SENTENCES, name="sentences")
    text = uploads.add_upload(pair, kind="text", file=file("Aia tu, aia!\n\n  Indak  ado.\n"))
    uploads.add_upload(pair, kind="text", file=file("word\tcount\nnan\t5\nNan\t2\naia\t3\n"))
    evidence = gather(pair).evidence
    assert evidence.parallel == [SENTENCES]
    assert evidence.texts == [["Aia tu, aia!", "Indak ado."], {"nan": 7, "aia": 3}]
    assert counts_of(text) == {"aia": 2, "tu": 1, "indak": 1, "ado": 1}


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        ("text", "1 2 3 ...\n", "No words"),
        ("text", "kato" * 5001 + " nan", "at most 20000 characters"),
        ("text", "kato\n" * 11, "at most 10 lines"),
        ("parallel", "satu kolom saja\ntanpa terjemahan\n", "only one column"),
    ],
    ids=["no words", "long line", "many lines", "one column"],
)
def test_bad_input_names_its_cause_and_leaves_nothing(pair, monkeypatch, kind, text, message):
    monkeypatch.setattr(services, "MAX_ROWS", 10)
    with pytest.raises(InputError, match=message):
        uploads.add_upload(pair, kind=kind, file=file(text))
    assert not Corpus.objects.exists()


def test_an_upload_that_is_cut_off_is_never_used(pair, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(type(services.ADDED), "log", lambda *args, **data: exit())
        services.add_sentences(pair, SENTENCES, name="cut off")
    assert gather(pair).evidence.parallel == []
    services.add_sentences(pair, SENTENCES, name="again")
    monkeypatch.setattr(services, "ABANDONED_AFTER", -services.ABANDONED_AFTER)
    services.clear_abandoned_uploads()
    assert list(Sentence.objects.values_list("corpus__name", flat=True)) == ["again", "again"]


def test_the_page_adds_once_shows_and_removes(pair):
    client, url = client_for(make_member(pair, Role.ADMIN)), "/pairs/ind-min/texts/"
    for expected in ("Added.", "here already"):
        page = client.post(url, {"kind": "parallel", "parallel-file": file(TSV, "<b>.tsv")}, follow=True).text
        assert expected in page
        assert "Aia tu dingin bana." in page
        assert "<b>" not in page
    assert "This field is required" in client.post(url, {"kind": "text"}).text
    client.post(f"{url}{Corpus.objects.get().pk}/remove/")
    assert not Sentence.objects.exists()


def test_the_api_adds_lists_and_removes(pair):
    api, url = api_for(make_member(pair, Role.ADMIN)), "/api/v1/pairs/ind-min/texts/"
    data = {"kind": "parallel", "file": column(0), "translations": column(1), "licence": "CC0 1.0"}
    added = api.post(url, data, format="multipart").json()
    assert (added["size"], added["licence"]) == (2, "CC0 1.0")
    assert api.get(url).json()["results"] == [added]
    assert api.get(f"{url}{added['id']}/sentences/").json()["results"][1]["target"] == SENTENCES[1][1]
    stranger = api_for(make_member(create_pair("ind", "jav"), Role.ADMIN))
    assert stranger.get(f"/api/v1/pairs/ind-jav/texts/{added['id']}/sentences/").status_code == 404
    assert api.delete(f"{url}{added['id']}/").status_code == 204
    assert not Corpus.objects.exists()
