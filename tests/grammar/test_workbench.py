import pytest
from django.urls import reverse
from playwright.sync_api import expect

from curation.grammar.selectors import has_grammar, rules_of
from curation.pairs.models import Pair, Role
from curation.translating.services import nudge
from inference.sentences.transfer import parser
from inference.sentences.transfer.rules import DEFAULT_RULES
from tests.browser import assert_accessible
from tests.helpers import api_for, client_for, make_member, run_jobs
from tests.transfer.words import needs_parser

QUESTION = "Has the bell rung?"
KYA_LAST = DEFAULT_RULES + "+Q -> ... Q\n"


def page_of(pair):
    return reverse("grammar:index", args=[pair.slug])


def api_of(pair, rest="grammar/"):
    return f"/api/v1/pairs/{pair.slug}/{rest}"


@pytest.mark.parametrize(
    ("source", "target", "offered"),
    [
        ("eng", "hin", True),
        ("eng-IN", "urd-PK", True),
        ("hin", "eng", False),
        ("eng", "hin-Latn", False),
        ("eng", "mar", False),
    ],
)
def test_it_is_offered_from_english_into_hindi_or_urdu(source, target, offered):
    assert has_grammar(Pair(source_code=source, target_code=target)) is offered


def test_another_pair_is_told_so_and_can_save_nothing(pair):
    moderator = make_member(pair, Role.MODERATOR)
    assert "from English into Hindi or Urdu" in client_for(moderator).get(page_of(pair)).text
    assert api_for(moderator).put(api_of(pair), {"rules": KYA_LAST}).status_code == 400


def test_saving_and_resetting_on_the_page(hindi, moderator):
    client = client_for(moderator)
    client.post(page_of(hindi), {"rules": KYA_LAST.replace("\n", "\r\n"), "save": ""})
    assert rules_of(hindi) == KYA_LAST
    refused = client.post(page_of(hindi), {"rules": "SV -> S V\nSVO -> <b> V", "save": ""}).text
    assert "Line 2: the order must name" in refused and "SVO -&gt; &lt;b&gt; V</textarea>" in refused
    assert rules_of(hindi) == KYA_LAST
    client.post(reverse("grammar:reset", args=[hindi.slug]))
    assert rules_of(hindi) == DEFAULT_RULES
    assert list(hindi.events.values_list("kind", flat=True)[:2]) == ["grammar.reset", "grammar.edited"]


@needs_parser
def test_a_trial_saves_nothing_and_saved_rules_need_no_training(hindi, moderator, worker):
    api = api_for(moderator)

    def translated():
        return api.post(api_of(hindi, "translate/"), {"text": QUESTION, "engine": "transfer"}).json()["text"]

    def trial():
        return api.post(api_of(hindi, "grammar/trials/"), {"text": QUESTION, "rules": KYA_LAST, "romanised": True})

    assert trial().status_code == 202
    run_jobs()
    (line,) = trial().json()["lines"]
    assert line["text"] == "ghanṭī bajī hai kyā?"
    assert line["explanation"]["sentences"][0]["clauses"][0]["placements"] == ["+Q -> ... Q"]
    assert translated() == "क्या घंटी बजी है?"
    assert api.put(api_of(hindi), {"rules": KYA_LAST}).json()["is_standard"] is False
    assert translated() == "घंटी बजी है क्या?"
    assert api.delete(api_of(hindi)).status_code == 204
    assert translated() == "क्या घंटी बजी है?"


def test_without_the_parser_the_page_says_how_to_install_it(hindi, moderator, monkeypatch):
    monkeypatch.setattr(parser, "find_spec", lambda name: None)
    assert "pip install" in client_for(moderator).get(page_of(hindi)).text
    assert (
        "pip install" in api_for(moderator).post(api_of(hindi, "grammar/trials/"), {"text": QUESTION}).json()["detail"]
    )


@needs_parser
def test_the_translate_page_shows_the_parse_the_rule_and_what_is_outside_the_grammar(hindi, worker):
    nudge(hindi)
    run_jobs()
    asked = {"text": "She bought the guitar.\nOh, the big dog!", "engine": "transfer"}
    page = client_for(make_member(hindi)).post(reverse("translating:index", args=[hindi.slug]), asked).text
    for shown in "SVO -&gt; S O V", "<td>nsubj</td>", "outside the grammar", 'name="word" value="guitar"':
        assert shown in page


@needs_parser
def test_editing_and_trying_in_a_browser(browser, hindi, moderator, worker):
    nudge(hindi)
    run_jobs()
    page = browser.page(moderator)
    page.goto(page_of(hindi))
    page.get_by_label("An English sentence").fill(QUESTION)
    page.get_by_label("Transfer rules").fill(KYA_LAST)
    page.get_by_role("button", name="Try the rules").click()
    expect(page.locator(".output")).to_have_text("घंटी बजी है क्या?")
    assert_accessible(page)
    assert rules_of(hindi) == DEFAULT_RULES
    page.get_by_role("button", name="Save the rules").click()
    expect(page.get_by_text("Edited", exact=True)).to_be_visible()
