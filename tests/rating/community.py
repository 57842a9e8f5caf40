from curation.rating.answering import Submission, submit
from curation.rating.dealing import deal
from curation.rating.queueing import queue_sentences
from tests.helpers import make_member, run_jobs
from tests.translating.toy import sentences


def work(speaker, truth, rating=3):
    """Answers every card as someone who knows the translations in `truth`."""
    while cards := deal(speaker.pair, speaker):
        right = truth[cards[0].item.given]
        submit(speaker.pair, speaker, Submission(cards[0].pk, adequacy=rating, fluency=rating, typed=right))


def populate(pair, admin, turn):
    truth = {given: answer + " Yo." for number in range(turn + 1) for given, answer in sentences(3, seed=100 + number)}
    queue_sentences(pair, origin="pasted", text="\n".join(truth), by=admin.user)
    run_jobs()
    first, second = make_member(pair), make_member(pair)
    work(first, truth)
    # The last sentences stay open, so that the administrator has a card.
    for card in deal(pair, second, 2):
        submit(pair, second, Submission(card.pk, typed=truth[card.item.given], adequacy=2, fluency=4))
