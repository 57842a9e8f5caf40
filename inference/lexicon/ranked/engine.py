"""Fits the sources and the ranker, and turns ranked candidates into proposals."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np

from inference.lexicon.base import Engine, Evidence, Progress, Proposal, Reason, no_progress, part_of
from inference.lexicon.ranked.candidates import CandidateTable, Source
from inference.lexicon.ranked.corpora import Corpora
from inference.lexicon.ranked.panel import Panel
from inference.lexicon.ranked.ranker import Ranker
from inference.lexicon.ranked.sources.frequencies import related_languages
from inference.lexicon.rules.engine import RuleEngine
from inference.lexicon.seed import Seed
from inference.lexicon.seq2seq.engine import Seq2SeqEngine
from inference.lexicon.seq2seq.network import EditNetwork
from inference.lexicon.seq2seq.transducer import Transducer, akin
from inference.lexicon.storage import read_json, write_json
from inference.text import MAX_WORD_LENGTH, clean, word_key

FOLDS = 3
# The ranker makes up for the rest of the training that a network which stands alone would get.
NETWORK_EFFORT = 0.5
# From this many headwords, the last network does as well alone as with the folds' networks, and is faster.
STANDS_ALONE = 2500
MAX_LESSON_WORDS = 9000
LETTERS_AT_ONCE = 16_000
# From this many headwords, mined rules owe too little to any one of them to be worth mining again for each fold.
MINE_ONCE = 1500


def _fold(word: str, seed: int) -> int:
    return zlib.crc32(f"{seed} {word}".encode()) % FOLDS


def _batches(words: Sequence[str]) -> Iterator[list[str]]:
    """Words of like length go together, because the beam search takes one length at a time."""
    ordered = sorted(set(words), key=lambda word: (len(word), word))
    numbers = np.cumsum([len(word) + 2 for word in ordered]) // LETTERS_AT_ONCE
    cuts = [*np.unique(numbers, return_index=True)[1].tolist(), len(ordered)]
    return (ordered[start:end] for start, end in pairwise(cuts))


class RankedEngine:
    seq2seq: Seq2SeqEngine
    rules: RuleEngine
    panel: Panel
    ranker: Ranker
    sources: list[Source]

    @property
    def parts(self) -> dict[str, Engine]:
        return {"seq2seq": self.seq2seq, "rules": self.rules}

    def fit(self, evidence: Evidence, *, seed: int = 0, progress: Progress = no_progress) -> None:
        """The ranker learns from seed words as they look to sources that were fitted without them."""
        known = Seed.of(evidence.pairs)
        rejected = Seed(sorted(set(Seed.of(evidence.rejected).pairs) - set(known.pairs)))
        self.rules = RuleEngine(always_mine=True)
        self.rules.fit(Evidence(known.pairs, rules=evidence.rules), seed=seed)
        transducer, examples = Transducer.prepare(known.pairs)
        siblings = {name: Seed.of(pairs) for name, pairs in evidence.siblings.items() if pairs}
        self.panel = Panel(
            known, rejected, siblings, Corpora.of(evidence), related_languages(known), transducer, examples
        )
        progress(0.1)

        lessons = []
        networks: list[EditNetwork] = []
        mine_again = len(known.translations) < MINE_ONCE
        rules = evidence.rules if mine_again else self.rules.rules
        for fold in range(FOLDS):
            stage = part_of(progress, 0.1 + 0.65 * fold / FOLDS, 0.1 + 0.65 * (fold + 1) / FOLDS)
            unseen = frozenset(word for word in known.translations | rejected.translations if _fold(word, seed) == fold)
            taught = [example for example in examples if example.word not in unseen]
            fold_transducer = transducer.trained(taught, seed * FOLDS + fold, part_of(stage, 0, 0.5), NETWORK_EFFORT)
            networks += fold_transducer.networks
            fold_rules = RuleEngine(always_mine=mine_again)
            fold_rules.fit(Evidence([pair for pair in known.pairs if pair[0] not in unseen], rules=rules), seed=seed)
            sources = self.panel.sources(fold_transducer, fold_rules, unseen)
            words = sorted(unseen)[:: len(unseen) * FOLDS // MAX_LESSON_WORDS + 1]
            lessons += [self._lesson(CandidateTable(batch, sources)) for batch in _batches(words)]
            stage(1)

        transducer = transducer.trained(examples, seed, part_of(progress, 0.75, 0.9), NETWORK_EFFORT)
        if len(known.translations) < STANDS_ALONE:
            transducer = replace(transducer, networks=(*transducer.networks, *networks))
        self.seq2seq = Seq2SeqEngine()
        self.seq2seq.adopt(transducer, examples, evidence.pairs)
        self.sources = self.panel.sources(transducer, self.rules)
        blank = CandidateTable([], self.sources)
        features, firsts, right = map(np.concatenate, zip(self._lesson(blank), *lessons, strict=True))
        owners = np.cumsum(firsts) - 1
        self.ranker = Ranker.fit(list(blank.columns), features, owners, right, seed, part_of(progress, 0.9, 1))
        progress(1)

    def propose(self, words: Sequence[str], top: int = 5, *, progress: Progress = no_progress) -> list[list[Proposal]]:
        keys = [word_key(word) for word in words]
        wanted = {key for key in keys if 0 < len(key) <= MAX_WORD_LENGTH}
        found: dict[str, list[Proposal]] = {}
        for batch in _batches(list(wanted)):
            found.update(zip(batch, self._rank(batch, top), strict=True))
            progress(len(found) / len(wanted))
        speller = self.seq2seq.speller
        return [speller.spell(clean(word), found.get(key, [])) for word, key in zip(words, keys, strict=True)]

    def save(self, folder: Path) -> None:
        for part in (self.seq2seq, self.rules, self.ranker):
            part.save(folder)
        panel = self.panel
        siblings = {name: sibling.pairs for name, sibling in panel.siblings.items()}
        stored = {"known": panel.known.pairs, "rejected": panel.rejected.pairs, "siblings": siblings}
        write_json(folder / "evidence.json", stored | {"corpora": vars(panel.corpora), "languages": panel.languages})

    @classmethod
    def load(cls, folder: Path) -> Self:
        engine, stored = cls(), read_json(folder / "evidence.json")
        engine.seq2seq, engine.rules = Seq2SeqEngine.load(folder), RuleEngine.load(folder)
        engine.ranker = Ranker.load(folder)
        known, rejected, *siblings = (
            Seed([(source, target) for source, target in pairs])
            for pairs in (stored["known"], stored["rejected"], *stored["siblings"].values())
        )
        transducer = engine.seq2seq.transducer
        named = dict(zip(stored["siblings"], siblings, strict=True))
        examples = transducer.examples(akin(transducer.aligner, known.pairs))
        corpora, languages = Corpora(**stored["corpora"]), stored.get("languages", [])
        engine.panel = Panel(known, rejected, named, corpora, languages, transducer, examples)
        engine.sources = engine.panel.sources(transducer, engine.rules)
        return engine

    def _lesson(self, table: CandidateTable) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The judged rows: their features, whether each is its word's first, and whether it is right."""
        known, rejected = self.panel.known.translations, self.panel.rejected.translations
        pairs = list(zip(table.headwords, table.targets, strict=True))
        right = np.array([target in known.get(word, ()) for word, target in pairs], dtype=bool)
        # Of a word with no known translation, only the rejected candidates are known to be wrong.
        judged = np.array([word in known or target in rejected[word] for word, target in pairs], dtype=bool)
        return table.features(table.columns)[judged], np.diff(table.owners[judged], prepend=-1) > 0, right[judged]

    def _rank(self, words: Sequence[str], top: int) -> list[list[Proposal]]:
        """A seed word's own translations come first."""
        known = self.panel.known.translations
        table = CandidateTable(words, self.sources, barred=self.panel.rejected.translations)
        probabilities = self.ranker.probabilities(table.features(self.ranker.features), table.owners)
        order = np.lexsort((-probabilities, table.owners))
        bounds = np.searchsorted(table.owners, np.arange(len(words) + 1)).tolist()
        rows, chances = order.tolist(), probabilities.round(6).tolist()
        ranked = []
        for index, (word, (start, end)) in enumerate(zip(words, pairwise(bounds), strict=True)):
            proposals = []
            guesses = rows[start:end]
            if word in known:
                places = {table.targets[row]: place for place, row in enumerate(guesses)}
                own = sorted(known[word], key=lambda target: places.get(target, len(places)))[:top]
                proposals = [Proposal(target, 1.0, (Reason("dictionary"),)) for target in own]
                guesses = [row for row in guesses if table.targets[row] not in known[word]]
            for row in guesses[: top - len(proposals)]:
                proposals.append(Proposal(table.targets[row], chances[row], table.reasons(index, table.targets[row])))
            ranked.append(proposals)
        return ranked
