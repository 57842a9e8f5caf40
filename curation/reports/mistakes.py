"""Sorting wrong first proposals into kinds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from rapidfuzz.distance import Levenshtein

KINDS_LISTED = 10
# Less alike than this, the right word is another word, not another spelling.
ALIKE = 0.5
ANOTHER_WORD = ("", "")


def mistake_rows(wrong: Iterable[tuple[str, str, Sequence[str]]]) -> list[dict[str, Any]]:
    """From (headword, proposal, right answers): the kinds that happened more than once, each with an example."""
    kinds = defaultdict(list)
    for headword, proposal, answers in wrong:
        answer = max(answers, key=lambda answer: Levenshtein.normalized_similarity(proposal, answer))
        for kind in differences(proposal, answer):
            kinds[kind].append(f"{headword}: {proposal} → {answer}")
    commonest = sorted(kinds.items(), key=lambda item: (-len(item[1]), item[0]))[:KINDS_LISTED]
    return [
        {"proposed": proposed, "instead_of": right, "count": len(examples), "example": examples[0]}
        for (proposed, right), examples in commonest
        if len(examples) > 1
    ]


def differences(proposal: str, answer: str) -> set[tuple[str, str]]:
    """What was written and what should have been, with hyphens for the rest of the word: ("-a", "-o")."""
    if Levenshtein.normalized_similarity(proposal, answer) < ALIKE:
        return {ANOTHER_WORD}
    found = set()
    for differs, group in groupby(Levenshtein.opcodes(proposal, answer), key=lambda step: step.tag != "equal"):
        if not differs:
            continue
        steps = list(group)
        start, end, other_start, other_end = (
            steps[0].src_start,
            steps[-1].src_end,
            steps[0].dest_start,
            steps[-1].dest_end,
        )
        if start == end or other_start == other_end:
            # A missing or extra letter makes sense only beside its neighbour.
            if start:
                start, other_start = start - 1, other_start - 1
            else:
                end, other_end = end + 1, other_end + 1
        before, after = "-" * (start > 0), "-" * (end < len(proposal))
        found.add((before + proposal[start:end] + after, before + answer[other_start:other_end] + after))
    return found
