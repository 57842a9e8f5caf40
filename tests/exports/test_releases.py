import hashlib
import io
import zipfile

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pycldf import Dataset
from simplepybtex.database import parse_string

from curation.dictionary.models import Example, Status
from curation.dictionary.services import WordSpec
from curation.exports.licences import is_compatible
from curation.exports.releases import datasheet
from curation.exports.releases.citation import bibtex
from curation.exports.releases.services import start_release
from curation.pairs.models import Licence, Role
from curation.pairs.services import create_pair
from curation.reports.estimates import estimate
from inference.errors import InputError
from tests.exports.samples import add, body, json_lines, make_import, restrict, table, unzipped
from tests.helpers import api_for, client_for, make_member, make_user, run_jobs
from tests.review.crowd import propose, work

PAGES = "/pairs/ind-min/releases/"
API = "/api/v1" + PAGES


def release(pair, **choices):
    start_release(pair, by=make_user(), **choices)
    run_jobs()
    return pair.releases.first()


def archive(made):
    with made.archive.storage.open(made.archive.name) as file:
        return file.read()


def files(made):
    return {name.removeprefix(made.name + "/"): data for name, data in unzipped(archive(made)).items()}


def publish(pair):
    pair.is_public = True
    pair.save()


def test_a_release_is_whole_checkable_and_frozen(sample, tmp_path):
    api = api_for(make_member(sample, Role.ADMIN))
    assert api.post(API, {"author": "Nagari Agam", "notes": "First harvest"}).status_code == 202
    run_jobs()
    shown, data = api.get(API + "1/").json(), body(api.get(API + "1/file/"))
    assert (shown["sha256"], shown["size"]) == (hashlib.sha256(data).hexdigest(), len(data))
    assert shown["citation"].startswith("Nagari Agam. (") and shown["citation"].endswith(PAGES + "1/")
    sheet = shown["sheet"]
    assert (sheet["statuses"], sheet["origins"]) == ({"accepted": 2, "imported": 4}, {"import": 4, "speaker": 2})

    inside = files(sample.releases.get())
    sums = dict(line.split("  ")[::-1] for line in inside.pop("SHA256SUMS").decode().splitlines())
    assert sums == {name: hashlib.sha256(content).hexdigest() for name, content in inside.items()}
    assert len(json_lines(inside["pairs.jsonl"])) == len(table(inside["pairs.csv"])) == 6
    assert [table(inside["pairs.csv"])[1][column] for column in ("source", "source_language")] == ["air", "id"]
    for wanted in ("First harvest", shown["citation"], "Named Speaker", "Audited precision: too little data"):
        assert wanted in inside["README.txt"].decode()
    assert not [word for word in (b"inyiak", b"Shy", b"padih") if word in b" ".join(inside.values())]
    zipfile.ZipFile(io.BytesIO(data)).extractall(tmp_path)
    assert Dataset.from_metadata(next(tmp_path.glob("*/cldf/*.json"))).validate()

    sample.translations.update(status=Status.REJECTED)
    sample.target_name, sample.licence = "Baso Minang", Licence.CC0
    sample.save()
    assert (api.get(API + "1/").json(), body(api.get(API + "1/file/"))) == (shown, data)


def test_the_data_sheet_counts_speakers_and_words_its_precision(pair):
    propose(pair, [("air", "aia", 0.8), ("air", "ayir", 0.4)])
    cards = [work(make_member(pair), {"air": ["aia"]}) for _speaker in range(2)]
    make_member(pair)
    sheet = release(pair).sheet
    assert (sheet["pairs"], sheet["speakers"], sheet["answers"]) == (1, 2, sum(map(len, cards)))
    sheet["precision"]["audited"] = estimate(90, 100)
    assert ("Audited precision", "90.0% (82.6% to 94.5%, n = 100)") in datasheet.sections(sheet)[-1].figures


def test_changes_since_the_last_release_never_name_a_restricted_word(sample):
    assert "changes.csv" not in files(release(sample))
    add(sample, "padi", "-padi", make_import(sample))
    sample.translations.filter(target__spelling="nan").update(status=Status.ACCEPTED)
    sample.translations.filter(target__spelling="=a").update(status=Status.REJECTED)
    sample.translations.filter(target__spelling="aia").update(votes_for=9)
    restrict(sample.words.get(spelling="ayia"))
    second = release(sample)
    assert (second.number, second.sheet["changes"]) == (2, {"since": 1, "added": 1, "changed": 1, "removed": 2})
    columns = ("change", "target", "status", "previous_status")
    assert {tuple(row[column] for column in columns) for row in table(files(second)["changes.csv"])} == {
        ("added", "'-padi", "imported", ""),
        ("changed", "nan", "accepted", "imported"),
        ("removed", "'=a", "", "imported"),
    }


def test_pairs_that_come_only_from_an_unfit_licence_are_left_out_and_counted(pair):
    unknown, commercial, free = (make_import(pair, name) for name in ("", "CC BY-NC 4.0", "MIT"))
    add(pair, "a", "gone1", unknown)
    with pytest.raises(InputError, match="would be empty"):
        release(pair)
    add(pair, "b", "gone2", unknown, commercial, status=Status.ACCEPTED)
    add(pair, "c", "kept1", unknown, free)
    typed = add(pair, "d", "kept2", commercial, make_member(pair))
    Example.objects.create(word=typed.target, text="gone example", batch=commercial)
    assert "2 pairs will be left out" in client_for(make_member(pair, Role.ADMIN)).get(PAGES).text

    inside = files(release(pair))
    assert [row["target"] for row in json_lines(inside["pairs.jsonl"])] == ["kept1", "kept2"]
    assert b"2 pairs were left out" in inside["README.txt"] and b"gone" not in b" ".join(inside.values())
    whole = release(pair, include_unlicensed=True)
    assert whole.sheet["pairs"] == 4 and b"2 pairs come only from" in files(whole)["README.txt"]


@pytest.mark.parametrize(
    ("names", "fits"),
    [
        (["CC0 1.0", "cc-zero", "Public Domain", "https://creativecommons.org/publicdomain/zero/1.0/"], set(Licence)),
        (
            ["CC BY 4.0", "cc-by-3.0", "Creative Commons Attribution 4.0 International", "MIT License", "Apache-2.0"],
            set(Licence) - {Licence.CC0},
        ),
        (["CC BY-SA 4.0", "https://creativecommons.org/licenses/by-sa/3.0/"], {Licence.CC_BY_SA}),
        (["CC BY-NC 4.0", "Creative Commons Attribution-NonCommercial-ShareAlike"], {Licence.CC_BY_NC_SA}),
        (["", "none stated", "CC BY-ND 4.0", "CC BY-SA 1.0", "GPL 3", "All rights reserved", "MIT, for us"], set()),
    ],
)
def test_licences(names, fits):
    for name in names:
        assert {ours for ours in Licence if is_compatible(name, ours)} == fits, name


def test_strangers_get_a_release_only_while_the_pair_is_public(sample):
    data = archive(release(sample))
    addresses = [base + rest for base in (PAGES, API) for rest in ("", "1/", "1/file/")]
    assert {Client().get(address).status_code for address in addresses} == {302, 401}
    publish(sample)
    assert {Client().get(address).status_code for address in addresses} == {200}
    assert body(Client().get(PAGES + "1/file/")) == data
    assert "Make a release" not in Client().get(PAGES).text
    assert api_for(make_member(sample, Role.MODERATOR)).post(API).status_code == 403


@pytest.mark.parametrize(
    ("word", "is_closed"),
    [
        (WordSpec("nan"), True),
        (WordSpec("biso", "noun"), True),
        (WordSpec("janiah"), True),  # in an example
        (WordSpec("biso", "name"), False),
        (WordSpec("padih"), False),
    ],
)
def test_restricting_a_word_closes_the_releases_that_hold_it(sample, word, is_closed):
    publish(sample)
    release(sample)
    assert Client().get(PAGES + "1/file/").status_code == 200
    restrict(add(sample, "x", word, status=Status.PROPOSED).target)
    assert {Client().get(base + "1/file/").status_code for base in (PAGES, API)} <= ({401, 403} if is_closed else {200})
    assert ("since been restricted" in Client().get(PAGES + "1/").text) == is_closed
    assert client_for(make_member(sample, Role.MODERATOR)).get(PAGES + "1/file/").status_code == 200
    release(sample)
    assert Client().get(PAGES + "2/file/").status_code == 200


def test_a_withdrawn_release_keeps_its_number_and_its_page(sample):
    publish(sample)
    release(sample)
    api = api_for(make_member(sample, Role.ADMIN))
    assert api.put(API + "1/withdrawal/", {"withdrawn": True}).json()["withdrawn"]
    assert Client().get(PAGES + "1/file/").status_code == 403
    assert "was withdrawn" in Client().get(PAGES + "1/").text
    second = release(sample)
    assert (second.number, second.sheet["changes"]) == (2, None)
    api.put(API + "1/withdrawal/", {"withdrawn": False})
    assert Client().get(PAGES + "1/file/").status_code == 200


def test_a_double_click_or_a_repeated_job_makes_one_release(sample):
    start_release(sample, by=make_user())
    release(sample)
    sample.jobs.update(state="queued")
    run_jobs()
    assert sample.releases.count() == 1


def test_a_demo_release_says_so_even_in_its_citation(db):
    pair = create_pair("ind", "min", is_demo=True)
    add(pair, "air", "aia", make_import(pair))
    made = release(pair, author="Amir, S.; R&D {group")
    assert b"model-written and unchecked" in files(made)["README.txt"]
    [entry] = parse_string(bibtex(made), "bibtex").entries.values()
    assert "model-written" in entry.fields["title"] and len(entry.persons["author"]) == 2


def test_pages_make_no_more_queries_as_releases_and_imports_grow(sample):
    client = client_for(make_member(sample, Role.ADMIN))

    def queries():
        add(sample, "x", f"y{sample.releases.count()}", make_import(sample, "unknown"))
        release(sample)
        client.get(PAGES + "1/")
        with CaptureQueriesContext(connection) as made:
            for address in (PAGES, PAGES + "1/", API, "/pairs/ind-min/export/"):
                assert client.get(address).status_code == 200
        return len(made)

    assert queries() == queries()
