import re

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from curation.dictionary.models import Status, Word
from curation.dictionary.services import WordSpec
from curation.moderation.spelling import edit_word
from curation.pairs.models import Role
from curation.pairs.services import create_pair
from curation.rules import findings, services
from curation.rules.entries import Entry
from curation.rules.selectors import entries_of, rules_of
from curation.training.evidence import gather
from inference.errors import InputError
from tests.browser import PHONE, assert_accessible
from tests.helpers import add_translations, api_for, client_for, make_member, run_jobs

KNOWN = [(word, word[:-1] + "ak") for word in ("duduk", "masuk", "busuk", "tusuk", "peluk", "buruk")]
UK = {"kind": "ending", "old": "uk", "new": "uak"}


@pytest.fixture
def bare(db):
    """A pair with no preset."""
    pair = create_pair("ind", "jav")
    add_translations(pair, [*KNOWN, ("produk", "produk"), ("bukan", "bukan"), ("anak", "anak")])
    return pair


@pytest.fixture
def moderator(bare):
    return make_member(bare, Role.MODERATOR)


def url(pair, path=""):
    return f"/api/v1/pairs/{pair.slug}/{path}"


def names(pair):
    return [rule.name for rule in rules_of(pair)]


def test_only_indonesian_minangkabau_starts_with_the_preset_and_deleted_rules_stay_deleted(pair, bare):
    assert (len(gather(pair).evidence.rules), rules_of(bare)) == (34, [])
    for entry in entries_of(pair):
        services.delete_rule(pair, entry.id)
    assert rules_of(pair) == []
    services.add_rule(pair, Entry.written("beginning", "me", "ma"))
    services.add_rule(pair, Entry.written(**UK))
    assert services.load_preset(pair) == 33
    assert names(pair)[:2] == ["me- → ma-", "-uk → -uak"]
    with pytest.raises(InputError, match="no ready-made"):
        services.load_preset(bare)


def test_a_rule_as_a_linguist_types_it_equals_the_clean_one():
    typed = Entry.written("ending", " -ING ", "-iang", ["-kan,  -an; kan"])
    assert typed == Entry.written("ending", "ing", "iang", ["kan", "an"])
    assert Entry.written("ending", "r", "∅").rule.replacement == ""


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"old": "-"}, "Give the letters"),
        ({"old": "uk$"}, "not plain letters"),
        ({"old": "a b"}, "one word at a time"),
        ({"new": "UK"}, "changes nothing"),
        ({"kind": "beginning", "suffixes": ["an"]}, "Only an ending"),
        ({"kind": "regex", "old": "(uk"}, "not a valid regular expression"),
        ({"kind": "regex", "old": "uk$"}, "in the list already"),
    ],
)
def test_a_rule_that_cannot_work_is_refused_and_changes_nothing(bare, moderator, fields, cause):
    services.add_rule(bare, Entry.written(**UK))
    response = api_for(moderator).post(url(bare, "rules/"), UK | fields)
    assert response.status_code == 400
    assert cause in response.data["detail"]
    assert names(bare) == ["-uk → -uak"]


def test_the_number_of_rules_is_limited(pair, monkeypatch):
    monkeypatch.setattr(services, "MAX_RULES", 34)
    with pytest.raises(InputError, match="at most 34"):
        services.add_rule(pair, Entry.written("beginning", "me", "ma"))


def test_the_api_adds_changes_moves_and_deletes(bare, moderator):
    api = api_for(moderator)
    first = api.post(url(bare, "rules/"), UK).data["id"]
    second = api.post(url(bare, "rules/"), {"kind": "regex", "old": "([ui])k$", "new": r"\1ak", "name": "k"}).data["id"]
    assert api.put(url(bare, f"rules/{second}/place/"), {"place": 1}).status_code == 204
    listed = api.get(url(bare, "rules/")).data["results"]
    assert [(each["rule"]["name"], each["record"]["hits"]) for each in listed] == [("k", 6), ("-uk → -uak", 6)]
    assert api.put(url(bare, f"rules/{second}/"), UK | {"new": "uek"}).status_code == 200
    assert api.delete(url(bare, f"rules/{second}/")).status_code == 404
    assert api.delete(url(bare, f"rules/{first}/")).status_code == 204
    assert names(bare) == ["-uk → -uek"]


def test_a_trial_follows_the_known_pairs_and_shows_no_restricted_word(bare, moderator):
    def tried():
        record = api_for(moderator).post(url(bare, "rule-trial/"), UK).data
        return record["hits"], record["matches"], [each["before"] for each in record["counter_examples"]]

    add_translations(bare, [("truk", "truak")], Status.PROPOSED)
    assert tried() == (6, 7, ["prod"])
    add_translations(bare, [("jeruk", "limau")], Status.ACCEPTED)
    assert tried() == (6, 8, ["jer", "prod"])
    Word.objects.filter(spelling="limau").update(restricted=True)
    assert tried() == (6, 7, ["prod"])
    assert rules_of(bare) == []


def test_suggestions_are_adopted_once(bare, moderator):
    api, suggestions = api_for(moderator), url(bare, "rule-suggestions/")
    assert [each["rule"]["name"] for each in api.get(suggestions).data["results"]] == ["-uk → -uak"]
    assert [api.post(suggestions).data["added"] for _ in range(2)] == [1, 0]
    assert (names(bare), api.get(suggestions).data["count"]) == (["-uk → -uak"], 0)


def test_on_a_large_dictionary_pages_wait_for_a_job_and_then_read_what_it_stored(bare, moderator, monkeypatch):
    def shown(path):
        caches["process"].clear()
        text = client.get(f"/pairs/{bare.slug}/rules/{path}").text
        return "Trying rules" in text, re.findall(r"right in \d+ of \d+", text)

    client, api = client_for(moderator), api_for(moderator)
    for old, new in ("k", "ak"), ("b", "p"):
        services.add_rule(bare, Entry.written("anywhere", old, new))
    small = [shown(""), shown("suggestions/"), api.get(url(bare, "rule-suggestions/")).data]
    assert small[1] == (False, ["right in 6 of 7"])
    monkeypatch.setattr(findings, "LARGE", 5)
    assert shown("") == shown("suggestions/") == (True, [])
    assert bare.jobs.count() == 1
    run_jobs()
    with monkeypatch.context() as unreadable:
        unreadable.setattr(findings, "known_pairs", None)
        assert [shown(""), shown("suggestions/"), api.get(url(bare, "rule-suggestions/")).data] == small

    edit_word(Word.objects.get(spelling="duduak"), moderator.user, WordSpec("duduk"))
    assert shown("suggestions/") == (True, [])
    # The API does not wait for the job.
    assert api.get(url(bare, "rule-suggestions/")).data["results"][0]["record"]["hits"] == 5
    assert shown("suggestions/") == (False, ["right in 5 of 7"])


def test_speakers_and_researchers_cannot_change_rules(bare):
    for role in (Role.SPEAKER, Role.RESEARCHER):
        assert api_for(make_member(bare, role)).post(url(bare, "rules/"), UK).status_code == 403


def test_the_list_takes_no_more_queries_for_more_rules_or_pairs(bare, moderator):
    def queries():
        caches["process"].clear()
        with CaptureQueriesContext(connection) as captured:
            assert client.get(f"/pairs/{bare.slug}/rules/").status_code == 200
        return len(captured)

    client = client_for(moderator)
    services.add_rule(bare, Entry.written(**UK))
    few = queries()
    for letter in "abcde":
        services.add_rule(bare, Entry.written("anywhere", letter, "x"))
    add_translations(bare, [(f"kata{n}", f"kato{n}") for n in range(30)])
    assert queries() == few


def test_a_linguist_tries_adds_adopts_reorders_and_deletes_rules_on_a_phone(browser, bare, moderator):
    page = browser.page(moderator, PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/pairs/{bare.slug}/rules/new/")
    page.get_by_label("Letters").fill("k")
    page.get_by_label("Become").fill("<b>")
    expect(page.locator("#trial")).to_contain_text("produ<b>")
    page.get_by_label("Become").fill("ak")
    expect(page.locator(".stats")).to_contain_text("75%")
    assert_accessible(page)
    page.get_by_role("button", name="Add the rule").click()
    page.get_by_role("link", name="Suggestions").click()
    page.get_by_role("button", name="Adopt: -uk").click()
    page.get_by_role("link", name="In use").click()
    page.get_by_role("button", name="Move up: -uk").click()
    expect(page.locator(".rules > li").first).to_contain_text("right in 6 of 7")
    assert_accessible(page)
    page.get_by_role("link", name="Edit: -k").click()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("The rule was deleted.")).to_be_visible()
    assert names(bare) == ["-uk → -uak"]
