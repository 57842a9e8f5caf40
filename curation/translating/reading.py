"""What a command learns from. With `reverse`, the files have the target's language first."""

from collections.abc import Sequence
from pathlib import Path

from curation.dictionary.models import Side
from curation.imports import files
from curation.translating.directions import directed
from inference.sentences.base import Resources, WordFeatures


def read_translations(dictionaries: Sequence[Path], corpora: Sequence[Path], *, reverse: bool) -> Resources:
    into = Side.SOURCE if reverse else Side.TARGET
    return Resources(
        dictionary=[pair for path in dictionaries for pair in directed(files.read_pairs(path), into)],
        parallel=[directed(files.read_sentence_pairs(path), into) for path in corpora],
    )


def read_features(dictionaries: Sequence[Path], *, reverse: bool) -> list[WordFeatures]:
    """A table has one part of speech and one gender for the two words, whichever its columns are counted under."""
    records = (record.reversed() if reverse else record for path in dictionaries for record in files.read_records(path))
    return [
        WordFeatures(
            one.spelling, other.spelling, other.part_of_speech or one.part_of_speech, other.gender or one.gender
        )
        for one, other, *_ in records
    ]
