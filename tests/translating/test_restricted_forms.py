import pytest

from curation.lookup.privacy import restricted_in
from curation.moderation.services import restrict
from curation.texts.services import add_sentences
from curation.translating import material, serving
from tests.helpers import add_translations, make_user
from tests.training.toy import WORDS, translate
from tests.translating import toy


def forbid(pair, spelling):
    (secret,) = add_translations(pair, [("rahasia", spelling)])
    restrict(secret.target, make_user(), restricted=True)


@pytest.mark.parametrize(
    ("word", "forms", "others"),
    [
        ("asu", "Asunyo asu2 asuasu ba-asu diasukan kaasuannyo asune asunyolah", "masuak asuransi kasua pasukan"),
        ("tuo", "batuo patuoan manuokan tuo-tuonyo", "batu nuo santuo"),
        ("sapu", "menyapu nyapu disapukan", "sapi"),
        ("god", "gods God's godly", "goddard pagoda good"),
        ("गाय", "गायों गायें", "गायब गायक"),
    ],
)
def test_a_restricted_word_is_known_in_its_forms_and_not_in_chance_letters(pair, word, forms, others):
    forbid(pair, word)
    is_restricted = restricted_in(pair)
    assert [each for each in f"{forms} {others}".split() if is_restricted(f"Iko {each}.")] == forms.split()


@pytest.mark.parametrize("form", ["asunyo", "asu2", "asuwaq", "zuasu"])
def test_no_form_of_a_short_word_comes_out_before_or_after_the_next_training(pair, quick, form):
    # -waq and zu- are this language's own, and only its sentences show them.
    rows = [(f"{word}{n}", shape % translate(word)) for word in WORDS[:40] for n, shape in enumerate(["%swaq", "zu%s"])]
    rows += [(f"{word} anjingnya masuk", f"{translate(word)} {form} masuak") for word in WORDS[:9]]
    rows += [(f"{word} masuk", f"{translate(word)} masuak") for word in WORDS[:9]]
    add_sentences(pair, rows, name="tales")
    toy.trained(pair)
    assert serving.translate(pair, ["anjingnya masuk"])[0].text == f"{form} masuak"
    forbid(pair, "asu")
    (line,) = serving.translate(pair, ["anjingnya masuk"])
    assert (line.text, form in repr(line)) == ("anjingnya masuak", False)
    learned = repr(material.split_sentences(pair))
    assert (f"{form} " in learned, "masuak" in learned) == (False, True)
