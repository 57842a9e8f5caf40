from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from curation.dictionary.services import WordSpec
from curation.exports.selectors import export_of
from curation.pairs.services import create_pair
from inference.errors import InputError
from tests.exports.samples import add, exported, json_lines
from tests.filling import fill
from tests.helpers import add_translations

IMPORTED = ["=a", "biso", "biso", "nan"]
EVERYTHING = ["=a", "aia", "ayia", "biso", "biso", "nan"]


def headwords(pair, **choices):
    return [row["source"] for row in json_lines(exported(pair, "jsonl", headword="target", **choices))]


def test_filters(sample):
    add(create_pair("ind", "jav"), "air", "banyu")
    day = date(2025, 8, 17)
    expected = [
        ({}, EVERYTHING),
        ({"status": ["accepted"]}, ["aia", "ayia"]),
        ({"status": ["proposed", "rejected"]}, ["nasiak", "padih"]),
        ({"dialect": ["agam"]}, ["=a", "aia", "biso", "biso", "nan"]),
        ({"dialect": ["Agam", "Pasisia"]}, EVERYTHING),
        ({"origin": ["import"]}, IMPORTED),
        ({"origin": ["model"]}, []),
        ({"since": day, "until": day}, ["aia", "ayia"]),
        ({"since": date(2025, 8, 18)}, IMPORTED),
        ({"until": date(2025, 8, 16)}, []),
        ({"status": ["accepted"], "dialect": ["Pasisia"], "origin": ["speaker"]}, ["ayia"]),
        ({"restricted": True}, ["=a", "aia", "ayia", "biso", "biso", "inyiak", "nan"]),
    ]
    assert [(choices, headwords(sample, **choices)) for choices, _words in expected] == expected


def test_dates_are_days_where_the_site_is(sample, settings):
    settings.TIME_ZONE = "Pacific/Kiritimati"
    day = date(2025, 8, 18)
    assert [row["date"] for row in json_lines(exported(sample, "jsonl", since=day, until=day))] == ["2025-08-18"] * 2


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"dialect": ["Solok"]}, "Solok.*Agam, Pasisia"),
        ({"since": date(2025, 2, 1), "until": date(2025, 1, 1)}, "after"),
        ({"since": date(1, 1, 1)}, "year"),
    ],
)
def test_a_bad_filter_names_its_cause(sample, choices, cause):
    with pytest.raises(InputError, match=cause):
        exported(sample, "csv", **choices)


def test_either_language_comes_first_in_its_own_order(db):
    pair = create_pair("ind", "min", target_alphabet="a n ng o")
    add_translations(pair, [("a", "nga"), ("c", "no"), ("b", "oa")])
    columns = ("source", "target", "source_language", "target_language")
    by_source, by_target = (json_lines(exported(pair, "jsonl", headword=side)) for side in ("", "target"))
    assert [row["source"] for row in by_source] == ["a", "b", "c"]
    assert [row["source"] for row in by_target] == ["no", "nga", "oa"]
    assert [by_target[0][column] for column in columns] == ["no", "c", "min", "id"]


def test_a_restricted_word_is_not_quoted_either(sample):
    add(sample, WordSpec("kakek", sense="like inyiak"), "angku")
    assert b"inyiak" not in exported(sample, "jsonl")
    assert exported(sample, "jsonl", restricted=True).count(b"inyiak") == 3


def test_only_proposals_show_a_probability(sample):
    sample.translations.update(probability=0.25)
    rows = json_lines(exported(sample, "jsonl", status=["accepted", "proposed"]))
    assert {(row["status"], row["probability"]) for row in rows} == {("accepted", None), ("proposed", 0.25)}


def test_queries_do_not_grow_and_text_comes_in_blocks(sample):
    def queries():
        with CaptureQueriesContext(connection) as made:
            exported(sample, "lift")
        return len(made)

    few = queries()
    fill(sample, 2500)
    assert queries() == few
    for name in ("csv", "tsv", "jsonl", "lift", "mdf", "tei"):
        blocks = list(export_of(sample, {"format": name}, may_see_restricted=False).blocks())
        assert len(blocks) > 3 and max(map(len, blocks)) < 80_000
