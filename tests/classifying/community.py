from curation.classifying import services
from curation.texts.uploads import add_upload
from tests.classifying import samples
from tests.helpers import run_jobs


def populate(pair, admin, turn):
    by, rows = admin.user, samples.opinions(10 + turn, seed=turn)
    trained = services.train(pair, by=by, file=samples.upload(samples.table(rows)), engine="naive-bayes")
    lines = [samples.MINANGKABAU, *[samples.ENGLISH] * (1 + turn)]
    add_upload(pair, kind="text", file=samples.upload("\n".join(lines), f"mixed {turn}.txt"), by=by)
    run_jobs()
    trained.refresh_from_db()
    services.label(pair, trained, by=by, text="\n".join([*(text for text, _label in rows), "ok"]))
    run_jobs()
