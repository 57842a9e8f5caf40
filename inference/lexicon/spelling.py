"""Models work on word keys. This gives their output back its capitals and apostrophes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Self

from inference.lexicon.base import Proposal, WordPair
from inference.text import clean, word_key


def _capitalise(text: str) -> str:
    first = next((place for place, letter in enumerate(text) if letter.islower()), 0)
    return text[:first] + text[first:].capitalize()


_CASES: dict[str, Callable[[str], str]] = {
    "lower": str,
    "first": _capitalise,
    "each": lambda text: " ".join(map(_capitalise, text.split(" "))),
    "upper": str.upper,
}


def _case_of(text: str) -> str:
    lower = text.lower()
    return next((name for name, apply in _CASES.items() if apply(lower) == text), "first")


def _commonest(counts: Counter[str]) -> str:
    return max(sorted(counts), key=counts.__getitem__)


@dataclass(frozen=True)
class Speller:
    # The seed's spelling of each target word that is not spelt as its key.
    known: dict[str, str]
    # The case that translations usually have, for each case of headword.
    cases: dict[str, str]
    apostrophe: str

    @classmethod
    def learn(cls, pairs: Iterable[WordPair]) -> Self:
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        # Two imagined pairs keep the headword's case, so that one stray capital sets no habit.
        cases = {name: Counter({name: 2}) for name in _CASES}
        letters: Counter[str] = Counter()
        for source, target in {(clean(source), clean(target)) for source, target in pairs}:
            spellings[word_key(target)][target] += 1
            cases[_case_of(source)][_case_of(target)] += 1
            letters.update(target)
        apostrophes = Counter({letter: count for letter, count in letters.items() if word_key(letter) == "'"})
        return cls(
            {key: _commonest(counts) for key, counts in sorted(spellings.items()) if key not in counts},
            {name: _commonest(counts) for name, counts in cases.items()},
            _commonest(apostrophes) if apostrophes else "",
        )

    def spell(self, headword: str, proposals: list[Proposal]) -> list[Proposal]:
        """The proposals for a clean headword, with spellings in place of keys."""
        case = _case_of(headword)
        # An unchanged word stays as it was given (iPhone), unless the target language has other habits.
        keeps = self.cases[case] == case and (not self.apostrophe or "'" not in word_key(headword))
        own = {word_key(headword): headword} if keeps else {}
        spelt = []
        for proposal in proposals:
            key = proposal.target
            spelling = self.known.get(key) or own.get(key) or _CASES[self.cases[case]](key)
            spelling = spelling.replace("'", self.apostrophe or "'") if key not in self.known else spelling
            # A change of case can change letters (ß to SS), and so the word.
            changed = spelling != key and word_key(spelling) == key
            spelt.append(replace(proposal, target=spelling) if changed else proposal)
        return spelt
