"""The page, the API and the command."""

import io
from dataclasses import replace
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from curation.dictionary.models import Example
from curation.exports.formats import FORMATS
from curation.exports.models import PreparedExport
from curation.exports.tasks import delete_old_exports
from curation.pairs.models import Role
from tests.exports.samples import body, exported, restrict, table, workbook
from tests.helpers import api_for, client_for, make_member, run_jobs
from tests.review.crowd import propose, work

PAGE = "/pairs/ind-min/export/"
API = "/api/v1/pairs/ind-min/"


@pytest.fixture
def researcher(sample):
    return make_member(sample, Role.RESEARCHER)


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setitem(FORMATS, "xlsx", replace(FORMATS["xlsx"], max_at_once=2, max_pairs=6))


def run(out, *options, format="tsv"):
    arguments = ["--source", "id", "--target", "Minangkabau", "--format", format, "--out", str(out), *options]
    call_command("export_dictionary", *arguments, stderr=(said := io.StringIO()))
    return said.getvalue()


def test_page_api_and_command_give_the_same_file(sample, researcher, tmp_path):
    choices = {
        "format": "tsv",
        "headword": "target",
        "status": ["accepted"],
        "dialect": ["Agam"],
        "until": "2026-01-01",
    }
    page = client_for(researcher).post(PAGE, choices)
    api = api_for(researcher).get(API + "export/", choices, HTTP_ACCEPT="text/tab-separated-values")
    options = ["--headword", "min", "--status", "accepted", "--dialect", "Agam", "--until", "2026-01-01"]
    assert "Wrote 1 " in run(tmp_path / "out.tsv", *options)
    assert body(page) == body(api) == (data := (tmp_path / "out.tsv").read_bytes())
    assert [(row["source"], row["target"]) for row in table(data, "\t")] == [("aia", "air")]
    assert page["Content-Disposition"] == f'attachment; filename="min-ind-{timezone.localdate()}.tsv"'


def test_a_public_dictionary_is_exported_by_researchers_only(sample):
    sample.is_public = True
    sample.save()
    for client in (Client(), client_for(make_member(sample))):
        assert client.post(PAGE, {"format": "csv"}).status_code in (302, 403)
        for address in ("export/?format=csv", "export/votes/"):
            assert client.get(API + address).status_code in (401, 403)


def test_only_a_moderator_gets_restricted_words_and_only_on_asking(sample, researcher):
    asking = {"format": "csv", "restricted": "true"}
    assert client_for(researcher).post(PAGE, asking).status_code == 403
    assert client_for(researcher).get(PAGE + "count/", asking).status_code == 403
    assert api_for(researcher).get(API + "export/", asking).status_code == 403
    assert api_for(researcher).post(API + "exports/", asking).status_code == 403
    moderator = api_for(make_member(sample, Role.MODERATOR))
    assert b"inyiak" in body(moderator.get(API + "export/", asking))
    assert b"inyiak" not in body(moderator.get(API + "export/", {"format": "csv"}))


@pytest.mark.parametrize("query", ["", "format=doc", "format=csv&dialect=Solok", "format=csv&since=0001-01-01"])
def test_the_api_refuses_bad_choices_before_it_streams(researcher, query):
    assert api_for(researcher).get(f"{API}export/?{query}").status_code == 400


def test_the_page_keeps_the_choices_beside_an_error(researcher):
    page = client_for(researcher).post(PAGE, {"format": "lift", "since": "2025-02-01", "until": "2025-01-01"}).text
    assert "The first date is after" in page and 'value="2025-02-01"' in page


def test_a_long_file_is_made_by_a_worker_for_whoever_asked(sample, researcher, small_limits):
    api = api_for(researcher)
    assert "/api/v1/pairs/ind-min/exports/" in api.get(API + "export/?format=xlsx").json()["detail"]
    asked, again = (api.post(API + "exports/", {"format": "xlsx", "since": "2020-01-01"}) for _twice in range(2))
    assert (asked.status_code, asked.json()["ready"], again.json()["id"]) == (202, False, asked.json()["id"])
    address = f"{API}exports/{asked.json()['id']}/"
    assert api.get(address + "file/").status_code == 404
    run_jobs()
    assert api.get(address).json()["ready"]
    assert workbook(body(api.get(address + "file/"))).active.max_row == 7
    assert api_for(make_member(sample, Role.ADMIN)).get(address + "file/").status_code == 404

    PreparedExport.objects.update(created_at=timezone.now() - timedelta(days=3))
    assert api.get(address + "file/").status_code == 404
    delete_old_exports()
    assert not PreparedExport.objects.exists()


def test_a_former_moderator_loses_their_file_of_restricted_words(sample):
    member = make_member(sample, Role.MODERATOR)
    pk = api_for(member).post(API + "exports/", {"format": "csv", "restricted": True}).json()["id"]
    run_jobs()
    assert b"inyiak" in body(client_for(member).get(f"{PAGE}files/{pk}/"))
    member.role = Role.RESEARCHER
    member.save()
    assert client_for(member).get(f"{PAGE}files/{pk}/").status_code == 404


def test_past_a_formats_limit_nothing_is_started(sample, researcher, small_limits):
    page = client_for(researcher).post(PAGE, {"format": "xlsx", "status": ["accepted", "imported", "proposed"]})
    assert "Excel holds at most 6 pairs, and this has 7" in page.text
    assert not sample.jobs.exists()


def test_a_failed_command_leaves_the_old_file_and_no_other(sample, tmp_path):
    out = tmp_path / "out.xlsx"
    out.write_bytes(b"old")
    Example.objects.create(word=sample.words.get(spelling="nan"), text="a" * 40_000)
    with pytest.raises(CommandError, match="more text than a cell"):
        run(out, format="xlsx")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
    run(out)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [exported(sample, "tsv")]


def test_a_workbook_that_cannot_be_made_is_an_error_and_not_a_broken_download(sample, researcher):
    Example.objects.create(word=sample.words.get(spelling="nan"), text="a" * 40_000)
    assert "more text than a cell" in api_for(researcher).get(API + "export/?format=xlsx").json()["detail"]


def test_the_command_names_what_is_wrong(sample, tmp_path):
    for out, options, cause in [
        (tmp_path / "missing" / "out.tsv", [], "no folder .*missing"),
        (tmp_path, [], tmp_path.name),
        (tmp_path / "out.tsv", ["--headword", "jav"], "ind or min"),
        (tmp_path / "out.tsv", ["--target", "jav"], "no pair"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run(out, *options)
    assert not list(tmp_path.iterdir())


def test_votes_come_under_pseudonyms(pair):
    proposals = propose(pair, [("air", "aia", 0.8), ("air", "=ayir", 0.4), ("harimau", "inyiak", 0.8)])
    for name in ("First Speaker", "Second Speaker"):
        work(make_member(pair, name=name, credit_by_name=True), {"air": ["aia"], "harimau": ["inyiak"]})
    restrict(proposals[-1].target)
    researcher = make_member(pair, Role.RESEARCHER)
    data = body(api_for(researcher).get(API + "export/votes/"))
    assert data == body(client_for(researcher).get(PAGE + "votes/"))
    assert b"Speaker" not in data and b"inyiak" not in data
    votes = {(row["speaker"], row["target"], row["ticked"], row["date"]) for row in table(data)}
    today = str(timezone.localdate())
    assert votes >= {
        ("person-1", "aia", "1", today),
        ("person-1", "'=ayir", "0", today),
        ("person-2", "aia", "1", today),
    }
