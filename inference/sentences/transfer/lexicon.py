"""Choosing the translation of an open-class word, from the dictionary and from what translated sentences showed."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import wordfreq

from inference.lexicon.base import WordPair
from inference.sentences.base import Basis, Option, WordFeatures
from inference.sentences.transfer import inflection, senses
from inference.sentences.transfer.scripts import NUKTA, fold, language_of, written_in
from inference.sentences.transfer.tables import SENSES
from inference.text import clean, word_key

MAX_SENSES = 4
# A word's weight is the times that sentences used it, plus its share of what the dictionary is worth.
DICTIONARY_WORTH = 1.2
UNLISTED_WORTH = 0.8
BUILT_IN_WORTH = 2.5
ADDED_WORTH = 1e6


@dataclass
class Learned:
    """What translated sentences showed."""

    # How often each sense was used, by "headword/part of speech".
    uses: dict[str, dict[str, float]] = field(default_factory=dict)
    feminine: dict[str, bool] = field(default_factory=dict)
    # The commonest spelling of a folded word.
    spellings: dict[str, str] = field(default_factory=dict)
    polite: bool | None = None


class Lexicon:
    def __init__(self, language: str, entries: Iterable[WordFeatures]) -> None:
        self.language, self.learned = language, Learned()
        self.entries: defaultdict[str, list[WordFeatures]] = defaultdict(list)
        self.by_target: defaultdict[str, list[WordFeatures]] = defaultdict(list)
        # Pairs that came after training, which are used at once.
        self.added: set[WordPair] = set()
        self._ranked: dict[tuple[str, str], list[Option]] = {}
        self.add(entries)

    def add(self, entries: Iterable[WordFeatures], *, prefer: bool = False) -> None:
        for source, target, part, gender in entries:
            entry = WordFeatures(word_key(source), clean(target), senses.part_of_speech(part), senses.gender(gender))
            known = prefer and any(entry.target == other.target for other in self.entries.get(entry.source, ()))
            if language_of(entry.target) == self.language and not known:
                self.entries[entry.source].append(entry)
                self.by_target[fold(entry.target)].append(entry)
                if prefer:
                    self.added.add(entry[:2])
        self._ranked = {}

    def remove(self, pairs: Iterable[WordPair]) -> None:
        """With what the sentences showed of them."""
        gone = {(word_key(source), clean(target)) for source, target in pairs}
        for index, keys in (self.entries, {s for s, _ in gone}), (self.by_target, {fold(t) for _, t in gone}):
            for key in keys & index.keys():
                index[key] = [entry for entry in index[key] if entry[:2] not in gone]
                if not index[key]:
                    del index[key]
        forms = {(s, fold(form)) for s, t in gone if language_of(t) for form in (t, senses.as_stem(t, is_verb=True))}
        for key, uses in self.learned.uses.items():
            headword = key.rpartition("/")[0]
            self.learned.uses[key] = {word: n for word, n in uses.items() if (headword, fold(word)) not in forms}
        self.added -= gone
        self._ranked = {}

    def learn(self, learned: Learned) -> None:
        self.learned, self._ranked = learned, {}

    def senses(self, headword: str, part: str) -> list[Option]:
        """The translations, best first. A verb is a stem."""
        if (found := self._ranked.get((headword, part))) is None:
            found = self._rank(headword, part)
            if found:
                self._ranked[headword, part] = found
        return found

    def listed(self, headword: str, part: str) -> dict[str, float]:
        """The dictionary's translations, each with a score that needs no sentences."""
        entries = self.entries.get(headword, [])
        fitting = [entry for entry in entries if entry.part_of_speech in (part, "")]
        english = wordfreq.zipf_frequency(headword, "en")
        targets = {entry.target for entry in entries}
        scores: dict[str, float] = {}
        for place, entry in enumerate(fitting or entries):
            word, penalty = self._citation_form(entry, part)
            common = senses.commonness(word, part)
            # A word that is far commoner than the headword is seldom its main sense.
            score = common - max(0.0, common - english - 0.3) - penalty - 0.17 * math.log1p(place)
            # मदद कर is likelier for "help" when मदद is listed too.
            score += 0.6 * (word.rpartition(" ")[0] in targets)
            scores[word] = max(scores.get(word, -math.inf), score + ADDED_WORTH * (entry[:2] in self.added))
        return scores

    def _citation_form(self, entry: WordFeatures, part: str) -> tuple[str, float]:
        """With a penalty when its shape belies the part of speech."""
        word = entry.target
        if part == "verb":
            stem = senses.as_stem(word, is_verb=entry.part_of_speech == "verb")
            return stem, float(len(stem) > len(word) + 1)
        if part == "adjective":
            for other in self.entries[entry.source]:
                if other.target != word and fold(word) in inflection.paradigm(other.target, part, self.language):
                    return max(other.target, word, key=lambda form: form.endswith(("ा", "ا"))), 0
        is_verb = not entry.part_of_speech and len(senses.as_stem(word, is_verb=False)) <= len(word)
        return word, float(is_verb) * (2 if " " in word else 0.5)

    def _rank(self, headword: str, part: str) -> list[Option]:
        scores, built_in = self.listed(headword, part), SENSES[part].get(headword)
        best = max(scores.values(), default=0)
        shares = {word: math.exp(2.5 * (score - best)) for word, score in scores.items()}
        weights: defaultdict[str, float] = defaultdict(float)
        chosen: dict[str, tuple[str, Basis]] = {}
        for word in sorted(shares, key=lambda word: (-word.count(NUKTA), len(word))):
            chosen.setdefault(fold(word), (word, Basis.DICTIONARY))
            worth = ADDED_WORTH if best > ADDED_WORTH / 2 else DICTIONARY_WORTH
            weights[fold(word)] = max(weights[fold(word)], worth * shares[word] + 1e-9)
        if built_in is not None:
            key = fold(written_in(self.language, built_in))
            chosen[key] = built_in, chosen.get(key, ("", Basis.GRAMMAR))[1]
            # A dictionary that gives one word for this part of speech is sure of it.
            is_sure = len(scores) == 1 and any(entry.part_of_speech == part for entry in self.entries[headword])
            weights[key] += DICTIONARY_WORTH / 3 if is_sure else BUILT_IN_WORTH
        for word, uses in self.learned.uses.get(f"{headword}/{part}", {}).items():
            basis = chosen.setdefault(fold(word), (word, Basis.CORPUS))[1]
            weights[fold(word)] += uses * (UNLISTED_WORTH if basis == Basis.CORPUS else 1.5)
        total = sum(weights.values())
        ranked = sorted(weights, key=lambda key: -weights[key])[:MAX_SENSES]
        return [Option(chosen[key][0], weights[key] / total, chosen[key][1]) for key in ranked]

    def is_feminine(self, noun: str) -> bool:
        """By the dictionary, then by the sentences, then by the word's ending."""
        last = noun.rpartition(" ")[2]
        for word in (noun, last):
            votes = Counter(entry.gender for entry in self.by_target.get(fold(word), ()))
            if votes["f"] != votes["m"]:
                return votes["f"] > votes["m"]
        return self.learned.feminine.get(fold(last), senses.looks_feminine(last))

    def is_noun(self, word: str) -> bool:
        parts = Counter(entry.part_of_speech for entry in self.by_target.get(fold(word), ()))
        return parts["noun"] > parts["adjective"]
