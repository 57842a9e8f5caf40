"""From the entries of a LIFT or Toolbox file to pairs."""

from collections import Counter, defaultdict
from itertools import product
from statistics import fmean

from curation.imports import pairing
from curation.imports.formats.lexicon import Entry, Lexicon, Sense
from curation.imports.languages import Languages, is_private, spread
from curation.imports.mapping import SIDES, from_cells
from curation.imports.messages import gettext as _
from curation.imports.reading import Choices, Field, Reading
from curation.imports.records import Example, PairRecord, WordRecord
from inference.errors import InputError

_MOST_GUESSES = 12


def read_entries(reading: Reading, lexicon: Lexicon, languages: Languages | None, choices: Choices) -> None:
    reading.entries, reading.senses = sum(not entry.is_subentry for entry in lexicon.entries), lexicon.senses
    reading.split = not lexicon.is_export if choices.split is None else choices.split
    if not lexicon.entries:
        return
    fields = _Fields(reading, lexicon, languages)
    head, gloss, target_first = fields.chosen(choices) if choices.fields else fields.guessed(swap=choices.swap)
    reading.roles = dict(zip(SIDES, (gloss, head) if target_first else (head, gloss), strict=True))
    reading.not_kept = lexicon.not_kept + Counter(
        {field: count for field, count in fields.counts.items() if field not in (head, gloss)}
    )
    for entry in lexicon.entries:
        _add_entry(reading, entry, head, gloss, target_first=target_first)


def _meanings(sense: Sense, gloss: str) -> list[str]:
    return sense.glosses.get(gloss) or sense.definitions.get(gloss) or []


def _add_entry(reading: Reading, entry: Entry, head: str, gloss: str, *, target_first: bool) -> None:
    senses = [sense for sense in entry.senses if _meanings(sense, gloss)]
    if not senses and entry.is_subentry:
        reading.not_kept["\\se"] += 1
        return
    if unglossed := len(entry.senses) - len(senses) if senses else 0:
        reading.not_kept[_("senses with no translation")] += unglossed
    for sense in senses or entry.senses[:1] or [Sense(entry.line)]:
        examples = tuple(Example(texts[head], texts.get(gloss, "")) for texts in sense.examples if head in texts)
        known = from_cells(sense.cells) if sense.cells else _NOTHING_KNOWN
        spelling = entry.headwords.get(head, "")
        headword = WordRecord(spelling, sense.part_of_speech, *known.source[2:4], entry.id, examples)
        marks = tuple(filter(None, sense.dialects)), tuple(filter(None, sense.labels))
        # A comma in a headword or in a definition is part of it.
        whole = True, gloss not in sense.glosses
        if gloss in sense.glosses and sense.definitions.get(gloss, sense.glosses[gloss]) != sense.glosses[gloss]:
            reading.not_kept[_("definitions beside a gloss")] += 1
        for meaning in _meanings(sense, gloss) or [""]:
            pair = PairRecord(headword, WordRecord(meaning, *known.target[1:]), *marks, known.credits, known.status)
            if target_first:
                pair = pair.reversed()
            pairing.add_pairs(reading, sense.line, pair, whole=whole[::-1] if target_first else whole)


_NOTHING_KNOWN = from_cells({})


class _Fields:
    """Which field holds the headword, which its translation, and whether the headword is the target."""

    def __init__(self, reading: Reading, lexicon: Lexicon, languages: Languages | None) -> None:
        self.reading, self.lexicon, self.languages = reading, lexicon, languages
        self.texts: dict[str, list[str]] = defaultdict(list)
        heads: set[str] = set()
        for entry in lexicon.entries:
            heads.update(entry.headwords)
            for field, text in entry.headwords.items():
                self.texts[field].append(text)
            for sense in entry.senses:
                for field, texts in (sense.definitions | sense.glosses).items():
                    self.texts[field].append(texts[0])
        self.counts = {field: len(texts) for field, texts in self.texts.items()}
        order = sorted(self.counts, key=lambda field: (field in lexicon.unlikely, -self.counts[field]))
        self.heads = [field for field in order if field in heads]
        self.glosses = [field for field in order if field not in heads]
        if not self.glosses:
            raise InputError(_("No entry in this file has a gloss or a definition, so it holds no translations."))
        reading.fields = [Field(id, id, ", ".join(self.texts[id][:3])[:80]) for id in self.heads + self.glosses]

    def chosen(self, choices: Choices) -> tuple[str, str, bool]:
        source, target = (self.reading.find_field(choices.fields.get(side, "")) for side in SIDES)
        if (source in self.heads) == (target in self.heads):
            raise InputError(_("Choose a headword field for one language and a gloss field for the other."))
        head, gloss = (source, target) if source in self.heads else (target, source)
        sample = [words if head == source else (words[1], words[0]) for words in self._sample(head, gloss)]
        pairing.warn_if_reversed(self.reading, sample, self.languages)
        return head, gloss, head == target

    def guessed(self, *, swap: bool) -> tuple[str, str, bool]:
        heads, glosses = (
            ([field for field in fields if field not in self.lexicon.unlikely] or fields)[:_MOST_GUESSES]
            for fields in (self.heads, self.glosses)
        )
        if self.languages:
            best = max(product(heads, glosses, (swap, not swap)), key=self._fit)
            if self._fit(best)[0]:
                self._check_tags(*best, swap=swap)
                return best
        gloss = self._likeliest_gloss(glosses)
        target_first = pairing.is_target_first(self.reading, self._sample(heads[0], gloss), self.languages, swap=swap)
        self._check_tags(heads[0], gloss, target_first, swap=swap)
        return heads[0], gloss, target_first

    def _fit(self, guess: tuple[str, str, bool]) -> tuple[int, int, int]:
        """How many of the two fields are tagged with their language, then how exactly, then how full they are."""
        assert self.languages
        sides = zip(guess[:2], self.languages[::-1] if guess[2] else self.languages, strict=True)
        fits = [language.fit(self.lexicon.tags.get(field, "")) for field, language in sides]
        # A few stray forms in the other language must not outweigh the dictionary's own headwords.
        if 2 * self.counts[guess[0]] < self.counts[self.heads[0]]:
            fits[0] = 0
        matched = sum(map(bool, fits))
        return matched, sum(fits) * (matched == 2), self.counts[guess[0]] + self.counts[guess[1]]

    def _check_tags(self, head: str, gloss: str, target_first: bool, *, swap: bool) -> None:
        if not self.languages:
            return
        if swap and not target_first:
            pairing.doubt_direction(self.reading)
        for field, language in zip((gloss, head) if target_first else (head, gloss), self.languages, strict=True):
            tag = self.lexicon.tags.get(field, "")
            if not is_private(tag) and not language.has_tag(tag):
                message = _("Nothing in the file is marked as %(language)s: the nearest is in the language “%(tag)s”.")
                self.reading.doubt = message % {"language": language.name, "tag": tag}

    def _likeliest_gloss(self, glosses: list[str]) -> str:
        """Markers do not say which language is “national”, but the words may."""

        def evidence(field: str) -> float:
            words = [word for text in spread(self.texts[field]) for word in text.replace(",", " ").split()[:1]] or [""]
            scores = [language.familiarity(words) for language in self.languages or ()]
            named = any(
                len(name := field.partition("_")[2].lower()) > 2 and language.name.lower().startswith(name)
                for language in self.languages or ()
            )
            # English words stand in every frequency list, but further down.
            return 10 * named + max((fmean(each) for each in scores if fmean(map(bool, each)) > 0.4), default=0)

        full = [field for field in glosses if 10 * self.counts[field] >= self.counts[glosses[0]]]
        return max(full, key=lambda field: (evidence(field), field == "\\ge")) if len(full) > 1 else full[0]

    def _sample(self, head: str, gloss: str) -> list[tuple[str, str]]:
        return [
            (entry.headwords.get(head, ""), meanings[0])
            for entry in spread(self.lexicon.entries)
            for sense in entry.senses[:1]
            if (meanings := _meanings(sense, gloss))
        ]
