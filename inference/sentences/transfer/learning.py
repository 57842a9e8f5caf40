"""What translated sentences show: which sense is used, words that the dictionary lacks, genders and spellings.

Each English sentence is translated with the dictionary alone, which puts its words in the target's order, and that
draft is aligned with the real translation.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import regex

from inference.sentences.base import Basis
from inference.sentences.tokens import tokenize
from inference.sentences.transfer import inflection, senses
from inference.sentences.transfer.lexicon import Learned, Lexicon
from inference.sentences.transfer.scripts import URDU_CODE, WordTable, fold, language_of, word_set, written_in
from inference.sentences.transfer.tables import GRAMMAR, SENSES
from inference.sentences.transfer.words import Word
from inference.sentences.transfer.writing import fused
from inference.sentences.word_alignment import align_words

_CLOSED = word_set(GRAMMAR["function_words"])
_NEGATIONS = word_set("नहीं, न, ना, मत, भी, ही, तो")
_FEMININE = WordTable(
    {
        inflection.adjective(word, inflection.Agreement(feminine, plural)): feminine
        for word in ("का", "मेरा", "हमारा", "तुम्हारा", "अपना", "उसका", "उनका", "आपका", "अच्छा", "बड़ा", "नया")
        for feminine in (False, True)
        for plural in (False, True)
    }
)
_LONGEST_ENDING = 5


def learn(lexicon: Lexicon, drafts: Sequence[Sequence[Word]], translations: Sequence[str]) -> Learned:
    language = lexicon.language
    targets = [[token.text for token in tokenize(line) if token.is_word] for line in translations]
    sources = [_keys(draft, language) for draft in drafts]
    stems = [[_stem(word, language) for word in words] for words in targets]
    listed = {
        (key, _stem(written_in(language, word).split()[0], language))
        for key in {key for keys in sources for key in keys if "/" in key}
        for word in _senses(lexicon, key)
        if word
    }
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    genders: Counter[str] = Counter()
    for keys, words, links in zip(
        sources, targets, align_words(list(zip(sources, stems, strict=True)), listed), strict=True
    ):
        for at, key in enumerate(keys):
            places = [place for place, link in enumerate(links) if link == at and words[place] not in _CLOSED]
            if "/" not in key or not places:
                continue
            known = {fold(word) for word in _senses(lexicon, key)}
            found = [(place, _sense(words, place, key.rpartition("/")[2], known, list(links))) for place in places]
            place, sense = max(found, key=lambda each: (fold(each[1]) in known, bool(each[1])))
            if sense:
                uses[key][sense] += 1
                if key.endswith("/noun") and place and words[place - 1] in _FEMININE:
                    genders[fold(sense)] += 1 if _FEMININE.get(words[place - 1]) else -1
    counts = Counter(word for words in targets for word in words)
    familiar, polite = (
        sum(n for word, n in counts.items() if word.startswith(written_in(language, you))) for you in ("तुम", "आप")
    )
    return Learned(
        {key: dict(counted) for key, counted in uses.items()},
        {noun: votes > 0 for noun, votes in genders.items() if votes},
        {fold(word): word for word, _ in reversed(counts.most_common())},
        polite > familiar if polite or familiar else None,
    )


def _senses(lexicon: Lexicon, key: str) -> list[str]:
    headword, _, part = key.rpartition("/")
    return [*lexicon.listed(headword, part), *([SENSES[part][headword]] if headword in SENSES[part] else [])]


def _keys(draft: Sequence[Word], language: str) -> list[str]:
    """A word from the lexicon stands as its key, and a pronoun or a postposition as itself."""
    words = (word for word in fused(draft) if word.source and word.basis != Basis.KEPT)
    return [word.key or fold(written_in(language, word.text)) for word in words]


@lru_cache(maxsize=50_000)
def _stem(word: str, language: str) -> str:
    """One string for all forms of a word, so that the aligner counts them together."""
    if word in _CLOSED:
        return fold(word)
    if verbs := _lemmas(word, "verb"):
        return fold(verbs[0])
    return regex.sub("(?<=..)[ाीेایہے]$", "", fold([*_lemmas(word, "noun"), word][0]))


@lru_cache(maxsize=100_000)
def _lemmas(word: str, part: str) -> list[str]:
    """The words in use of which this one is a form, commonest first."""
    language = language_of(word)
    if part not in ("noun", "adjective", "verb") or not language:
        return []
    endings = ("", "ا", "ہ", "ی") if language == URDU_CODE else ("", "ा", "ी")
    guesses = {
        word[: len(word) - cut] + ending for cut in range(min(len(word), _LONGEST_ENDING + 1)) for ending in endings
    }
    commonness = senses.verb_zipf if part == "verb" else senses.zipf
    if part == "verb":
        guesses |= {written_in(language, stem) for stem in GRAMMAR["irregular"]}
    form = fold(word)
    lemmas = [guess for guess in guesses if commonness(guess) and _is_form(form, guess, part, language)]
    return sorted(lemmas, key=lambda lemma: (part != "verb" and lemma == word, -commonness(lemma), lemma))


def _is_form(form: str, lemma: str, part: str, language: str) -> bool:
    return any(form == each.partition(" ")[0] for each in inflection.paradigm(lemma, part, language))


def _sense(words: Sequence[str], place: int, part: str, known: set[str], links: Sequence[int]) -> str:
    """The dictionary form of the word at this place, or nothing if it cannot be that part of speech."""
    word = words[place]
    lemmas = _lemmas(word, part)
    following = next((each for each in words[place + 1 :] if each not in _NEGATIONS), "")
    light = next((stem for stem in _lemmas(following, "verb") if stem in senses.LIGHT_VERBS), "")
    if part == "adjective" and senses.LIGHT_VERBS.get(light) == "जा" and word in _lemmas(word, "verb"):
        # The थक of थक गया is the adjective थका.
        return inflection.verb(word, "perfective")
    if part != "verb":
        if fold(word) in known and not any(fold(lemma) in known for lemma in lemmas):
            return word
        lemmas = [lemma for lemma in lemmas if fold(lemma) in known or senses.zipf(lemma) > senses.zipf(word) - 1]
        return next((lemma for lemma in lemmas if fold(lemma) in known), [*lemmas, word][0])
    if light and (not lemmas or fold(f"{word} {light}") in known):
        return f"{word} {light}"
    stem = next((lemma for lemma in lemmas if fold(lemma) in known), [*lemmas, ""][0])
    before = next((at for at in range(place - 1, -1, -1) if words[at] not in _NEGATIONS), None)
    if stem in senses.LIGHT_VERBS and fold(stem) not in known:
        if before is not None and links[before] in (-1, links[place]) and words[before] not in _CLOSED:
            return [*_lemmas(words[before], part), f"{words[before]} {stem}"][0]
        return "" if senses.LIGHT_VERBS.get(stem) in ("कर", "हो", "रह", "जा") else stem
    return stem
