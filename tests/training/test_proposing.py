from django.db import connection
from django.test.utils import CaptureQueriesContext

from curation.dictionary.models import Origin, Side, Status, Translation, Word
from curation.dictionary.services import WordSpec, ensure_words
from curation.jobs.execution import execute
from curation.jobs.models import Job
from curation.review.models import Answer, Assessment, Card, Vote
from curation.review.services import deal, submit
from curation.training import proposing, selectors, services
from curation.training.reasons import explain
from curation.wordlists.services import want_words
from tests.helpers import add_translations, make_member, run_jobs
from tests.review.crowd import reply
from tests.training import toy


def test_each_proposal_keeps_its_probability_and_origin(pair):
    run = toy.trained(pair)
    translation = Translation.objects.get(source__spelling="lalana", target__spelling="lalano")
    origin = translation.origins.get()
    assert (translation.status, origin.kind, origin.run, origin.details["rank"]) == ("proposed", "model", run, 1)
    assert 0.5 < translation.probability == origin.details["probability"] < 1
    assert explain(origin)[0].startswith("Rules that fired: ")
    assert "lalano" in next(card for card in deal(pair, make_member(pair), 20) if card.headword == "lalana").options


def test_retraining_refreshes_open_proposals_and_nothing_that_a_speaker_met(pair):
    toy.trained(pair, wanted=["lalana", "gigiga"])
    speaker = make_member(pair)
    cards = {card.headword: card for card in deal(pair, speaker, 20)}
    submit(pair, speaker, reply(cards["lalana"], ["lulanu"]))
    want_words(pair, ["tatata"], by=None)
    run_jobs()
    assert toy.proposed(pair, "tatata")[0] == "tatato"
    met = Translation.objects.filter(assessment__isnull=False)
    tables = [
        met,
        Origin.objects.filter(translation__in=met),
        Card.objects,
        Answer.objects,
        Vote.objects,
        Assessment.objects,
    ]
    before = [list(table.order_by("pk").values()) for table in tables]

    second = toy.train(pair, "copy")

    assert second.is_serving
    assert [list(table.order_by("pk").values()) for table in tables] == before
    assert {"lalano", "lulanu"} <= set(toy.proposed(pair, "lalana"))
    assert toy.proposed(pair, "tatata") == ["tatata"]
    assert Origin.objects.get(translation__source__spelling="tatata").run == second
    assert not Word.objects.filter(spelling="tatato").exists()


def test_a_rejected_pair_is_not_proposed_again(pair):
    add_translations(pair, [("lalana", "lalano")], Status.REJECTED)
    Assessment.objects.create(translation=Translation.objects.get(), decision=Status.REJECTED)
    toy.trained(pair)
    assert "lalano" not in toy.proposed(pair, "lalana")


def test_restricted_words_get_no_proposal_and_are_never_one(pair):
    want_words(pair, toy.NEW, by=None)
    ensure_words(pair, Side.TARGET, [WordSpec("lalano", "noun")])
    Word.objects.filter(spelling__in=["lalano", "gigiga"]).update(restricted=True)
    toy.trained(pair)
    assert "lalano" not in toy.proposed(pair, "lalana")
    assert toy.proposed(pair, "gigiga") == []
    assert toy.proposed(pair, "dudulu")


def test_chunks_come_commonest_first_and_any_worker_may_take_any(pair, monkeypatch):
    monkeypatch.setattr(proposing, "FIRST_WORDS", 2)
    monkeypatch.setattr(proposing, "WORDS_A_JOB", 4)
    toy.trained(pair, engine="copy", wanted=[])
    words = toy.WORDS[100:114]
    want_words(pair, words, by=None)
    for rank, word in enumerate(words):
        Word.objects.filter(spelling=word).update(commonness=rank)
    queued = Job.objects.filter(state=Job.State.QUEUED).order_by("id")

    def done():
        return [bool(toy.proposed(pair, word)) for word in reversed(words)]

    execute(queued.get().pk)
    assert done() == [True] * 2 + [False] * 12
    status = selectors.status_of(pair)
    assert (status.is_proposing, status.words_proposed, status.open_words) == (True, 2, 14)
    first, second, _third = queued.all()
    execute(second.pk)
    assert done() == [True] * 2 + [False] * 4 + [True] * 4 + [False] * 4
    execute(first.pk)
    Job.objects.filter(pk=first.pk).update(state=Job.State.QUEUED)
    run_jobs()
    assert all(done())
    assert Origin.objects.filter(kind="model").count() == 14
    services.nudge(pair)
    assert not queued.exists()


def test_queries_follow_transactions_not_words(pair):
    toy.trained(pair, engine="copy", wanted=[])
    counts = []
    for words in (toy.WORDS[100:103], toy.WORDS[200:250]):
        want_words(pair, words, by=None)
        with CaptureQueriesContext(connection) as queries:
            run_jobs()
        counts.append(len(queries))
    assert counts[0] == counts[1]
