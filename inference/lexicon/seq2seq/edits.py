"""The edits that a network chooses from, and words and their respellings as rows of numbers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from inference.lexicon.alignment import UNKNOWN, code_points, commonest_letters, letter_numbers

# Control characters, which no clean word has. An edit is the text to write, with SAME for the letter read.
SAME, START, END = "\x01", "\x02", "\x03"
COPY, RARE = 0, 1
MAX_EDITS = 2000
# The edits that one letter may choose from.
OPTIONS = 24


def framed(word: str) -> str:
    """The word between two marks, which take the edits that add a prefix or a suffix."""
    return START + word + END


def _edits(word: str, pieces: Sequence[str]) -> list[str]:
    inner = (piece.replace(letter, SAME, 1) for letter, piece in zip(word, pieces[1:], strict=False))
    return [SAME + pieces[0], *inner, SAME + pieces[-1]]


@dataclass(frozen=True)
class EditTable:
    alphabet: str
    edits: list[str]
    # For each letter number, its edits, commonest first.
    choices: list[list[int]]

    @classmethod
    def learn(cls, words: Sequence[str], alignments: Sequence[Sequence[str]]) -> Self:
        by_letter: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for word, pieces in zip(words, alignments, strict=True):
            for letter, edit in zip(framed(word), _edits(word, pieces), strict=True):
                by_letter[letter][edit] += 1
        alphabet = "".join(map(chr, commonest_letters([START, END, *map(framed, words)])))
        # In a large seed, an edit seen once is a slip or part of an unrelated word.
        least = 1 + (len(words) > 1000)
        usual = [{e: n for e, n in by_letter[letter].most_common(OPTIONS - 1) if n >= least} for letter in alphabet]
        totals: Counter[str] = Counter()
        for counts in usual:
            totals.update(counts)
        edits = [SAME, SAME, *(edit for edit, _ in totals.most_common(MAX_EDITS) if edit != SAME)]
        numbers = {edit: number for number, edit in enumerate(edits) if number > RARE}
        choices = [[COPY, *(numbers[edit] for edit in counts if edit in numbers)] for counts in usual]
        return cls(alphabet, edits, [[COPY]] * (UNKNOWN + 1) + choices)

    @cached_property
    def options(self) -> np.ndarray:
        """[letter, option]: an edit. Each row ends in RARE, which stands for all edits that the letter lacks."""
        return np.array([row + [RARE] * (OPTIONS + 1 - len(row)) for row in self.choices])

    @cached_property
    def _option_numbers(self) -> dict[str, dict[str, int]]:
        return {
            letter: {self._written(letter, edit): option for option, edit in enumerate(row)}
            for letter, row in zip(self.alphabet, self.choices[UNKNOWN + 1 :], strict=True)
        }

    @cached_property
    def _labels(self) -> dict[str, list[str]]:
        layouts = {START: "∅ → {1}-", END: "∅ → -{1}"}
        return {
            letter: [layouts.get(letter, "{0} → {1}").format(letter, piece or "∅") for piece in row]
            for letter, row in zip(self.alphabet, self._pieces[UNKNOWN + 1 :].tolist(), strict=True)
        }

    @cached_property
    def _pieces(self) -> np.ndarray:
        """[letter, option]: the text written."""
        rows = zip(SAME * (UNKNOWN + 1) + self.alphabet, self.options.tolist(), strict=True)
        return np.array([[self._written(letter, edit) for edit in row] for letter, row in rows], dtype=object)

    def letters(self, words: Sequence[str]) -> np.ndarray:
        return letter_numbers(code_points([self.alphabet])[0], code_points([framed(word) for word in words]))

    def script(self, word: str, pieces: Sequence[str]) -> bytes:
        """The option that each letter of the framed word takes in this alignment."""
        known = self._option_numbers
        return bytes(
            known[letter].get(piece, OPTIONS) if letter in known else OPTIONS * (piece != letter)
            for letter, piece in zip(framed(word), pieces, strict=True)
        )

    def changes(self, word: str, script: bytes) -> tuple[str, ...]:
        """The script's edits for people to read, like "a → o", "∅ → ng-" or "h → ∅"."""
        return tuple(
            self._labels[letter][option] for letter, option in zip(framed(word), script, strict=True) if option
        )

    def pieces(self, words: Sequence[str], owners: np.ndarray, scripts: np.ndarray) -> list[list[str]]:
        """What each script writes for each letter of its word. The words are equally long."""
        letters = self.letters(words)[owners]
        pieces = self._pieces[letters, scripts]
        for row, place in np.argwhere(letters == UNKNOWN).tolist():
            pieces[row, place] = words[owners[row]][place - 1]
        return pieces.tolist()

    def _written(self, letter: str, edit: int) -> str:
        return self.edits[edit].replace(SAME, letter.strip(START + END))
