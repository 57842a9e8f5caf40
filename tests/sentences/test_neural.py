import random
import string
import sys
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inference.errors import InputError
from inference.neural.training import one_thread, seeded
from inference.sentences.base import Basis, Resources
from inference.sentences.neural.morphology import Morphology, inflected
from inference.sentences.neural.network import Settings
from inference.sentences.tokens import tokenize
from inference.sentences.translators import translator_class

NOUNS = {"rumah": "omah", "anjing": "asu", "jalan": "dalan", "kepala": "sirah", "bunga": "kembang", "daun": "godhong"}
ADJECTIVES = {"besar": "gedhe", "kecil": "cilik", "merah": "abang", "bagus": "apik", "baru": "anyar"}
# The adjective moves to the front, and `itu` is dropped.
SENTENCES = [
    (f"{noun} itu {adjective}{mark}", f"{quality} {head}{mark}")
    for noun, head in NOUNS.items()
    for adjective, quality in ADJECTIVES.items()
    for mark in ".!"
]
UNSEEN = SENTENCES[::13]
CORPUS = [pair for pair in SENTENCES if pair[0][:-1] not in {source[:-1] for source, _ in UNSEEN}] * 3
SMALL = Settings(width=32, layers=1, dropout=0, learning_rate=0.015, batch_size=32, most_epochs=30)
ENGINES = ["lstm", "transformer", "convolutional", "convolutional-tfidf", "convolutional-bert"]


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    @cache
    def train(engine):
        model = [tiny_bert(tmp_path_factory.mktemp("bert"))] if engine.endswith("bert") else []
        translator = translator_class(engine)(SMALL, *model)
        with one_thread():
            translator.fit(Resources([*NOUNS.items(), *ADJECTIVES.items()], [CORPUS]))
        return translator

    return train


def tiny_bert(folder):
    transformers = pytest.importorskip("transformers", reason="needs the extra `bert`")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "itu", ".", "!", *NOUNS, *ADJECTIVES]
    config = transformers.BertConfig(
        vocab_size=len(pieces), hidden_size=64, num_hidden_layers=1, num_attention_heads=2, intermediate_size=32
    )
    with seeded(0):
        transformers.BertModel(config).save_pretrained(folder)
    transformers.BertTokenizer(vocab={piece: number for number, piece in enumerate(pieces)}).save_pretrained(folder)
    return str(folder)


def text_of(translator, line):
    return translator.translate([line])[0].text


@pytest.mark.parametrize("engine", ENGINES)
def test_it_learns_words_and_their_order_and_is_stored(trained, engine, tmp_path):
    sources, targets = zip(*UNSEEN, strict=True)
    translated = trained(engine).translate(sources)
    assert tuple(line.text for line in translated) == targets
    trained(engine).save(tmp_path / "new")
    assert translator_class(engine).load(tmp_path / "new").translate(sources) == translated


@pytest.mark.parametrize("engine", ENGINES[:3])
def test_a_word_has_its_source_and_alternatives_and_a_new_one_is_used_at_once(trained, engine, tmp_path):
    trained(engine).save(tmp_path)
    translator = translator_class(engine).load(tmp_path)
    quality, head, _stop = translator.translate(["Kucing itu BESAR."])[0].pieces
    assert (quality.source, quality.options[0].basis, len(quality.options)) == ("BESAR", Basis.DICTIONARY, 5)
    assert quality.options[0].probability > 0.5 > quality.options[1].probability
    assert (head.options[0].text, head.options[0].basis) == ("kucing", Basis.UNKNOWN)
    translator.add_words([("kucing", "meong"), ("rumah", "griya")])
    assert text_of(translator, "Kucing itu besar!") == "Gedhe meong!"
    assert text_of(translator, "rumah itu kecil.") == "cilik griya."


KEPT = ["Sapuna", "3,5%", "@lala", "https://contoh.example/Itu?a=1", "(", "…", "2027"]


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*KEPT, *NOUNS, "itu"]), max_size=12), st.sampled_from(ENGINES[:4]))
def test_names_numbers_links_and_marks_are_kept_however_odd_the_sentence(trained, words, engine):
    output = text_of(trained(engine), " ".join(["itu", *words]))
    assert all(output.count(kept) == words.count(kept) for kept in KEPT)


def test_empty_lines_and_very_long_ones(trained):
    empty, marks, long = trained("lstm").translate(["", "1 + 2 = 3", " ".join(f"rumah itu {n}." for n in range(80))])
    assert (empty.text, marks.text) == ("", "1 + 2 = 3")
    assert sorted(int(token.text) for token in tokenize(long.text) if token.text.isdigit()) == list(range(80))


def made_up_stems(count):
    chance = random.Random(0)
    return ["".join(chance.choices(string.ascii_lowercase, k=6)) for _ in range(count)]


def test_affixes_and_doubling_are_found_in_the_text():
    stems = made_up_stems(10)
    morphology = Morphology.learn(word for stem in stems for word in (stem, stem, f"te{stem}", f"{stem}ne"))
    stem = stems[0]
    assert inflected("hati", ["ber+", "+2", "+lah"]) == "berhati-hatilah"
    tokens = tokenize(f"te{stem}ne {stem}-{stem}ne kanak-kanak tembok gurune Te{stem}")
    assert [token.key for token in morphology.split(tokens, {"guru"})] == [
        *("te+", stem, "+ne", stem, "+2", "+ne", "kanak", "+2", "tembok", "guru", "+ne", f"te{stem}")
    ]


def test_the_convolutional_engine_inflects_a_word_that_it_has_only_from_the_dictionary():
    forms = [("{0}", "{0}")] * 2 + [("di{0}", "te{0}"), ("{0}nya", "{0}ne"), ("{0}-{0}", "{0}-{0}")]
    corpus = [(f"itu {a.format(stem)}", f"no {b.format(stem[::-1])}") for stem in made_up_stems(12) for a, b in forms]
    translator = translator_class("convolutional")(SMALL)
    with one_thread():
        translator.fit(Resources(parallel=[corpus * 3]))
    translator.add_words([("anak", "kanak")])
    translated = translator.translate(["Itu anaknya", "itu dianak", "itu anak-anak"])
    assert [line.text for line in translated] == ["No kanakne", "no tekanak", "no kanak-kanak"]


def test_what_is_missing_is_named(monkeypatch, tmp_path):
    with pytest.raises(InputError, match="translated sentences"):
        translator_class("lstm")().fit(Resources(dictionary=[("air", "aia")]))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "transformers", None)
        with pytest.raises(InputError, match="extra `bert`"):
            translator_class("convolutional-bert")()
    pytest.importorskip("transformers", reason="needs the extra `bert`")
    monkeypatch.setenv("LEXSPHERE_BERT_MODEL", str(tmp_path))
    with pytest.raises(InputError, match="could not be loaded"):
        translator_class("convolutional-bert")()


def test_progress_is_told_within_an_epoch_so_that_training_can_be_stopped_there():
    told = []
    with one_thread():
        translator_class("lstm")(replace(SMALL, most_epochs=1)).fit(Resources(parallel=[CORPUS]), progress=told.append)
    assert (len(told) > 2, told == sorted(told), told[-1]) == (True, True, pytest.approx(1))
