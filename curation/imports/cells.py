"""From a cell as people type it to the words in it."""

import html
import re

import ftfy

from inference.text import clean

_MARKS = re.compile(r'[,;/|(".:<،؛、，；]')
_LINE_BREAK_TAG = re.compile(r"<br ?/?>|</div><div>", re.IGNORECASE)
_STYLE_TAG = re.compile(
    r"<(b|i|u|em|strong|span|div|p|font)\b[^<>]{0,200}>(?=.*</\1>)|</(b|i|u|em|strong|span|div|p|font)>"
)
_ENTITY = re.compile(r"&#?\w{2,8};")
_BRACKETS = r"\([^()]*\)|\[[^\[\]]*\]"
_LISTED = re.compile(rf"(?:{_BRACKETS}|(?<=\d),(?=\d)|[^,;|،؛、，；])+")
_SLASHED = re.compile(rf"(?:{_BRACKETS}|(?<=\d)/(?=\d)|[^/])+")
_NOTE = re.compile(r"([^()]*[^() ])(?: \(([^()]+)\)|\(([^()]* [^()]*)\))")
_STRAY_STOP = re.compile(r"\.?([^\W\d_]{5,})\.?")
# The second byte of a UTF-8 letter, as Windows-1252 shows it.
_MISREAD = re.compile("[Â-ð][\x80-\xbfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™]")
# ftfy cannot undo Ã once it is in lower case. A Portuguese word can end in ã before ¹, » and the like.
_LOWERED = re.compile(r"ã(?=[¢-©¬®¯±µ¶¸¼]|[¡ª«²³´¹º»]\w)")


def is_plain(cell: str) -> bool:
    """Whether a cell is one word with nothing to mend, as nearly all are."""
    return (cell.isascii() and cell.isalpha()) or not (_MARKS.search(cell) or _MISREAD.search(cell))


def repair(text: str) -> str:
    """Without the HTML that flash-card programs leave, and with `parÃ©ntah` and `parã©ntah` as `paréntah`."""
    if "<" in text or "&" in text:
        bare = _STYLE_TAG.sub("", _LINE_BREAK_TAG.sub(", ", text))
        text = clean(_ENTITY.sub(lambda entity: html.unescape(entity[0]), bare))
    if text.isascii() or not _MISREAD.search(text):
        return text
    raised = _LOWERED.sub("Ã", text)
    fixed = ftfy.fix_encoding(raised)
    return clean(fixed) if fixed != raised else text


def alternatives(cell: str) -> list[str]:
    """`berang, bangih` is two words, and `tangan ang/kau` is `tangan ang` and `tangan kau`."""
    if " " in cell and cell.endswith((".", "?", "!")) and not cell.endswith(".."):
        return [cell]
    words = [word for listed in _LISTED.findall(cell) for word in _slashed(listed.strip())]
    return list(dict.fromkeys(filter(None, words))) or [cell]


def without_stray_marks(word: str) -> str:
    if word.count('"') == 1:
        word = word.strip('" ') or word
    if " " in word:
        return word.rstrip(": ") or word
    match = _STRAY_STOP.fullmatch(word)
    return match[1] if match and word.islower() else word


def spelling_and_note(word: str) -> tuple[str, str]:
    """`bisa (racun)` is the word `bisa` with a sense note; `colo(u)r` and `ayam(nya)` are spellings."""
    match = _NOTE.fullmatch(word)
    return (match[1], (match[2] or match[3]).strip()) if match else (word, "")


def _slashed(text: str) -> list[str]:
    if "/" not in text or text.startswith("/") or "://" in text:
        return [text]
    first, *others = _SLASHED.findall(text)
    shared, space, last = first.rpartition(" ")
    if space and last and "(" not in first and not any(" " in other for other in others):
        return [first, *(f"{shared} {other}" for other in others)]
    return [word.strip() for word in (first, *others)]
