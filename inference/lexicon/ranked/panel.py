"""Seats the sources: once for each fold of the seed, to teach the ranker, and once with the whole seed."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from inference.lexicon.base import Engine
from inference.lexicon.ranked.affixes import Affixes, Families
from inference.lexicon.ranked.candidates import Source
from inference.lexicon.ranked.corpora import Corpora
from inference.lexicon.ranked.sources.accents import AccentSource
from inference.lexicon.ranked.sources.analogy import (
    TRANSLATIONS,
    Analogy,
    AnalogyModel,
    AnalogySource,
    CorpusAnalogySource,
    find_analogies,
)
from inference.lexicon.ranked.sources.edges import EdgeSource
from inference.lexicon.ranked.sources.frequencies import FrequencySource
from inference.lexicon.ranked.sources.parallel import ParallelSource
from inference.lexicon.ranked.sources.phrases import PhraseSource
from inference.lexicon.ranked.sources.respelling import RespellingSource
from inference.lexicon.ranked.sources.rules import RuleSource
from inference.lexicon.ranked.sources.shapes import ShapeSource
from inference.lexicon.ranked.sources.siblings import RespeltLinkSource, SiblingSource, SynonymSource
from inference.lexicon.ranked.sources.spacing import SpacingSource
from inference.lexicon.ranked.sources.texts import TextSource
from inference.lexicon.seed import Seed
from inference.lexicon.seq2seq.transducer import Example, Transducer, akin

Entries = dict[str, dict[str, float]]


def _respell(transducer: Transducer, words: Sequence[str]) -> Entries:
    return {
        word: {target: math.exp(score) for target, (score, _) in islice(found.items(), 2)}
        for word, found in transducer.respell(words, 2).items()
    }


@dataclass(frozen=True)
class Panel:
    known: Seed
    rejected: Seed
    siblings: Mapping[str, Seed]
    corpora: Corpora
    # The languages whose word frequencies are consulted.
    languages: Sequence[str]
    # What aligns pairs, and those of the seed's that are respellings.
    transducer: Transducer
    examples: Sequence[Example]

    def sources(self, transducer: Transducer, rules: Engine, unseen: frozenset[str] = frozenset()) -> list[Source]:
        """Sources whose statistics owe nothing to the `unseen` headwords."""
        taught = Seed([pair for pair in self.known.pairs if pair[0] not in unseen])
        analogies = [a for a in self._analogies if a.word not in unseen and a.relative.word not in unseen]
        model = AnalogyModel(analogies + [a for a in self._corpus_analogies if a.word not in unseen])
        others = {}
        if self._counterexamples:
            others["rejected"] = [example for example in self._counterexamples if example.word not in unseen]
        if self.corpora.links:
            others["corpus"] = self._corpus_examples
        examples = [example for example in self.examples if example.word not in unseen]
        respelling = RespellingSource(transducer, examples, others, self.siblings.values())
        sources = [
            respelling,
            ShapeSource(self.known, taught),
            EdgeSource(self.known, taught),
            FrequencySource(self.languages),
            RuleSource(rules),
            AnalogySource(model, self._families, self._entries),
            PhraseSource(partial(self._translate, transducer)),
            SynonymSource(self.known, [*self.siblings.values(), self._linked], self._all_entries),
        ]
        if self.corpora.links:
            sources += [self._parallel, CorpusAnalogySource(model, self._corpus_families, self._corpus_entries)]
            sources.append(RespeltLinkSource({"corpus": self._linked}, partial(_respell, transducer)))
        if self.corpora.links or self.corpora.text_counts:
            sources.append(self._texts)
        if self.siblings:
            sources.append(SiblingSource(self.siblings, partial(_respell, transducer)))
        return [
            *sources,
            SpacingSource(taught),
            AccentSource(self._texts.counts, self.corpora.careful_counts, self.known, taught),
        ]

    def _translate(self, transducer: Transducer, words: Sequence[str]) -> Entries:
        guessed = _respell(transducer, [word for word in words if word not in self._entries])
        return {
            word: self._entries.get(word)
            or {target: share / 2 for target, share in (guessed[word] | self._corpus_entries.get(word, {})).items()}
            for word in words
        }

    @cached_property
    def _counterexamples(self) -> list[Example]:
        return self.transducer.examples(akin(self.transducer.aligner, self.rejected.pairs))

    @cached_property
    def _entries(self) -> Entries:
        return {
            word: dict.fromkeys(targets[:TRANSLATIONS], 1 / math.sqrt(len(targets)))
            for word, targets in self.known.translations.items()
        }

    @cached_property
    def _corpus_entries(self) -> Entries:
        return self._parallel.entries()

    @cached_property
    def _all_entries(self) -> Entries:
        return self._corpus_entries | self._entries

    @cached_property
    def _linked(self) -> Seed:
        return Seed([(word, target) for word, targets in self._corpus_entries.items() for target in targets])

    @cached_property
    def _corpus_examples(self) -> list[Example]:
        return self.transducer.examples(akin(self.transducer.aligner, self._linked.pairs))

    @cached_property
    def _families(self) -> Families:
        return Families(Affixes(self.known.translations), self.known.translations)

    @cached_property
    def _corpus_families(self) -> Families:
        return Families(self._families.affixes, self._corpus_entries)

    @cached_property
    def _analogies(self) -> list[Analogy]:
        return find_analogies(self.known, self._families, self._entries)

    @cached_property
    def _corpus_analogies(self) -> list[Analogy]:
        return find_analogies(self.known, self._corpus_families, self._corpus_entries)

    @cached_property
    def _parallel(self) -> ParallelSource:
        return ParallelSource(self.corpora)

    @cached_property
    def _texts(self) -> TextSource:
        return TextSource(self.corpora)
