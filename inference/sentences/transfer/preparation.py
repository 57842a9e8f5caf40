"""A line as people type it, made into the plain prose that the parser was trained on."""

import regex

from inference.sentences.tokens import SENTENCE_ENDS, tokenize
from inference.text import clean

_TAG_QUESTION = regex.compile(
    r", (is|are|was|were|do|does|did|has|have|had|can?|could|will|wo|would|should)(n't)? (I|you|s?he|it|we|they)\?"
)
# "I can't." needs a verb in Hindi and Urdu.
_BARE_MODAL = regex.compile(
    r"(?<=\b(?i:I|you|s?he|we|they) (?:can(?:not|'t)?|won't|will|(?:could|would|should|must)(?:n't)?))(?=[.!]|$)"
)
_TITLE = regex.compile(r"\b(Dr|Mr|Mrs|Prof|[A-Z])\.(?=[A-Z][a-z.])")
# Whole clusters, so that a skin tone, a flag or a family stays in one piece.
_EMOJI = regex.compile(r" ?((?:(?=\p{Emoji_Presentation}|\p{Emoji}\ufe0f|\p{Emoji_Modifier_Base})\X)+)")


def prepared(line: str) -> str:
    """Without its emoji, which the parser would take for nouns."""
    line = _EMOJI.sub(lambda found: " " * line[found.end() : found.end() + 1].isalnum(), line)
    line = _TITLE.sub(r"\1. ", _unshouted(clean(line).replace("’", "'")))
    return _BARE_MODAL.sub(" do", _TAG_QUESTION.sub(", right?", line))


def emoji_in(line: str) -> list[str]:
    return _EMOJI.findall(line)


def _unshouted(line: str) -> str:
    """In a line of capitals the parser sees only names, and misses even a "not"."""
    tokens = tokenize(line)
    words = [token.text for token in tokens if token.is_word]
    if not all(map(str.isupper, words)) or sum(len(word) > 1 for word in words) < 2:
        return line
    parts = []
    for token, before in zip(tokens, [".", *(token.text for token in tokens)], strict=False):
        text = token.text
        if token.is_word and not any(map(str.isdigit, text)):
            text = text.capitalize() if before in SENTENCE_ENDS or text.partition("'")[0] == "I" else text.lower()
        parts.append(token.space_before + text)
    return "".join(parts)
