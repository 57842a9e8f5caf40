import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from benchmarks.tables import read_table
from inference.classification.base import Doubt, Engine, Language
from inference.classification.classifier import Classifier
from inference.classification.corpora import Finding, check
from inference.classification.labels import code_of_label
from inference.errors import InputError
from inference.frequencies import list_language
from tests.classifying.samples import ENGLISH, INDONESIAN, MALAY, MINANGKABAU, PARALLEL, RUSSIAN, opinions
from tests.shared import SHARED, needs_shared


def labels(classifier, lines):
    return [verdict.label for verdict in classifier.classify(lines)]


@pytest.fixture(scope="module")
def identifier():
    return Classifier.train([(line, code) for row in PARALLEL for line, code in zip(row, ("ind", "min"), strict=True)])


@pytest.mark.parametrize("engine", Engine)
def test_each_engine_learns_and_is_the_same_once_stored(engine, tmp_path):
    classifier = Classifier.train(opinions(300), engine)
    lines, truth = zip(*opinions(20, seed=1), strict=True)
    assert labels(classifier, lines) == list(truth)
    assert (classifier.held_out.tested, classifier.held_out.baseline) == (300, 0.5)
    classifier.save(tmp_path)
    assert Classifier.load(tmp_path).classify(lines) == classifier.classify(lines)


@pytest.mark.parametrize(("engine", "longest"), [(Engine.WORDS, 1), (Engine.PHRASES, 3)])
def test_naive_bayes_is_the_textbook_one(engine, longest):
    examples = [(text, "abc"[number % 3]) for number, (text, _label) in enumerate(opinions(40))]
    lines = [text for text, _label in opinions(50, seed=1)]
    textbook = make_pipeline(CountVectorizer(ngram_range=(1, longest)), MultinomialNB())
    assert labels(Classifier.train(examples, engine), lines) == list(
        textbook.fit(*zip(*examples, strict=True)).predict(lines)
    )


def test_labels_that_the_texts_do_not_explain_leave_it_unsure():
    noise = np.random.default_rng(0).choice(["a", "b"], 200).tolist()
    classifier = Classifier.train([(text, label) for (text, _), label in zip(opinions(200), noise, strict=True)])
    assert classifier.held_out.accuracy < 0.62
    assert {verdict.doubt for verdict in classifier.classify([text for text, _ in opinions(30, 1)])} == {Doubt.CLOSE}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["id", "IND", "id-ID", "ind_Latn", "Indonesian", "Bahasa Indonesia", "indonesia", "__label__id"], "id"),
        (["ms", "zlm", "ZSM", "msa", "Malay", "bahasa Melayu"], "ms"),
        (["min", "jav", "Sundanese", "Malay Ambon", "ms-Arab", "positive", "neg", "1", "", "x-y", "und"], None),
    ],
)
def test_a_label_gets_only_its_own_languages_list(names, expected):
    assert {(code := code_of_label(name)) and list_language(code) for name in names} == {expected}


def test_frequency_lists_tell_languages_apart_from_one_example_each():
    classifier = Classifier.train([(INDONESIAN, "Indonesian"), (MALAY, "MALAY")])
    lines = ["Polisi menemukan mobil itu hari Senin.", "Polis menemui kereta itu pada hari Isnin."]
    assert labels(classifier, lines) == ["Indonesian", "MALAY"]


@pytest.mark.parametrize("names", [("yes", "no"), ("pos", "neg"), ("it", "hr"), ("id", "other")])
def test_labels_that_only_look_like_languages_get_no_list(names):
    examples = [(row[0], names[number % 2]) for number, row in enumerate(PARALLEL)]
    assert Classifier.train(examples).frequency_lists == []


def test_it_says_why_it_is_unsure(identifier, tmp_path):
    lines = [INDONESIAN, MINANGKABAU, RUSSIAN, "di", "12:30", ""]
    verdicts = identifier.classify(lines)
    assert [verdict.label for verdict in verdicts[:2]] == ["ind", "min"]
    assert [verdict.doubt for verdict in verdicts] == ["", "", "unfamiliar", "short", "short", "short"]
    assert verdicts[-1].label == ""
    identifier.save(tmp_path)
    assert Classifier.load(tmp_path).classify(lines) == verdicts


def test_it_is_never_sure_of_a_language_that_it_knows_nothing_of():
    identifier = Classifier.of_languages({"ind": Language(frequency_list="id"), "min": Language()})
    assert [each.doubt for each in identifier.classify([INDONESIAN, "kula mboten badhe dhateng peken"])] == [
        "",
        "scant",
    ]


@settings(max_examples=12)
@given(st.lists(st.text(), max_size=3))
def test_any_line_gets_a_verdict_that_its_neighbours_do_not_change(identifier, lines):
    *others, last = identifier.classify([*lines, MINANGKABAU])
    assert len(others) == len(lines)
    assert all(0 <= verdict.probability <= 1 for verdict in others)
    assert last.probability == pytest.approx(identifier.classify([MINANGKABAU])[0].probability)


@pytest.mark.parametrize("engine", Engine)
def test_examples_need_not_have_words_but_need_two_labels(engine):
    assert len(Classifier.train([(":)", "a"), (":(", "b")], engine).classify([":)", "hello"])) == 2
    with pytest.raises(InputError, match="from 2 to 100"):
        Classifier.train([("one", "a"), ("two", "a")], engine)


def test_a_corpus_is_checked_with_nothing_but_itself_and_the_lists():
    known = {"ind": Language(frequency_list="id"), "min": Language(), "eng": Language(frequency_list="en")}
    rows = [*PARALLEL, (INDONESIAN, ENGLISH), (MINANGKABAU, INDONESIAN), (INDONESIAN, INDONESIAN)]
    assert check(rows, ["ind", "min"], known) == {10: Finding(1, "eng"), 11: Finding(None), 12: Finding(1, "ind")}
    assert check([row[::-1] for row in PARALLEL], ["ind", "min"], known) == dict.fromkeys(range(10), Finding(None))


def test_text_without_spaces_is_classified():
    examples = [
        ("这家饭店的菜很好吃", "good"),
        ("他做的菜很好吃啊", "good"),
        ("这家饭店的菜太难吃", "bad"),
        ("他做的菜太难吃啊", "bad"),
    ]
    assert labels(Classifier.train(examples), ["面条很好吃", "面条太难吃"]) == ["good", "bad"]


@needs_shared
def test_fifty_news_sentences_are_enough_for_indonesian_and_malay():
    rows = read_table(SHARED / "data/langid/train.tsv")
    lines, truth = zip(*rows[2000:3000], strict=True)
    assert np.mean(np.array(labels(Classifier.train(rows[:50]), lines)) == truth) >= 0.98
