"""What speakers' answers add up to, through the real services."""

from curation.dictionary.models import Origin, Status, Word
from curation.pairs.models import Dialect, Role, UsageLabel
from curation.pairs.people import add_guest
from curation.review import selectors
from curation.review.models import Policy, Task, Vote, Voter
from curation.review.services import Submission, Tick, Typed, deal, refresh, submit
from curation.review.tasks import rate_waiting_voters
from curation.wordlists.services import want_words
from tests.helpers import add_translations, make_member, run_jobs
from tests.review.crowd import accepted, card_for, propose, reply, statuses, work

TRUTH = {f"kata{n}": [f"kato{n}"] for n in range(6)}
RIGHT = {(headword, words[0]) for headword, words in TRUTH.items()}


def propose_words(pair):
    propose(pair, [(word, right[0], 0.6) for word, right in TRUTH.items()] + [(word, word, 0.3) for word in TRUTH])


def test_it_takes_two_speakers_however_sure_the_model_is(pair):
    propose(pair, [("air", "aia", 0.9999), ("apa", "apo", 0.9999)])
    assert accepted(pair) == set()
    work(make_member(pair), {"air": ["aia"], "apa": ["apo"]})
    assert accepted(pair) == set()
    work(make_member(pair), {"air": ["aia"], "apa": ["apo"]})
    assert accepted(pair) == {("air", "aia"), ("apa", "apo")}
    assert pair.translations.filter(votes_for=2, accepted_at__isnull=False).count() == 2


def test_ten_accounts_that_tick_everything_get_nothing_accepted_and_use_nothing_up(pair):
    propose(pair, [("air", "aia", 0.99), ("apa", "apo", 0.99), ("apa", "apa", 0.5)])
    for _ in range(10):
        work(make_member(pair), None)
        assert accepted(pair) == set()
    for _ in range(2):
        work(make_member(pair), {"air": ["aia"], "apa": ["apo"]})
    assert accepted(pair) == {("air", "aia"), ("apa", "apo")}


def test_ticking_the_only_option_there_is_proves_nothing(pair):
    propose(pair, [("air", "aia", 0.99)])
    for _ in range(3):
        work(make_member(pair), None)
    assert accepted(pair) == set()


def test_two_speakers_build_a_dictionary_from_nothing(pair):
    want_words(pair, list(TRUTH))
    assert {tuple(card.options) for card in work(make_member(pair), TRUTH)} == {()}
    work(make_member(pair), TRUTH)
    assert accepted(pair) == RIGHT
    assert Origin.objects.filter(kind="speaker").count() == len(TRUTH)


def test_two_speakers_overrule_a_confident_model(pair):
    propose(pair, [(word, word, 0.99) for word in TRUTH])
    Policy.objects.create(pair=pair, audit_share=1)
    for _ in range(2):
        work(make_member(pair), TRUTH)
    assert accepted(pair) == RIGHT
    assert {statuses(pair)[word, word] for word in TRUTH} == {Status.REJECTED}


def test_a_word_added_unasked_is_put_to_others(pair):
    submit(pair, make_member(pair), Submission("add", source="Ibu", typed=[Typed("mande")]))
    work(make_member(pair), {"Ibu": ["mande"]})
    assert accepted(pair) == {("Ibu", "mande")}


def test_typing_an_option_is_a_vote_for_it_and_labels_are_kept(pair):
    krama = UsageLabel.objects.create(pair=pair, name="krama")
    (sleep, _) = propose(pair, [("tidur", "sa’re", 0.7), ("tidur", "tidur", 0.3)])
    for label in (krama.pk, 10**9):
        member = make_member(pair)
        submit(pair, member, Submission(card=card_for(member, "tidur").id, typed=[Typed(" SA'RE ", label)]))
    assert accepted(pair) == {("tidur", "sa’re")}
    assert pair.translations.count() == 2
    assert list(sleep.labels.all()) == [krama]


def test_undo_takes_back_a_verdict_and_a_typed_word(pair):
    propose_words(pair)
    work(make_member(pair), TRUTH)
    member = make_member(pair)
    answer = reply(card_for(member, "kata0"), ["kato0"])
    answer.typed = [Typed("salah")]
    submit(pair, member, answer)
    assert accepted(pair) == {("kata0", "kato0")}

    submit(pair, member, Submission("undo", undoes=answer.id))
    assert accepted(pair) == set()
    assert not Origin.objects.filter(kind="speaker").exists()
    typo = pair.translations.get(target__key="salah")
    assert typo.pk not in Task.objects.get(pk=typo.source_id).questions["0"]


def test_retraining_never_moves_a_verdict(pair):
    propose_words(pair)
    for _ in range(2):
        work(make_member(pair), TRUTH)
    before = statuses(pair)
    pair.translations.update(probability=0.0001)
    refresh(pair, pair.words.values_list("pk", flat=True))
    assert statuses(pair) == before
    assert accepted(pair) == RIGHT


def test_a_dialect_is_no_error(pair):
    truths = {"north": TRUTH, "south": {word: [word] for word in TRUTH}}
    propose_words(pair)
    members = []
    for name, truth in truths.items():
        dialect = Dialect.objects.create(pair=pair, name=name)
        members += [(make_member(pair, dialect=dialect), truth) for _ in range(2)]
    for member, truth in members * 2:
        work(member, truth)
    rate_waiting_voters()
    marked = pair.translations.filter(status="accepted").values_list("source__key", "target__key", "dialects__name")
    assert set(marked) == {(word, right[0], name) for name, truth in truths.items() for word, right in truth.items()}
    for voter in Voter.objects.all():
        assert voter.hit_rate > 0.88
        assert voter.false_tick_rate < 0.1


def test_a_facilitator_and_their_guests_are_one_vote_unless_a_moderator_leads(pair):
    propose_words(pair)
    facilitator = make_member(pair)
    for speaker in [facilitator, add_guest(facilitator, "one", None), add_guest(facilitator, "two", None)]:
        work(speaker, TRUTH, typist=facilitator)
    assert accepted(pair) == set()
    moderator = make_member(pair, Role.MODERATOR)
    work(add_guest(moderator, "three", None), TRUTH, typist=moderator)
    assert accepted(pair) == RIGHT


def test_controls_never_confirm_an_import_and_expose_a_careless_speaker(pair):
    add_translations(pair, [("lama", "lamo")])
    propose_words(pair)
    Policy.objects.create(pair=pair, min_speakers=4)
    for _ in range(3):
        assert "lama" in [card.headword for card in work(make_member(pair), TRUTH | {"lama": ["lamo"]})]
    assert pair.translations.values_list("status", "votes_for").get(source__key="lama") == (Status.IMPORTED, 0)

    contrary = make_member(pair)
    for card in deal(pair, contrary, 20):
        wrong = [
            Tick(place) for place, word in enumerate(card.options) if word not in TRUTH.get(card.headword, ["lamo"])
        ]
        submit(pair, contrary, Submission(card=card.id, ticked=wrong))
    assert Voter.objects.get(pk=contrary.pk).standing == "doubted"


def test_imports_state_dialects_and_a_withdrawn_import_is_no_longer_known(pair):
    (translation,) = add_translations(pair, [("air", "aie")])
    coast = Dialect.objects.create(pair=pair, name="coast")
    translation.origins.update(details={"dialects": [coast.pk], "labels": [10**9]})
    refresh(pair, [translation.source_id])
    assert (list(translation.dialects.all()), list(translation.labels.all())) == ([coast], [])

    translation.origins.all().delete()
    refresh(pair, [translation.source_id])
    assert statuses(pair) == {("air", "aie"): Status.PROPOSED}
    assert not translation.dialects.exists()


def test_audits_and_blind_reviews_are_kept_for_the_report(pair):
    Policy.objects.create(pair=pair, audit_share=1, recheck_share=1)
    propose(pair, [(word, right[0], 0.8) for word, right in TRUTH.items()] + [("batu", "watu", 0.04)])
    truth = TRUTH | {"batu": ["batu"]}
    for _ in range(2):
        work(make_member(pair), truth)
    audit = selectors.audited(pair).values_list("prior", "translation__status")
    assert sorted(audit) == [(0.04, "rejected")] + [(0.8, "accepted")] * 6
    assert not selectors.rechecked(pair).exists()
    assert selectors.agreement(pair) == (1, 1, 8)

    for _ in range(3):
        work(make_member(pair), truth | {"kata0": []})
    reviews = dict(selectors.rechecked(pair).values_list("translation__source__key", "survived"))
    assert reviews == dict.fromkeys(truth, True) | {"kata0": False}
    assert selectors.agreement(pair).alpha < 1


def test_a_busy_speakers_words_are_settled_again_by_a_worker(pair, monkeypatch):
    propose_words(pair)
    work(make_member(pair), TRUTH)
    late = make_member(pair)
    work(late, TRUTH)
    Voter.objects.filter(pk=late.pk).update(standing="doubted", rated_at=late.joined_at)
    refresh(pair, Word.objects.values_list("pk", flat=True))
    assert accepted(pair) == set()

    monkeypatch.setattr("curation.review.jobs.FEW_WORDS", 2)
    rate_waiting_voters()
    assert accepted(pair) == set()
    run_jobs()
    assert accepted(pair) == RIGHT


def test_old_votes_keep_the_rates_of_their_time(pair, monkeypatch):
    monkeypatch.setattr("curation.review.voters.VOTES_RATED", 4)
    monkeypatch.setattr("curation.review.voters.LEAST_CHANGE", 0)
    propose_words(pair)
    for _ in range(2):
        work(make_member(pair), TRUTH)
    assert accepted(pair) == RIGHT
    Voter.objects.update(hit_rate=0.01, false_tick_rate=0.99)
    refresh(pair, Word.objects.values_list("pk", flat=True))
    recent = Vote.objects.filter(hit_rate=None).values_list("translation__source__key", "translation__target__key")
    assert set() < accepted(pair) == RIGHT - set(recent) < RIGHT


def test_two_noes_reject_a_proposal_even_if_nobody_types(pair):
    propose(pair, [("air", "ayir", 0.3), ("apa", "apo", 0.9)])
    for _ in range(2):
        work(make_member(pair), {"apa": ["apo"]})
    assert statuses(pair)["air", "ayir"] == Status.REJECTED
