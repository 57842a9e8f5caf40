"""Finds spelling rules in known pairs."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from inference.lexicon.rules.matching import Edit, apply_edits, split_parts
from inference.lexicon.rules.plain import PlainRule, Position

# Spellings less alike than this are different roots, which no rule connects.
RELATED = 0.5
_MAX_AFFIX = 5
_MAX_INNER = 3
_MAX_SUFFIX = 3
_MAX_NEW = 8
# Imagined failures added to each rule's record, so that three hits in three do not outrank ninety in a hundred.
_DOUBT = 4
_MIN_GAIN = 0.6

_Shape = tuple[Position, str, str, str]


@dataclass(frozen=True)
class MinedRule:
    rule: PlainRule
    hits: int
    matches: int


def mine_rules(known: Mapping[str, Sequence[str]], limit: int = 120) -> list[MinedRule]:
    """Rules for the output of `translations_by_word`, most useful first.

    Each in turn is the one that most raises the precision with which the observed changes are predicted, so a
    narrower form of an earlier rule is offered only where it is clearly more reliable.
    """
    explained: dict[_Shape, set[tuple[str, Edit]]] = defaultdict(set)
    for word, targets in known.items():
        for target in targets:
            for shape, edit in _shapes(word, target):
                explained[shape].add((word, edit))
    explained = {shape: changes for shape, changes in explained.items() if len(changes) > 1}
    places = Counter(place for word in known for place in _places(word))
    matches = {shape: places[shape[0], shape[1] + shape[3]] for shape in explained}
    best: dict[tuple[str, Edit], float] = {}

    def precision(shape: _Shape) -> float:
        return len(explained[shape]) / (matches[shape] + _DOUBT)

    def entry(shape: _Shape) -> tuple[float, int, _Shape]:
        own = precision(shape)
        gain = sum(max(0.0, own - best.get(change, 0.0)) for change in explained[shape])
        return -round(gain, 6), len(shape[1] + shape[3]), shape

    # Gains only fall as rules are taken, so a stale entry needs a second look only when it reaches the top.
    queue = sorted(map(entry, explained))
    mined: list[MinedRule] = []
    while queue and len(mined) < limit and -queue[0][0] >= _MIN_GAIN:
        stale = heapq.heappop(queue)
        position, old, new, suffix = shape = stale[2]
        if (fresh := entry(shape)) != stale:
            heapq.heappush(queue, fresh)
            continue
        for change in explained[shape]:
            best[change] = max(best.get(change, 0.0), precision(shape))
        rule = PlainRule(position, old, new, (suffix,) if suffix else ())
        mined.append(MinedRule(rule, len(explained[shape]), matches[shape]))
    return mined


def _places(word: str) -> Iterator[tuple[Position, str]]:
    """Every run of letters in the word that a mined rule could match."""
    for size in range(1, min(len(word), _MAX_AFFIX + _MAX_SUFFIX) + 1):
        yield Position.ENDING, word[-size:]
        if size <= _MAX_AFFIX:
            yield Position.BEGINNING, word[:size]
        if size <= _MAX_INNER:
            for start in range(len(word) - size + 1):
                yield Position.ANYWHERE, word[start : start + size]


def _changes(word: str, target: str) -> list[Edit]:
    """The runs of letters that differ."""
    changes: list[Edit] = []
    for kind, start, end, target_start, target_end in Levenshtein.opcodes(word, target).as_list():
        if kind != "equal":
            start, _, earlier = changes.pop() if changes and changes[-1][1] == start else (start, start, "")
            changes.append((start, end, earlier + target[target_start:target_end]))
    return changes


def _shapes(word: str, target: str) -> Iterator[tuple[_Shape, Edit]]:
    """Each change, with every stretch of unchanged letters around it that could be its context."""
    if Levenshtein.normalized_similarity(word, target) < RELATED or len(split_parts(target)) > 1:
        return
    changes = _changes(word, target)
    for number, change in enumerate(changes):
        first, last, _ = change
        left = changes[number - 1][1] if number else 0
        right = changes[number + 1][0] if number + 1 < len(changes) else len(word)
        for start in range(max(left, last - _MAX_AFFIX), first + 1):
            for end in range(max(last, start + 1), min(right, start + _MAX_AFFIX) + 1):
                old, new = word[start:end], apply_edits(word[:end], [change])[start:]
                if len(new) > _MAX_NEW:
                    continue
                if start == 0:
                    yield (Position.BEGINNING, old, new, ""), change
                # An ending that stops short of the word's end is only worth stating when its suffix changes too.
                if end == len(word) or (len(word) - end <= _MAX_SUFFIX and right < len(word)):
                    yield (Position.ENDING, old, new, word[end:]), change
                if len(old) <= _MAX_INNER:
                    yield (Position.ANYWHERE, old, new, ""), change
