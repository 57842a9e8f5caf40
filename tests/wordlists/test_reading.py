import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.pairs.languages import Language
from curation.wordlists import reading
from curation.wordlists.commonness import list_language
from curation.wordlists.flags import group_of
from inference.errors import InputError
from inference.text import MAX_WORD_LENGTH, clean, word_key

INDONESIAN, JAVANESE = Language("ind"), Language("jav")


def typed(text, language=JAVANESE):
    return [word.spelling for word in reading.from_typed_list(language, text) if not word.is_heading]


@pytest.mark.parametrize(
    "text",
    [
        "omah\nbanyu mili\nnan",
        "omah, banyu mili; nan,",
        "\r\nOmah\r\n\r\nBanyu mili \r\nNAN\r\nomah",
        "1. omah\n2. banyu mili\n3) nan",
        "- omah\n- banyu mili\n• nan",
        "WORD\nomah\nbanyu mili\nnan",
        "My own list\n\nkata\nomah\nbanyu mili\nnan",
        "nan 3\nomah 1,200\nbanyu mili 40",
        "tembung\tcacah\nnan\t3\nomah\t1.200\nbanyu mili\t40",
        "1\tomah\n2\tbanyu mili\n3\tnan",
        "Title\n\nNo\tEnglish\tJavanese\tCount\n1\tthat\tnan\t2\n2\thouse\tomah\t9\n3\tstream\tbanyu mili\t5",
        "omah\tbanyu mili\tnan",
    ],
)
def test_a_list_gives_the_same_words_however_it_is_typed(text):
    assert typed(text) == ["omah", "banyu mili", "nan"]


def test_a_word_that_could_be_a_heading_is_a_word_further_down():
    assert typed("omah\nkata\nnan") == ["omah", "kata", "nan"]


def test_lists_share_one_scale():
    known = reading.from_typed_list(INDONESIAN, "lesung\nyang\nrumah")
    assert [word.spelling for word in known] == ["yang", "rumah", "lesung"]
    [commonest, *_] = reading.from_typed_list(INDONESIAN, "lesung 9\nyang 1")
    assert commonest.spelling == "lesung" and commonest.commonness == pytest.approx(known[0].commonness, abs=0.5)


def test_running_text_is_counted_and_tells_names_by_their_capitals():
    words = reading.from_running_text(
        JAVANESE, "Bocah-bocah lunga menyang Sala. Ing Sala, 3 bocah-bocah turu! Lunga, lunga."
    )
    assert [word.spelling for word in words[:3]] == ["lunga", "bocah-bocah", "Sala"]
    assert [word.spelling for word in words if word.capitalised] == ["Sala"]


def test_a_text_pasted_as_a_list_is_named_as_the_cause():
    with pytest.raises(InputError, match=r"Line 2 .* running text"):
        typed("omah\n" + "iki dudu tembung " * 5)


def test_too_many_words_are_refused(monkeypatch):
    monkeypatch.setattr(reading, "MAX_WORDS", 2)
    for text in "a\nb\nc", "a\n" * 30 + "b":
        with pytest.raises(InputError, match="At most 2"):
            typed(text)


@pytest.mark.parametrize(
    ("code", "name"),
    [("ind", "id"), ("hin", "hi"), ("eng-GB", "en"), ("jav", None), ("sun", None), ("min", None), ("urd-Latn", None)],
)
def test_no_language_gets_a_neighbours_frequency_list(code, name):
    assert list_language(code) == name


@pytest.mark.parametrize(
    ("group", "words"),
    [
        ("new", "air main anjing babi bank film anak-anak jum'at malang"),
        ("name", "jakarta jepang facebook"),
        ("foreign", "the people you"),
        ("obscene", "ngentot fuck"),
        ("not_a_word", "yg km 2x aaah"),
    ],
)
def test_groups(group, words):
    assert {word: group_of("ind", word) for word in words.split()} == dict.fromkeys(words.split(), group)


@given(
    st.text() | st.text("aB 1.,\t\n-", max_size=40),
    st.sampled_from([reading.from_typed_list, reading.from_running_text]),
)
def test_any_text_gives_clean_different_words_or_a_message(text, read):
    try:
        words = [word.spelling for word in read(JAVANESE, text) if not word.is_heading]
    except InputError:
        return
    assert all(word == clean(word) and 0 < len(word) <= MAX_WORD_LENGTH for word in words)
    assert len(set(map(word_key, words))) == len(words)
