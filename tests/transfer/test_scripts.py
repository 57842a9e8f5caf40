import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inference.sentences.transfer import inflection
from inference.sentences.transfer.inflection import Agreement
from inference.sentences.transfer.romanisation import romanised
from inference.sentences.transfer.scripts import SEAM, fold, in_urdu
from inference.sentences.transfer.senses import as_stem
from inference.sentences.transfer.transliteration import transliterated


@pytest.mark.parametrize(
    ("feminine", "forms"),
    [
        (False, "कमरा कमरे कमरे कमरों"),
        (False, "आदमी आदमी आदमी आदमियों"),
        (False, "राजा राजा राजा राजाओं"),
        (False, "भाई भाई भाई भाइयों"),
        (True, "चिड़िया चिड़िया चिड़ियाँ चिड़ियों"),
        (True, "भाषा भाषा भाषाएँ भाषाओं"),
        (True, "रात रात रातें रातों"),
        (False, "کمرہ کمرے کمرے کمروں"),
        (False, "بادشاہ بادشاہ بادشاہ بادشاہوں"),
        (True, "دعا دعا دعائیں دعاؤں"),
    ],
)
def test_nouns(feminine, forms):
    noun = forms.split()[0]
    made = [inflection.noun(noun, Agreement(feminine, plural), oblique=case) for plural in (0, 1) for case in (0, 1)]
    assert made == forms.split()


@pytest.mark.parametrize(
    "forms",
    [
        "कर किया की करूँगा कीजिए",
        "जा गया गई जाऊँगा जाइए",
        "ले लिया ली लूँगा लीजिए",
        "पी पिया पी पिऊँगा पीजिए",
        "हो हुआ हुई हूँगा होइए",
    ],
)
def test_irregular_verbs_in_both_scripts(forms):
    asked = [("perfective", Agreement()), ("perfective", Agreement(True)), ("future", Agreement(person=1)), ("polite",)]
    stem, *expected = forms.split()
    for spelling in stem, in_urdu(stem):
        assert [inflection.verb(spelling, *each).replace(SEAM, "") for each in asked] == expected


def test_verbs_as_dictionaries_cite_them():
    cited = ["लिखना", "लिख", "बनाना", "बना", "मदद करना", "मदद", "لکھنا"]
    stems = ["लिख", "लिख", "बना", "बना", "मदद कर", "मदद कर", "لکھ"]
    assert [as_stem(entry, is_verb=True) for entry in cited] == stems


def test_spellings_that_writers_mix_are_one_word():
    assert (fold("गये"), fold("हूँ"), fold("ज़रूरत"), fold("हिन्दी"), fold("کِتاب")) == tuple(
        map(fold, ["गए", "हूं", "जरूरत", "हिंदी", "کتاب"])
    )
    assert fold("कई") != fold("की")


def test_romanisation_drops_silent_vowels_and_restores_urdus():
    assert romanised("समझना कमरा न घर।") == "samajhnā kamrā na ghar."
    assert romanised("کتاب کمرہ دوست؟") == "kitāb kamrā dost?"


def test_transliteration():
    assert [transliterated(word) for word in ("Tom", "cake", "school", "BBC")] == ["टॉम", "केक", "स्कूल", "बीबीसी"]


@settings(max_examples=300, derandomize=True)
@given(st.text("abcdefghijklmnopqrstuvwxyzEHé", min_size=1, max_size=9))
def test_any_english_word_can_be_written_in_each_script(word):
    hindi = transliterated(word)
    assert hindi and all("\u0900" <= letter <= "\u097f" for letter in hindi)
    assert all("\u0600" <= letter <= "\u06ff" or letter == " " for letter in in_urdu(hindi))
    assert romanised(hindi)
