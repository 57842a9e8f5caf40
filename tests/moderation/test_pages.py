import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect

from curation.pairs.models import Dialect, Role
from curation.review.services import Submission, submit
from tests.browser import assert_accessible
from tests.helpers import add_translations, client_for, make_member
from tests.review.crowd import accepted, card_for, propose, statuses, work

LISTS = ["index", "reported", "stuck", "restricted", "speakers", "imports", "policy", "respell", "history"]


def quarrel_over(pair, headword):
    translations = propose(pair, [(headword, f"{headword}a", 0.5), (headword, f"{headword}<b>", 0.5)])
    reporter, *members = (make_member(pair) for _ in range(3))
    submit(pair, reporter, Submission("report", card_for(reporter, headword).id, reason="<i>odd</i>"))
    for member, translation in zip(members, translations, strict=True):
        work(member, {headword: [translation.target.spelling]})
    return translations[0], members[0]


def test_no_page_makes_more_queries_with_more_data(pair):
    client = client_for(make_member(pair, Role.MODERATOR))
    translation, speaker = quarrel_over(pair, "air")
    urls = [reverse(f"moderation:{name}", args=[pair.slug]) for name in LISTS]
    urls += [
        reverse("moderation:word", args=[pair.slug, translation.source_id]),
        reverse("moderation:speaker", args=[pair.slug, speaker.pk]),
        reverse("moderation:search", args=[pair.slug]) + "?q=a",
    ]

    def counts():
        client.post(reverse("moderation:restrict", args=[pair.slug, translation.target_id]), {"lift": ""})
        made = {}
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                response = client.get(url)
            assert response.status_code == 200
            assert not any(markup in response.text for markup in ("<b>", "<i>"))
            made[url] = len(queries)
        return made

    few = counts()
    propose(pair, [("air", "ayia", 0.6)])
    quarrel_over(pair, "api")
    work(speaker, {})
    assert all(count <= few[url] for url, count in counts().items())


def test_the_forms_reach_the_services(pair):
    client = client_for(make_member(pair, Role.MODERATOR))
    (water,) = add_translations(pair, [("air", "ajer")])

    def post(name, *keys, **data):
        response = client.post(reverse(f"moderation:{name}", args=[pair.slug, *keys]), data, follow=True)
        assert response.status_code == 200
        return response

    preview = post("respell", side="target", old="j", new="y", place="anywhere").context["preview"]
    post("preview", preview.pk)
    post("word", water.source_id, spelling="air", sense="water")
    post("add_translation", water.source_id, translation="aia")
    assert statuses(pair) == {("air", "ayer"): "imported", ("air", "aia"): "accepted"}
    assert post("imports", sample=5).status_code == 200
    assert water.assessment.in_review

    preview = post("policy", min_speakers=3, confidence=99.5, audit_share=5, recheck_share=0).context["preview"]
    post("preview", preview.pk)
    assert (pair.policy.confidence, pair.policy.audit_share) == (0.995, 0.05)
    assert post("policy", min_speakers=3, confidence="x").context["form"].errors


@pytest.mark.django_db(transaction=True)
def test_a_moderator_settles_a_dispute_in_the_browser(pair, browser):
    Dialect.objects.create(pair=pair, name="coast")
    quarrel_over(pair, "air")
    page = browser.page(make_member(pair, Role.MODERATOR))
    page.goto(reverse("moderation:index", args=[pair.slug]))
    page.get_by_role("link", name="Evidence").first.click()
    case = page.locator("section", has=page.get_by_role("heading", name="aira"))
    case.get_by_text("Origin and more").click()
    assert_accessible(page)
    case.get_by_label("coast").check()
    case.get_by_role("button", name="Accept with these").click()
    expect(case.get_by_role("heading")).to_contain_text("Accepted coast")
    assert accepted(pair) == {("air", "aira")}
    page.get_by_role("button", name="Undo").click()
    expect(case.get_by_role("heading")).to_contain_text("Disputed")
