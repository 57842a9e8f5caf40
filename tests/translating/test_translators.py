from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.db.models import F

from curation.dictionary.models import Status
from curation.jobs.execution import execute
from curation.jobs.models import Job
from curation.moderation.services import decide, restrict
from curation.pairs.editing import delete_pair
from curation.pairs.models import Pair, Role
from curation.pairs.services import create_pair
from curation.texts.corrections import change_corrections
from curation.texts.services import add_sentences, add_text, remove_corpus
from curation.training import model_files
from curation.translating import live, material, selectors, services, serving
from curation.translating.screening import Screen
from inference.errors import InputError
from inference.sentences.base import Basis, Option, Piece, Translated
from inference.sentences.transfer.parser import missing
from tests.helpers import add_translations, client_for, make_member, make_user, run_jobs
from tests.training.toy import WORDS, pairs, translate
from tests.translating import toy


def said(pair, text, **choices):
    return serving.translate(pair, [text], **choices)[0].text


def waiting(pair):
    return sorted(job.lock for job in pair.jobs.filter(state=Job.State.QUEUED))


def test_a_dictionary_alone_translates_both_ways_with_no_training(pair):
    add_translations(pair, [("rumah", "umah"), ("terima kasih", "tarimo kasiah"), ("besar", "gadang")])
    add_translations(pair, [("rumah", "rumah gadang")], Status.ACCEPTED)
    add_translations(pair, [("ini", "iko")], Status.PROPOSED)
    assert said(pair, "Terima kasih, rumah ini 3 BESAR!") == "Tarimo kasiah, rumah gadang ini 3 GADANG!"
    assert said(pair, "Tarimo kasiah, umah.", into="source") == "Terima kasih, rumah."
    services.nudge(pair)
    assert waiting(pair) == []


def test_the_real_default_trains_by_itself_and_beats_the_baseline(pair):
    toy.trained(pair)
    for into in "target", "source":
        default, baseline = (pair.translators.get(into=into, engine=engine) for engine in ("default", "word-by-word"))
        assert default.held_out_checksum == baseline.held_out_checksum
        assert default.sentences + default.held_out == 60
        assert default.scores["chrf"] > baseline.scores["chrf"] > baseline.copy_scores["chrf"]
    given, answer = toy.sentences(1, seed=9)[0]
    assert (said(pair, given), said(pair, answer, into="source")) == (answer, given)
    add_translations(pair, [(WORDS[30], "baru")], Status.ACCEPTED)
    assert said(pair, WORDS[30]) == "baru"


def test_held_out_sentences_are_stable_and_reach_training_by_no_road(pair):
    add_sentences(pair, toy.sentences(100), name="first")
    before = material.split_sentences(pair).held_out
    given, answer = before[0]
    repeats = [(given.upper().rstrip("."), "another translation"), ("another source", answer.lower())]
    add_sentences(pair, [*toy.sentences(100, seed=1), *repeats], name="second")
    add_text(pair, [answer, "lain"], name="text")
    corrections = [(given, "a correction"), *toy.sentences(50, seed=2)]
    change_corrections(pair, accepted=corrections)
    learned, held_out, _affixes = material.split_sentences(pair)
    assert set(before) < set(held_out)
    assert not {*repeats, corrections[0], *held_out} & set(learned)
    assert set(corrections[1:]) <= set(learned)
    assert material.gather(pair, "target").resources.texts == [["lain"]]
    assert material.gather(pair, "source").references[answer] == [given]


def test_a_large_corpus_holds_out_no_more_than_the_limit(pair, monkeypatch):
    monkeypatch.setattr(material, "MOST_HELD_OUT", 4)
    add_sentences(pair, toy.sentences(100), name="stories")
    assert list(map(len, material.split_sentences(pair)[:2])) == [96, 4]


def test_new_words_are_used_at_once_and_withdrawn_ones_are_not(pair, quick):
    (old,) = add_translations(pair, [("kuda", "kudo")])
    toy.trained(pair)
    assert said(pair, "kuda lari") == "kudo larix"
    (new,) = add_translations(pair, [("lari", "balari")], Status.ACCEPTED)
    assert said(pair, "kuda lari") == "kudo balari"
    for each in old, new:
        decide(each, make_user(), Status.REJECTED)
    assert said(pair, "kuda lari") == "kuda lari"
    decide(old, make_user(), Status.ACCEPTED)
    assert said(pair, "kuda lari") == "kudo lari"


def test_a_guess_that_speakers_rejected_is_not_offered(pair, quick):
    toy.trained(pair)
    add_translations(pair, [("lari", "larix")], Status.REJECTED)
    assert said(pair, "lari pagi") == "lari pagix"


@pytest.mark.parametrize("side", ["source", "target"])
@pytest.mark.parametrize("engine", ["default", "word-by-word"])
def test_a_restricted_word_looks_unknown_and_is_not_learned_again(pair, quick, side, engine):
    (secret,) = add_translations(pair, [("harimau", "inyiak")])
    add_sentences(pair, [(f"harimau {word}", f"inyiak {word}") for word in WORDS[50:60]], name="tales")
    toy.trained(pair)
    assert said(pair, "Harimau", engine=engine) == "Inyiak"
    restrict(getattr(secret, side), make_user(), restricted=True)
    for into, word in ("target", "Harimau"), ("source", "Inyiak"):
        if engine == "word-by-word" or side == "target" or into == "target":
            (line,) = serving.translate(pair, [word], engine=engine, into=into)
            assert line.pieces[0].options == (Option(word, 0, Basis.UNKNOWN),)
    assert "harimau" not in said(pair, "inyiak", engine=engine, into="source")
    assert "inyiak" not in repr(material.gather(pair, "target"))


def test_neighbours_cannot_spell_a_restricted_phrase():
    words = [("si", "si"), ("kakek", "inyiak"), ("loreng", "balang"), ("tidur", "lalok")]
    line = Translated(tuple(Piece(given, (Option(text, 1, Basis.CORPUS),)) for given, text in words), {"rule": "x"})
    screened = Screen(lambda text: "inyiak balang" in text)(line)
    assert (screened.text.strip(), screened.explanation) == ("si kakek loreng lalok", None)
    assert Screen(lambda text: False)(line) is line


def test_uploads_retrain_at_once_and_speakers_work_after_a_rest(pair, quick):
    toy.trained(pair)
    services.nudge(pair)
    assert waiting(pair) == []
    change_corrections(pair, accepted=[("Kuda lari.", "Kudo balari.")])
    services.nudge(pair)
    assert waiting(pair) == []
    assert not selectors.statuses_of(pair, "target")[0].is_up_to_date
    pair.translators.update(trained_at=F("trained_at") - timedelta(hours=1))
    services.nudge(pair)
    run_jobs()
    assert said(pair, "kuda lari") == "kudo balari"
    add_sentences(pair, toy.sentences(5, seed=3), name="more")
    services.nudge(pair)
    assert len(waiting(pair)) == 4


def test_with_a_dictionary_alone_the_default_trains_once_someone_translates(pair, quick):
    add_translations(pair, pairs(0, 30))
    services.prepare(pair, "target")
    run_jobs()
    assert said(pair, f"{WORDS[0]} lari") == f"{translate(WORDS[0])} larix"
    assert pair.translators.get(into="target").scores is None


def test_the_best_scorer_is_used_when_there_are_enough_sentences_to_tell(pair):
    for engine, chrf in ("lstm", 60), ("default", 50):
        pair.translators.create(engine=engine, into="target", held_out=19, scores={"chrf": chrf})
    assert selectors.ready_engines(pair, "target") == ["default", "lstm", "word-by-word"]
    pair.translators.update(held_out=20)
    assert selectors.ready_engines(pair, "target") == ["lstm", "default", "word-by-word"]
    with pytest.raises(InputError, match="Choose from: word-by-word"):
        said(pair, "kuda", into="source", engine="lstm")


def test_scores_on_different_sentences_are_never_compared(pair):
    tests = ("lstm", 90, 25, "old"), ("convolutional", 95, 30, "older"), ("default", 50, 40, "new")
    for engine, chrf, size, checksum in tests:
        fields = {"held_out": size, "held_out_checksum": checksum, "scores": {"chrf": chrf}}
        pair.translators.create(engine=engine, into="target", **fields)
    assert selectors.engine_to_use(pair, "target", None) == "default"
    assert "Earlier test set" in client_for(make_member(pair, Role.ADMIN)).get("/pairs/ind-min/translators/").text
    # One that was tested on too few sentences keeps no others from being compared.
    pair.translators.filter(engine="convolutional").update(held_out=3)
    pair.translators.filter(engine="lstm").update(held_out=40, held_out_checksum="new")
    assert selectors.ready_engines(pair, "target") == ["lstm", "default", "convolutional", "word-by-word"]


def test_a_damaged_translator_is_removed_and_trained_again(pair, quick):
    toy.trained(pair)
    default_storage.delete(pair.translators.get(engine="default", into="target").archive.name)
    model_files._kept.cache_clear()
    with pytest.raises(InputError, match="has to be trained"):
        said(pair, "lari")
    assert said(pair, "lari") == "lari"
    services.nudge(pair)
    run_jobs()
    assert said(pair, "lari") == "larix"


def test_a_failed_training_leaves_the_last_translator_and_is_not_repeated_at_once(pair, quick, monkeypatch):
    toy.trained(pair)
    monkeypatch.setattr(toy.Quick, "save", lambda self, folder: None)
    add_sentences(pair, toy.sentences(5, seed=3), name="more")
    services.nudge(pair)
    run_jobs(allow_failure=True)
    services.nudge(pair)
    assert (waiting(pair), said(pair, "lari")) == ([], "larix")
    assert selectors.statuses_of(pair, "target")[0].job.state == Job.State.FAILED


def test_a_training_that_outlives_its_pair_leaves_no_file(pair, quick, monkeypatch):
    add_translations(pair, pairs(0, 5))
    job, store, stored = services.start_training(pair, "default", "target"), model_files.store, []

    def store_and_lose_the_pair(write):
        stored.extend(store(write))
        delete_pair(Pair.objects.get())
        return stored

    monkeypatch.setattr(model_files, "store", store_and_lose_the_pair)
    execute(job.pk)
    assert not default_storage.exists(stored[0])


def test_files_go_with_retraining_with_the_data_and_with_the_pair(pair, quick, django_capture_on_commit_callbacks):
    def files():
        return [each.archive.name for each in pair.translators.filter(engine="default")]

    corpus = add_sentences(pair, toy.sentences(20), name="stories")
    for change in (
        lambda: remove_corpus(corpus, by=None),
        lambda: add_sentences(pair, toy.sentences(20, seed=1), name="others"),
        lambda: add_sentences(pair, toy.sentences(20, seed=2), name="more"),
    ):
        services.nudge(pair)
        run_jobs()
        before = files()
        with django_capture_on_commit_callbacks(execute=True):
            change()
            services.nudge(pair)
            run_jobs()
        assert not any(map(default_storage.exists, before))
    last = files()
    assert list(map(default_storage.exists, last)) == [True, True]
    with django_capture_on_commit_callbacks(execute=True):
        delete_pair(pair)
    assert not any(map(default_storage.exists, last))


@pytest.mark.skipif(bool(missing()), reason="needs spaCy and its English model")
def test_transfer_trains_by_itself_explains_and_gives_away_no_form_of_a_restricted_word(db, worker):
    pair = create_pair("eng", "hin")
    (secret,) = add_translations(pair, [("yak", "गवय")])
    services.nudge(pair)
    run_jobs()

    def replies():
        return [live.translate_text(pair, "He walks with yaks.", romanised=latin) for latin in (False, True)]

    native, latin = replies()
    assert (native.engine, "गवयों" in native.text, "gav" in latin.text) == ("transfer", True, True)
    assert native.lines[0].explanation["method"] == "grammar"
    restrict(secret.target, make_user(), restricted=True)
    assert [form for form in ("गवय", "gav") if form in repr(replies())] == []
