import csv

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from curation.dictionary.models import Origin
from curation.pairs.models import Role
from curation.pairs.services import create_pair
from curation.texts.services import add_sentences, add_text
from curation.training import services
from curation.wordlists.services import want_words
from tests.browser import assert_accessible, expect_no_jobs
from tests.helpers import add_translations, api_for, client_for, make_member, run_jobs
from tests.training import toy

API = "/api/v1/pairs/ind-min/"


def test_the_app_and_induce_give_the_same_proposals(db, tmp_path):
    seed, words = toy.pairs(0, 150), [*toy.WORDS[150:160], "Lalana", "gigiga dudulu"]
    sentences = [
        (f"{a} {c}", f"{b} {d}") for (a, b), (c, d) in zip(toy.pairs(100, 155), toy.pairs(101, 156), strict=True)
    ]
    text = [target for _, target in sentences[::-1]]
    sibling = [(word, word[:-1] + "e") for word in toy.WORDS[100:158]]
    pair = create_pair("ind", "mui")
    services.configure(pair, by=None, siblings=[toy.lender("ind", "jav", sibling).slug])
    add_sentences(pair, sentences, name="sentences")
    add_text(pair, text, name="text")
    toy.trained(pair, len(seed), engine="default", wanted=words)
    in_app = {
        (origin.translation.source.spelling, origin.details["rank"]): origin.translation
        for origin in Origin.objects.filter(kind="model").select_related("translation__source", "translation__target")
    }

    def written(name, lines):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return str(tmp_path / name)

    def table(name, rows):
        return written(name, ["source\ttarget", *map("\t".join, rows)])

    call_command(
        *("induce", "--seed", table("seed.tsv", seed[::-1]), "--words", written("words.txt", words)),
        *("--parallel", table("sentences.tsv", sentences), "--text", written("text.txt", text)),
        *("--sibling", table("ind-jav.tsv", sibling), "--top", "5", "--out", str(tmp_path / "out.tsv")),
    )
    rows = list(csv.DictReader((tmp_path / "out.tsv").read_text("utf-8-sig").splitlines(), delimiter="\t"))
    assert len(rows) == len(in_app) > len(words)
    for word in words:
        for rank, row in enumerate((row for row in rows if row["source"] == word), 1):
            assert in_app[word, rank].target.key == row["target"].lower()
            assert in_app[word, rank].probability == pytest.approx(float(row["probability"]), abs=1e-3)


def test_the_api_trains_reports_and_rolls_back(pair):
    api = api_for(make_member(pair, Role.ADMIN))
    assert api.post(API + "models/").status_code == 400
    assert api.patch(API + "training/settings/", {"engine": "none"}).status_code == 400
    assert api.patch(API + "training/settings/", {"siblings": ["ind-jav"]}).status_code == 400
    toy.lender("ind", "jav", [("air", "banyu")])
    api.patch(API + "training/settings/", {"siblings": ["ind-jav"]})
    settings = api.patch(API + "training/settings/", {"engine": "rules"}).json()
    assert (settings["engine"], settings["siblings"], settings["after_pairs"]) == ("rules", ["ind-jav"], 100)
    assert api.get(API + "training/").json()["serving"] is None
    add_translations(pair, toy.pairs(0, 150))
    want_words(pair, ["lalana"])
    for number in (1, 2):
        job = api.post(API + "models/").json()
        assert api.get(API + "training/").json()["training_job"] == job["id"]
        run_jobs()
        assert api.get(API + "training/").json()["serving"] == number
    rules, copy = api.get(API + "models/2/").json()["scores"]
    assert (rules["engine"], copy["engine"]) == ("rules", "copy")
    assert rules["first"]["low"] > copy["first"]["high"]
    assert api.post(API + "models/1/use/").json()["is_serving"]
    run_jobs()
    best = api.get(API + "proposals/?word=Lalana").json()["results"][0]["proposals"][0]
    assert (best["target"], best["origins"][0]["run"]) == ("lalano", 1)
    assert "Rules that fired" in best["origins"][0]["reasons"][0]


def test_the_api_triangulates(pair):
    toy.lender("ind", "jav", [("air", "banyu")])
    toy.lender("min", "jav", [("aia", "banyu")])
    api = api_for(make_member(pair, Role.ADMIN))
    (route,) = api.get(API + "triangulations/").json()["results"]
    assert route == {"first": "ind-jav", "second": "min-jav", "pivot": "jav"}
    assert api.post(API + "triangulations/", route).status_code == 202
    run_jobs()
    assert toy.proposed(pair, "air") == ["aia"]
    assert api.get(API + "proposals/").json()["results"][0]["proposals"][0]["origins"][0]["run"] is None


def test_no_pages_queries_grow_with_the_data(pair):
    admin = make_member(pair, Role.ADMIN)
    client, api = client_for(admin), api_for(admin)
    pages = ["models/", "models/1/", "models/proposals/", "reports/", "reports/earlier/", "texts/"]
    requests = [(client, f"/pairs/ind-min/{page}") for page in pages]
    requests += [(api, API + path) for path in ("models/", "proposals/", "reports/", "texts/", "training/")]

    def counts():
        for who, url in requests:
            with CaptureQueriesContext(connection) as queries:
                assert who.get(url).status_code == 200
            yield url, len(queries)

    add_text(pair, ["aia"], name="first")
    toy.trained(pair, engine="copy", wanted=["lalana"])
    few = dict(counts())
    add_text(pair, ["api"], name="second")
    want_words(pair, toy.WORDS[200:215])
    toy.train(pair)
    toy.train(pair)
    assert dict(counts()) == few


def test_an_administrator_trains_reads_the_report_and_rolls_back(transactional_db, pair, browser):
    toy.trained(pair, 150)
    page = browser.page(make_member(pair, Role.ADMIN))
    page.goto("/pairs/ind-min/models/settings/")
    page.get_by_label("Retrain every so many days").fill("7")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Retrain").click()
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    run_jobs()
    expect_no_jobs(page)
    expect(page.get_by_role("heading", name="Model 2 is in use")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Model 1").click()
    expect(page.get_by_role("row", name="Copy the word")).to_contain_text("n = ")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Use this model").click()
    expect(page.get_by_role("heading", name="Model 1 is in use")).to_be_visible()
    run_jobs()
    expect_no_jobs(page)
    page.goto("/pairs/ind-min/models/proposals/?q=lalana")
    page.get_by_text("lalano", exact=True).click()
    expect(page.get_by_text("Rules that fired").first).to_be_visible()
    page.get_by_role("link", name="Report", exact=True).click()
    expect(page.locator(".figure")).to_have_text(["100.0%", "Too little data", "Too little data"])
    assert_accessible(page)
    assert page.locator("img.plot").evaluate_all("plots => plots.filter(plot => plot.naturalWidth).length") == 3


def test_every_page_has_an_empty_state(pair):
    client = client_for(make_member(pair, Role.ADMIN))
    expected = {
        "models/": "No model is in use yet",
        "models/proposals/": "No proposals yet",
        "models/settings/": "Random seed",
        "models/triangulate/": "No two dictionaries",
        "models/plot.svg": "<svg",
        "reports/": "No report yet",
        "reports/earlier/": "No report yet",
        "texts/": "No texts yet",
    }
    for page, text in expected.items():
        assert text in client.get(f"/pairs/ind-min/{page}").text
