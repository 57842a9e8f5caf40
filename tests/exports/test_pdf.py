import re
import subprocess

import pytest
import typst

from curation.dictionary.models import Example
from curation.pairs.services import create_pair
from tests.exports.samples import add, exported, needs_poppler, pdf_text, text_of
from tests.helpers import add_translations

pytestmark = needs_poppler


def pages(data):
    return [page.split() for page in pdf_text(data, "-raw").split("\f")[:-1]]


def test_an_empty_dictionary_is_a_title_page_and_its_terms(pair):
    title, terms = pages(exported(pair, "pdf"))
    assert "0 entries" in " ".join(title) and "BY-SA" in terms


def test_both_parts_follow_their_own_alphabet_and_mark_accepted_pairs(db):
    pair = create_pair("ind", "min", target_alphabet="o n ng a")
    add_translations(pair, [("b", "aa"), ("c", "nga"), ("d", "noo"), ("e", "oo")])
    add(pair, "f", "na", status="accepted", votes_for=4)
    main, reverse = (" ".join(page) for page in pages(exported(pair, "pdf"))[2:])
    assert re.search(r"O oo e N noo d na f ?✓ ?4 Ng nga c A aa b$", main)
    assert re.search(r"Reverse index B b aa C c nga D d noo E e oo F f na ?✓ ?4$", reverse)


def test_running_heads_are_each_pages_first_and_last_headword(pair):
    add_translations(pair, [("x", f"w{number:03}") for number in range(250)])
    main = [page for page in pages(exported(pair, "pdf"))[2:] if page[0].startswith("w")]
    assert len(main) > 1
    for number, (first, shown_number, last, *rest) in enumerate(main, 1):
        headwords = [word for word in rest if re.fullmatch(r"w\d+", word)]
        assert (first, int(shown_number), last) == (headwords[0], number, headwords[-1])


def test_markup_is_printed_and_never_run(pair):
    markup = '#panic("x") *b* $y$ ] \\'
    pair.description = markup
    link = add(pair, "air", markup, dialects=[markup])
    Example.objects.create(word=link.target, text=markup)
    assert text_of(exported(pair, "pdf"), "pdf").count('#panic("x")') >= 6


def test_accents_and_ipa_survive(pair):
    add(pair, "air", "ŋaʔɛ́ɔñ")
    assert "ŋaʔɛ́ɔñ" in "".join(pdf_text(exported(pair, "pdf"), "-raw").split())


def test_urdu_runs_from_the_right_and_devanagari_is_shaped(db):
    if not {"Noto Naskh Arabic", "Noto Serif Devanagari"} <= set(typst.Fonts().families()):
        pytest.skip("needs the Noto fonts")
    pair = create_pair("hin", "urd")
    add_translations(pair, [("क्ष", "کتاب"), ("कष", "لب")])
    data = exported(pair, "pdf")
    assert b"NotoNaskhArabic" in subprocess.run(["pdffonts", "-"], input=data, capture_output=True).stdout
    boxes = re.findall(r'xMin="([\d.]+)".*xMax="([\d.]+)".*>(.+)</word>', pdf_text(data, "-bbox", "-f", "3", "-l", "3"))
    spans = {word.strip("\u2068\u2069"): (float(left), float(right)) for left, right, word in boxes}
    conjunct, apart = (spans[word][1] - spans[word][0] for word in ("क्ष", "कष"))
    assert conjunct < 0.75 * apart
    assert spans["क्ष"][0] > 400  # in the right-hand column of an A4 page
