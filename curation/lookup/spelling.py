"""What a reader may have meant. A language's letters and affixes are learned from a sample of its own words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

MAX_AFFIX = 6
MIN_STEM = 4
MAX_TYPO_LENGTH = 30
_AFFIXES_KEPT = 12
_LETTERS_TRIED = 48


def cuts(word: str) -> Iterator[tuple[str, str, str]]:
    """Each (prefix, stem, suffix) with one affix."""
    for size in range(1, min(MAX_AFFIX, len(word) - MIN_STEM) + 1):
        yield word[:size], word[size:], ""
        yield "", word[:-size], word[-size:]


def inner_words(word: str) -> list[str]:
    """The parts of a phrase, and what is left without any short start and end, longest first."""
    shortest = max(MIN_STEM, len(word) // 3)
    ends = range(max(len(word) - MAX_AFFIX, 0), len(word) + 1)
    inner = [word[start:end] for start in range(MAX_AFFIX + 1) for end in ends if end - start >= shortest]
    return sorted([*word.split(), *inner], key=len, reverse=True)


def _productive(affixes: Counter[str], words: int) -> tuple[str, ...]:
    # One letter more or less often makes another word by chance.
    kept = [
        affix
        for affix, count in affixes.most_common()
        if affix and count >= max(2, words * (0.01 if len(affix) == 1 else 0.002))
    ]
    return tuple(kept[:_AFFIXES_KEPT])


@dataclass(frozen=True)
class Habits:
    """A language's letters, prefixes and suffixes, commonest first."""

    letters: str
    prefixes: tuple[str, ...]
    suffixes: tuple[str, ...]

    @classmethod
    def learn(cls, words: list[str], stems: set[str]) -> "Habits":
        """`stems` holds those stems among the words' `cuts` that are words themselves."""
        found = [cut for word in words for cut in cuts(word) if cut[1] in stems]
        letters = dict.fromkeys(letter for letter, _count in Counter("".join(words)).most_common())
        if "a" in letters:  # a sample can miss the rare ones
            letters |= dict.fromkeys("abcdefghijklmnopqrstuvwxyz")
        return cls(
            "".join(letters),
            _productive(Counter(prefix for prefix, _stem, _suffix in found), len(words)),
            _productive(Counter(suffix for _prefix, _stem, suffix in found), len(words)),
        )

    def typos(self, word: str) -> Iterable[str]:
        """One letter swapped with its neighbour, dropped, changed or added."""
        if not 3 <= len(word) <= MAX_TYPO_LENGTH:
            return []
        letters = self.letters[:_LETTERS_TRIED]
        splits = [(word[:place], word[place:]) for place in range(len(word) + 1)]
        return [
            *(left + right[1] + right[0] + right[2:] for left, right in splits[:-2]),
            *(left + letter + right for left, right in splits for letter in letters),
            *(left + right[1:] for left, right in splits[:-1]),
            *(left + letter + right[1:] for left, right in splits[:-1] for letter in letters),
        ]

    def _stripped(self, word: str) -> list[tuple[str, str]]:
        """Each (prefix, stem) that the known affixes allow."""
        return [
            (prefix, stem)
            for suffix in ("", *self.suffixes)
            if word.endswith(suffix)
            for prefix in ("", *self.prefixes)
            if word.startswith(prefix) and len(stem := word[len(prefix) : len(word) - len(suffix)]) >= MIN_STEM - 1
        ]

    def relatives(self, word: str) -> list[str]:
        """The word with known affixes taken off, put on, or exchanged for others."""
        stems = [stem for _prefix, stem in self._stripped(word)]
        suffixes = ("", *self.suffixes[:4])
        forms = [prefix + word + suffix for prefix in self.prefixes for suffix in suffixes] if stems else []
        for stem in (stem for stem in stems if len(stem) >= MIN_STEM):
            forms += [prefix + stem for prefix in self.prefixes] + [stem + suffix for suffix in self.suffixes]
        # Where one prefix extends another (me-, men-), its last sound may stand in for the stem's first.
        fusing = [prefix for prefix in self.prefixes if len(prefix) > 2 and prefix[:-1] in self.prefixes]
        return stems + forms + [prefix + word[1:] for prefix in fusing if len(word) > MIN_STEM]

    def changed_stems(self, word: str) -> list[str]:
        """Stems whose first sound a prefix has changed, as in menulis from tulis."""
        return [
            letter + stem[lost:]
            for lost in (1, 2)
            for prefix, stem in self._stripped(word)
            if len(prefix) > 1 and len(stem) - lost >= MIN_STEM - 1
            for letter in self.letters[:_LETTERS_TRIED]
        ]
