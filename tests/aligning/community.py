from curation.aligning.services import start_alignment
from tests.aligning import toy
from tests.helpers import run_jobs


def populate(pair, admin, turn):
    source, target = map(" ".join, zip(*toy.sentences(4 + turn, seed=turn), strict=True))
    start_alignment(pair, by=admin.user, source_text=source, target_text=target, engine="default")
    run_jobs()
