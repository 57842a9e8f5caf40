import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from inference.text import clean, word_key


@given(st.text())
def test_cleaning_twice_changes_nothing(text):
    assert clean(clean(text)) == clean(text)
    assert word_key(word_key(text)) == word_key(text) == word_key(unicodedata.normalize("NFD", text))


def test_apostrophes_and_accents_are_letters():
    assert clean("\ufeff Jum’ah\u00a0 sare\u0301 ") == "Jum’ah saré"
    assert word_key("Jum’ah") == word_key("jum'ah") != word_key("jumah")
    assert word_key("saré") != word_key("sare")
