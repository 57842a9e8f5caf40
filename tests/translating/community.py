from curation.texts.services import add_sentences
from curation.translating.directions import BOTH
from curation.translating.services import start_training
from tests.helpers import run_jobs
from tests.translating.toy import sentences


def populate(pair, admin, turn):
    add_sentences(pair, sentences(40, seed=turn), name=f"stories {turn}")
    for into in BOTH:
        start_training(pair, "word-by-word", into, by=admin.user)
    run_jobs()
