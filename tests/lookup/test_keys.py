import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.dictionary.keys import derived_columns, search_key, sort_key
from inference.text import word_key


@pytest.mark.parametrize(
    ("stored", "typed"),
    [
        ("Paréntah", "parentah"),
        ("ma’af", "maaf"),
        ("anak-anak", "anak anak"),
        ("ŋaŋa", "nganga"),
        ("Straße", "strasse"),
        ("đường", "duong"),
        ("كِتَاب", "كتاب"),
        ("ज़रा", "जरा"),
        ("می‌روم", "میروم"),
    ],
)
def test_search_forgives_what_readers_leave_out(stored, typed):
    assert search_key(word_key(stored)) == search_key(word_key(typed))


@pytest.mark.parametrize(("one", "other"), [("कम", "काम"), ("ดี", "ดู"), ("かき", "かぎ")])
def test_marks_that_are_letters_stay(one, other):
    assert search_key(word_key(one)) != search_key(word_key(other))


@pytest.mark.parametrize(
    ("alphabet", "words"),
    [
        ("", "Abu énak enau nasi ngango nuri Zaman"),
        ("a b e g i k n ng ny o r s u", "abu enak énak enau nasi nuri ngango Nyonyo orang zaman"),
        ("A a, E e, É é, K k, N n, U u", "enak enau énak"),
        ("a e h i k l o ʻ", "aloha hale ‘aka"),
        ("z y a", "2 z za y a-z az"),
    ],
)
def test_words_follow_the_alphabet(alphabet, words):
    keys = [derived_columns(word, alphabet)[2] for word in words.split()]
    assert keys == sorted(set(keys))


@given(st.text() | st.text("abNGng", min_size=1), st.sampled_from(["", "a n ng b"]) | st.text(max_size=20))
def test_the_quick_path_agrees_with_the_general_one(spelling, alphabet):
    key = word_key(spelling)
    assert derived_columns(spelling, alphabet) == (key, search_key(key), sort_key(key, alphabet))
