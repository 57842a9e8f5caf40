import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.dictionary.models import Status, Word
from curation.pairs.languages import Language, language_code
from curation.pairs.models import Pair, Role
from curation.pairs.selectors import find_pair
from curation.pairs.services import create_pair, get_or_create_pair
from curation.review.models import Voter
from inference.errors import InputError
from tests.helpers import add_translations, api_for, client_for, make_member, make_user


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("id", "ind"),
        (" ID ", "ind"),
        ("Indonesian", "ind"),
        ("min", "min"),
        ("Minangkabau", "min"),
        ("jv", "jav"),
        ("Jawa", "jav"),
        ("Bahasa Sunda", "sun"),
        ("zlm", "zlm"),
        ("Batak Toba", "bbc"),
        ("Ambonese Malay", "abs"),
        ("ur_pk", "urd-PK"),
        ("jv-Java", "jav-Java"),
        ("qaa-x-kal", "qaa-x-kal"),
    ],
)
def test_a_language_has_one_code_however_it_is_typed(typed, code):
    assert language_code(typed) == code


@pytest.mark.parametrize("typed", ["", "und", "zzzzzz", "Malay of somewhere", "x-mine", "../etc"])
def test_an_unknown_language_is_refused(typed):
    with pytest.raises(InputError, match="ISO 639"):
        language_code(typed)


@given(st.text(max_size=12) | st.from_regex(r"[a-z]{2,3}([-_][a-zA-Z]{1,5}){0,2}", fullmatch=True))
def test_a_code_is_stable_and_has_a_name(typed):
    try:
        code = language_code(typed)
    except InputError:
        return
    assert language_code(code) == code
    assert Language(code).name


@pytest.mark.django_db
def test_a_site_administrator_creates_a_private_pair_once():
    client = client_for(make_user(is_superuser=True))
    form = {"source": "English", "target": "ur", "licence": "CC BY 4.0"}
    assert client.post("/pairs/new/", form).url == "/pairs/eng-urd/"
    assert not Pair.objects.get().is_public
    assert "exists already" in client.post("/pairs/new/", form).text
    assert "two different" in client.post("/pairs/new/", form | {"target": "en"}).text


@pytest.mark.django_db
def test_the_api_creates_and_changes_a_pair():
    api = api_for(make_user(is_superuser=True))
    made = api.post("/api/v1/pairs/", {"source": "id", "target": "jv", "labels": ["ngoko", "krama", "Krama"]})
    assert (made.status_code, made.data["slug"], made.data["is_public"]) == (201, "ind-jav", False)
    assert len(made.data["labels"]) == 2
    changed = api.patch("/api/v1/pairs/ind-jav/", {"is_public": True, "dialects": ["Banyumas"]})
    assert (changed.data["is_public"], changed.data["dialects"], len(changed.data["labels"])) == (True, ["Banyumas"], 2)


@pytest.mark.django_db
def test_real_words_never_go_into_the_demo():
    demo = create_pair("ind", "min", is_demo=True)
    assert find_pair("id", "min") == demo
    real = get_or_create_pair("id", "min")
    assert real != demo
    assert find_pair("id", "min") == real


def test_a_dialect_in_use_cannot_be_removed_and_nothing_else_changes(pair):
    admin = make_member(pair, Role.ADMIN, dialect=pair.dialects.create(name="Agam"))
    page = client_for(admin).post("/pairs/ind-min/settings/", {"licence": pair.licence, "is_public": "on"})
    assert "“Agam” is in use" in page.text
    pair.refresh_from_db()
    assert not pair.is_public


def test_a_new_alphabet_reorders_the_words(pair):
    add_translations(pair, [("a", "ngarai"), ("b", "niniak")])
    api_for(make_member(pair, Role.ADMIN)).patch("/api/v1/pairs/ind-min/", {"target_alphabet": "a i k n ng r"})
    assert [word.spelling for word in pair.words.filter(side="target").order_by("sort_key")] == ["niniak", "ngarai"]


def test_only_a_pair_without_answers_can_be_deleted(pair):
    client = client_for(make_member(pair, Role.ADMIN))
    [answered] = add_translations(pair, [("air", "aia")], Status.ACCEPTED, votes_for=2)
    add_translations(pair, [("rumah", "rumah")])
    assert "cannot be deleted" in client.post("/pairs/ind-min/delete/", {"slug": "ind-min"}).text
    answered.delete()
    item = pair.rating_items.create(given="air", output="aia")
    speaker = make_member(pair)
    card = item.cards.create(voter=Voter.objects.create(member=speaker, hand=speaker), state="answer")
    assert "cannot be deleted" in client.post("/pairs/ind-min/delete/", {"slug": "ind-min"}).text
    card.delete()
    assert client.post("/pairs/ind-min/delete/", {"slug": "other"}).status_code == 400
    client.post("/pairs/ind-min/delete/", {"slug": "ind-min"})
    assert not Word.objects.exists()
