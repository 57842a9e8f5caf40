"""Part of speech and gender, from an import to a translation."""

import io

import pytest
from django.core.management import call_command

from curation.dictionary.models import Status, Translation
from curation.grammar.selectors import word_features
from curation.imports import files
from curation.moderation.services import send_for_review
from curation.pairs.models import Pair
from curation.pairs.services import create_pair
from curation.training.triangulation import start_triangulation
from curation.translating import serving
from curation.translating.services import nudge
from tests.grammar.pairs import imported
from tests.helpers import make_member, run_jobs
from tests.review.crowd import work
from tests.transfer.words import needs_parser

HINDI = [["table", "मेज़", "n", "f"], ["buy", "ख़रीद", "vblex", ""]]
URDU = [["میز", "मेज़", "n", "f"], ["خرید", "ख़रीद", "vblex", ""]]


def accept_everything(pair):
    truth = {
        source: [target] for source, target in pair.translations.values_list("source__spelling", "target__spelling")
    }
    for _ in range(6):
        work(make_member(pair), truth)
    assert set(Translation.objects.filter(pair=pair).values_list("status", flat=True)) == {Status.ACCEPTED}


@pytest.mark.parametrize("format_", ["tsv", "xlsx", "lift"])
def test_import_review_and_export_keep_them(db, tmp_path, format_):
    pair = imported("eng", "hin", HINDI)
    send_for_review(pair, by=None)
    accept_everything(pair)
    assert sorted(map(list, word_features(pair))) == sorted(HINDI)
    out = tmp_path / f"words.{format_}"
    call_command("export_dictionary", source="eng", target="hin", format=format_, out=out, stdout=io.StringIO())
    exported = [
        [one.spelling, other.spelling, one.part_of_speech, other.gender]
        for one, other, *_ in files.read_records(out, source="eng", target="hin")
    ]
    assert sorted(exported) == sorted(HINDI)


@needs_parser
def test_urdu_is_proposed_through_hindi_with_its_genders(db):
    lenders = imported("eng", "hin", HINDI), imported("urd", "hin", URDU)
    Pair.objects.update(lends_to_models=True)
    urdu = create_pair("eng", "urd")
    start_triangulation(urdu, *(lender.slug for lender in lenders))
    run_jobs()
    accept_everything(urdu)
    assert sorted(word_features(urdu)) == [("buy", "خرید", "vblex", ""), ("table", "میز", "n", "f")]
    nudge(urdu)
    run_jobs()
    assert serving.translate(urdu, ["I bought the table."])[0].text == "میں نے میز خریدی۔"
