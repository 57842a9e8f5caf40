"""Finding the rows of a corpus that are not in the languages that its columns claim."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from inference.classification.base import Doubt, Language, Verdict
from inference.classification.classifier import Classifier
from inference.lexicon.base import Progress, no_progress

Row = Sequence[str]

# Each flag costs a person's attention, so it takes more than being sure,
_FLAGGED, _FLAGGED_STRANGENESS = 0.95, 6.0
# unless most of a column at least this long is wrong.
_A_PATTERN = 20
_LEARNED_CHARACTERS = 1_500_000
_FOLDS = 3
_UNDECIDED = (Doubt.SHORT, Doubt.CLOSE)


@dataclass(frozen=True)
class Finding:
    # The column that is in the wrong language, or None where the row's two cells have changed places.
    column: int | None
    # Empty for a language that was never learned.
    language: str = ""


def check(
    rows: Sequence[Row], columns: Sequence[str], known: Mapping[str, Language], progress: Progress = no_progress
) -> dict[int, Finding]:
    """By row number. `columns` names each column's language in `known`, which holds nothing of this corpus.

    The corpus is often the best text there is of its language, so it is learned from too. No row vouches for itself,
    and none teaches that looks wrong already.
    """
    sample = range(0, len(rows), 1 + sum(len(cell) for row in rows for cell in row) // _LEARNED_CHARACTERS)
    at_first = _judge(Classifier.of_languages(known), [rows[number] for number in sample])
    is_reversed = 2 * sum(_is_swapped(verdicts, columns) for verdicts in at_first) > len(sample)
    claimed = columns[::-1] if is_reversed else columns
    trusted = [
        _trusted([rows[number][column] for number in sample], [verdicts[column] for verdicts in at_first], code)
        for column, code in enumerate(claimed)
    ]
    bars = [_FLAGGED if cells or len(rows) < _A_PATTERN else 0 for cells in trusted]
    findings = {}
    for fold in range(_FOLDS):
        progress((1 + fold) / (1 + _FOLDS))
        languages = dict(known)
        for code, cells in zip(claimed, trusted, strict=True):
            lines = [cell for place, cell in cells.items() if _fold(rows[sample[place]]) != fold]
            languages[code] = replace(languages[code], lines=[*languages[code].lines, *lines])
        held = [number for number, row in enumerate(rows) if _fold(row) == fold]
        identifier = replace(Classifier.of_languages(languages), strangest=_FLAGGED_STRANGENESS)
        judged = _judge(identifier, [rows[number] for number in held])
        for number, verdicts in zip(held, judged, strict=True):
            finding = _finding(rows[number], verdicts, claimed, bars)
            if is_reversed:
                finding = None if finding == Finding(None) else Finding(None)
            if finding:
                findings[number] = finding
    return findings


def _trusted(cells: Sequence[str], verdicts: Sequence[Verdict], code: str) -> dict[int, str]:
    """None at all from a column that is mostly in another language: its few doubtful lines would teach that one."""
    kept = {
        place: cell
        for place, (cell, verdict) in enumerate(zip(cells, verdicts, strict=True))
        if verdict.doubt != Doubt.UNFAMILIAR and (verdict.label == code or verdict.doubt in _UNDECIDED)
    }
    return kept if 2 * len(kept) > len(cells) else {}


def _fold(row: Row) -> int:
    """Copies of a row fall together."""
    return len(row[-1]) % _FOLDS


def _judge(identifier: Classifier, rows: Sequence[Row]) -> list[tuple[Verdict, ...]]:
    return list(zip(*map(identifier.classify, zip(*rows, strict=True)), strict=True))


def _is_swapped(verdicts: Sequence[Verdict], columns: Sequence[str]) -> bool:
    is_crossed = len(set(columns)) == 2 and [verdict.label for verdict in verdicts] == list(columns[::-1])
    return is_crossed and any(verdict.doubt in (Doubt.NONE, Doubt.SCANT) for verdict in verdicts)


def _finding(row: Row, verdicts: Sequence[Verdict], columns: Sequence[str], bars: Sequence[float]) -> Finding | None:
    if _is_swapped(verdicts, columns):
        return Finding(None)
    for column, (verdict, code) in reversed(list(enumerate(zip(verdicts, columns, strict=True)))):
        if verdict.doubt == Doubt.UNFAMILIAR:
            return Finding(column)
        bar = 0 if len(set(row)) < len(row) else bars[column]  # left untranslated
        if verdict.label != code and verdict.doubt != Doubt.SHORT and verdict.probability >= bar:
            return Finding(column, verdict.label)
    return None
