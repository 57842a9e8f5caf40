"""Entries as readers get them. Every page and endpoint builds its entries here, so what is hidden is hidden in all."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q
from django.urls import reverse

from curation.dictionary.models import KNOWN, Example, Origin, Recording, Side, Status, Translation
from curation.dictionary.services import chunks
from curation.lookup.privacy import restricted_in
from curation.pairs.languages import Language
from curation.pairs.models import Pair

MAX_EXAMPLES = 10
MAX_RECORDINGS = 5
_WORD_FIELDS = ("id", "spelling", "part_of_speech", "gender", "sense")


@dataclass(frozen=True)
class Sentence:
    text: str
    translation: str


@dataclass(frozen=True)
class Audio:
    url: str
    speaker: str
    dialect: str


@dataclass(frozen=True)
class Source:
    """One origin. `person` is empty unless they have asked to be credited by name."""

    kind: str
    credit: str
    licence: str
    model_written: bool
    person: str


@dataclass
class ShownWord:
    pair: Pair
    side: str
    id: int
    spelling: str
    part_of_speech: str
    gender: str
    sense: str
    examples: list[Sentence] = field(default_factory=list)
    audio: list[Audio] = field(default_factory=list)

    @property
    def language(self) -> Language:
        return self.pair.source if self.side == Side.SOURCE else self.pair.target

    @property
    def other_language(self) -> Language:
        return self.pair.target if self.side == Side.SOURCE else self.pair.source

    @property
    def url(self) -> str:
        return reverse("lookup:entry", args=[self.pair.slug, self.id])


@dataclass
class Meaning:
    word: ShownWord
    status: str
    confirmed_by: int
    dialects: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    origins: list[Source] = field(default_factory=list)


@dataclass
class Entry:
    word: ShownWord
    translations: list[Meaning]


def entries_for(pair: Pair, word_ids: Sequence[int], *, in_full: bool = True) -> dict[int, Entry]:
    """Words that readers may not see are left out. Lists do without origins, examples and audio."""
    is_restricted = restricted_in(pair)
    words: dict[int, ShownWord] = {}
    meanings: dict[int, list[Meaning]] = defaultdict(list)
    entries: dict[int, Entry] = {}

    def shown(side: str, pk: int, spelling: str, part_of_speech: str, gender: str, sense: str) -> ShownWord:
        if pk not in words:
            words[pk] = ShownWord(
                pair, side, pk, spelling, part_of_speech, gender, "" if is_restricted(sense) else sense
            )
        return words[pk]

    for chunk in chunks(list(dict.fromkeys(word_ids)), 450):
        asked = set(chunk)
        for pk, status, votes, *fields in _links(pair, chunk):
            ends = shown(Side.SOURCE, *fields[: len(_WORD_FIELDS)]), shown(Side.TARGET, *fields[len(_WORD_FIELDS) :])
            for head, other in ends, ends[::-1]:
                if head.id in asked:
                    meanings[pk].append(meaning := Meaning(other, status, votes))
                    entries.setdefault(head.id, Entry(head, [])).translations.append(meaning)
    _add_usage(meanings)
    if in_full:
        _add_origins(meanings)
        _add_examples(words, is_restricted)
        _add_audio(pair, words)
    return entries


def _links(pair: Pair, word_ids: Sequence[int]) -> list[tuple[Any, ...]]:
    """Id, status, confirming speakers and both words' fields. What the most speakers confirmed comes first."""
    word_fields = [f"{side}__{name}" for side in Side for name in _WORD_FIELDS]
    rows = Translation.objects.filter(
        Q(source__in=word_ids) | Q(target__in=word_ids), source__restricted=False, target__restricted=False
    ).values_list("pair", "id", "status", "votes_for", "assessment__decision", *word_fields)
    # Asked in SQL, pair and status would tempt SQLite into their index, which spans the whole dictionary.
    known = [
        (pk, status, votes if status == Status.ACCEPTED and not decision else 0, *fields)
        for pair_id, pk, status, votes, decision, *fields in rows
        if pair_id == pair.pk and status in KNOWN
    ]
    return sorted(known, key=lambda link: (link[1] != Status.ACCEPTED, -link[2], link[0]))


def _add_usage(meanings: dict[int, list[Meaning]]) -> None:
    for chunk in chunks(list(meanings)):
        for attribute, name in ("dialects", "dialect__name"), ("labels", "usagelabel__name"):
            links = getattr(Translation, attribute).through.objects.filter(translation__in=chunk)
            for pk, value in sorted(links.values_list("translation", name)):
                for meaning in meanings[pk]:
                    getattr(meaning, attribute).append(value)


def _credited(name: str | None, by_name: bool | None) -> str:
    return name if name and by_name else ""


def _add_origins(meanings: dict[int, list[Meaning]]) -> None:
    fields = "kind", "batch__credit", "batch__licence", "batch__model_written"
    for chunk in chunks(list(meanings)):
        rows = Origin.objects.filter(translation__in=chunk).values_list(
            "id", "translation", *fields, "member__user__username", "member__credit_by_name"
        )
        for _id, pk, kind, credit, licence, model_written, name, by_name in sorted(rows):
            source = Source(kind, credit or "", licence or "", bool(model_written), _credited(name, by_name))
            for meaning in meanings[pk]:
                if source not in meaning.origins:
                    meaning.origins.append(source)


def _add_examples(words: dict[int, ShownWord], is_restricted: Callable[[str], bool]) -> None:
    for chunk in chunks(list(words)):
        rows = Example.objects.filter(word__in=chunk).order_by().values_list("id", "word", "text", "translation")
        for _id, pk, text, translation in sorted(rows):
            examples, sentence = words[pk].examples, Sentence(text, translation)
            if len(examples) < MAX_EXAMPLES and sentence not in examples and not is_restricted(f"{text} {translation}"):
                examples.append(sentence)


def _add_audio(pair: Pair, words: dict[int, ShownWord]) -> None:
    for chunk in chunks(list(words)):
        rows = Recording.objects.filter(word__in=chunk).values_list(
            "id", "word", "speaker__user__username", "speaker__credit_by_name", "speaker__dialect__name"
        )
        for recording, pk, name, by_name, dialect in sorted(rows):
            if len(words[pk].audio) < MAX_RECORDINGS:
                url = reverse("speaking:recording", args=[pair.slug, recording])
                words[pk].audio.append(Audio(url, _credited(name, by_name), dialect or ""))
