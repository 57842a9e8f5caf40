"""Whether an import's licence lets its pairs be published under the dictionary's."""

import re

from curation.pairs.models import Licence

ADDRESSES: dict[str, str] = {
    Licence.CC_BY_SA: "https://creativecommons.org/licenses/by-sa/4.0/",
    Licence.CC_BY: "https://creativecommons.org/licenses/by/4.0/",
    Licence.CC_BY_NC_SA: "https://creativecommons.org/licenses/by-nc-sa/4.0/",
    Licence.CC0: "https://creativecommons.org/publicdomain/zero/1.0/",
}

_ANY = frozenset(Licence)
_WITH_CREDIT = _ANY - {Licence.CC0}
# Version 1.0 of the share-alike licences did not allow a later version.
_VERSION = r"( [234] [05])?( international| unported| generic)?"
# The whole name must match: "MIT, for teaching only" is not the MIT licence.
_FITS = {
    r"cc ?(0|zero)( 1 0)?( universal)?|public domain|domain publik|(odc )?pddl( 1 0)?|unlicense": _ANY,
    rf"cc by{_VERSION}|mit|bsd( [23] clause)?|apache( 2( 0)?)?|odc by( 1 0)?": _WITH_CREDIT,
    rf"cc by sa{_VERSION}": {Licence.CC_BY_SA},
    rf"cc by nc( sa)?{_VERSION}": {Licence.CC_BY_NC_SA},
}
_LONG_FORMS = {
    r"^(https? )?(www )?creativecommons org (licenses|publicdomain)|^creative commons( cc)?": "cc",
    r"attribution": "by",
    r"non ?commercial": "nc",
    r"share ?alike": "sa",
    r"^the | (public )?licen[cs]e| version": "",
}


def is_compatible(import_licence: str, dictionary_licence: str) -> bool:
    """False also for a licence that we do not know."""
    name = " ".join(re.findall(r"[^\W_]+", import_licence.lower()))
    for long_form, short_form in _LONG_FORMS.items():
        name = re.sub(long_form, short_form, name)
    return any(re.fullmatch(pattern, name) and dictionary_licence in fits for pattern, fits in _FITS.items())
