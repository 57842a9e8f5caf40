from datetime import timedelta

import pytest
from django.db.models import F

from curation.dictionary.models import Side, Word
from curation.dictionary.services import WordSpec, ensure_words
from curation.jobs.models import Job
from curation.training import guesses, model_files
from curation.training.models import Guess
from inference.errors import InputError
from tests.helpers import run_jobs
from tests.training import toy


def ask(pair, *words, anonymous=True):
    return guesses.guess(pair, words, anonymous=anonymous, wait=0)


def targets(pair, word):
    ask(pair, word)
    run_jobs()
    return [proposal.target for proposal in ask(pair, word).by_word[word]]


def waiting():
    return Job.objects.filter(state=Job.State.QUEUED, queue="interactive").count()


def test_a_batch_is_queued_once_and_then_answered_from_the_loaded_model(pair):
    assert ask(pair, "kakaka").state == "no_model"
    toy.trained(pair)
    words = "kakaka", " Bibiba ", "", "x" * 500
    assert ask(pair, *words).state == ask(pair, *words).state == "pending"
    assert waiting() == 1
    loads = model_files._kept.cache_info().misses
    run_jobs()
    found = ask(pair, *words)
    assert found.state == "ready"
    assert [[each.target for each in found.by_word[word][:1]] for word in words] == [["kakako"], ["Bibibo"], [], []]
    assert (waiting(), model_files._kept.cache_info().misses) == (0, loads)
    assert not Word.objects.filter(key="kakaka").exists()


def test_anonymous_readers_cannot_fill_the_queue(pair):
    toy.trained(pair, engine="copy")
    targets(pair, "known")
    states = [ask(pair, f"word{number}").state for number in range(30)]
    assert states.count("pending") == waiting() == guesses.ANONYMOUS.waiting_jobs
    assert states[-1] == "busy"
    assert ask(pair, "known").state == "ready"
    assert ask(pair, "another", anonymous=False).state == "pending"
    with pytest.raises(InputError, match="at most 200"):
        ask(pair, *toy.WORDS[:201])


def test_anonymous_readers_have_so_many_new_words_a_minute(pair):
    toy.trained(pair, engine="copy")
    for start in range(0, 1000, 200):
        assert ask(pair, *toy.WORDS[start : start + 200]).state == "pending"
        run_jobs()
    assert ask(pair, "another").state == "busy"
    Guess.objects.update(created_at=F("created_at") - timedelta(minutes=1))
    assert ask(pair, "another").state == "pending"


def test_a_restricted_word_is_not_guessed_even_from_the_cache(pair):
    toy.trained(pair)
    assert (targets(pair, "kakaka")[0], targets(pair, "di kakaka")[0]) == ("kakako", "di kakako")
    assert targets(pair, "bibiba")
    ids = ensure_words(pair, Side.TARGET, [WordSpec("Kakako")]) + ensure_words(pair, Side.SOURCE, [WordSpec("bibiba")])
    Word.objects.filter(pk__in=ids).update(restricted=True)
    assert "kakako" not in " ".join(targets(pair, "kakaka") + targets(pair, "di kakaka"))
    assert targets(pair, "bibiba") == []


def test_a_guess_whose_job_was_lost_can_be_asked_for_again(pair):
    toy.trained(pair, engine="copy")
    ask(pair, "kakaka")
    Job.objects.filter(state=Job.State.QUEUED).update(state=Job.State.FAILED)
    Guess.objects.update(created_at=F("created_at") - guesses.GIVEN_UP_AFTER)
    guesses.forget_old_guesses()
    assert targets(pair, "kakaka") == ["kakaka"]
