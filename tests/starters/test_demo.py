from django.db.models import F

from curation.dictionary.models import Status, Translation, Word
from curation.dictionary.selectors import waiting_words
from curation.imports.models import Import
from curation.jobs.models import Job
from curation.pairs.models import Pair
from curation.review.services import Submission, Tick, deal, submit
from curation.starters.demo import load_demo
from curation.training.services import configure
from tests.helpers import api_for, client_for, make_member, make_user, run_jobs


def test_the_demo_is_labelled_apart_and_loaded_once(pair):
    admin = make_user(is_superuser=True)
    page = client_for(admin).post("/demo/", follow=True)
    demo = Pair.objects.get(is_demo=True)
    assert "model-written" in page.text and demo.invitations.get().url in page.text
    assert Import.objects.get().model_written and demo.translations.count() > 300 and waiting_words(demo).count() > 50
    before = [model.objects.count() for model in (Word, Translation, Job)]
    assert api_for(admin).post("/api/v1/demo/").json() == {"pair": demo.slug}
    assert [model.objects.count() for model in (Word, Translation, Job)] == before
    assert Job.objects.filter(queue="train").count() == 1 and not pair.words.exists()


def test_two_newcomers_who_follow_the_tour_get_a_word_accepted(db):
    admin = make_user(is_superuser=True)
    demo = load_demo(admin)
    configure(demo, by=None, engine="rules")
    run_jobs()
    usual = demo.translations.order_by(F("probability").asc(nulls_last=True), "-id")
    best = dict(usual.values_list("source__spelling", "target__spelling"))
    for speaker in make_member(demo), make_member(demo):
        assert not demo.translations.filter(status=Status.ACCEPTED).exists()
        for card in deal(demo, speaker, 10):
            ticks = [Tick(place) for place, option in enumerate(card.options) if option == best[card.headword]]
            submit(demo, speaker, Submission(card=card.id, ticked=ticks))
    accepted = demo.translations.filter(status=Status.ACCEPTED).latest("accepted_at")
    assert f"/dictionary/{accepted.target_id}/" in client_for(admin).get(f"/pairs/{demo.slug}/tour/").text
