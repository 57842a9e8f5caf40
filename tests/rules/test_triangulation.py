from inference.lexicon.base import Reason
from inference.lexicon.triangulation import MAX_TRANSLATIONS, triangulate


def test_words_that_share_a_pivot_are_paired_whatever_its_case():
    found = triangulate([("air", "Aia"), ("api", "api")], [("Air", "banyu"), ("tanah", "lemah")])
    assert {word: [(each.target, each.reasons) for each in found[word]] for word in found} == {
        "Aia": [("banyu", (Reason("pivot", ("air",)),))]
    }


def test_an_ambiguous_pivot_is_distrusted_until_a_second_one_agrees():
    first = [("air", "aia"), ("bisa", "dapek"), ("bisa", "racun")]
    second = [("air", "banyu"), ("bisa", "iso"), ("bisa", "upas")]
    found = triangulate(first, second)
    assert found["racun"][0].probability == found["racun"][1].probability < 0.5 < found["aia"][0].probability
    best, other = triangulate([*first, ("racun", "racun")], [*second, ("racun", "upas")])["racun"]
    assert (best.target, best.reasons[0].details) == ("upas", ("bisa", "racun"))
    assert best.probability > 2 * other.probability


def test_a_like_spelling_decides_between_equal_links():
    found = triangulate([("tulis", "tulih")], [("tulis", "serat"), ("tulis", "tulis")])
    assert [each.target for each in found["tulih"]] == ["tulis", "serat"]


def test_a_pivot_with_countless_translations_links_nothing():
    assert triangulate([("?", "aia")], [("?", f"kata{n}") for n in range(MAX_TRANSLATIONS + 1)]) == {}
