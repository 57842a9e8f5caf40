"""The `transfer` engine."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from statistics import mode
from typing import Self

from inference.errors import InputError
from inference.lexicon.base import Progress, WordPair, no_progress, part_of
from inference.lexicon.storage import read_json, write_json
from inference.sentences.base import Basis, Option, Resources, Translated, WordFeatures
from inference.sentences.transfer import parser
from inference.sentences.transfer.explanation import explain
from inference.sentences.transfer.learning import learn
from inference.sentences.transfer.lexicon import Learned, Lexicon
from inference.sentences.transfer.preparation import emoji_in
from inference.sentences.transfer.rules import DEFAULT_RULES, read_rules
from inference.sentences.transfer.scripts import HINDI_CODE, URDU_CODE, language_of
from inference.sentences.transfer.sentences import Sentence
from inference.sentences.transfer.words import Word
from inference.sentences.transfer.writing import written
from inference.text import word_key

# Parsing is slow, and the senses of common words are settled long before this.
MAX_SENTENCE_PAIRS = 20_000
MAX_SENTENCE_LENGTH = 300


class TransferTranslator:
    rules = read_rules(DEFAULT_RULES)
    romanised = False

    def fit(self, resources: Resources, *, seed: int = 0, progress: Progress = no_progress) -> None:
        if message := parser.missing():
            raise InputError(message)
        pairs = [pair for corpus in resources.parallel for pair in corpus if max(map(len, pair)) <= MAX_SENTENCE_LENGTH]
        described = {(word_key(entry.source), entry.target) for entry in resources.features}
        bare = [WordFeatures(*pair) for pair in resources.dictionary if (word_key(pair[0]), pair[1]) not in described]
        self.lexicon = Lexicon(_language(resources.dictionary, pairs), [*resources.features, *bare])
        if pairs := pairs[:MAX_SENTENCE_PAIRS]:
            english, translations = zip(*pairs, strict=True)
            drafts = [_words(sentences) for sentences in self._sentences(english, part_of(progress, 0, 0.8))]
            self.lexicon.learn(learn(self.lexicon, drafts, translations))
        progress(1)

    def using(self, rules: str = DEFAULT_RULES, *, romanised: bool = False) -> Self:
        """The same words under other rules or in Latin letters. This translator is unchanged."""
        other = copy.copy(self)
        other.rules, other.romanised = read_rules(rules), romanised
        return other

    def add_words(self, pairs: Sequence[WordPair]) -> None:
        self.lexicon.add((WordFeatures(*pair) for pair in pairs), prefer=True)

    def remove_words(self, pairs: Sequence[WordPair]) -> None:
        """Stop using these pairs, in any inflected form."""
        self.lexicon.remove(pairs)

    def translate(self, lines: Sequence[str], *, progress: Progress = no_progress) -> list[Translated]:
        write = partial(written, lexicon=self.lexicon, latin=self.romanised)
        return [
            replace(write([*_words(sentences), *_emoji(line)]), explanation=explain(sentences, write))
            for line, sentences in zip(lines, self._sentences(lines, progress), strict=True)
        ]

    def _sentences(self, lines: Sequence[str], progress: Progress) -> Iterator[list[Sentence]]:
        for done, doc in enumerate(parser.parse(lines), 1):
            yield [Sentence(span, self.lexicon, self.rules) for span in doc.sents]
            progress(done / len(lines))

    def save(self, folder: Path) -> None:
        lexicon = self.lexicon
        entries = [entry for entries in lexicon.entries.values() for entry in entries]
        write_json(folder / "lexicon.json", [lexicon.language, entries, sorted(lexicon.added), asdict(lexicon.learned)])

    @classmethod
    def load(cls, folder: Path) -> Self:
        self = cls()
        language, entries, added, learned = read_json(folder / "lexicon.json")
        self.lexicon = Lexicon(language, entries)
        self.lexicon.added = set(map(tuple, added))
        self.lexicon.learn(Learned(**learned))
        return self


def _words(sentences: Sequence[Sentence]) -> list[Word]:
    return [word for sentence in sentences for word in sentence.words]


def _emoji(line: str) -> list[Word]:
    return [Word(emoji, (Option(emoji, 1, Basis.KEPT),)) for emoji in emoji_in(line)]


def _language(*tables: Sequence[WordPair]) -> str:
    """By the commonest script of each table's two columns."""
    scripts = {
        tuple(mode(map(language_of, column)) for column in zip(*table, strict=True)) for table in tables if table
    }
    if scripts not in ({("", HINDI_CODE)}, {("", URDU_CODE)}):
        raise InputError(
            "The transfer engine translates English into Hindi or Urdu. Its dictionary and sentences need English "
            "first, and translations that are all in Devanagari or all in the Urdu script."
        )
    return scripts.pop()[1]
