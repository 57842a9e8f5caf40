from dataclasses import replace

import pytest
from django.db.models import F

from curation.accounts.services import delete_account
from curation.jobs.models import Job
from curation.jobs.selectors import PAUSE_AFTER_FAILURE
from curation.moderation.services import restrict
from curation.pairs import people
from curation.pairs.models import Role
from curation.rating import moderating, queueing
from curation.rating.answering import Submission, submit
from curation.rating.dealing import deal
from curation.rating.models import Answer, Correction
from curation.rating.report import report_of
from curation.rating.settling import settle_if_due
from curation.review.models import Policy, Voter
from curation.texts.models import Sentence
from curation.texts.services import add_text
from curation.translating.material import split_sentences
from inference.errors import InputError
from tests.helpers import add_translations, make_member, make_user, run_jobs
from tests.rating.community import work
from tests.translating import toy

GIVEN, OUTPUT, RIGHT = "Kuda saya lari.", "Kudo saya lari.", "Kudo ambo balari."


@pytest.fixture
def item(pair):
    add_translations(pair, [("kuda", "kudo")])
    queueing.queue_sentences(pair, origin="pasted", text=GIVEN)
    run_jobs()
    return pair.rating_items.get()


def answer(speaker, **said):
    (card,) = deal(speaker.pair, speaker)
    submission = Submission(card.pk, **{"adequacy": 3, "fluency": 3} | said)
    assert submit(speaker.pair, speaker, submission)
    return submission


def corpus():
    return list(Sentence.objects.filter(corpus__is_corrections=True).values_list("source", "target"))


def resettle(pair):
    settle_if_due(pair)
    run_jobs()


def accepted(pair):
    writer, checker = make_member(pair), make_member(pair)
    answer(writer, typed=RIGHT)
    work(checker, {GIVEN: RIGHT})
    assert corpus() == [(GIVEN, RIGHT)]
    return writer, checker


def test_a_correction_joins_the_corpus_when_another_speaker_accepts_it(pair, item):
    writer, checker = make_member(pair), make_member(pair)
    assert (item.output, item.engines) == (OUTPUT, ["word-by-word"])
    answer(writer, typed=f"  {RIGHT}\n")
    assert (corpus(), deal(pair, writer)) == ([], [])
    (card,) = deal(pair, checker)
    assert (card.task, len(card.texts)) == ("check", 2)
    answer(checker, ticked=[card.texts.index(RIGHT)])
    assert corpus() == [(GIVEN, RIGHT)] == split_sentences(pair).learned


def test_a_correction_into_the_source_language_is_stored_in_the_pairs_order(pair):
    queueing.queue_sentences(pair, origin="pasted", text=RIGHT, into="source")
    run_jobs()
    for _speaker in range(2):
        work(make_member(pair), {RIGHT: GIVEN})
    assert corpus() == [(GIVEN, RIGHT)]


def test_nobody_confirms_their_own_correction(pair, item):
    Policy.objects.create(pair=pair, min_speakers=1, confidence=0.5)
    writer, moderator = make_member(pair), make_member(pair, Role.MODERATOR)
    guest = people.add_guest(writer, "guest", None)
    (early,) = deal(pair, guest)
    first = answer(writer, typed=RIGHT)
    submit(pair, writer, Submission(early.pk, adequacy=1, fluency=1, typed=RIGHT))
    Voter.objects.update(standing="trusted")
    resettle(pair)
    assert (corpus(), deal(pair, guest)) == ([], [])
    assert report_of(pair).directions[0].rated[0].ratings == 1
    submit(pair, writer, Submission(first.card, "undo"))
    assert [card.task for card in deal(pair, writer, 5)] == ["rate"]

    answer(moderator, typed="Kudo den lari.")
    with pytest.raises(InputError, match="someone else"):
        moderating.decide(Correction.objects.get(text="Kudo den lari."), moderator.user, decision="accepted")


def test_ticking_everything_confirms_nothing(pair, item):
    answer(make_member(pair), typed="asdf qwer")
    for _speaker in range(3):
        answer(make_member(pair), ticked=[0, 1])
    assert (corpus(), Correction.objects.get().status) == ([], "proposed")


def test_a_bad_correction_is_rejected_and_a_moderator_may_overrule(pair, item):
    answer(make_member(pair), typed="asdf qwer")
    for _speaker in range(3):
        answer(make_member(pair))
    correction = Correction.objects.get()
    assert (correction.status, deal(pair, make_member(pair))[0].task) == ("rejected", "rate")
    moderating.decide(correction, make_user(), decision="accepted")
    assert corpus() == [(GIVEN, "asdf qwer")]
    moderating.decide(correction, make_user(), decision="")
    assert corpus() == []


def test_an_answer_sent_twice_is_stored_once_and_an_undo_is_appended(pair, item):
    speaker = make_member(pair)
    first = answer(speaker, typed=OUTPUT)
    undo = Submission(first.card, "undo")
    outcomes = [submit(pair, speaker, each) for each in (first, Submission(first.card, "skip"), undo, first)]
    assert (outcomes, report_of(pair).ratings) == ([False, False, True, False], 0)
    answer(speaker, adequacy=5)
    assert not submit(pair, speaker, undo)
    assert list(Answer.objects.values_list("kind", "adequacy")) == [("answer", 3), ("undo", None), ("answer", 5)]
    assert not Correction.objects.exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"fluency": None}, "from 1 to 5"),
        ({"adequacy": 6}, "from 1 to 5"),
        ({"ticked": [0]}, "no such option"),
        ({"typed": "a" * 1001}, "at most 1000"),
        ({"typed": "?"}, "Type the translation"),
        ({"card": 999}, "no such card"),
    ],
)
def test_a_bad_answer_is_refused_and_leaves_the_card_open(pair, item, change, cause):
    speaker = make_member(pair)
    (card,) = deal(pair, speaker)
    good = Submission(card.pk, adequacy=3, fluency=3)
    with pytest.raises(InputError, match=cause):
        submit(pair, speaker, replace(good, **change))
    with pytest.raises(InputError, match="no such card"):
        submit(pair, make_member(pair), good)
    assert submit(pair, speaker, good)


def test_a_removed_speaker_stops_counting_and_a_deleted_account_does_not(pair, item):
    writer, checker = accepted(pair)
    delete_account(writer.user)
    resettle(pair)
    assert (len(corpus()), report_of(pair).ratings) == (1, 2)
    for is_excluded, rows, ratings in (True, 0, 1), (False, 1, 2):
        Voter.objects.filter(pk=checker.pk).update(is_excluded=is_excluded)
        resettle(pair)
        item.refresh_from_db()
        assert (len(corpus()), report_of(pair).ratings, item.is_open) == (rows, ratings, is_excluded)
    jobs = pair.jobs.count()
    resettle(pair)
    assert pair.jobs.count() == jobs


def test_a_restricted_word_takes_its_sentences_off_cards_and_out_of_the_corpus(pair, item):
    late = make_member(pair)
    assert deal(pair, late)
    accepted(pair)
    restrict(pair.words.get(key="kudo"), make_user(), restricted=True)
    assert deal(pair, late) == []
    resettle(pair)
    assert corpus() == []


def test_a_restricted_sentence_is_no_decoy_and_holds_up_no_check(pair, item):
    answer(make_member(pair), typed=RIGHT)
    (secret,) = add_translations(pair, [("harimau", "inyiak")])
    queueing.queue_sentences(pair, origin="pasted", text="harimau")
    run_jobs()
    restrict(secret.target, make_user(), restricted=True)
    (card,) = deal(pair, make_member(pair))
    assert sorted(card.texts) == [RIGHT, "balari. ambo Kudo"]


def test_verdicts_that_could_not_be_worked_out_are_not_tried_again_at_once(pair, item, monkeypatch):
    monkeypatch.setattr("curation.rating.settling.settle", None)
    for _turn in range(2):
        settle_if_due(pair)
        run_jobs(allow_failure=True)
    assert pair.jobs.filter(state=Job.State.FAILED).count() == 1


def test_a_row_that_two_items_share_stays_until_both_are_withdrawn(pair, item):
    add_translations(pair, [("saya", "ambo")])
    queueing.queue_sentences(pair, origin="pasted", text=GIVEN)
    run_jobs()
    for _speaker in range(2):
        work(make_member(pair), {GIVEN: RIGHT})
    for each, rows in zip(pair.rating_items.all(), [1, 0], strict=True):
        moderating.withdraw(each, make_user(), is_withdrawn=True)
        assert len(corpus()) == rows
    assert report_of(pair).ratings == 0


def test_each_sentence_is_rated_twice_before_the_next_is_begun(pair):
    queueing.queue_sentences(pair, origin="pasted", text="satu\ndua\n\nsatu\ntiga")
    run_jobs()
    speakers = [make_member(pair) for _ in range(5)]
    assert [deal(pair, each)[0].item.given for each in speakers] == ["satu", "satu", "dua", "dua", "tiga"]
    answer(speakers[0], kind="skip")
    assert "satu" not in [card.item.given for card in deal(pair, speakers[0], 5)]


def test_the_queue_tops_itself_up_with_held_out_sentences_until_they_run_out(pair, quick, monkeypatch):
    monkeypatch.setattr(queueing, "TOP_UP", 3)
    toy.trained(pair)
    truth, speakers = dict(split_sentences(pair).held_out), [make_member(pair), make_member(pair)]
    for _round in range(8):
        queueing.top_up(pair)
        run_jobs()
        for speaker in speakers:
            while cards := deal(pair, speaker):
                rating = 5 if cards[0].item.output == truth[cards[0].item.given] else 2
                answer(speaker, adequacy=rating, fluency=4)
    assert pair.jobs.filter(kind=queueing.make_items.name).count() == -(-len(truth) // 3) + 1
    section = report_of(pair).directions[0]
    assert [row.engine for row in section.scored] == ["default", "word-by-word", "copy"]
    default, baseline = section.rated
    assert (default.sentences, default.rated_twice, baseline.sentences) == (len(truth),) * 3
    assert (default.adequacy.mean, default.fluency.counts) == (5, [0, 0, 0, 2 * len(truth), 0])
    assert (baseline.adequacy.mean < 5, baseline.adequacy.alpha, baseline.fluency.alpha) == (True, 1, None)


@pytest.mark.parametrize("state", [Job.State.QUEUED, Job.State.FAILED], ids=["repeated", "failed"])
def test_topping_up_goes_on_after_a_job_went_wrong(pair, quick, monkeypatch, state):
    monkeypatch.setattr(queueing, "TOP_UP", 1)
    toy.trained(pair)
    queueing.top_up(pair)
    run_jobs()
    jobs = pair.jobs.filter(kind=queueing.make_items.name)
    jobs.update(state=state, result=None, finished_at=F("finished_at") - PAUSE_AFTER_FAILURE)
    run_jobs()
    pair.rating_items.update(is_open=False)
    queueing.top_up(pair)
    run_jobs()
    assert len(set(pair.rating_items.values_list("given"))) == 2


def test_plain_texts_are_queued_out_of_the_communitys_language(pair):
    add_text(pair, ["Kudo ambo balari. Inyo litak.", "123"], name="tale")
    for _turn in range(3):
        job = queueing.queue_sentences(pair, origin="text", count=1, by=make_user())
        run_jobs(allow_failure=True)
    assert list(pair.rating_items.values_list("into", "given")) == [("source", RIGHT), ("source", "Inyo litak.")]
    job.refresh_from_db()
    assert "no more sentences" in job.error
