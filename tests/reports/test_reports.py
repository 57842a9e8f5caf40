import csv
from datetime import timedelta

import pytest
from django.utils import timezone

from curation.dictionary.models import Origin, Status, Word
from curation.pairs.models import Dialect, Role
from curation.pairs.services import create_pair
from curation.reports import services, size, speakers
from curation.reports.models import Report
from curation.reports.sections import SECTIONS
from curation.reports.selectors import latest_precisions
from curation.review.models import Assessment, Policy
from curation.texts.services import add_counts, add_sentences
from tests.helpers import add_translations, api_for, client_for, make_member, run_jobs
from tests.review.crowd import propose, work
from tests.training import toy


def stored(pair):
    services.start_report(pair, Report.Occasion.REQUEST)
    run_jobs()
    return pair.reports.first()


def test_an_empty_pair_prints_no_figure(pair):
    report = stored(pair)
    page = client_for(make_member(pair, Role.RESEARCHER)).get(f"/pairs/ind-min/reports/{report.pk}/").text
    main = page[page.index('class="precisions"') : page.index("</main>")]
    assert main.count("Too little data") == 3 + len(SECTIONS) - 1
    assert "%" not in main.replace("95% Wilson", "")


def test_a_report_is_stored_after_training_with_every_plots_data(pair):
    run = toy.trained(pair, 300, engine="copy")
    report, researcher = pair.reports.get(), make_member(pair, Role.RESEARCHER)
    assert (report.occasion, report.run) == ("training", run)
    api, url = api_for(researcher), f"/api/v1/pairs/ind-min/reports/{report.pk}/"
    found = api.get(url).json()
    held_out = list(run.held_out.values_list("key", flat=True))
    changed = sum(word.endswith("a") for word in held_out)
    assert found["precisions"]["held_out"]["share"] == pytest.approx(1 - changed / len(held_out), abs=1e-6)
    assert found["precisions"]["audited"]["share"] is found["precisions"]["dictionary"]["share"] is None
    tables = found["tables"]
    assert [tables["mistakes"][0][key] for key in ("proposed", "instead_of", "count")] == ["-a", "-o", changed]
    rule = next(row for row in tables["rules"] if row["alone"]["right"] == changed)
    assert (rule["alone"]["total"], rule["first"]["right"]) == (changed, 0)
    assert tables["coverage"][-1]["first"] == found["precisions"]["held_out"]
    for name in SECTIONS:
        text = b"".join(api.get(f"{url}{name}.csv").streaming_content).decode("utf-8-sig")
        rows = list(csv.DictReader(text.splitlines()))
        assert len(rows) == len(tables[name])
        if name == "engines":
            assert [float(row["first_low"]) for row in rows] == [row["first"]["low"] for row in tables[name]]
    other = make_member(create_pair("ind", "jav"), Role.ADMIN)
    assert api_for(other).get(url.replace("ind-min", "ind-jav")).status_code == 404


def test_held_out_words_are_told_apart_by_origin(pair):
    first = toy.trained(pair, 40, engine="copy")
    began_as_proposals = add_translations(pair, toy.pairs(40, 200), Status.ACCEPTED)
    Origin.objects.bulk_create(Origin(translation=each, kind="model", run=first) for each in began_as_proposals)
    add_translations(pair, toy.pairs(200, 240), Status.ACCEPTED)
    held_out = set(toy.train(pair).held_out.values_list("key", flat=True))
    rows = pair.reports.first().figures["tables"]["origins"]
    spans = {"import": toy.WORDS[:40], "machine": toy.WORDS[40:200], "people": toy.WORDS[200:240]}
    assert {row["origin"]: row["first"]["total"] for row in rows} == {
        origin: len(held_out.intersection(words)) for origin, words in spans.items()
    }


def test_a_restricted_word_is_no_example_of_a_mistake(pair):
    toy.trained(pair, 100, engine="copy")
    example = pair.reports.first().figures["tables"]["mistakes"][0]["example"].split()[-1]
    client, report = client_for(make_member(pair, Role.RESEARCHER)), pair.reports.first()
    urls = [f"{root}/pairs/ind-min/reports/{report.pk}/" for root in ("", "/api/v1")]
    assert all(example in client.get(url).text for url in urls)
    Word.objects.filter(spelling=example).update(restricted=True)
    assert not any(example in client.get(url).text for url in urls)


def test_speakers_answers_give_the_audit_agreement_and_dialects(pair):
    Policy.objects.create(pair=pair, audit_share=1, recheck_share=0)
    agam, _silent = (Dialect.objects.create(pair=pair, name=name) for name in ("Agam", "Pasisia"))
    truth = {word: [word + "k"] for word in toy.WORDS[:20]}
    right_first = toy.WORDS[:15]
    odds = {word: (0.7, 0.2) if word in right_first else (0.2, 0.7) for word in truth}
    propose(pair, [(word, word + end, p) for word in truth for end, p in zip("kh", odds[word], strict=True)])
    for _ in range(4):
        work(make_member(pair, dialect=agam), truth)
    audited = latest_precisions(pair)["audited"]
    assert (audited["right"], audited["total"]) == (15, 20)
    tables = stored(pair).figures["tables"]
    assert tables["agreement"][0]["alpha"] == tables["agreement"][0]["agreed"] == 1
    assert [(row["dialect"], row["speakers"], row["first"]["share"]) for row in tables["dialects"]] == [
        ("Agam", 4, 0.75),
        ("Pasisia", 0, None),
    ]
    assert tables["growth"][-1]["accepted"] == tables["dialects"][0]["accepted"] == 20


def test_only_finished_blind_reviews_count(pair):
    translations = add_translations(pair, toy.pairs(0, 30), Status.ACCEPTED)
    outcomes = [True] * 19 + [False] + [None] * 10
    Assessment.objects.bulk_create(
        Assessment(translation=translation, is_rechecked=True, survived=survived)
        for translation, survived in zip(translations, outcomes, strict=True)
    )
    assert speakers.blind_reviews(pair)["share"] == 0.95


def test_growth_is_cumulative_by_the_day_of_acceptance(pair):
    now = timezone.now()
    add_translations(pair, toy.pairs(0, 5), created_at=now - timedelta(days=9))
    add_translations(pair, toy.pairs(5, 7), Status.ACCEPTED, created_at=now - timedelta(days=9), accepted_at=now)
    add_translations(pair, toy.pairs(7, 9), Status.REJECTED)
    assert [(row["imported"], row["accepted"]) for row in size.growth_rows(pair)] == [(0, 0), (5, 0), (5, 2)]


def test_coverage_counts_running_words_of_known_pairs_only(pair):
    add_translations(pair, [("yang", "nan")])
    add_translations(pair, [("air", "aia")], Status.PROPOSED)
    add_counts(pair, [("Nan", 300), ("aia", 700)], name="counts")
    add_sentences(pair, [("yang air", "nan aia")], name="short")
    covered = {(row["text"], row["language"]): row["covered"] for row in size.text_rows(pair)}
    assert 0.01 < covered.pop(("wordfreq", "ind")) < 0.05
    assert covered == {("counts", "min"): 0.3, ("short", "min"): None, ("short", "ind"): None}


def test_a_report_is_stored_each_week(pair):
    create_pair("ind", "jav")
    add_translations(pair, toy.pairs(0, 1))
    for days, expected in [(0, 1), (6, 1), (7, 2)]:
        Report.objects.update(created_at=timezone.now() - timedelta(days=days))
        services.start_weekly_reports()
        run_jobs()
        assert Report.objects.count() == expected
