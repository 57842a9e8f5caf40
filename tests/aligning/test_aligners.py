import textwrap
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.aligning import ordering
from inference.aligning.aligners import ALIGNERS, align
from inference.aligning.base import Document
from inference.aligning.splitting import paragraphs_of
from inference.sentences.base import Resources
from inference.sentences.tokens import words_of
from tests.aligning import toy


def found(sources, targets, resources=None, **options):
    return [
        match[:2] for match in align([toy.document(sources)], [toy.document(targets)], resources, **options).matches
    ]


@pytest.mark.parametrize(
    ("translate", "resources"),
    [
        (toy.related, None),
        (toy.foreign, Resources(dictionary=toy.dictionary(toy.foreign))),
        (toy.foreign, Resources(parallel=[toy.sentences(200, toy.foreign, seed=9)])),
    ],
    ids=["spelling", "dictionary", "corpus"],
)
def test_each_kind_of_evidence_finds_pairs_among_strangers(translate, resources):
    rows = toy.sentences(60, translate)
    pairs = found(*toy.hidden(rows, translate), resources)
    assert len(set(pairs) ^ set(rows)) <= 2


def test_it_learns_the_words_that_a_small_dictionary_lacks(monkeypatch):
    rows, resources = toy.sentences(150, toy.foreign), Resources(dictionary=toy.dictionary(toy.foreign)[::4])
    sides = toy.hidden(rows, toy.foreign)
    learning = set(found(*sides, resources))
    monkeypatch.setattr("inference.aligning.default.MOST_ROUNDS", 1)
    assert len(learning ^ set(rows)) <= 5 < 20 < len(set(found(*sides, resources)) ^ set(rows))


@pytest.mark.parametrize("translate", [toy.related, toy.foreign])
def test_unrelated_texts_give_next_to_nothing(translate):
    sides = ([row[side] for row in toy.sentences(100, translate, seed=side)] for side in (0, 1))
    assert len(found(*sides)) <= 1


def test_order_alone_aligns_another_alphabet_with_gaps_joins_and_repeats():
    rows = toy.sentences(80, toy.foreign)
    rows[60] = rows[10]
    sources, targets = map(list, zip(*rows, strict=True))
    targets[40:42] = [" ".join(targets[40:42])]
    sources[30:32] = [" ".join(sources[30:32])]
    del targets[20]
    for start in (40, 30):
        rows[start : start + 2] = [tuple(map(" ".join, zip(*rows[start : start + 2], strict=True)))]
    assert found(sources, targets) == rows[:20] + rows[21:]


def test_sentences_are_joined_within_paragraphs_that_have_moved():
    rows = toy.sentences(40)
    sources, targets = ([[row[side] for row in rows[at : at + 4]] for at in range(0, 40, 4)] for side in (0, 1))
    targets[3][1:3] = [" ".join(targets[3][1:3])]
    matches = align([Document("a", sources)], [Document("b", targets[::-1])]).matches
    assert len(matches) == 39
    assert matches[13][:2] == (" ".join(sources[3][1:3]), targets[3][1])
    assert (matches[13].source_position, matches[13].target_position) == (13, 25)


def test_forward_backward_agrees_with_counting_every_alignment():
    lattice = ordering._Lattice(np.array([0, 0, 1, 1]), np.array([2, 3, 3, 3]))
    odds = np.where(lattice.starts >= 0, np.random.default_rng(0).normal(size=lattice.starts.shape), -np.inf)
    places, last = np.column_stack([lattice.rows, lattice.columns]), len(lattice.rows) - 1

    def step(node, onward):
        return (node == onward) + np.exp(ordering.JUMP) * all(places[node] <= places[onward])

    def paths(node):
        yield step(node, last), []
        for shape, end in np.argwhere(lattice.starts >= 0):
            if weight := step(node, lattice.starts[shape, end]) * np.exp(odds[shape, end]):
                yield from ((weight * rest, [(shape, end), *beads]) for rest, beads in paths(end))

    expected, total = np.zeros_like(odds), np.exp(ordering.UNRELATED)
    for weight, beads in paths(0):
        total += weight
        for bead in beads:
            expected[bead] += weight
    assert lattice.posterior(odds)[0] == pytest.approx(expected / total)


@pytest.mark.parametrize("engine", ALIGNERS)
def test_documents_are_matched_by_name_and_then_by_content(engine):
    texts = [toy.sentences(8, seed=seed) for seed in range(4)]
    sources = [
        toy.document([row[0] for row in rows], f"id/{name}.id.txt") for rows, name in zip(texts, "1bcd", strict=True)
    ]
    names = ["01_min.docx", "c_min.txt", "other_min.txt"]
    targets = [toy.document([row[1] for row in texts[n]], name) for n, name in zip((0, 3, 1), names, strict=True)]
    result = align(sources, targets, Resources(toy.dictionary(toy.related)), engine=engine)
    # The names pair c with a document that translates d, and names are believed.
    assert Counter(match[3:5] for match in result.matches) == {
        ("id/1.id.txt", names[0]): 8,
        ("id/b.id.txt", names[2]): 8,
    }
    assert (result.unmatched_sources, result.unmatched_targets) == (["id/d.id.txt"], [])
    book = toy.document([row[1] for rows in texts for row in rows])
    assert len(align(sources, [book], Resources(toy.dictionary(toy.related)), engine=engine).matches) == 32


def test_the_papers_score_is_rouge_1_of_the_word_by_word_translation():
    listed = toy.dictionary(toy.foreign)[::2]
    back = {target: source for source, target in listed}
    sources, targets = toy.hidden(toy.sentences(40, toy.foreign), toy.foreign)

    def rouge(source, target):
        first, second = Counter(words_of(source)), Counter(back.get(word, word) for word in words_of(target))
        return 2 * (first & second).total() / (first.total() + second.total())

    best = {target: max(rouge(source, target) for source in sources) for target in targets}
    matches = align([toy.document(sources)], [toy.document(targets)], Resources(listed), engine="paper").matches
    assert {m.target: m.score for m in matches} == pytest.approx(
        {t: score for t, score in best.items() if score >= 0.5}
    )


def test_the_cap_thins_out_a_formula_from_its_worst_pairs():
    rows = [(f"desa di kota {n}" + " x" * (n > 2), f"desa di kota {n}") for n in range(8)] + [("a b c", "a b c")]
    assert found(*zip(*rows, strict=True), engine="paper", trigram_cap=3) == rows[:3] + rows[-1:]


_sentence = st.lists(st.sampled_from(["ab", "abc", "d", "7", "?", "é-é", "अब"]), min_size=1, max_size=4).map(" ".join)
_documents = st.lists(st.lists(st.lists(_sentence, min_size=1, max_size=3), max_size=3), max_size=3)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@given(_documents, _documents, st.sampled_from(list(ALIGNERS)))
def test_any_documents_give_scores_and_use_no_target_twice(first, second, engine):
    sources, targets = (
        [Document(f"{n % 2}{len(each)}{n}", each) for n, each in enumerate(side)] for side in (first, second)
    )
    matches = align(sources, targets, Resources([("ab", "d")]), engine=engine, min_score=0).matches
    assert all(0 <= match.score <= 1 for match in matches)
    assert len({(match.target_document, match.target_position) for match in matches}) == len(matches)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. H. Agus Salim lahir di Jl. Merdeka No. 5, Kab. Agam.", "Harganya Rp. 2.500,00!", "“Benar?” tanya dia."],
        ["Ia berkata, “Pulanglah.”", "Kami pun pulang...", "(Sudah malam.)", "1998 tahun itu."],
        ["1. Bacalah dahulu.", "She said no.", "Then the U.S. Army left."],
        ["enak sekali.", "tapi mahal"],
        ["वह घर गया।", "क्या तुम आओगे?", "وہ گھر گیا۔", "کیا؟"],
    ],
)
def test_sentences_are_cut_where_a_reader_would(sentences):
    assert paragraphs_of([" ".join(sentences)]) == [sentences]


def test_lines_broken_by_a_pages_edge_are_joined_and_others_are_not():
    sentences = [source for source, _ in toy.sentences(12)]
    page = ["Judul", "", *textwrap.wrap(" ".join(sentences[:6]), 70), "", *textwrap.wrap(" ".join(sentences[6:]), 70)]
    assert paragraphs_of(page) == [["Judul"], sentences[:6], sentences[6:]]
    for lines in (sentences, [sentence[:-1].lower() for sentence in sentences]):
        assert paragraphs_of(lines) == [[line] for line in lines]
    assert paragraphs_of(["Satu. Dua.", ""], split=False) == [["Satu. Dua."]]


@given(st.lists(st.text('aA .?"।1', max_size=60), max_size=5))
def test_splitting_loses_nothing(lines):
    sentences = [sentence for paragraph in paragraphs_of(lines) for sentence in paragraph]
    assert all(sentences)
    assert "".join(sentences).replace(" ", "") == "".join(lines).replace(" ", "")
