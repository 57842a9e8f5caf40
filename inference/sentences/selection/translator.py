from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

import lightgbm
import numpy as np

from inference.lexicon.base import Engine, Evidence, Progress, WordPair, no_progress, part_of
from inference.lexicon.engines import create_engine, load_engine
from inference.lexicon.storage import read_json, write_json
from inference.sentences.base import Resources, Translated
from inference.sentences.dictionary import Dictionary
from inference.sentences.selection.affixes import AffixRules
from inference.sentences.selection.candidates import RARE, Choices, Knowledge
from inference.sentences.selection.counts import Counts, LanguageModel
from inference.sentences.selection.examples import Example, examples_of
from inference.sentences.selection.wording import Wording
from inference.sentences.tokens import Token, tokenize

WORD_ENGINE = "seq2seq"
MOST_SEED_PAIRS = 12_000
GUESSES = 4
MOST_TUNING_SENTENCES = 2500
FEWEST_TUNING_ROWS = 2000
TUNING_FOLDS = 25
LINES_AT_ONCE = 1000
MOST_CACHED_WORDS = 50_000
RANKER = {
    "objective": "binary",
    "learning_rate": 0.12,
    "num_leaves": 31,
    "min_data_in_leaf": 40,
    "feature_fraction": 0.6,
    "lambda_l2": 10,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}
TREES = 100

Tuning = list[tuple[list[Token], Example]]


class SelectionTranslator:
    def fit(self, resources: Resources, *, seed: int = 0, progress: Progress = no_progress) -> None:
        self.dictionary = Dictionary(resources.dictionary)
        corpora = examples_of(resources.parallel or [[]], self.dictionary.key_pairs(), self.dictionary.phrases)
        own = Counts().add(example for _tokens, example in corpora[0])
        others = Counts().add(example for corpus in corpora[1:] for _tokens, example in corpus)
        self._know(own, others, _language_model(resources.texts))
        words = own.alone | others.alone | self.dictionary
        self.knowledge.affixes = AffixRules.learn(words, cache(self.knowledge.usual))
        progress(0.2)
        order = np.random.default_rng(seed).permutation(len(corpora[0]))
        tuning = [corpora[0][number] for number in order[:MOST_TUNING_SENTENCES]]
        self.word_engine: Engine = create_engine(WORD_ENGINE)
        self.word_engine.fit(Evidence(self._seed_pairs(tuning)), seed=seed, progress=part_of(progress, 0.2, 0.7))
        self.ranker = self._fit_ranker(tuning, seed)
        progress(1)

    def _know(self, own: Counts, others: Counts, text: LanguageModel) -> None:
        self.knowledge = Knowledge(own, others, text, self.dictionary)
        self._choices = lru_cache(maxsize=MOST_CACHED_WORDS)(self.knowledge.choices)

    def _seed_pairs(self, tuning: Tuning) -> list[WordPair]:
        """What the word engine learns from. It must not know the rare words on which the ranker will try it."""
        seen = Counter(word for _tokens, example in tuning for word in example.source)
        tried = {word for word, times in seen.items() if self.knowledge.times_seen(word) - times <= RARE and times <= 2}
        weights = Counter(dict.fromkeys(sorted(self.dictionary.key_pairs()), 0.5))
        for counts, weight in ((self.knowledge.own, 2), (self.knowledge.others, 1)):
            for word, tally in counts.alone.items():
                if tally and word not in tried and word.replace("-", "").isalpha():
                    best = max(tally, key=tally.__getitem__)
                    weights[word, best] += weight * min(tally[best], 3)
        return [pair for pair, _weight in weights.most_common(MOST_SEED_PAIRS) if pair[1][:1].isalpha()]

    def _guess(self, words: Iterable[str], rare: int) -> None:
        knowledge = self.knowledge
        if len(knowledge.guesses) > MOST_CACHED_WORDS:
            knowledge.guesses.clear()
        parts = {part for word in set(words) for part in (word, *word.replace("-", " ").split())}
        new = sorted(w for w in parts - knowledge.guesses.keys() if w.isalpha() and knowledge.times_seen(w) <= rare)
        for word, proposals in zip(new, self.word_engine.propose(new, GUESSES), strict=True):
            knowledge.guesses[word] = {proposal.target: proposal.probability for proposal in proposals}

    def _fit_ranker(self, tuning: Tuning, seed: int) -> lightgbm.Booster | None:
        self._guess((token.key for tokens, _example in tuning for token in tokens if token.is_word), RARE + 2)
        tables, labels = [], []
        for fold in range(TUNING_FOLDS):
            held_out = tuning[fold::TUNING_FOLDS]
            self.knowledge.own.add((example for _tokens, example in held_out), -1)
            for tokens, example in held_out:
                choices = self._choices_of(tokens)
                for at, open_choices in _undecided(choices):
                    tables.append(self._figures(tokens, choices, at))
                    labels += [text == example.became[at] for text in open_choices.texts]
            self.knowledge.own.add(example for _tokens, example in held_out)
            self._choices.cache_clear()
        self.knowledge.guesses.clear()
        if len(labels) < FEWEST_TUNING_ROWS:
            return None
        return lightgbm.train(RANKER | {"seed": seed}, lightgbm.Dataset(np.vstack(tables), np.array(labels)), TREES)

    def _choices_of(self, tokens: Sequence[Token]) -> list[Choices | None]:
        return [self._choices(token.key) if token.is_word else None for token in tokens]

    def _figures(self, tokens: Sequence[Token], choices: Sequence[Choices | None], at: int) -> np.ndarray:
        in_context = np.array(self.knowledge.in_context(tokens, choices, at), np.float32)
        return np.concatenate([self._choices(tokens[at].key).figures, in_context], axis=1)

    def add_words(self, pairs: Sequence[WordPair]) -> None:
        self.dictionary.add(pairs)
        self._choices.cache_clear()

    def translate(self, lines: Sequence[str], *, progress: Progress = no_progress) -> list[Translated]:
        results: list[Translated] = []
        for start in range(0, len(lines), LINES_AT_ONCE):
            results += self._translate(
                [tokenize(line, self.dictionary.phrases) for line in lines[start : start + LINES_AT_ONCE]]
            )
            progress(len(results) / len(lines))
        return results

    def _translate(self, sentences: list[list[Token]]) -> list[Translated]:
        # With no ranker to weigh them, guesses would outvote a translation that the corpus shows only once.
        self._guess(
            (token.key for tokens in sentences for token in tokens if token.is_word), RARE if self.ranker else 0
        )
        scores, undecided, tables = [], [], []
        for tokens in sentences:
            choices = self._choices_of(tokens)
            scores.append([dict(zip(mine.texts, mine.shares, strict=True)) if mine else {} for mine in choices])
            for at, _mine in _undecided(choices) if self.ranker else ():
                undecided.append(scores[-1][at])
                tables.append(self._figures(tokens, choices, at))
        if self.ranker and tables:
            ranked = iter(np.asarray(self.ranker.predict(np.vstack(tables))).tolist())
            for scored in undecided:
                scored.update({text: next(ranked) for text in scored})
        return list(map(Wording(self.knowledge, self.dictionary).sentence, sentences, scores))

    def save(self, folder: Path) -> None:
        known = self.knowledge
        counts = [part.stored() for part in (known.own, known.others, known.text)]
        write_json(
            folder / "translator.json", [*counts, known.affixes.changes, self.ranker and self.ranker.model_to_string()]
        )
        self.dictionary.save(folder)
        self.word_engine.save(folder / "words")

    @classmethod
    def load(cls, folder: Path) -> Self:
        self, (own, others, text, affixes, ranker) = cls(), read_json(folder / "translator.json")
        self.dictionary = Dictionary.load(folder)
        self._know(Counts.restored(*own), Counts.restored(*others), LanguageModel.restored(*text))
        self.knowledge.affixes = AffixRules(affixes)
        self.ranker = ranker and lightgbm.Booster(model_str=ranker)
        self.word_engine = load_engine(WORD_ENGINE, folder / "words")
        return self


def _undecided(choices: Sequence[Choices | None]) -> list[tuple[int, Choices]]:
    return [(at, mine) for at, mine in enumerate(choices) if mine and len(mine.texts) > 1]


def _language_model(texts: Sequence[Sequence[str] | Mapping[str, int]]) -> LanguageModel:
    model = LanguageModel()
    for text in texts:
        if isinstance(text, Mapping):
            model.add_counts(text)
        else:
            for line in text:
                model.add([token.key for token in tokenize(line)])
    return model
