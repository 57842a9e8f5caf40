"""Compiles a rule's regular expression, refusing any that could exhaust time or memory."""

import math
from functools import lru_cache

import regex

from inference.errors import InputError
from inference.lexicon.base import Rule

MAX_PATTERN_LENGTH = 300
MAX_REPLACEMENT_LENGTH = 60
MAX_GROUPS = 30
MAX_REPEATS = 1000
_PROBE_SECONDS = 0.25
_PROBE_LENGTH = 40

_ESCAPE = regex.compile(r"\\[pPN]\{[\w =^-]*\}|\\.", regex.DOTALL)
_COUNT = regex.compile(r"\{([0-9]*)(?:,([0-9]*))?\}")
# Flags, recursion, verbs and fuzzy matching: of no use in a spelling rule, and each can hide a huge cost.
_EXOTIC = regex.compile(r"\(\?(?![:=!<>]|P[<=])|\(\*|\{")


def too_slow(rule: Rule) -> InputError:
    return InputError(f"The rule “{rule.name}” takes too long to run. Avoid a repeat inside another, as in (a+)+.")


@lru_cache(maxsize=2048)
def compile_rule(rule: Rule) -> regex.Pattern[str]:
    """The rule's pattern, or an InputError that says what is wrong with it."""
    _check_size(rule)
    # Words are matched in lower case, so only a pattern with capitals has to pay for ignoring case.
    flags = regex.MULTILINE | (regex.IGNORECASE if rule.pattern != rule.pattern.lower() else 0)
    try:
        pattern = regex.compile(rule.pattern, flags, cache_pattern=False)
    except (regex.error, ValueError) as error:
        raise InputError(f"The rule “{rule.name}” is not a valid regular expression: {error}.") from error
    try:
        # The empty alternative always matches, which makes the library read the replacement.
        regex.compile(f"|{rule.pattern}", cache_pattern=False).sub(rule.replacement, "", count=1)
    except (regex.error, IndexError, ValueError) as error:
        raise InputError(f"The replacement of the rule “{rule.name}” is not valid: {error}.") from error
    try:
        for letter in {"a", "0", *filter(str.isalpha, rule.pattern)}:
            pattern.findall(letter * _PROBE_LENGTH + "!", timeout=_PROBE_SECONDS)
    except TimeoutError as error:
        raise too_slow(rule) from error
    return pattern


def _check_size(rule: Rule) -> None:
    """Compiling unrolls counted and nested repeats, and has no timeout, so their size is judged from the text."""
    bare = _ESCAPE.sub("x", rule.pattern)
    counts = [max(int(least or 1), int(most or 1)) + 1 for least, most in _COUNT.findall(bare[:MAX_PATTERN_LENGTH])]
    if not rule.pattern:
        problem = "has no pattern"
    elif len(rule.pattern) > MAX_PATTERN_LENGTH:
        problem = f"has a pattern longer than {MAX_PATTERN_LENGTH} characters"
    elif len(rule.replacement) > MAX_REPLACEMENT_LENGTH:
        problem = f"has a replacement longer than {MAX_REPLACEMENT_LENGTH} characters"
    elif bare.count("(") > MAX_GROUPS:
        problem = f"has more than {MAX_GROUPS} groups"
    elif _EXOTIC.search(_COUNT.sub("", bare)) or r"\K" in _ESCAPE.findall(rule.pattern):
        problem = r"uses flags, recursion, \K or braces that are not a count such as {1,3}"
    elif math.prod(counts) * 2 ** bare.count(")+") > MAX_REPEATS:
        problem = f"repeats too much: its counts, multiplied together, pass {MAX_REPEATS:,}"
    else:
        return
    raise InputError(f"The rule “{rule.name}” {problem}.")
