"""Two dictionaries that share a language, the pivot, give a third."""

import math
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein

from inference.lexicon.base import Proposal, Reason, WordPair
from inference.lexicon.seed import Seed
from inference.text import clean, word_key

# A pivot word with more translations than this says nothing about any of them, and would cost their square.
MAX_TRANSLATIONS = 50
# Even a pivot word with one translation on each side may have a different sense in each dictionary.
_BEST_LINK = 0.8
_ALIKE = 0.5
_CEILING = 0.95


def triangulate(first: Iterable[WordPair], second: Iterable[WordPair], top: int = 5) -> dict[str, list[Proposal]]:
    """From (pivot, source) and (pivot, target) pairs, the best targets for each source, with the pivot words used.

    No third dictionary is there to calibrate the probability: it is a cautious score. A link counts for less the more
    translations its pivot word has. Several links, few other pivot words and a like spelling all count for more.
    """
    first, second = list(first), list(second)
    sources, targets = Seed.of(first), Seed.of(second)
    source_spelling, target_spelling = _spellings(word for _, word in first), _spellings(word for _, word in second)
    pivot_spelling = _spellings(pivot for pivot, _ in first)
    trust = {
        pivot: _BEST_LINK / math.sqrt(len(words) * len(others))
        for pivot, words in sources.translations.items()
        if (others := targets.translations.get(pivot)) and max(len(words), len(others)) <= MAX_TRANSLATIONS
    }
    shared_pivots = {target: sum(p in trust for p in pivots) for target, pivots in targets.headwords.items()}
    found = {}
    for source, all_pivots in sorted(sources.headwords.items()):
        pivots = [pivot for pivot in all_pivots if pivot in trust]
        links = defaultdict(list)
        for pivot in pivots:
            for target in targets.translations[pivot]:
                links[target].append(pivot)
        scores = {}
        for target, through in links.items():
            linked = 1 - math.prod(1 - trust[pivot] for pivot in through)
            overlap = 2 * len(through) / (len(pivots) + shared_pivots[target])
            # Words that share a meaning and most of their letters are probably cognates.
            likeness = max(0.0, (Levenshtein.normalized_similarity(source, target) - _ALIKE) / (1 - _ALIKE))
            scores[target] = _CEILING * (1 - (1 - linked * math.sqrt(overlap)) * (1 - _BEST_LINK * likeness))
        if best := sorted(scores, key=lambda target: (-scores[target], target))[:top]:
            found[source_spelling[source]] = [
                Proposal(
                    target_spelling[target],
                    scores[target],
                    (Reason("pivot", tuple(pivot_spelling[pivot] for pivot in links[target])),),
                )
                for target in best
            ]
    return found


def _spellings(words: Iterable[str]) -> dict[str, str]:
    """One spelling for each word key: the lower-case one, where there is a choice."""
    return {word_key(word): clean(word) for word in sorted(set(words))}
