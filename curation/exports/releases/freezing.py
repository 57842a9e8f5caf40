"""Making a release's archive. The database is read once, so all of its files hold the same pairs."""

import hashlib
import pickle
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings
from django.core.files import File
from django.db import transaction
from django.db.models import Count, Max
from django.utils import translation
from django.utils.translation import gettext_lazy

from curation.dictionary.history import event_kind
from curation.exports import votes
from curation.exports.about import About, describe
from curation.exports.archives import Member, zip_blocks
from curation.exports.formats.cldf import cldf_members
from curation.exports.formats.lift import write_lift
from curation.exports.formats.tables import write_csv, write_jsonl
from curation.exports.models import Release
from curation.exports.releases import changes, datasheet
from curation.exports.releases.citation import bibtex, citation
from curation.exports.releases.contents import CHANGES, PAIRS, Restrictions, pair_rows
from curation.exports.releases.selectors import licence_check
from curation.exports.rows import Link, links
from curation.exports.selection import Selection, selected
from curation.exports.selectors import reporting
from curation.exports.spreadsheets import csv_blocks
from curation.imports.mapping import to_json
from curation.jobs.services import Running
from curation.reports.selectors import latest_precisions

RELEASED = event_kind("exports.released", gettext_lazy("Made release %(number)s"))

FILES = f"""- {PAIRS}: one pair on each line, exactly as stored
- pairs.csv: the same for spreadsheets; a cell that would be a formula starts with an apostrophe
- dictionary.lift: for FieldWorks
- cldf/: a CLDF Dictionary
- CITATION.bib
- SHA256SUMS: check with `sha256sum -c SHA256SUMS`"""


class _Snapshot:
    """The pairs, in a temporary file of our own that can be read again for each format."""

    def __init__(self, file: IO[bytes], found: Iterable[Link], running: Running) -> None:
        self._file, self._running, self._passes = file, running, 0
        tally = datasheet.Tally()
        for link in found:
            tally.add(link)
            pickle.dump(link, file)
        self.figures = tally.figures()

    def __iter__(self) -> Iterator[Link]:
        self._passes += 1
        self._file.seek(0)
        stored = (pickle.load(self._file) for _number in range(self.figures["pairs"]))
        return reporting(stored, self.figures["pairs"], lambda done: self._running.progress((self._passes + done) / 6))

    def source_first(self) -> Iterator[Link]:
        return (link._replace(record=link.record.reversed()) for link in self)


def freeze(running: Running, *, author: str, notes: str, include_unlicensed: bool) -> Release:
    pair = running.pair
    check = licence_check(pair)
    selection = Selection(without_imports=() if include_unlicensed else check.import_ids)
    # An archive is for everyone, so its wording does not depend on who pressed the button.
    with translation.override("en"), TemporaryFile() as spool, TemporaryFile() as file:
        snapshot = _Snapshot(spool, links(pair, selection), running)
        about = describe(pair, selection, with_ids=True)
        words = selected(pair, selection).aggregate(*(Count(side, distinct=True) for side in ("target", "source")))
        release = Release(
            pair=pair,
            number=(pair.releases.aggregate(last=Max("number"))["last"] or 0) + 1,
            title=about.title + (" (model-written demo)" if pair.is_demo else ""),
            author=author or about.author,
            notes=notes,
            licence=pair.licence,
            released_on=about.made_on,
            job=running.job,
        )
        release.url = settings.PUBLIC_URL + release.get_absolute_url()
        release.sheet = snapshot.figures | {
            "demo": pair.is_demo,
            "words": [
                {"language": about.head.name, "count": words["target__count"]},
                {"language": about.gloss.name, "count": words["source__count"]},
            ],
            "left_out": 0 if include_unlicensed else check.pairs,
            "unlicensed": check.pairs if include_unlicensed else 0,
            "precision": latest_precisions(pair),
            "changes": None,
            **votes.participation(pair),
        }
        members = _with_checksums(_members(release, replace(about, author=release.author), snapshot))
        file.writelines(zip_blocks(((f"{release.name}/{name}", blocks) for name, blocks in members), about.made_on))
        release.size = file.tell()
        file.seek(0)
        release.sha256 = hashlib.file_digest(file, "sha256").hexdigest()
        release.archive.save(f"{release.name}.zip", File(file), save=False)
    with transaction.atomic():
        release.save()
        RELEASED.log(pair, running.job.created_by, number=release.number)
    return release


def _members(release: Release, about: About, snapshot: _Snapshot) -> Iterator[Member]:
    for_tables = replace(about, head=about.gloss, gloss=about.head)
    yield PAIRS, write_jsonl(for_tables, snapshot.source_first())
    yield "pairs.csv", write_csv(for_tables, snapshot.source_first())
    yield "dictionary.lift", write_lift(about, snapshot)
    yield from ((f"cldf/{name}", blocks) for name, blocks in cldf_members(about, snapshot))
    if previous := release.pair.releases.filter(withdrawn_at=None).first():
        counts = Counter(added=0, changed=0, removed=0)
        rows = (to_json(link.record, "", "") for link in snapshot.source_first())
        table = changes.change_table(pair_rows(previous), rows, Restrictions(release.pair), counts)
        yield CHANGES, csv_blocks(changes.HEADER, table)
        release.sheet["changes"] = {"since": previous.number, **counts}
    yield "CITATION.bib", [bibtex(release).encode()]
    yield "README.txt", [_readme(release, about).encode()]


def _with_checksums(members: Iterable[Member]) -> Iterator[Member]:
    lines = []

    def summed(name: str, blocks: Iterable[bytes]) -> Iterator[bytes]:
        digest = hashlib.sha256()
        for block in blocks:
            digest.update(block)
            yield block
        lines.append(f"{digest.hexdigest()}  {name}\n")

    for name, blocks in members:
        yield name, summed(name, blocks)
    yield "SHA256SUMS", ["".join(lines).encode()]


def _readme(release: Release, about: About) -> str:
    parts = [
        f"# {release.title}, release {release.number} ({release.released_on})",
        *datasheet.warnings(release.sheet),
        about.description,
        release.notes,
        about.terms,
        about.thanks,
        "Cite as: " + citation(release),
    ]
    for section in datasheet.sections(release.sheet):
        figures = "\n".join(f"- {label}: {value}" for label, value in section.figures)
        parts += [f"## {section.title}", figures, section.remark]
    return "\n\n".join(filter(None, [*parts, "## Files", FILES])) + "\n"
