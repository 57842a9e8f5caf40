"""Translating with a pair's translators, as its dictionary stands now. All but word by word need a worker."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from django.utils.translation import gettext as _

from curation.dictionary.editions import edition_of
from curation.dictionary.models import Side, Status
from curation.dictionary.services import chunks
from curation.grammar.selectors import with_rules
from curation.lookup.privacy import restricted_in
from curation.pairs.models import Pair
from curation.training import model_files
from curation.translating.engines import WORD_BY_WORD
from curation.translating.screening import Screen
from curation.translating.selectors import dictionary_of, engine_to_use, translations_of
from inference.errors import InputError
from inference.lexicon.base import Progress, WordPair, no_progress
from inference.lexicon.storage import read_json, write_json
from inference.sentences.base import Resources, Translated, Translator
from inference.sentences.tokens import LONGEST_PHRASE, tokenize
from inference.sentences.translators import TRANSFER, translator_class
from inference.sentences.word_by_word import WordByWord
from inference.text import word_key

# Between batches, someone waiting on the page gets a turn.
LINES_AT_ONCE = 100


@dataclass
class Loaded:
    """A translator in a worker's memory."""

    translator: Translator
    # Those of the sentences that it learned from.
    affixes: list[str]
    # The dictionary as it last saw it, and the keys of the pairs that have left since its training.
    given: set[WordPair]
    withdrawn: set[WordPair] = field(default_factory=set)
    edition: str | None = None
    # The interactive worker's threads share it, and translators promise nothing about threads.
    lock: threading.Lock = field(default_factory=threading.Lock)

    @staticmethod
    def write(folder: Path, translator: Translator, dictionary: Sequence[WordPair], affixes: list[str]) -> None:
        (folder / "model").mkdir()
        translator.save(folder / "model")
        write_json(folder / "dictionary.json", dictionary)
        write_json(folder / "affixes.json", affixes)

    @classmethod
    def read(cls, folder: Path, engine: str) -> "Loaded":
        given = {(source, target) for source, target in read_json(folder / "dictionary.json")}
        # An older archive has none.
        affixes = read_json(path) if (path := folder / "affixes.json").exists() else []
        return cls(translator_class(engine).load(folder / "model"), affixes, given)

    def catch_up(self, pair: Pair, into: str) -> None:
        if (edition := edition_of(pair)) != self.edition:
            dictionary = dictionary_of(pair, into)
            # Screening cannot know all of a word's forms, so a translator that makes them forgets the word itself.
            if gone := self.given.difference(dictionary):
                getattr(self.translator, "remove_words", lambda pairs: None)(sorted(gone))
            if new := [words for words in dictionary if words not in self.given]:
                self.translator.add_words(new)
            self.given = set(dictionary)
            if gone or self.withdrawn:
                self.withdrawn = (self.withdrawn | _keys(gone)) - _keys(dictionary)
            self.edition = edition


def translate(
    pair: Pair,
    lines: Sequence[str],
    *,
    into: str = Side.TARGET,
    engine: str | None = None,
    romanised: bool = False,
    rules: str | None = None,
    progress: Progress = no_progress,
) -> list[Translated]:
    """With no `engine`, the best that the pair has in this direction. `rules` are grammar rules to try out."""
    engine = engine_to_use(pair, into, engine)
    results: list[Translated] = []
    for batch in chunks(lines, LINES_AT_ONCE):
        if engine == WORD_BY_WORD:
            results += map(Screen(restricted_in(pair)), _word_by_word(pair, into, batch))
        else:
            with in_use(pair, into, engine) as loaded:
                native = with_rules(loaded.translator, pair, rules=rules).translate(batch)
                is_latin = romanised and engine == TRANSFER
                latin = with_rules(loaded.translator, pair, True, rules).translate(batch) if is_latin else native
            words = {word_key(piece.source) for line in native for piece in line.pieces}
            rejected = _keys(translations_of(pair, into, words, [Status.REJECTED]))
            screened = map(Screen(restricted_in(pair, loaded.affixes), loaded.withdrawn, rejected), native)
            # In Latin letters a restricted word would pass unseen, so a line that had one keeps its own script.
            results += (
                other if line is raw else line for line, raw, other in zip(screened, native, latin, strict=True)
            )
        progress(len(results) / len(lines))
    return results


@contextmanager
def in_use(pair: Pair, into: str, engine: str) -> Iterator[Loaded]:
    """This thread's alone until the block ends. A damaged translator is removed on the way."""
    while trained := pair.translators.filter(engine=engine, into=into).first():
        try:
            loaded = model_files.load(
                str(trained.archive), trained.archive_checksum, partial(Loaded.read, engine=engine)
            )
        except model_files.Damaged:
            # Unless a new training has just replaced the file.
            pair.translators.filter(archive=trained.archive).delete()
            continue
        with loaded.lock:
            loaded.catch_up(pair, into)
            yield loaded
        return
    raise InputError(_("This translator has to be trained first. Try again, or choose another."))


def _word_by_word(pair: Pair, into: str, lines: Sequence[str]) -> list[Translated]:
    sentences = [[token.key for token in tokenize(line)] for line in lines]
    phrases = {
        " ".join(keys[start : start + length])
        for keys in sentences
        for start in range(len(keys))
        for length in range(1, LONGEST_PHRASE + 1)
    }
    translator = WordByWord()
    translator.fit(Resources(dictionary=translations_of(pair, into, phrases)))
    return translator.translate(lines)


def _keys(pairs: Iterable[WordPair]) -> set[WordPair]:
    return {(word_key(source), word_key(target)) for source, target in pairs}
