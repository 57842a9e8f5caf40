import io
import textwrap
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from playwright.sync_api import expect

from curation.aligning import jobs, services
from curation.aligning.models import Alignment, Match
from curation.aligning.reading import documents_of, texts_in
from curation.imports import files
from curation.pairs.models import Role
from curation.pairs.services import create_pair
from curation.texts.models import Corpus
from curation.texts.selectors import sentences_of
from curation.texts.services import add_sentences
from inference.errors import InputError
from tests.aligning import toy
from tests.browser import PHONE
from tests.helpers import add_translations, api_for, client_for, make_member, run_jobs

ROWS = toy.sentences(6)
SOURCES, TARGETS = map(list, zip(*ROWS, strict=True))
PASTED = {"source_text": " ".join(SOURCES), "target_text": " ".join(TARGETS)}
URL = "/pairs/ind-min/alignments/"


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def docx(lines):
    body = "".join(f"<w:p><w:r><w:t>{line[:3]}</w:t></w:r><w:r><w:t>{line[3:]}</w:t></w:r></w:p>" for line in lines)
    return zipped({"word/document.xml": f'<w:document xmlns:w="urn:w"><w:body>{body}</w:body></w:document>'})


@pytest.mark.parametrize(
    "data",
    [
        "\r\n\r\n".join(SOURCES).encode("utf-16"),
        textwrap.fill(" ".join(SOURCES), 60).encode("utf-8-sig"),
        docx(SOURCES),
        f"<!DOCTYPE html><title>x</title><script>y</script><p>{'<br>'.join(SOURCES).replace(' ', chr(10))}".encode(),
        f"<html><nav>Menu</nav>{''.join(f'<p>{line}&#1;</p>{chr(27)}' for line in SOURCES)}".encode(),
        f"<html>{''.join('<font>' * 100 + f'<div>{line}' for line in SOURCES)}".encode(),
        zipped({"a/10.txt": " ".join(SOURCES[3:]), "a/2.docx": docx(SOURCES[:3]), "a/x.png": b"\0", "a/.git/y": "y"}),
    ],
    ids=["Windows", "wrapped", "Word", "HTML", "HTML with control characters", "HTML with unclosed tags", "zip"],
)
def test_a_document_as_people_save_it(data):
    documents = documents_of(texts_in(data, "a"), split=True)
    assert [sentence for each in documents for paragraph in each.paragraphs for sentence in paragraph] == SOURCES


def test_the_command_aligns_folders_into_every_format(tmp_path):
    rows = toy.sentences(12, toy.foreign)
    for side, folder in enumerate(("id", "min")):
        (tmp_path / folder).mkdir()
        for name, part in (("a.txt", rows[:6]), ("b.txt", rows[6:])):
            (tmp_path / folder / name).write_text("\n".join(row[side] for row in part[:: 1 - 2 * side]))
    words = tmp_path / "words.tsv"
    words.write_text("".join(f"{target}\t{source}\n" for source, target in toy.dictionary(toy.foreign)))
    options = {"source": tmp_path / "id", "target": tmp_path / "min", "dictionary": [words], "reverse": True}
    for name in ("out.tsv", "out.csv", "out.tmx", "out.zip"):
        call_command("align", out=tmp_path / name, languages=["ind", "min"], **options)
        assert files.read_sentence_pairs(tmp_path / name) == rows
    assert files.read_rows(tmp_path / "out.tsv")[-1].cells[3:] == ["b.txt", "b.txt", "6", "1"]
    for out, message in [("out.tmx", "--languages"), ("id/a.txt", "another folder"), ("words.tsv", "overwrite")]:
        with pytest.raises(CommandError, match=message):
            call_command("align", out=tmp_path / out, **options)


@pytest.mark.parametrize("knows", ["dictionary", "corpus"])
def test_a_job_uses_what_the_pair_knows_and_nothing_of_others(pair, knows):
    rows, other = toy.sentences(10, toy.foreign), create_pair("ind", "jav")
    if knows == "dictionary":
        add_translations(pair, toy.dictionary(toy.foreign))
    else:
        add_sentences(pair, toy.sentences(200, toy.foreign, seed=9), name="corpus")
    # Only a dictionary can show that the two were given the wrong way round.
    first, second = list(map("\n".join, toy.hidden(rows, toy.foreign)))[:: -1 if knows == "dictionary" else 1]
    ours, theirs = (
        services.start_alignment(each, by=None, source_text=first, target_text=second) for each in (pair, other)
    )
    run_jobs()
    assert set(ours.matches.filter(is_chosen=True).values_list("source", "target")) == set(rows)
    assert not theirs.matches.filter(is_chosen=True).exists()


def test_a_job_that_is_cut_off_shows_nothing_and_can_be_repeated(pair, monkeypatch):
    alignment, api = services.start_alignment(pair, by=None, **PASTED), api_for(make_member(pair, Role.RESEARCHER))
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(jobs, "in_turns", lambda items, size: (exit() if last else items for last in (False, True)))
        jobs.align_short.work(jobs.Running(alignment.job), alignment.pk)
    assert Match.objects.exists()
    assert not api.get(f"/api/v1{URL}{alignment.pk}/sentences/").json()["results"]
    run_jobs()
    assert list(Match.objects.values_list("source", "target")) == ROWS
    assert not default_storage.exists(alignment.documents.name)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.7", "a.zip: Only plain text"),
        (zipped({"x/b.txt": b"\0\1\xff\0\0\0\0"}), "x/b.txt: The file is not text"),
        (zipped({"b.txt": "1 2 3"}), "No words"),
        (zipped({"b.txt": "a" * 1_100_000}), "more than 1 MB"),
        (zipped({"b.docx": docx(["a" * 5_100_000])}), "Unpacked"),
        (b"<html>" + b"<b>a" * 1001, "a.zip: This page has too many unclosed tags"),
        (b"a" * 5001, "longer than 5000"),
        (b"Satu dua. " * 11, "at most 10 sentences"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(pair, monkeypatch, data, message):
    monkeypatch.setattr(services, "MAX_MEGABYTES", 1)
    monkeypatch.setattr(jobs, "MAX_SENTENCES", 10)
    with pytest.raises(InputError, match=message):
        job = services.start_alignment(
            pair, by=None, source_file=SimpleUploadedFile("a.zip", data), target_text="a"
        ).job
        jobs.align_short.work(jobs.Running(job), **job.arguments)


def test_the_api_aligns_chooses_downloads_and_keeps(pair):
    owner, colleague, admin = (
        api_for(make_member(pair, role)) for role in (Role.RESEARCHER, Role.RESEARCHER, Role.ADMIN)
    )
    assert owner.post(f"/api/v1{URL}", {"source_text": "a"}).status_code == 400
    uploads = {
        "source_file": SimpleUploadedFile("id.zip", zipped({"a.txt": PASTED["source_text"], "b.txt": "Lain sekali."})),
        "target_file": SimpleUploadedFile("min.zip", zipped({"a.txt": PASTED["target_text"], "c.txt": "Qqq."})),
    }
    url = f"/api/v1{URL}{owner.post(f'/api/v1{URL}', uploads, format='multipart').json()['id']}/"
    assert admin.post(f"{url}keep/").status_code == 400
    run_jobs()
    assert owner.get(url).json()["unmatched"] == ["b.txt", "c.txt"]
    first = owner.get(f"{url}sentences/").json()["results"][0]["id"]
    refused = colleague.post(f"{url}choose/", {"drop": [first]}), colleague.delete(url), owner.post(f"{url}keep/")
    assert [response.status_code for response in refused] == [403] * 3
    assert owner.post(f"{url}choose/", {"drop": [first]}).json()["chosen"] == 5
    assert files.read_sentence_pairs(colleague.get(f"{url}file/?format=lines").getvalue()) == ROWS[1:]
    for _ in range(2):
        assert admin.post(f"{url}keep/", {"licence": "CC0"}).json()["size"] == 5
    assert owner.post(f"{url}choose/", {"min_score": 0.5}).json()["chosen"] == 6
    admin.post(f"{url}keep/")
    stranger = api_for(make_member(create_pair("ind", "jav"), Role.ADMIN))
    assert stranger.get(f"{url.replace('ind-min', 'ind-jav')}sentences/").status_code == 404
    assert owner.delete(url).status_code == 204
    assert sentences_of(Corpus.objects.get()) == ROWS


def test_the_page_keeps_a_refused_paste_and_bounds_the_queue(pair, monkeypatch):
    monkeypatch.setattr(services, "MAX_WAITING", 1)
    client = client_for(make_member(pair, Role.RESEARCHER))
    page = client.post(URL, {"source_text": "<b>Satu"}).text
    assert "For Minangkabau, either paste" in page
    assert "&lt;b&gt;Satu" in page
    assert "Waiting for a worker" in client.post(URL, PASTED, follow=True).text
    assert "waiting already" in client.post(URL, PASTED).text
    run_jobs()
    page = client.post(f"{URL}{Alignment.objects.get().pk}/choose/", {"percent": 100}, follow=True).text
    assert "Ticked: 0 of 6" in page
    assert "Keep the ticked" not in page


def test_an_administrator_pastes_reviews_and_keeps_on_a_phone(pair, browser):
    page = browser.page(make_member(pair, Role.ADMIN), PHONE)
    page.goto(URL)
    page.get_by_label("Text in Indonesian").fill(PASTED["source_text"])
    page.get_by_label("Text in Minangkabau").fill(PASTED["target_text"])
    page.get_by_role("button", name="Find the pairs").click()
    expect(page.locator(".job")).to_be_visible()
    run_jobs()
    page.get_by_label(SOURCES[0]).uncheck()
    expect(page.locator("#ticked")).to_contain_text("5 of 6")
    page.get_by_text("Keep as a text").click()
    page.get_by_role("button", name="Keep the ticked pairs").click()
    expect(page.locator(".notice.success")).to_be_visible()
    assert sentences_of(Corpus.objects.get()) == ROWS[1:]
