"""Cutting running text into paragraphs and sentences."""

from collections.abc import Iterator, Sequence

import regex

from inference.text import clean

_CLOSERS = r"""["'\p{Pf}\p{Pe}]*+"""
# Full stops need a space after them. Those of scripts that put none, and the danda, do not.
_END = regex.compile(rf"(?<![\p{{STerm}}…])(?:[।॥。！？]++{_CLOSERS} ?|[\p{{STerm}}…]++{_CLOSERS} )")
_ENDED = regex.compile(rf"[\p{{STerm}}…:]{_CLOSERS}$")
_ABBREVIATION = regex.compile(
    r"""(?:^(?:\d{1,3}|[ivx]{1,4})  # an item's number
    | (?<![\p{L}\p{M}\p{N}'’-])(?:
        \p{Lu} | (?:\p{L}{1,2}\.)+\p{L}{1,3}
        | (?i:mrs?|ms|drs?|dra|prof|st|sr|jr|ir|hj|kh|dt|sdri?|bpk|yth|jln?|kab|kec|prov|hlm|rp|tgl|vs|vol|fig|cf)
    ))\.\ $""",
    regex.VERBOSE | regex.REVERSE,
)
_BEFORE_A_NUMBER = regex.compile(r"(?i)\b(?:no|nr|hal|pp?)\. $")
# Shorter lines than this are headings, verse or lists, and were not broken by a page's edge.
_NARROWEST_PAGE = 40


def paragraphs_of(lines: Sequence[str], *, split: bool = True) -> list[list[str]]:
    """With `split`, lines that a page's edge broke are joined, and then cut at the ends of sentences."""
    lines = [clean(line) for line in lines]
    if not split:
        return [[line] for line in lines if line]
    return [list(_sentences(paragraph)) for paragraph in _unwrapped(lines)]


def _unwrapped(lines: list[str]) -> list[str]:
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    full = [len(line) >= max(0.75 * width, _NARROWEST_PAGE) for line in lines]
    broken = sum(
        is_full and bool(following) and not (_ENDED.search(line[-10:]) or following[0].isupper())
        for is_full, line, following in zip(full, lines, lines[1:], strict=False)
    )
    is_prose = any(_ENDED.search(line[-10:]) for line in lines) and not next(filter(None, lines))[0].islower()
    if not is_prose or 3 * broken < len(lengths) or lengths[-1] > 2 * width:
        return [line for line in lines if line]
    paragraphs: list[list[str]] = [[]]
    for line, is_full in zip(lines, full, strict=True):
        paragraphs[-1].append(line)
        if not is_full:
            paragraphs.append([])
    return [text for paragraph in paragraphs if (text := " ".join(paragraph).strip())]


def _sentences(paragraph: str) -> Iterator[str]:
    start, uses_capitals = 0, not paragraph[:1].islower()
    for end in _END.finditer(paragraph):
        before, following = paragraph[max(start, end.end() - 40) : end.end()], paragraph[end.end() : end.end() + 1]
        goes_on = (
            not following
            or (uses_capitals and following.islower())
            or _ABBREVIATION.search(before)
            or (following.isdigit() and _BEFORE_A_NUMBER.search(before))
        )
        if not goes_on:
            yield paragraph[start : end.end()].strip()
            start = end.end()
    yield paragraph[start:]
