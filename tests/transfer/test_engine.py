import json
import subprocess
import sys
from dataclasses import asdict

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from inference.errors import InputError
from inference.sentences.base import Basis, WordFeatures
from inference.sentences.transfer import parser
from inference.sentences.transfer.rules import DEFAULT_RULES
from inference.sentences.transfer.translator import TransferTranslator
from tests.transfer.words import ROWS, entries, needs_parser, shared_translator, trained, translate

pytestmark = needs_parser


def texts(translator, *lines):
    return [line.text for line in translator.translate(lines)]


def test_an_unknown_word_is_transliterated_and_marked_with_its_headword():
    for language, spelling in ("hin", "कंप्यूटर"), ("urd", "کنپیوٹر"):
        line = translate("She bought computers.", language)
        (unknown,) = (piece for piece in line.pieces if piece.options[0].basis == Basis.UNKNOWN)
        assert unknown.source == "computer"
        assert unknown.options[0].text[0] == spelling[0] and unknown.options[0].text[-2:] == spelling[-2:]


def test_a_word_added_later_is_used_at_once_and_survives_saving(tmp_path):
    translator = trained()
    translator.add_words([("book", "पोथी"), ("guitar", "सितार"), ("pen", "क़लम")])
    translator.save(tmp_path)
    for each in translator, TransferTranslator.load(tmp_path):
        assert texts(each, "I bought the book.", "I bought the guitar.") == ["मैंने पोथी ख़रीदी।", "मैंने सितार ख़रीदा।"]


def test_a_removed_word_is_not_used_in_any_form_though_sentences_had_it():
    translator = trained(parallel=[("The room is big.", "कमरा बड़ा है।")])
    assert texts(translator, "The rooms are big.") == ["कमरे बड़े हैं।"]
    translator.remove_words([("Room", "कमरा")])
    assert texts(translator, "The rooms are big.") == ["रूम बड़े हैं।"]


def test_the_dictionarys_one_word_goes_before_the_grammars():
    assert texts(trained(words=[WordFeatures("go", "चल", "v")]), "We will go.") == ["हम चलेंगे।"]


def test_gender_comes_from_the_dictionary_or_else_from_the_ending():
    def bought(word, gender):
        words = [WordFeatures("toy", word, "Noun", gender), WordFeatures("buy", "ख़रीदना")]
        return texts(trained(words=words), "I bought the toy.")[0].split()[-1]

    assert [bought("गेंद", "feminine"), bought("गेंद", "m"), bought("फिरकी", "")] == ["ख़रीदी।", "ख़रीदा।", "ख़रीदी।"]


def test_sentences_teach_senses_missing_words_and_genders():
    words = [*entries("hin"), WordFeatures("book", "पुस्तक", "n", "f")]
    parallel = [
        ("This is my book.", "यह मेरी पुस्तक है।"),
        ("I read the book.", "मैंने पुस्तक पढ़ी।"),
        ("This is my ball.", "यह मेरी गेंद है।"),
        ("The boy is playing.", "लड़का खेल रहा है।"),
        ("The girls played.", "लड़कियाँ खेलीं।"),
    ]
    lines = "The book is big.", "The ball is big.", "We will play."
    assert texts(trained(words=words), *lines)[0] == "किताब बड़ी है।"
    assert texts(trained(parallel=parallel, words=words), *lines) == ["पुस्तक बड़ी है।", "गेंद बड़ी है।", "हम खेलेंगे।"]


def test_edited_rules_need_no_training_and_leave_the_translator_as_it_was():
    edited = shared_translator("hin").using(DEFAULT_RULES + "SVO negative -> O S V\n")
    lines = "She doesn't drink tea.", "She drinks tea."
    assert texts(edited, *lines) == ["चाय वह नहीं पीती।", "वह चाय पीती है।"]
    assert translate(lines[0]).text == "वह चाय नहीं पीती।"


@pytest.mark.parametrize("english", ["Oh, the big dog!", "the dog of " * 40 + "the boy"], ids=["verbless", "long"])
def test_what_is_outside_the_grammar_says_so(english):
    line = translate(english)
    assert line.explanation["method"] == "words"
    assert "कुत्ता" in line.text


def test_a_paragraph_keeps_its_sentences_numbers_and_links():
    line = translate("I bought 12 books. She wrote to me from http://example.org/a. Where is my pen?")
    assert line.text.startswith("मैंने 12 किताबें ख़रीदीं। ") and line.text.endswith(" मेरी क़लम कहाँ है?")
    assert "http://example.org/a" in line.text


def test_a_line_of_capitals_is_read_like_any_other():
    shouted = "DON'T OPEN THE DOOR! I'M SLEEPING.", "WHERE IS MY PEN?"
    assert texts(shared_translator("hin"), *shouted) == ["दरवाज़ा मत खोलो! मैं सो रहा हूँ।", "मेरी क़लम कहाँ है?"]
    assert "https://example.org/Ab" in translate("SEE https://example.org/Ab NOW").text


@pytest.mark.parametrize(
    ("english", "hindi"),
    [
        ('She read "the book".', 'उसने "किताब" पढ़ी।'),
        ('She gave “the big book” to "the boy".', 'उसने "लड़के" को “बड़ी किताब” दी।'),
        ('He said, "I bought the book."', 'उसने कहा, "मैंने किताब ख़रीदी।"'),
        ("1. She bought the book.", "1. उसने किताब ख़रीदी।"),
        ("I can't.", "मैं नहीं कर सकता।"),
    ],
)
def test_quotations_list_numbers_and_bare_modals(english, hindi):
    assert texts(shared_translator("hin"), english) == [hindi]


def test_emoji_stay_whole_and_out_of_the_grammar():
    family = "👨\u200d👩\u200d👧"
    lines = "I like the book 😀👍🏽.", "I bought❤️the book.", family
    assert texts(shared_translator("hin"), *lines) == ["मुझे किताब पसंद है। 😀👍🏽", "मैंने किताब ख़रीदी। ❤️", family]


@pytest.mark.parametrize("english", ["It costs $5.50, or 10% more.", "Prices rose 10%."])
def test_a_percentage_keeps_its_number_and_its_spaces(english):
    assert " 10% " in translate(english).text


VOCABULARY = "I you she who what that not n't 's did is been have to let if and , ? . \" the a my with of 7 é 😀 میں"
VOCABULARY += " book boys big gave going written able how there no a_lot_of very when please"


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(VOCABULARY.split()), max_size=14), st.sampled_from(["hin", "urd"]))
def test_any_words_in_any_order_get_a_translation_in_one_script(words, language):
    line = translate(" ".join(words).replace("_", " "), language)
    json.dumps(asdict(line))
    assert language == "hin" or not any("\u0900" <= letter <= "\u097f" for letter in line.text)
    assert "‧" not in line.text
    assert ("book" not in words) or line.text


@pytest.mark.parametrize(
    "words",
    [[], [("buku", "buku")], [("किताब", "book")]],
    ids=["empty", "another language", "Hindi first"],
)
def test_other_languages_are_refused(words):
    with pytest.raises(InputError, match="English into Hindi or Urdu"):
        trained(words=[WordFeatures(*pair) for pair in words])


def test_a_hindi_dictionary_with_urdu_sentences_is_refused():
    with pytest.raises(InputError, match="all in Devanagari or all in the Urdu script"):
        trained(parallel=[("It is a book.", "یہ کتاب ہے۔")])


def test_a_line_past_the_limit_is_refused():
    with pytest.raises(InputError, match="Line 2 is longer than 20,000 characters"):
        texts(shared_translator("hin"), "Yes.", "word " * 5000)


@pytest.mark.parametrize("absent", ["spacy", parser.MODEL])
def test_without_the_parser_one_line_says_how_to_install_it(monkeypatch, absent):
    monkeypatch.setattr(parser, "find_spec", lambda name: name != absent)
    with pytest.raises(InputError, match=r"^[^\n]*pip install[^\n]*$"):
        trained()


def test_importing_the_engine_loads_no_heavy_library():
    code = (
        "import sys, inference.sentences.transfer.translator; print({'spacy', 'torch', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"


@pytest.fixture
def run_command(tmp_path):
    def run(rows, *options, engine="transfer"):
        (tmp_path / "words.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
        (tmp_path / "in.txt").write_text("She bought the table.\n\nHas the bell rung?\n", encoding="utf-8")
        paths = ["--dictionary", tmp_path / "words.tsv", "--input", tmp_path / "in.txt", "--out", tmp_path / "out.txt"]
        call_command("translate", "--engine", engine, *paths, *options)
        return (tmp_path / "out.txt").read_text(encoding="utf-8").splitlines()

    return run


def test_the_command_takes_the_language_and_the_genders_from_the_table(run_command):
    hindi = [["eng", "hin", "pos", "gender"], *([row[0], row[1], *row[3:]] for row in ROWS)]
    urdu_first = [["urd", "eng", "pos", "gender"], *([row[2], row[0], *row[3:]] for row in ROWS)]
    assert run_command(hindi) == ["उसने मेज़ ख़रीदी।", "", "क्या घंटी बजी है?"]
    assert run_command(urdu_first, "--reverse") == ["اس نے میز خریدی۔", "", "کیا گھنٹی بجی ہے؟"]


def test_the_command_takes_rules_and_romanises(run_command, tmp_path):
    rows = [["eng", "hin"], *(row[:2] for row in ROWS)]
    (tmp_path / "rules.txt").write_text(DEFAULT_RULES + "+Q -> ... Q\n", encoding="utf-8-sig")
    assert run_command(rows, "--romanised", "--rules", tmp_path / "rules.txt")[2] == "ghanṭī bajī hai kyā?"
    with pytest.raises((InputError, CommandError), match="need --engine transfer"):
        run_command(rows, "--romanised", engine="word-by-word")
