import errno
import zipfile
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.db.models import F
from django.utils import timezone
from scipy.stats import binom

from curation.dictionary.models import Status, Word
from curation.jobs.execution import execute
from curation.jobs.models import Job
from curation.training import archives, holdout, model_files, selectors, services, serving
from curation.training.evidence import gather
from curation.training.models import ModelRun, TrainingSettings
from curation.wordlists.services import want_words
from inference.errors import InputError
from inference.evaluation import make_fold
from inference.lexicon.base import Evidence
from inference.lexicon.copying import CopyEngine
from tests.helpers import add_translations, run_jobs
from tests.training import toy


def nudged(pair):
    services.nudge(pair)
    run_jobs()
    return list(pair.runs.order_by("number").values_list("trigger", flat=True))


def spoil(run):
    default_storage.delete(run.archive.name)
    default_storage.save(run.archive.name, ContentFile(b"not what was written"))
    model_files._kept.cache_clear()


def test_a_run_records_its_data_settings_and_files(pair):
    services.configure(pair, by=None, seed=7)
    run = toy.trained(pair, 150)
    assert (run.number, run.engine, run.seed, run.is_serving, run.data["pairs"]) == (1, "rules", 7, True, 150)
    assert archives.pairs_learned(run) == toy.pairs(0, 150)
    with zipfile.ZipFile(run.archive.open()) as archive:
        assert {name.rpartition(".")[2] for name in archive.namelist() if "." in name} == {"json"}
    held_out = make_fold(Evidence(toy.pairs(0, 150)), 0).words
    assert run.held_out_count == len(held_out) > 20
    assert run.scores["rules"]["first"] == len(held_out)
    assert run.scores["copy"]["first"] == sum(toy.translate(word) == word for word in held_out) < len(held_out)


@pytest.mark.parametrize(("size", "has_many_twins"), [(150, False), (40, True)])
def test_the_serving_model_learns_everything_and_a_twin_nothing_that_it_is_asked(
    pair, monkeypatch, size, has_many_twins
):
    seen, fit = [], CopyEngine.fit
    monkeypatch.setattr(CopyEngine, "fit", lambda self, evidence, **kw: (seen.append(evidence), fit(self, evidence)))
    add_translations(pair, [(word.upper(), "salah") for word in toy.WORDS[:size]], Status.REJECTED)
    run = toy.trained(pair, size, engine="copy")
    whole, *twins = seen
    assert (len(whole.pairs), len(whole.rejected), len(twins) > 1) == (size, size, has_many_twins)
    hidden = []
    for twin in twins:
        assert {source.lower() for source, _ in twin.rejected} == {source.lower() for source, _ in twin.pairs}
        hidden += set(toy.WORDS[:size]) - {source.lower() for source, _ in twin.pairs}
    assert sorted(hidden) == sorted(run.held_out.values_list("key", flat=True))
    assert run.held_out_count == len(hidden) >= 20


def test_of_a_large_hold_out_the_same_sample_is_scored_each_time(pair, monkeypatch):
    monkeypatch.setattr(holdout, "MOST_SCORED", 10)
    toy.trained(pair, 200, engine="copy")
    second = toy.train(pair)
    assert second.held_out_count == second.comparison["headwords"] == 10


@pytest.mark.parametrize(
    ("wins", "losses", "is_worse"),
    [(0, 0, False), (0, 4, False), (0, 5, True), (40, 50, False), (40, 60, True), (900, 900, False)],
)
def test_only_a_loss_beyond_noise_counts(wins, losses, is_worse):
    comparison = holdout.Comparison(1, 2000, wins, losses)
    assert comparison.is_clearly_worse == is_worse
    assert comparison.p_value == pytest.approx(binom.cdf(wins, wins + losses, 0.5))


def test_a_clearly_worse_model_is_kept_aside_and_can_still_be_chosen(pair):
    first = toy.trained(pair, 150)
    second = toy.train(pair, "copy")
    assert second.comparison["is_clearly_worse"]
    assert (selectors.serving_run(pair), toy.proposed(pair, "lalana")[0]) == (first, "lalano")
    services.use_run(second, by=None)
    run_jobs()
    assert (selectors.serving_run(pair), toy.proposed(pair, "lalana")) == (second, ["lalana"])
    services.use_run(first, by=None)
    run_jobs()
    assert toy.proposed(pair, "lalana")[0] == "lalano"


def test_an_equally_good_model_replaces_the_old(pair):
    toy.trained(pair, 150)
    second = toy.train(pair)
    assert second.is_serving
    assert second.comparison["headwords"] == second.held_out_count


@pytest.mark.parametrize(("status", "is_used"), [(Status.IMPORTED, True), (Status.ACCEPTED, False)])
def test_new_words_test_the_old_model_unless_speakers_chose_them(pair, status, is_used):
    first = toy.trained(pair, 150, engine="copy")
    add_translations(pair, toy.pairs(150, 250), status)
    second = toy.train(pair)
    assert second.held_out_count > first.held_out_count
    assert second.comparison["headwords"] == (second if is_used else first).held_out_count


def test_the_first_model_trains_when_there_is_enough_and_again_after_new_pairs(pair):
    services.configure(pair, by=None, engine="copy", after_pairs=5)
    add_translations(pair, toy.pairs(0, selectors.ENOUGH_PAIRS - 1))
    assert nudged(pair) == []
    add_translations(pair, toy.pairs(100, 101), Status.ACCEPTED, accepted_at=timezone.now())
    assert nudged(pair) == ["no_model"]
    add_translations(pair, toy.pairs(101, 105), Status.ACCEPTED, accepted_at=timezone.now())
    assert nudged(pair) == ["no_model"]
    add_translations(pair, toy.pairs(105, 106), Status.ACCEPTED, accepted_at=timezone.now())
    assert nudged(pair) == nudged(pair) == ["no_model", "new_pairs"]


def test_a_model_does_not_outlive_the_import_that_it_learned(pair):
    toy.trained(pair, 120, engine="copy")
    pair.translations.filter(status=Status.IMPORTED).delete()
    add_translations(pair, [(target, source) for source, target in toy.pairs(0, 120)])
    assert nudged(pair)[1:] == ["new_pairs"]
    pair.translations.filter(status=Status.IMPORTED).delete()
    nudged(pair)
    assert selectors.serving_run(pair) is None


def test_the_schedule_retrains_only_when_something_has_changed(pair):
    def a_day_passes():
        ModelRun.objects.update(created_at=F("created_at") - timedelta(days=1))
        TrainingSettings.objects.update(checked_at=F("checked_at") - timedelta(days=1))

    toy.trained(pair, engine="copy")
    a_day_passes()
    assert len(nudged(pair)) == 1
    add_translations(pair, [("lalana", "lulunu")], Status.REJECTED)
    assert len(nudged(pair)) == 1
    a_day_passes()
    assert nudged(pair)[1:] == ["schedule"]


def test_one_run_a_pair_at_a_time(pair):
    with pytest.raises(InputError, match="nothing to learn"):
        services.start_training(pair)
    add_translations(pair, toy.pairs(0, 3))
    assert services.start_training(pair) == services.start_training(pair)


def test_a_run_that_was_cut_off_goes_on_from_its_stored_model(pair, monkeypatch):
    toy.trained(pair, engine="copy")
    job = services.start_training(pair)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(holdout, "measure", lambda *args: exit())
        execute(job.pk)
    assert selectors.serving_run(pair).number == 1
    Job.objects.filter(pk=job.pk).update(state=Job.State.QUEUED)
    run_jobs()
    assert list(pair.runs.values_list("number", "is_serving")) == [(2, True), (1, False)]


def test_a_full_disk_leaves_the_last_model_serving_and_says_so(pair, monkeypatch):
    first = toy.trained(pair, engine="copy")
    files, save = default_storage.listdir("models"), FileSystemStorage._save

    def half_a_file(self, name, content):
        save(self, name, ContentFile(content.read(10)))
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(FileSystemStorage, "_save", half_a_file)
    add_translations(pair, toy.pairs(40, 200))
    services.nudge(pair)
    run_jobs(allow_failure=True)
    status = selectors.status_of(pair)
    assert status.serving == first
    assert "No space left on device" in status.training.error
    assert default_storage.listdir("models") == files
    services.nudge(pair)
    assert not Job.objects.filter(state=Job.State.QUEUED).exists()


def test_a_corrupt_file_hands_over_to_the_last_good_model(pair):
    first, second = toy.trained(pair), toy.train(pair)
    spoil(second)
    want_words(pair, ["tatata"], by=None)
    nudged(pair)
    status = selectors.status_of(pair)
    assert status.serving == first
    assert "model 2 is missing or damaged" in status.alerts[0]
    assert toy.proposed(pair, "tatata")[0] == "tatato"


def test_there_is_no_rolling_back_to_a_corrupt_file(pair):
    first, second = toy.trained(pair, engine="copy"), toy.train(pair)
    spoil(first)
    with pytest.raises(InputError, match="damaged"):
        services.use_run(first, by=None)
    assert selectors.serving_run(pair) == second


def test_when_the_only_model_is_lost_another_is_trained(pair):
    first = toy.trained(pair, engine="copy")
    default_storage.delete(first.archive.name)
    model_files._kept.cache_clear()
    assert serving.model_in_use(pair) is None
    assert nudged(pair)[1:] == ["no_model"]


def test_old_files_are_cleared_but_their_scores_stay(pair, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr(serving, "RUNS_KEPT", 2)
    first, second = toy.trained(pair, engine="copy"), toy.train(pair)
    with django_capture_on_commit_callbacks(execute=True):
        toy.train(pair)
    assert not default_storage.exists(first.archive.name)
    assert default_storage.exists(second.archive.name)
    assert pair.runs.values_list("state", "scores").last() == ("expired", first.scores)


def test_evidence_has_rejections_and_no_restricted_word(pair):
    add_translations(pair, [("air", "aia"), ("mantra", "manto")])
    add_translations(pair, [("air", "ayir"), ("doa", "manto")], Status.REJECTED)
    add_translations(pair, [("api", "apo")], Status.PROPOSED)
    Word.objects.filter(spelling="manto").update(restricted=True)
    evidence = gather(pair).evidence
    assert evidence == Evidence([("air", "aia")], [("air", "ayir")], evidence.rules, [], [], {})


def test_a_training_whose_pair_has_gone_leaves_no_file(pair, monkeypatch):
    add_translations(pair, toy.pairs(0, 40))
    services.configure(pair, by=None, engine="copy")
    services.start_training(pair)
    store, stored = model_files.store, []

    def gone(pair):
        raise type(pair).DoesNotExist

    monkeypatch.setattr(model_files, "store", lambda write: stored.extend(store(write)) or stored)
    monkeypatch.setattr("curation.training.runs.lock_pair", gone)
    run_jobs(allow_failure=True)
    assert not default_storage.exists(stored[0])
