"""Steps that every format shares on the way from raw cells to pairs."""

from itertools import product

from curation.imports import cells, limits
from curation.imports.languages import Languages, direction_of
from curation.imports.messages import gettext as _
from curation.imports.reading import Reading
from curation.imports.records import PairRecord, WordRecord
from inference.text import MAX_WORD_LENGTH

_LONGEST_CELL = MAX_WORD_LENGTH * 20


def add_pairs(reading: Reading, line: int, pair: PairRecord, *, whole: tuple[bool, bool] = (False, False)) -> None:
    """Add a pair for each of the words that a row's cells list. A side marked `whole` is one spelling."""
    source, target = pair.source, pair.target
    if (
        not reading.split
        or (cells.is_plain(source.spelling) and cells.is_plain(target.spelling))
        or not (0 < len(source.spelling) <= _LONGEST_CELL and 0 < len(target.spelling) <= _LONGEST_CELL)
    ):
        reading.add(line, pair)
        return
    texts = [cells.repair(word.spelling) for word in (source, target)]
    lists = [[text] if keep else cells.alternatives(text) for text, keep in zip(texts, whole, strict=True)]
    if all("," in text and len(words) > 1 and " " in words[0] for text, words in zip(texts, lists, strict=True)):
        # “Selamat pagi, Pak” beside “Wilujeng enjing, Pa” is one phrase on each side.
        lists = [[text] for text in texts]
    if len(lists[0]) * len(lists[1]) > limits.MAX_ALTERNATIVES:
        reading.reject(line, _("It lists more than %(limit)s translations.") % {"limit": limits.MAX_ALTERNATIVES}, pair)
        return
    sides = []
    for word, text, listed, keep in zip((source, target), texts, lists, whole, strict=True):
        tidy = listed if keep else [cells.without_stray_marks(item) for item in listed]
        if text != word.spelling or tidy != listed:
            reading.mended.append((line, word.spelling, ", ".join(tidy)))
        sides.append([word._replace(spelling=item) if keep else _noted(word, item) for item in tidy])
    for one, other in product(*sides):
        reading.add(line, pair._replace(source=one, target=other))


def _noted(word: WordRecord, text: str) -> WordRecord:
    spelling, note = cells.spelling_and_note(text)
    return word._replace(spelling=spelling, sense_note="; ".join(filter(None, (word.sense_note, note))))


def is_target_first(
    reading: Reading, sample: list[tuple[str, str]], languages: Languages | None, *, swap: bool
) -> bool:
    """The direction of a file that does not state it: as the user says, or else as its words show."""
    direction = direction_of(sample, languages) if languages else 0
    if languages and direction < 0 and not swap:
        message = _("Judging by its words, the file has %(target)s first and %(source)s second, and is read that way.")
        reading.notices.append(message % {"source": languages[0].name, "target": languages[1].name})
    if swap and direction > 0:
        doubt_direction(reading)
    return swap or direction < 0


def doubt_direction(reading: Reading) -> None:
    reading.doubt = _("You said that the file has the target language first, but it clearly has the source first.")


def warn_if_reversed(reading: Reading, sample: list[tuple[str, str]], languages: Languages | None) -> bool:
    """For a direction that the user or the header has stated."""
    if not languages or direction_of(sample, languages) >= 0:
        return False
    message = _(
        "These pairs look reversed: the words taken as %(target)s look like %(source)s, or the other way round."
    )
    reading.notices.append(message % {"source": languages[0].name, "target": languages[1].name})
    return True
