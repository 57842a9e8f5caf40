from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.db import connection
from django.utils import timezone

from curation.classifying import jobs, services
from curation.classifying.models import Labelling
from curation.jobs.models import Job
from curation.jobs.presence import Superseded
from curation.jobs.services import Running
from curation.pairs.models import Role
from curation.texts.selectors import counts_of, sentences_of
from curation.texts.services import add_sentences, add_text
from tests.classifying import samples
from tests.classifying.samples import ENGLISH, INDONESIAN, MALAY, MINANGKABAU, PARALLEL, upload
from tests.helpers import add_translations, api_for, client_for, make_member, run_jobs
from tests.training.toy import lender

API, PAGES = "/api/v1/pairs/ind-min/", "/pairs/ind-min/"
STRAYS = [(INDONESIAN, ENGLISH), (MINANGKABAU, INDONESIAN)]


@pytest.fixture
def admin(pair):
    return make_member(pair, Role.ADMIN)


@pytest.fixture
def researcher(pair):
    return make_member(pair, Role.RESEARCHER)


@pytest.fixture
def trained(pair, researcher):
    trained = services.train(pair, by=researcher.user, file=upload(samples.table(samples.opinions(40))))
    run_jobs()
    trained.refresh_from_db()
    return trained


def labelled(api, path, **request):
    response = api.post(API + path, request)
    assert response.status_code == 202, response.data
    run_jobs()
    return api.get(f"{API}identify/results/{response.data['id']}/lines/").data["results"]


def languages(api, *lines, **request):
    return [line["label"] for line in labelled(api, "identify/", text="\n".join(lines), **request)]


def checked(api, rows):
    corpus = api.post(
        API + "texts/", {"kind": "parallel", "file": upload(samples.table(rows, ("ind", "min")))}, "multipart"
    )
    run_jobs()
    return f"texts/{corpus.data['id']}/"


def test_the_identifier_learns_from_the_pairs_texts_and_from_lists(pair, researcher):
    add_sentences(pair, PARALLEL, name="text")
    api = api_for(researcher)
    assert languages(api, MINANGKABAU, "", INDONESIAN, ENGLISH) == ["min", "", "ind", "eng"]
    assert languages(api, MALAY, languages=["Malay"]) == ["msa"]
    assert "no frequency list" in api.post(API + "identify/", {"text": "a", "languages": ["jav"]}).data["detail"]


def test_a_sibling_teaches_its_dictionary_only_while_it_lends(researcher):
    line = "kula mboten badhe tindak dhateng peken"
    sibling = lender(
        "ind", "jav", list(zip(["saya", "tidak", "akan", "pergi", "ke", "pasar"], line.split(), strict=True))
    )
    assert languages(api_for(researcher), line) == ["jav"]
    sibling.lends_to_models = False
    sibling.save()
    assert languages(api_for(researcher), line) != ["jav"]


def test_pasted_lines_are_shown_with_doubts_and_download_safely(pair, researcher, admin):
    client = client_for(researcher)
    address = client.post(PAGES + "identify/", {"text": f"{ENGLISH}\r\n=1+<b>"}).url
    assert "Waiting for a worker" in client.get(address).text
    run_jobs()
    page = client.get(address).text
    assert all(part in page for part in ("English", "Too short to tell", "=1+&lt;b&gt;"))
    assert ENGLISH not in client.get(address + "?unsure").text.partition("<ol")[2]
    rows = client.get(address + "file/").getvalue().decode("utf-8-sig").splitlines()
    assert (rows[0], rows[1].split(",")[:3], rows[2][:2]) == (
        "text,label,doubt,probability",
        [ENGLISH, "eng", ""],
        "'=",
    )
    assert client_for(admin).get(address).status_code == 404

    jobs.label_few.work(Running(Job.objects.first()), Labelling.objects.get().pk)
    assert Labelling.objects.get().lines.count() == 2
    Labelling.objects.update(created_at=timezone.now() - timedelta(days=8))
    services.forget_old_labellings()
    assert client.get(address).status_code == 404


@pytest.mark.parametrize(
    ("text", "cause"), [(" \n", "Paste some lines"), ("a\n" * 100_001, "At most 100000")], ids=["none", "many"]
)
def test_lines_that_cannot_be_labelled_are_refused(researcher, text, cause):
    assert cause in client_for(researcher).post(PAGES + "identify/", {"text": text}).text
    assert not Job.objects.exists()


def test_pasted_lines_keep_the_blank_ones_above_them(researcher):
    client_for(researcher).post(PAGES + "identify/", {"text": "\r\n\r\na"})
    assert Labelling.objects.get().pending == ["", "", "a"]


def test_one_person_may_have_only_so_many_labellings_waiting(researcher, admin):
    api = api_for(researcher)
    sent = [api.post(API + "identify/", {"text": "a"}) for _ in range(6)]
    assert [each.status_code for each in sent] == [202] * 5 + [400]
    assert "5 labellings waiting" in sent[-1].data["detail"]
    assert "5 labellings waiting" in client_for(researcher).post(PAGES + "identify/", {"text": "a"}).text
    assert api_for(admin).post(API + "identify/", {"text": "a"}).status_code == 202
    run_jobs()
    assert api.post(API + "identify/", {"text": "a"}).status_code == 202


def test_a_classifier_shows_its_score_and_labels_through_the_dictionary(pair, researcher, trained):
    api, path = api_for(researcher), f"classifiers/{trained.pk}/"
    assert api.get(API + path).data["held_out"]["accuracy"] == 1
    assert "of 40 examples held out" in client_for(researcher).get(trained.get_absolute_url()).text
    assert trained.pending is None
    add_translations(pair, samples.dictionary())
    rows = samples.opinions(10, seed=1)
    text = "\n".join(samples.translated(text) for text, _label in rows)
    lines = labelled(api, path + "label/", text=text, translate_into="source")
    assert [(line["translation"], line["label"]) for line in lines] == rows


def test_only_its_maker_or_an_administrator_deletes_it(pair, admin, trained, django_capture_on_commit_callbacks):
    path = f"{API}classifiers/{trained.pk}/"
    assert api_for(make_member(pair, Role.RESEARCHER)).delete(path).status_code == 403
    with django_capture_on_commit_callbacks(execute=True):
        assert api_for(admin).delete(path).status_code == 204
    assert not default_storage.exists(trained.archive.name)


def test_a_training_that_is_taken_from_its_worker_leaves_no_file(pair, researcher, monkeypatch):
    job = services.train(pair, by=researcher.user, file=upload(samples.table(samples.opinions(40)))).job
    store, stored = jobs.model_files.store, []

    def unless_stored(run, *query):
        if stored:
            raise Superseded
        return run(*query)

    monkeypatch.setattr(jobs.model_files, "store", lambda write: stored.extend(store(write)) or stored)
    with connection.execute_wrapper(unless_stored), pytest.raises(Superseded):
        jobs.train_classifier.work(Running(job), **job.arguments)
    assert not default_storage.exists(stored[0])


def test_a_lost_file_is_reported(pair, researcher, trained):
    default_storage.delete(trained.archive.name)
    labelling = services.label(pair, trained, by=researcher.user, text="a")
    run_jobs(allow_failure=True)
    assert "train it again" in client_for(researcher).get(labelling.get_absolute_url()).text


def test_an_upload_keeps_every_line_and_points_out_the_strays(pair, admin):
    api, client = api_for(admin), client_for(admin)
    path = checked(api, PARALLEL + STRAYS)
    assert [api.get(API + path).data[key] for key in ("size", "suspects")] == [12, 2]
    suspects = api.get(API + path + "suspects/").data["results"]
    assert [(each["finding"], each["looks_like"]) for each in suspects] == [("target", "eng"), ("swapped", "")]
    assert "2 lines may be in the wrong language" in client.get(PAGES + path).text
    assert "Looks like English" in client.get(PAGES + path + "suspects/").text

    client.post(PAGES + path + "suspects/", {"remedy": "remove"})
    assert api.get(API + path).data["size"] == 12
    assert api.post(API + path + "suspects/", {"remedy": "remove"}).data["size"] == 11
    client.post(PAGES + path + "suspects/", {"remedy": "swap", "ids": [suspects[1]["id"]]})
    corpus, right = pair.corpora.get(), [*PARALLEL, (INDONESIAN, MINANGKABAU)]
    assert (sentences_of(corpus), corpus.suspects) == (right, 0)
    assert add_sentences(pair, right, name="again") == corpus
    assert counts_of(corpus) == counts_of(add_text(pair, [target for _source, target in right], name="alone"))


def test_a_kept_line_is_not_pointed_out_again_and_only_suspects_can_be_removed(pair, admin):
    api = api_for(admin)
    path = API + checked(api, PARALLEL + STRAYS[:1])
    first = pair.corpora.get().sentences.first()
    assert api.post(path + "suspects/", {"remedy": "remove", "ids": [first.pk]}).data["size"] == 11
    assert api.post(path + "suspects/", {"remedy": "keep"}).data["suspects"] == 0
    assert api.post(path + "check/").status_code == 202
    run_jobs()
    assert [api.get(path).data[key] for key in ("size", "suspects")] == [11, 0]
