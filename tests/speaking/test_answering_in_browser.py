import io
import wave

from playwright.sync_api import expect

from curation.dictionary.models import Example, Recording, Side, Word
from curation.dictionary.services import WordSpec, ensure_words
from curation.pairs.services import create_pair
from curation.review.models import Report, Vote
from curation.review.services import refresh
from tests.browser import LAPTOP, PHONE, assert_accessible
from tests.helpers import make_member
from tests.review.crowd import propose, work
from tests.speaking.phone import (
    TRUTH,
    answer,
    check_url,
    expect_unsent,
    headword,
    leave_card,
    open_cards,
    option,
    stored_answers,
    wait_until_installed,
)

WIDTH_AS_A_CARD_ARRIVES = """() => {
    document.body.classList.add("settling");
    const [arrival] = document.querySelector(".question").getAnimations();
    arrival.pause();
    arrival.currentTime = 0;
    return document.documentElement.scrollWidth;
}"""


def votes_for():
    standing = Vote.objects.filter(ticked=True, is_undone=False)
    return set(standing.values_list("translation__source__spelling", "translation__target__spelling"))


def double_tap(page, selector):
    """With the page's clock stopped, since a busy machine may take any time between the two taps."""
    expect(page.locator(".settling")).to_have_count(0)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 20)
    box = page.locator(selector).bounding_box()

    def tap():
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    word = leave_card(page, tap)
    tap()
    page.clock.resume()
    return word


def test_practice_in_indonesian_leads_into_an_empty_dictionary(browser, pair):
    ids = ensure_words(pair, Side.SOURCE, [WordSpec("air")])
    Word.objects.update(wanted=True)
    refresh(pair, ids)
    member = make_member(pair)
    page = browser.page(member, PHONE, locale="id")
    page.goto(check_url(member))

    page.get_by_role("checkbox", name="bapak").check()
    page.get_by_role("button", name="Kirim", exact=True).tap()
    expect(page.locator("#advice")).to_contain_text("Hampir!")
    assert_accessible(page)
    page.get_by_role("checkbox", name="papa").check()
    page.locator("#send").tap()
    page.get_by_role("button", name="Perbaiki pandaii").tap()
    page.keyboard.press("Backspace")
    page.keyboard.press("Enter")
    expect(page.locator("#headword")).to_have_text("air")
    page.get_by_role("button", name="Semua salah").tap()
    page.locator("#start").tap()

    expect(page.locator("#typed")).to_be_focused()
    expect(page.locator("#none")).to_be_hidden()
    page.keyboard.type("aia, ayia")
    page.keyboard.press("Enter")
    expect(page.locator("#rest[data-mode=finished]")).to_be_visible()
    assert stored_answers("typed") == [("air", "answer", ["aia", "ayia"])]


def test_a_round_by_keyboard_alone_ends_with_accepted_words(browser, pair, speaker):
    work(make_member(pair), {source: [target] for source, target in TRUTH.items()})
    page = open_cards(browser, speaker, LAPTOP)
    keyboard = page.keyboard

    def place_of(spelling):
        return page.locator(".option bdi").all_inner_texts().index(spelling) + 1

    def press(key):
        return leave_card(page, lambda: keyboard.press(key))

    undone = press("0")
    keyboard.press("ArrowLeft")
    expect(page.locator("#headword")).to_have_text(undone)
    skipped = press("ArrowRight")
    keyboard.press(f"Shift+Digit{place_of(TRUTH[headword(page)])}")
    keyboard.type("k")
    corrected = press("Enter")
    keyboard.type(TRUTH[headword(page)].upper())
    ticked = [press("Enter")]
    for _ in range(7):
        keyboard.press(str(place_of(TRUTH[headword(page)])))
        ticked.append(press("Enter"))

    expect(page.locator("#rest[data-mode=round]")).to_be_visible()
    expect(page.locator("#latest-words")).to_contain_text(TRUTH[ticked[-1]])
    expect(page.locator("[data-figure=answers]")).to_have_text("9")
    assert stored_answers()[len(TRUTH) :][:3] == [(undone, "none"), (undone, "undo"), (skipped, "skip")]
    mine = Vote.objects.filter(voter=speaker.pk, ticked=True).values_list("translation__target__spelling", "typed")
    assert set(mine) == {(TRUTH[corrected] + "k", True)} | {(TRUTH[word], False) for word in ticked}
    assert_accessible(page)
    keyboard.press("Enter")
    assert headword(page) not in [skipped, *ticked]


def test_a_double_tap_counts_once_and_an_undo_brings_the_ticks_back(browser, speaker):
    page = open_cards(browser, speaker)
    skipped = double_tap(page, "#skip")
    word = headword(page)
    option(page, TRUTH[word]).get_by_role("checkbox").check()
    leave_card(page, page.locator("#send").dblclick)
    expect_unsent(page, 0)
    assert stored_answers() == [(skipped, "skip"), (word, "answer")]

    page.locator("#undo").tap()
    expect(page.locator("#headword")).to_have_text(word)
    option(page, TRUTH[word]).get_by_role("checkbox", checked=True).uncheck()
    page.locator("#more").tap()
    leave_card(page, page.get_by_role("button", name="Minangkabau has no word for this").tap)
    page.locator("#more").tap()
    page.get_by_role("button", name="Report a problem").tap()
    page.get_by_label("Its meaning is unclear").check()
    page.get_by_label("A note").fill("which one?")
    assert_accessible(page)
    reported = leave_card(page, page.get_by_role("button", name="Send the report").tap)
    expect_unsent(page, 0)
    assert stored_answers()[2:] == [(word, "undo"), (word, "no_word"), (reported, "report")]
    assert Report.objects.get().reason == "Its meaning is unclear: which one?"
    assert votes_for() == set()


def test_a_word_added_by_topic_takes_a_label_and_a_recording(browser, pair, monkeypatch):
    # The browser's stand-in microphone beeps now and then, and is left on until the page's own limit stops it.
    monkeypatch.setattr("curation.speaking.views.check.MAX_SECONDS", 5)
    polite = pair.labels.create(name="polite")
    member = make_member(pair)
    page = open_cards(browser, member)
    page.get_by_role("button", name="Add words").tap()
    page.get_by_role("button", name="Rice farming").tap()
    page.get_by_role("button", name="pematang").tap()
    page.keyboard.type("pamatang")
    page.locator("#add-word").tap()
    page.get_by_role("button", name="Label the use of pamatang").tap()
    page.get_by_label("polite").check()
    page.get_by_role("button", name="Done", exact=True).tap()

    page.get_by_role("button", name="Record pamatang").tap()
    page.locator("#start-recording").tap()
    expect(page.locator("#keep-recording")).to_be_visible()
    assert_accessible(page)
    page.locator("#keep-recording").tap()
    page.locator("#send").tap()
    expect(page.locator("#meaning")).to_have_value("menanam")
    expect_unsent(page, 0)

    assert votes_for() == {("pematang", "pamatang")}
    assert Vote.objects.get().label == polite
    recording = Recording.objects.get(word__spelling="pamatang", speaker=member)
    with recording.file.open("rb") as file, wave.open(io.BytesIO(file.read())) as sound:
        assert (sound.getnchannels(), sound.getframerate()) == (1, 22050)
    page.goto(f"/pairs/{pair.slug}/my-words/?tab=recordings")
    assert page.locator("audio").evaluate("audio => audio.play().then(() => audio.duration)") > 0.1
    assert_accessible(page)


def test_right_to_left_words_special_letters_and_markup_show_as_written(browser, db):
    pair = create_pair("urd", "pus", special_letters="ښ ږ \u064e")
    long_word = "<b>" + "w" * 60
    propose(pair, [("پانی", "اوبه", 0.5), ("پانی", long_word, 0.4)])
    Example.objects.create(word=Word.objects.get(spelling="پانی"), text="پانی ٹھنڈا ہے۔")
    page = open_cards(browser, make_member(pair))

    expect(page.locator("#example")).to_have_text("پانی ٹھنڈا ہے۔")
    for element in page.locator("#headword"), page.locator("#example"), option(page, "اوبه").locator("bdi"):
        expect(element).to_have_css("direction", "rtl")
    expect(option(page, long_word)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Correct اوبه").tap()
    page.keyboard.press("Home")
    page.locator("#letters").get_by_text("ښ").tap()
    page.locator("#letters").get_by_text("◌\u064e").tap()
    expect(page.locator("#typed")).to_have_value("ښ\u064eاوبه")
    expect(page.locator("#typed")).to_be_focused()
    expect(page.locator("#typed")).to_have_attribute("autocorrect", "off")
    assert_accessible(page)


def test_a_card_that_slides_in_never_widens_the_page(browser, speaker):
    page = open_cards(browser, speaker)
    expect(page.locator(".settling")).to_have_count(0)
    assert page.evaluate(WIDTH_AS_A_CARD_ARRIVES) == PHONE["viewport"]["width"]


def test_a_facilitator_types_for_an_elder(browser, pair, speaker):
    page = open_cards(browser, speaker)
    wait_until_installed(page)
    own = answer(page)
    expect_unsent(page, 0)
    page.locator("#who").tap()
    page.get_by_role("link", name="Add someone on this phone").tap()
    page.get_by_role("textbox", name="Their name").fill("elder")
    page.get_by_label("They have heard this").check()
    assert_accessible(page)
    page.get_by_role("button", name="Add and start").tap()
    page.locator("#skip-practice").tap()
    headword(page)
    page.reload()
    expect(page.locator("#speaker-name")).to_have_text("elder")
    theirs = answer(page)

    page.goto(check_url(speaker))
    page.locator("#speakers").get_by_role("button", name="speaker", exact=True).tap()
    page.locator("#undo").tap()
    expect(page.locator("#headword")).to_have_text(own)
    expect_unsent(page, 0)
    assert stored_answers("card__voter__member__user__username", "typist") == [
        (own, "answer", "speaker", speaker.pk),
        (theirs, "answer", "elder", speaker.pk),
        (own, "undo", "speaker", speaker.pk),
    ]
