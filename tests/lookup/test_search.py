import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.dictionary.models import Side
from curation.dictionary.services import resort
from curation.lookup import browsing
from curation.lookup.selectors import look_up
from curation.pairs.services import create_pair
from tests.filling import fill, source_word
from tests.helpers import add_translations

TEXT = """makan makanan minum minuman lihat melihat dilihat rasa merasa dengar mendengar didengar jual menjual
tulis sapu tarik menarik rumah perintah anak-anak ma'af"""
WORDS = TEXT.split()


@pytest.fixture
def filled(pair):
    add_translations(pair, [(word, f"x{number}") for number, word in enumerate(WORDS)] + [("besar", "gadang")])
    return pair


def found(pair, query, **options):
    return [(match.entry.word.spelling, match.match) for match in look_up(pair, [query], **options)[0].matches]


@pytest.mark.parametrize(
    ("query", "best", "closeness"),
    [
        (" MAKAN ", "makan", "exact"),
        ("gadang", "gadang", "exact"),
        ("périntah", "perintah", "exact"),
        ("maaf", "ma'af", "exact"),
        ("anak anak", "anak-anak", "exact"),
        ("“rumah,”", "rumah", "exact"),
        ("rum", "rumah", "start"),
        ("rumha", "rumah", "typo"),
        ("umah", "rumah", "typo"),
        ("rumahh", "rumah", "typo"),
        ("gadong", "gadang", "typo"),
        ("dimakan", "makan", "affix"),
        ("rumahnya", "rumah", "affix"),
        ("diperintahkan", "perintah", "affix"),
        ("menulis", "tulis", "affix"),
        ("menyapu", "sapu", "affix"),
        ("rumah tua", "rumah", "affix"),
    ],
)
def test_finds_what_was_meant(filled, query, best, closeness):
    assert found(filled, query)[0] == (best, closeness)


def test_a_root_brings_its_forms(filled):
    assert {word for word, _ in found(filled, "lihat")} == {"lihat", "melihat", "dilihat"}
    assert ("menarik", "affix") in found(filled, "tarik")


def test_affixes_are_learned_from_any_language(db):
    pair = create_pair("eng", "swh")
    roots = ["soma", "pika", "cheza"]
    add_translations(pair, [("do", prefix + root) for root in roots for prefix in ("", "ku", "wana")])
    assert {word for word, _ in found(pair, "cheza")} == {"cheza", "kucheza", "wanacheza"}


def test_a_large_dictionary_is_sampled(pair):
    fill(pair, 4000)
    assert {word for word, _ in found(pair, source_word(2000), side="source")} >= set(
        map(source_word, range(2000, 2004))
    )


def test_letters_that_came_after_the_first_search_are_tried(pair):
    assert found(pair, "дим") == []
    add_translations(pair, [("дом", "rumah")])
    assert found(pair, "дим") == [("дом", "typo")]


def test_the_very_spelling_comes_first_and_options_narrow(pair):
    add_translations(pair, [("apel", "apél"), ("apél", "upacaro")])
    assert [word for word, _ in found(pair, "apél")] == ["apél", "apél", "apel"]
    assert found(pair, "apél", side="source", limit=1) == [("apél", "exact")]
    assert found(pair, "ape", exact=True) == []


@given(st.text(max_size=40))
def test_any_text_can_be_searched(filled, query):
    assert {word for word, _ in found(filled, query) if word[0] != "x"} <= {*WORDS, "besar", "gadang"}


def test_browsing_follows_the_alphabet_through_every_page(pair):
    order = ["nasi", "nuri", "ngalau", "ngarai", "nyalo", "ota", "zaman"]
    add_translations(pair, [("kata", word) for word in sorted(order)])
    pair.target_alphabet = "a b e g i l m n ng ny o r s t u"
    resort(pair)
    assert list(browsing.initials(pair, Side.TARGET).values()) == ["n", "ng", "ny", "o", "z"]
    assert browsing.leaf(pair, Side.TARGET, letter="Ng").words[0].key == "ngalau"
    leaves = [browsing.leaf(pair, Side.TARGET, size=3)]
    while leaves[-1].next:
        leaves.append(browsing.leaf(pair, Side.TARGET, at=leaves[-1].next, size=3))
    assert [word.key for leaf in leaves for word in leaf.words] == order
    assert [leaf.previous for leaf in leaves] == [None, leaves[0].words[0].id, leaves[1].words[0].id]
