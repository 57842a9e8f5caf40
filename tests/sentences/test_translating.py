import random
import unicodedata

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from inference.sentences.base import Basis, Resources
from inference.sentences.selection.translator import SelectionTranslator
from inference.sentences.tokens import tokenize
from inference.sentences.translators import translator_class
from inference.sentences.word_alignment import align_words
from tests.training.toy import WORDS, translate

NOUNS, ADJECTIVES = WORDS[:60], WORDS[60:80]


def made_up_corpus():
    """`sangat` moves behind its adjective, `saya` becomes an ending, and `bisa` depends on the next word."""
    chance, corpus = random.Random(0), []
    for _ in range(2400):
        noun, adjective = chance.choice(NOUNS), chance.choice(ADJECTIVES)
        head, quality = translate(noun), translate(adjective)
        subject = chance.choice([(noun, head), (f"{noun} saya", f"{head}ku")])
        predicate = chance.choice(
            [
                (adjective, quality),
                (f"sangat {adjective}", f"{quality} banget"),
                ("bisa tidur", "iso turu"),
                ("bisa ular", "wisa ulo"),
            ]
        )
        corpus.append((f"{subject[0]} itu {predicate[0]}.", f"{subject[1]} kuwi {predicate[1]}."))
    return corpus


@pytest.fixture(scope="module")
def translator():
    translator = SelectionTranslator()
    dictionary = [
        ("terima kasih", "matur nuwun"),
        ("sangat", "banget"),
        ("itu", "kuwi"),
        *((word, translate(word)) for word in WORDS[:80]),
    ]
    translator.fit(Resources(dictionary, [made_up_corpus()]))
    return translator


def text_of(translator, line):
    return translator.translate([line])[0].text


@given(st.text())
def test_tokens_put_together_give_the_line_back(line):
    rebuilt = "".join(token.space_before + token.text for token in tokenize(line))
    assert rebuilt == unicodedata.normalize("NFC", line).strip()


def test_words_align_across_a_change_of_order():
    sentences = [(["a", "b"], ["x", "y"]), *[(["a"], ["y"]), (["b"], ["x"])] * 100]
    assert align_words(sentences)[0].tolist() == [1, 0]


def test_it_learns_context_order_and_endings(translator):
    noun, adjective = NOUNS[0], ADJECTIVES[0]
    assert text_of(translator, "itu bisa tidur, itu bisa ular") == "kuwi iso turu, kuwi wisa ulo"
    assert text_of(translator, f"itu sangat {adjective}") == f"kuwi {translate(adjective)} banget"
    assert text_of(translator, f"{noun} saya itu") == f"{translate(noun)}ku kuwi"


def test_case_punctuation_names_numbers_and_links_are_kept(translator):
    line = "Terima kasih, Sapuna! ITU 3,5% (itu) @lala https://contoh.example/itu?a=1"
    assert text_of(translator, line) == "Matur nuwun, Sapuna! KUWI 3,5% (kuwi) @lala https://contoh.example/itu?a=1"
    assert text_of(translator, "iBana itu BANA") == "iBana kuwi BANA"
    assert text_of(translator, "") == ""
    assert text_of(translator, "❤️itu") == "❤️kuwi"
    assert text_of(translator, f"{NOUNS[0]} saya itu".upper()) == f"{translate(NOUNS[0])}ku kuwi".upper()


def test_a_corpus_too_small_for_the_ranker_still_goes_before_guesses():
    translator = SelectionTranslator()
    translator.fit(Resources(parallel=[[("Air sangat panas.", "Aia bana angek.")]]))
    assert text_of(translator, "Air panas") == "Aia angek"


def test_an_affixed_word_follows_from_its_stem():
    stems = dict(zip(WORDS[:20], WORDS[20:40], strict=True))
    affixed = [(f"{stem}ku", f"{translation} saya") for stem, translation in stems.items()]
    affixed += [(f"di{stem}", f"te{translation}") for stem, translation in stems.items()]
    translator = SelectionTranslator()
    translator.fit(Resources([*stems.items(), *affixed, ("omah", "rumah")]))
    translator.add_words([("tuku", "beli")])
    assert text_of(translator, "omahku dituku") == "rumah saya tebeli"


def test_a_guess_is_marked_and_gives_way_to_a_new_word_also_once_stored(translator, tmp_path):
    translator.save(tmp_path)
    loaded = SelectionTranslator.load(tmp_path)
    lines = ["sapuna itu bisa ular"]
    assert loaded.translate(lines) == translator.translate(lines)
    guess = loaded.translate(lines)[0].pieces[0].options[0]
    assert (guess.text, guess.basis) == ("sapuno", Basis.GUESS)
    loaded.add_words([("sapuna", "sapu")])
    assert text_of(loaded, "sapuna itu") == "sapu kuwi"


@pytest.mark.parametrize("engine", ["word-by-word", "default"])
def test_words_and_phrases_added_after_training_are_used_and_stored(tmp_path, engine):
    translator = translator_class(engine)()
    translator.fit(Resources([("air", "aia"), ("panas", "angek")]))
    translator.add_words([("air", "banyu"), ("terima kasih", "matur nuwun")])
    translator.save(tmp_path / "new")
    for each in (translator, translator_class(engine).load(tmp_path / "new")):
        assert text_of(each, "Terima kasih, air panas") == "Matur nuwun, banyu angek"
        assert [option.text for option in each.translate(["air"])[0].pieces[0].options][:2] == ["banyu", "aia"]


@pytest.mark.parametrize("engine", ["word-by-word", "default"])
def test_the_command_translates_both_ways_from_a_dictionary_alone(tmp_path, engine):
    words, lines, out = tmp_path / "words.csv", tmp_path / "in.txt", tmp_path / "out.txt"
    words.write_text("source;target\nair;aia\npanas;angek\n")
    arguments = ["--input", lines, "--dictionary", words, "--engine", engine]
    for given_text, options, expected in [
        ("Air panas.\n\n2\n", [], "Aia angek.\n\n2\n"),
        ("aia", ["--reverse"], "air\n"),
    ]:
        lines.write_text(given_text)
        call_command("translate", *arguments, "--out", out, *options)
        assert out.read_text() == expected
    with pytest.raises(CommandError):
        call_command("translate", *arguments, "--out", words)


def test_word_by_word_with_no_dictionary_is_refused_and_does_not_copy_its_input(tmp_path):
    corpus, lines = tmp_path / "corpus.tsv", tmp_path / "in.txt"
    corpus.write_text("Air panas.\tAia angek.\n")
    lines.write_text("Air panas.\n")
    with pytest.raises(CommandError, match="--dictionary"):
        call_command("translate", engine="word-by-word", parallel=[corpus], input=lines, out=tmp_path / "out.txt")
