import csv
import io
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from curation.dictionary.models import Example, Origin, Status, Translation, Word
from curation.imports import services, writing
from curation.imports.models import Import, Upload
from curation.imports.reading import Choices
from curation.imports.records import Credit
from curation.imports.services import import_bytes
from curation.jobs.execution import execute
from curation.jobs.models import Job
from curation.pairs.models import Pair
from curation.review.models import Vote
from inference.errors import InputError
from tests.helpers import make_member, make_user
from tests.imports.samples import stored, table, zipped
from tests.review.crowd import propose, work

WORDS = [("air", "aia"), ("yang", "nan"), ("dengan", "jo"), ("tidur", "lalok")]
CLEAN = table([("Indonesian", "Minangkabau"), *WORDS]).encode()
RICH = b"ind,min,pos,dialect,label,example\nair,aia,n,Agam,,Air jernih.\nair,aia,n,Solok,halus,Air jernih.\n"


def sizes():
    return [model.objects.count() for model in (Word, Translation, Origin, Example, Import)]


def finish(upload):
    execute(upload.job_id)
    return Upload.objects.get(pk=upload.pk)


@pytest.mark.parametrize("data", [CLEAN, RICH])
def test_importing_twice_adds_nothing(pair, data):
    assert import_bytes(pair, data, "a.csv", licence="MIT").added
    before = sizes()
    assert (import_bytes(pair, data, "b.csv", licence="MIT").added, sizes()) == (0, before)


def test_spellings_that_differ_in_case_accent_form_or_apostrophe_are_one_word(pair):
    upload = import_bytes(pair, "ind,min\njumat,Jum'ah\nJUMAT,jum’ah\nenak,énak\nenak,e\u0301nak\n".encode(), "a.csv")
    assert stored(pair) == {("jumat", "Jum'ah"), ("enak", "énak")}
    assert (upload.added, upload.preview["repeated"]) == (2, 2)


def test_dialects_labels_and_examples_are_kept_and_added_to(pair):
    pair.dialects.create(name="AGAM")
    import_bytes(pair, RICH, "a.csv")
    link = pair.translations.get()
    assert [str(name) for name in (*link.dialects.all(), *link.labels.all())] == ["AGAM", "Solok", "halus"]
    assert (link.source.part_of_speech, link.source.examples.get().text) == ("n", "Air jernih.")
    second = import_bytes(pair, b"ind,min,pos,dialect\nair,aia,n,Pasisia\n", "b.csv")
    assert link.dialects.count() == 3
    services.undo(second, by=make_user())
    assert link.dialects.count() == pair.dialects.count() == 2


def test_a_failure_half_way_leaves_nothing(pair, monkeypatch):
    monkeypatch.setattr(writing.Writer, "_write_marks", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        import_bytes(pair, RICH, "a.csv")
    assert (sum(sizes()), pair.dialects.count(), Upload.objects.count()) == (0, 0, 0)


def test_the_pair_s_own_words_show_a_file_s_direction(db):
    pair = Pair.objects.create(slug="kvw-kgv", source_code="kvw", target_code="kgv")
    import_bytes(pair, table(WORDS).encode(), "a.csv")
    import_bytes(pair, table((target + "k", source) for source, target in WORDS).encode(), "b.csv")
    assert stored(pair) == {*WORDS, *((source, target + "k") for source, target in WORDS)}


def test_a_homograph_of_a_restricted_word_is_restricted(pair):
    import_bytes(pair, CLEAN, "a.csv")
    pair.words.filter(key="air").update(restricted=True)
    import_bytes(pair, RICH, "b.csv")
    assert list(pair.words.filter(key="air").values_list("restricted", flat=True)) == [True, True]


def test_undo_keeps_answers_and_other_files_pairs(pair):
    propose(pair, [("air", "aia", 0.8), ("air", "ayir", 0.2)])
    work(make_member(pair), {"air": ["aia"]})
    votes = Vote.objects.count()
    first = import_bytes(pair, CLEAN, "a.csv")
    import_bytes(pair, b"ind,min\nyang,nan\n", "b.csv")
    assert (first.added, pair.translations.get(target__key="aia").status) == (4, Status.IMPORTED)
    services.undo(first, by=make_user())
    statuses = dict(pair.translations.values_list("target__key", "status"))
    assert (statuses.keys(), statuses["aia"], statuses["nan"]) == ({"aia", "ayir", "nan"}, "proposed", "imported")
    assert (Vote.objects.count(), pair.words.count()) == (votes, 5)
    assert votes
    with pytest.raises(InputError):
        services.undo(first, by=make_user())
    assert import_bytes(pair, CLEAN, "a.csv").added == 3


def test_rejected_rows_can_be_fixed_and_imported(pair):
    upload = import_bytes(pair, b"min,ind,dialect\naia,air,\n=a,,Agam\n", "a.csv")
    header, row = csv.reader(io.StringIO(upload.rejected_rows.read().decode("utf-8-sig")))
    assert dict(zip(header, row[:4], strict=False)) == {"source": "", "target": "'=a", "dialects": "Agam", "line": "3"}
    import_bytes(pair, table([header, ["itu", *row[1:]]], ";").encode(), "fixed.csv")
    assert stored(pair) == {("air", "aia"), ("itu", "=a")}


def test_a_large_file_is_read_imported_and_undone_by_a_worker(pair, monkeypatch):
    monkeypatch.setattr(services, "LARGE_BYTES", 10)
    user = make_user()
    upload = services.receive(pair, CLEAN, "a.csv", by=user)
    with pytest.raises(InputError, match="busy"):
        services.confirm(upload, Credit(), by=user)
    assert finish(upload).preview["new"] == 4
    failed = finish(services.choose(upload, Choices({"source": "1", "target": "9"}), by=user))
    assert ("no field" in failed.job.error, failed.preview["new"]) == (True, 4)
    services.confirm(upload, Credit("MIT", "A list"), by=user)
    assert not stored(pair)
    assert (finish(upload).added, stored(pair), Import.objects.get().licence) == (4, set(WORDS), "MIT")
    # As after a worker that died between committing and reporting.
    before = sizes()
    Job.objects.filter(pk=upload.job_id).update(state=Job.State.QUEUED)
    assert (finish(upload).added, sizes()) == (4, before)
    assert (finish(services.undo(upload, by=user)).state, sum(sizes())) == ("undone", 0)


def test_abandoned_uploads_are_deleted(pair):
    kept = import_bytes(pair, CLEAN, "a.csv")
    old, new = (services.receive(pair, CLEAN, "b.csv", by=make_user()) for _ in range(2))
    Upload.objects.exclude(pk=new.pk).update(created_at=old.created_at - timedelta(days=8))
    services.discard_abandoned()
    assert set(Upload.objects.all()) == {kept, new}


@pytest.fixture
def command(db, tmp_path):
    def run(data, *options):
        (path := tmp_path / "words.csv").write_bytes(data)
        call_command(
            "import_dictionary", path, "--source", "id", "--target", "min", *options, stdout=(out := io.StringIO())
        )
        return out.getvalue()

    return run


def test_a_dry_run_reports_what_the_command_then_does(command):
    data = table(row[::-1] for row in [*WORDS, ("kosong", "")]).encode()
    planned = command(data, "--swap", "--dry-run")
    assert not Pair.objects.exists()
    assert "Line 5 is left out" in planned
    assert planned.splitlines()[-1].replace("Would import", "Imported") == command(data, "--swap").splitlines()[-1]
    assert stored(Pair.objects.get()) == set(WORDS)


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b"", [], "empty"),
        (b"ind,min\n", [], "no pair"),
        (CLEAN, ["--swap"], "--field"),
        (CLEAN, ["--field", "colour=1"], "not a role"),
        (zipped({"a.lift": "", "b.lift": ""}), [], "two LIFT files.*--part"),
    ],
    ids=range(5),
)
def test_a_refused_file_changes_nothing(command, data, options, cause):
    with pytest.raises(CommandError, match=cause):
        command(data, *options)
    assert not Pair.objects.exists()
