import pytest

from curation.dictionary.models import Origin, Status, Translation, Word
from curation.pairs.models import Pair
from curation.pairs.services import create_pair
from curation.review.services import deal
from curation.training import guesses, lending, selectors, services, triangulation
from curation.training.evidence import gather
from curation.training.models import Loan, ModelRun
from curation.training.reasons import explain
from inference.errors import InputError
from tests.helpers import add_translations, make_member, run_jobs
from tests.training import toy

JAVANESE = [("air", "banyu"), ("tidur", "turu"), ("rahasia", "wadi")]
TAKING_BACK = {
    "stops lending": lambda lender: Pair.objects.filter(pk=lender.pk).update(lends_to_models=False),
    "is deleted": lambda lender: lender.delete(),
    "restricts a word": lambda lender: lender.words.filter(spelling="wadi").update(restricted=True),
}


def test_only_real_pairs_that_allow_it_and_share_the_language_can_be_siblings(pair):
    javanese = toy.lender("ind", "jav", JAVANESE)
    toy.lender("sun", "ind", [("cai", "air")])
    refused = [
        toy.lender("ind", "mui", [("air", "banyu")], lends_to_models=False),
        toy.lender("ind", "ban", [("air", "yeh")], is_demo=True),
        toy.lender("eng", "hin", [("water", "pani")]),
    ]
    assert gather(pair).evidence.siblings == {}
    for other in refused:
        with pytest.raises(InputError, match="allow"):
            services.configure(pair, by=None, siblings=[other.slug])
    services.configure(pair, by=None, siblings=["ind-jav", "sun-ind"])
    add_translations(javanese, [("api", "geni")], Status.PROPOSED)
    javanese.words.filter(spelling="wadi").update(restricted=True)
    assert gather(pair).evidence.siblings == {"ind-jav": JAVANESE[:2], "sun-ind": [("air", "cai")]}
    assert not lending.possible_siblings(refused[1]).exists()


@pytest.mark.parametrize("take_back", TAKING_BACK.values(), ids=TAKING_BACK)
def test_a_withdrawal_takes_effect(pair, take_back):
    javanese = toy.lender("ind", "jav", JAVANESE)
    services.configure(pair, by=None, siblings=[javanese.slug])
    tainted = toy.trained(pair, engine="copy")
    Origin.objects.filter(run=tainted).update(details={"reasons": [["sibling", ["ind-jav", "wadi"]], ["copy", []]]})
    shown = deal(pair, make_member(pair), 1)[0]

    take_back(javanese)

    assert guesses.guess(pair, ["air"], anonymous=False, wait=0).state == "no_model"
    with pytest.raises(InputError):
        services.use_run(tainted, by=None)
    services.nudge(pair)
    run_jobs()
    tainted.refresh_from_db()
    assert (tainted.state, tainted.archive.name) == (ModelRun.State.WITHDRAWN, "")
    left = Origin.objects.filter(run=tainted)
    assert {origin.translation.source.spelling for origin in left} == {shown.headword} & set(toy.NEW)
    assert "wadi" not in str([explain(origin) for origin in left])
    status = selectors.status_of(pair)
    assert (status.serving.number, status.words_proposed) == (2, len(toy.NEW))
    assert "taken words back" in status.alerts[0]
    assert "wadi" not in str(gather(pair).evidence.siblings)


@pytest.fixture
def third(db):
    toy.lender("ind", "min", [("air", "aia"), ("tidur", "lalok"), ("rahasia", "rasio"), ("api", "api")])
    toy.lender("ind", "jav", JAVANESE)
    return create_pair("min", "jav")


def links(pair):
    return set(Translation.objects.filter(pair=pair).values_list("source__spelling", "target__spelling", "status"))


def test_two_dictionaries_propose_a_third_for_review(third):
    for _again in range(2):
        job = triangulation.start_triangulation(third, "ind-min", "ind-jav")
        run_jobs()
    job.refresh_from_db()
    assert links(third) == {("aia", "banyu", "proposed"), ("lalok", "turu", "proposed"), ("rasio", "wadi", "proposed")}
    assert job.result == {"proposed": 3}
    origin = Origin.objects.get(translation__pair=third, translation__source__spelling="aia")
    assert (origin.kind, origin.translation.probability) == ("pivot", origin.details["probability"])
    assert "air" in explain(origin)[0]
    assert {card.headword for card in deal(third, make_member(third), 10)} == {"aia", "lalok", "rasio"}


def test_a_model_leaves_the_pivots_proposals_in_place(third):
    triangulation.start_triangulation(third, "ind-min", "ind-jav")
    toy.trained(third, engine="copy", wanted=[])
    toy.train(third)
    assert set(toy.proposed(third, "aia")) == {"aia", "banyu"}


def test_triangulation_needs_both_lenders_consent_when_it_runs(third):
    triangulation.start_triangulation(third, "ind-min", "ind-jav")
    Pair.objects.filter(slug="ind-min").update(lends_to_models=False)
    run_jobs(allow_failure=True)
    assert not links(third)
    with pytest.raises(InputError, match="allow"):
        triangulation.start_triangulation(third, "ind-min", "ind-jav")


@pytest.mark.parametrize(("how", "left"), [("stops lending", set()), ("restricts a word", {"banyu", "turu"})])
def test_a_withdrawal_takes_back_triangulated_words(third, how, left):
    triangulation.start_triangulation(third, "ind-min", "ind-jav")
    run_jobs()
    TAKING_BACK[how](Pair.objects.get(slug="ind-jav"))
    services.nudge(third)
    run_jobs()
    assert set(Word.objects.filter(pair=third, side="target").values_list("spelling", flat=True)) == left
    assert Word.objects.filter(pair=third, side="source").count() == len(left)
    assert not lending.ended(Loan.objects.all())
