"""A file's pairs without repeats, set against what the dictionary already has."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from curation.dictionary import services as dictionary
from curation.dictionary.keys import derived_columns
from curation.dictionary.models import Side
from curation.dictionary.services import Identity, NewWord
from curation.imports import limits
from curation.imports.records import Example, PairRecord, WordRecord
from curation.pairs.models import Pair
from inference.errors import InputError

MARK_KINDS = ("dialects", "labels")
Key = tuple[Identity, Identity]


class Vocabulary:
    """One side's distinct words. The first spelling and the first id stand."""

    def __init__(self, pair: Pair, side: Side) -> None:
        self.side = side
        self.alphabet = dictionary.alphabet_of(pair, side)
        self.words: dict[Identity, NewWord] = {}
        self.examples: dict[Identity, dict[Example, PairRecord]] = {}

    def add(self, word: WordRecord, record: PairRecord) -> Identity:
        spelling, part_of_speech, gender, sense, external_id, examples = word
        key, search_key, sort_key = derived_columns(spelling, self.alphabet)
        identity = key, part_of_speech, gender, sense
        first = self.words.setdefault(identity, (spelling, search_key, sort_key, external_id))
        if external_id and not first[3]:
            self.words[identity] = (*first[:3], external_id)
        for example in examples:
            self.examples.setdefault(identity, {}).setdefault(example, record)
        return identity


class Plan:
    def __init__(self, pair: Pair, records: Iterable[PairRecord]) -> None:
        self.sources, self.targets = Vocabulary(pair, Side.SOURCE), Vocabulary(pair, Side.TARGET)
        self.pairs: dict[Key, PairRecord] = {}
        self.marks: dict[str, dict[str, None]] = {kind: {} for kind in MARK_KINDS}
        for record in records:
            key = self.sources.add(record.source, record), self.targets.add(record.target, record)
            first = self.pairs.setdefault(key, record)
            if record.dialects or record.labels:
                self.marks["dialects"].update(dict.fromkeys(record.dialects))
                self.marks["labels"].update(dict.fromkeys(record.labels))
            if first is not record and first[2:5] != record[2:5]:
                self.pairs[key] = _merged(first, record)
        if max(map(len, self.marks.values())) > limits.MAX_LABELS:
            message = _("The file names more than %(limit)s dialects or labels. Is the right column chosen for them?")
            raise InputError(message % {"limit": limits.MAX_LABELS})


def _merged(first: PairRecord, second: PairRecord) -> PairRecord:
    """A row that names no dialect holds for all of them."""
    return first._replace(
        dialects=tuple(dict.fromkeys(first.dialects + second.dialects)) if first.dialects and second.dialects else (),
        labels=tuple(dict.fromkeys(first.labels + second.labels)),
        credits=tuple(dict.fromkeys(first.credits + second.credits)),
    )


@dataclass
class Present:
    """The ids of the plan's words and pairs that are in the database."""

    sources: dict[Identity, int]
    targets: dict[Identity, int]
    pairs: dict[Key, int]


def find_present(pair: Pair, plan: Plan) -> Present:
    if pair.pk is None:
        return Present({}, {}, {})
    sources, targets = (dictionary.find_words(pair, side.side, side.words) for side in (plan.sources, plan.targets))
    keys = {(sources[key[0]], targets[key[1]]): key for key in plan.pairs if key[0] in sources and key[1] in targets}
    return Present(sources, targets, {keys[link]: pk for link, pk in dictionary.find_translations(keys).items()})
