"""wordfreq's lists. It is slow to import and few requests need it, so importing this does not."""

from functools import lru_cache

import langcodes

# wordfreq files Serbian, Croatian and Bosnian together, Norwegian as Bokmål, and Malay under its macrolanguage.
_FILED_UNDER = {"sr": "sh", "hr": "sh", "bs": "sh", "no": "nb", "zlm": "ms", "zsm": "ms"}


@lru_cache(maxsize=256)
def list_language(code: str) -> str | None:
    """wordfreq's name for exactly this language. Asked for one that it lacks, it would answer for a neighbour."""
    import wordfreq

    wanted = langcodes.Language.get(code)
    name = _FILED_UNDER.get(wanted.language or "", wanted.language)
    if name not in wordfreq.available_languages():
        return None
    usual_script = "Latn" if name == "sh" else langcodes.Language.get(name).maximize().script
    return name if wanted.script in (None, usual_script) else None


def bands(name: str, size: str = "small") -> list[list[str]]:
    """Band i holds the words whose frequency is -i centibels. `best` goes on to rarer words, where there are any."""
    import wordfreq

    return wordfreq.read_cBpack(wordfreq.available_languages(size)[name])


@lru_cache(maxsize=8)
def frequencies(name: str | None) -> dict[str, float]:
    """The share of running text of each word that occurs at least once in a million, commonest first."""
    return {
        word: 10 ** (-centibels / 100) for centibels, band in enumerate(bands(name) if name else []) for word in band
    }
