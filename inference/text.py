"""The one definition of a clean spelling, and of when two spellings are the same word."""

import re
import unicodedata

MAX_WORD_LENGTH = 200

# Joiners and direction marks stay: Persian, Urdu and Indic scripts spell with them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]")
_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bb\u02bc\u0060\u00b4\u2032\ua78c", "'"))


def clean(text: str) -> str:
    """NFC, trimmed, with single spaces and no control characters. Case and apostrophes stay as given."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def word_key(text: str) -> str:
    """Equal for spellings that differ only in case or in the shape of an apostrophe."""
    return unicodedata.normalize("NFC", clean(text).lower().translate(_APOSTROPHES))
