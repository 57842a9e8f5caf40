"""TMX translation memories, 1.1 to 1.4b: the text of each unit, without the codes of the document it came from."""

import re
from collections import Counter

from lxml import etree

from curation.imports import limits
from curation.imports.formats import xmlstream
from curation.imports.languages import Language, Languages, base_code
from curation.imports.messages import gettext as _
from inference.errors import InputError
from inference.text import clean

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# These hold the original document's formatting, and through <sub> its footnotes: no part of the sentence.
_CODES = frozenset({"bpt", "ept", "it", "ph", "ut"})
_BREAKING_CODE = re.compile(r"<(br|p|li|td|div)\b|\\(tab|line|par)\b", re.IGNORECASE)
_BREAKING_TYPES = frozenset({"lb", "pb", "cb", "x-tab"})

Unit = dict[str, str]


def read(text: str, languages: Languages | None = None) -> list[tuple[str, str]]:
    """A pair for each unit that has either language. Unless told, the header's source language comes first."""
    units: list[Unit] = []
    stated = ""
    for element in xmlstream.Elements(text, "tmx", "header", "tu"):
        if xmlstream.name(element) == "header":
            stated = _tag(element.get("srclang", ""))
        else:
            units.append(_unit(element))
            limits.check_table_size(len(units))
    found = Counter(tag for unit in units for tag in unit)
    if not found:
        raise InputError(_("The TMX file has no sentences."))
    first, second = _tags_of(languages, found) if languages else _only_two(found, stated)
    rows = [(_in(unit, first), _in(unit, second)) for unit in units]
    return [row for row in rows if any(row)]


def _tag(text: str) -> str:
    return text.strip().lower().replace("_", "-")


def _unit(element: etree._Element) -> Unit:
    unit: Unit = {}
    for variant in element.iterchildren("{*}tuv"):
        # Before 1.3 the attribute was `lang`.
        tag = _tag(variant.get(_XML_LANG) or variant.get("lang") or "")
        if not tag:
            raise InputError(_("Line %(line)s: a <tuv> does not say its language.") % {"line": variant.sourceline})
        if text := clean(" ".join(map(_text, variant.iterchildren("{*}seg")))):
            unit.setdefault(tag, text)
    return unit


def _text(element: etree._Element) -> str:
    pieces = [element.text or ""]
    for child in element:
        if child.tag is etree.Entity:
            message = _("Line %(line)s: the entity %(name)s is never resolved here. Write the character itself.")
            raise InputError(message % {"line": element.sourceline, "name": child.text})
        if xmlstream.name(child) not in _CODES:
            pieces.append(_text(child))
        elif child.get("type") in _BREAKING_TYPES or _BREAKING_CODE.match(child.text or ""):
            pieces.append(" ")
        pieces.append(child.tail or "")
    return "".join(pieces)


def _tags_of(languages: Languages, found: Counter[str]) -> tuple[list[str], list[str]]:
    """Each side's tags, the closest first. A tag that suits both, as in pt and pt-BR, goes to the closer."""

    def tags(own: Language, other: Language) -> list[str]:
        return sorted((tag for tag in found if own.fit(tag) > other.fit(tag)), key=lambda t: (-own.fit(t), -found[t]))

    first, second = tags(*languages), tags(*languages[::-1])
    for language, chosen in zip(languages, (first, second), strict=True):
        if not chosen:
            message = _("The TMX file has no sentences in %(language)s. Its languages are: %(tags)s.")
            raise InputError(message % {"language": language.name, "tags": _listed(found)})
    return first, second


def _only_two(found: Counter[str], stated: str) -> tuple[list[str], list[str]]:
    varieties: dict[str, list[str]] = {}
    for tag in found:
        varieties.setdefault(tag if len(found) == 2 else base_code(tag), []).append(tag)
    if len(varieties) != 2:
        message = _("Two languages are needed, and the TMX file has: %(tags)s. Name two, as in memory.tmx:id,min.")
        raise InputError(message % {"tags": _listed(found)})
    first, second = sorted(
        varieties.values(), key=lambda tags: (stated not in tags, base_code(stated) != base_code(tags[0]))
    )
    return first, second


def _in(unit: Unit, tags: list[str]) -> str:
    return next((unit[tag] for tag in tags if tag in unit), "")


def _listed(found: Counter[str]) -> str:
    return ", ".join(tag[:35] for tag, _count in found.most_common(12))
