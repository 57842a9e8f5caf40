"""Casual writing drops accents that a dictionary keeps, or the other way round."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from inference.lexicon.ngrams import NgramModel, Sequences
from inference.lexicon.ranked.candidates import CandidateTable, Clue, Clues, Columns, Source, unaccented
from inference.lexicon.ranked.sources.edges import Neighbours
from inference.lexicon.seed import Seed

FROM_EACH_SOURCE = 3
SPELLINGS = 2
# A spelling in the seed counts as this many in the texts.
SEED_WEIGHT = 10
# An accent is worth guessing if the seed has it on this share of the letter's occurrences.
LEAST_RATE = 0.02
MAX_GUESSES = 16
LEAST_GAIN = -2.0
NEIGHBOURS = (15, 100)


def _usual_forms(words: Sequence[str]) -> dict[str, list[str]]:
    """The accented forms of each plain letter."""
    counts = Counter("".join(words))
    forms: dict[str, list[str]] = {}
    for letter, count in counts.most_common():
        if (plain := unaccented(letter)) != letter and plain and count > 1 + LEAST_RATE * counts[plain]:
            forms.setdefault(plain, []).append(letter)
    return forms


class AccentModel:
    """Which letters take accents: by the letters round them, and by the habits of each stretch of the dictionary."""

    def __init__(self, forms: Mapping[str, Sequence[str]], words: Sequence[str], known: Seed) -> None:
        self.forms = forms
        letters = Sequences.of_letters(words)
        self.rightwards, self.leftwards = NgramModel(letters, 4), NgramModel(letters.backwards(), 4)
        rows = []
        for targets in map("".join, known.translations.values()):
            accented = sum(unaccented(letter) != letter for letter in targets)
            rows.append((accented, accented + sum(letter in forms for letter in targets)))
        self.neighbours = Neighbours(list(known.translations), np.array(rows))

    def gains(self, words: Sequence[str]) -> np.ndarray:
        """The log of how much likelier each word is as it stands than without its accents."""
        return (self._fit(words) - self._fit(list(map(unaccented, words)))).clip(-10, 10)

    def guesses(self, plain_words: Sequence[str]) -> dict[str, str]:
        """The likeliest accented spelling of each word that has a plausible one."""
        options = [(word, spelling) for word in dict.fromkeys(plain_words) for spelling in self._spellings(word)]
        gains = self.gains([spelling for _, spelling in options])
        return dict(options[row] for row in np.argsort(gains, kind="stable").tolist() if gains[row] > LEAST_GAIN)

    def _spellings(self, word: str) -> list[str]:
        found = [word]
        for place, letter in enumerate(word):
            if len(found) < MAX_GUESSES:
                forms = self.forms.get(letter, ())
                found += [each[:place] + form + each[place + 1 :] for each in found for form in forms]
        return found[1 : MAX_GUESSES + 1]

    def _fit(self, words: Sequence[str]) -> np.ndarray:
        letters = Sequences.of_letters(words)
        backwards = self.leftwards.log_probabilities(letters.backwards())[::-1]
        return (self.rightwards.log_probabilities(letters) + backwards) / 2


class AccentSource(Source):
    """Suggests the other spellings of what the earlier sources found."""

    name = "accents"

    def __init__(self, counts: Mapping[str, int], careful: Mapping[str, int], known: Seed, taught: Seed) -> None:
        """`careful` counts only the lines of text that have accents."""
        self.accented: dict[str, dict[str, int]] = {}
        self.counts, self.careful = counts, careful
        forms = _usual_forms(list(known.headwords))
        self.model = AccentModel(forms, [*taught.headwords, *careful], known) if forms else None
        for word, count in (*counts.items(), *((target, SEED_WEIGHT) for target in taught.headwords)):
            if (plain := unaccented(word)) != word:
                spellings = self.accented.setdefault(plain, {})
                spellings[word] = spellings.get(word, 0) + count

    def suggest(self, table: CandidateTable) -> list[Clues]:
        found: list[Clues] = [{} for _ in table.words]
        earlier = table.favourites(FROM_EACH_SOURCE) if self.accented else ()
        favourites = [(found[index], unaccented(target)) for index, target in earlier]
        guesses = self.model.guesses([plain for _, plain in favourites]) if self.model else {}
        for clues, plain in favourites:
            if spellings := self.accented.get(plain):
                commonest = sorted(spellings, key=spellings.__getitem__, reverse=True)[:SPELLINGS]
                clues.update(dict.fromkeys(commonest, Clue(())))
            elif plain in guesses:
                clues[guesses[plain]] = Clue(())
        return found

    def describe(self, table: CandidateTable) -> Columns:
        figures = np.zeros((3, len(table.targets)))
        for row, (target, plain) in enumerate(zip(table.targets, table.plain_targets, strict=True)):
            if spellings := self.accented.get(plain):
                total = sum(spellings.values())
                accented = total / (total + self.counts.get(plain, 0) + 1)
                figures[:, row] = accented, np.log1p(total), spellings.get(target, 0) / total
        share, count, own = figures
        has_accents = table.by_row(map(str.__ne__, table.targets, table.plain_targets))
        columns = {
            "has accents": has_accents,
            "has usual accents": own,
            "share with usual accents": own * np.sqrt(share),
            "share with accents that it lacks": (1 - own) * np.sqrt(share),
            "count with accents that it lacks": (1 - own) * count,
        }
        if self.model:
            columns["gain"] = self.model.gains(table.targets)
            careful = table.by_row(self.careful.get(target, 0) for target in table.targets)
            for name, odds in (("letters", np.exp(columns["gain"])), ("careful text", careful + 0.3)):
                share = odds / table.pooled(odds, table.twins)
                columns |= {f"share by {name}": share, f"log share by {name}": np.log(share + 0.003)}
            for reach, (had, could) in zip(
                NEIGHBOURS, self.model.neighbours.means(table.words, NEIGHBOURS), strict=True
            ):
                columns[f"habit of {reach}"] = has_accents * np.sqrt((had + 0.01) / (could + 0.1))[table.owners]
        return columns

    def explain(self, table: CandidateTable, index: int, target: str) -> tuple[str, ...] | None:
        return None
