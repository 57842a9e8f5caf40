"""What we export, we import again as the same dictionary."""

from contextlib import contextmanager

import pytest
from django.db import transaction
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from curation.dictionary.models import KNOWN, Example, Status
from curation.dictionary.services import WordSpec
from curation.imports.services import import_bytes
from inference.text import clean, word_key
from tests.exports.samples import LIFT_ID, add, exported, make_import

READ_BACK = ["csv", "tsv", "xlsx", "jsonl", "lift", "mdf"]
PIECES = [*"ab\t\n\r\"',;|\\=-+@<>&_/()#é ", "nan", "TRUE", "007", "\\lx ", "fv:", "_x0041_", "e\u0301", "क्ष", "کتاب"]

texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join).filter(clean)
maybe = st.just("") | texts
names = st.lists(texts, max_size=2, unique_by=word_key)
words = st.tuples(st.builds(WordSpec, texts, *[maybe.map(clean)] * 3), st.lists(st.tuples(texts, maybe), max_size=2))


@st.composite
def dictionaries(draw):
    """Rows of (source, target, dialects, labels), in which words and names recur."""
    sources, targets = (draw(st.lists(words, min_size=1, max_size=3)) for _side in range(2))
    dialects, labels = (st.just(draw(names)).flatmap(st.permutations).map(lambda some: some[1:] or some) for _ in "dl")
    row = st.tuples(st.sampled_from(sources), st.sampled_from(targets), st.just([]) | dialects, labels)
    return draw(st.lists(row, min_size=1, max_size=5))


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def contents(pair):
    """Read from the database, and not through the exporter."""

    def word(found):
        examples = frozenset((clean(one.text), clean(one.translation)) for one in found.examples.all())
        return found.spelling, found.part_of_speech, found.gender, found.sense, examples

    def named(rows):
        return frozenset(clean(row.name) for row in rows.all())

    related = ("source__examples", "target__examples", "dialects", "labels")
    return {
        (word(link.source), word(link.target), named(link.dialects), named(link.labels))
        for link in pair.translations.filter(status__in=KNOWN).prefetch_related(*related)
    }


HARD = [
    (
        (WordSpec("a, b; c", "n", "f", 'say "a"'), [("one\ttwo\nthree", ""), ("x | y \\", "'=z")]),
        (WordSpec("=a", "-v", "", "@note"), [('"quoted"\r\n\\lx no', "a_b")]),
        ["Agam | Solok", "=d"],
        ["very coarse, and old"],
    ),
    ((WordSpec("'=a"), []), (WordSpec("=a", "n"), []), [], []),
    ((WordSpec("nan"), []), (WordSpec("=a"), []), [], []),
    ((WordSpec("source"), []), (WordSpec("1.50"), []), [], []),
]


@pytest.mark.parametrize("format", READ_BACK)
@settings(max_examples=10, phases=[Phase.explicit, Phase.generate])
@given(rows=dictionaries(), headword=st.sampled_from(["source", "target"]))
@example(rows=HARD, headword="source")
@example(rows=HARD, headword="target")
def test_export_then_import_gives_the_same_dictionary(pair, format, rows, headword):
    with rolled_back():
        batch = make_import(pair)
        for (source, source_examples), (target, target_examples), dialects, labels in rows:
            link = add(pair, source, target, batch, dialects=dialects, labels=labels)
            for word, examples in ((link.source, source_examples), (link.target, target_examples)):
                Example.objects.bulk_create(
                    Example(word=word, text=text, translation=other) for text, other in examples
                )
        before, data = contents(pair), exported(pair, format, headword=headword)
    with rolled_back():
        import_bytes(pair, data, f"dictionary.{format}")
        assert contents(pair) == before


@pytest.mark.parametrize("format", READ_BACK)
def test_ids_and_terms_come_back_and_nothing_unconfirmed_becomes_known(sample, format):
    add(sample, "api", "api", make_import(sample, "", "A model", model_written=True))
    data = exported(sample, format, status=Status.values)
    assert import_bytes(sample, data, "again").added == 0
    sample.translations.all().delete()
    sample.words.all().delete()
    assert import_bytes(sample, data, "back").added == 7
    assert set(sample.translations.values_list("status", flat=True)) == {Status.IMPORTED}
    assert sample.words.get(external_id=LIFT_ID).spelling == "biso"
    columns = ("target__spelling", "origins__batch__licence", "origins__batch__credit", "origins__batch__model_written")
    terms = set(sample.translations.values_list(*columns))
    assert {("nan", "CC BY 4.0", "Kamus <Lama> & Sons", False), ("api", "", "A model", True)} < terms


@pytest.mark.parametrize("format", READ_BACK)
def test_an_example_comes_back_though_its_words_first_pair_was_rejected(pair, format):
    word = add(pair, "udara", "aia", status=Status.REJECTED).target
    add(pair, "air", "aia")
    Example.objects.create(word=word, text="Aia tu janiah.")
    data = exported(pair, format, status=Status.values)
    pair.words.all().delete()
    import_bytes(pair, data, "back")
    assert list(Example.objects.values_list("word__spelling", "text")) == [("aia", "Aia tu janiah.")]
