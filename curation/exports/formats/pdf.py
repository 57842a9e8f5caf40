"""A printable dictionary, typeset by Typst. Users' text reaches the template as JSON, never as markup."""

import json
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

import regex
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from curation.dictionary.keys import alphabet_position, letters_of, search_key, sort_key
from curation.dictionary.models import KNOWN, Status
from curation.exports.about import About, Tongue, describe_credit
from curation.exports.rows import UNCHECKED, Entry, Link, entries
from curation.imports.records import Credit
from inference.text import word_key

MAX_PAIRS = 50_000
TEMPLATE = Path(__file__).with_name("dictionary.typ")

_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
Item = dict[str, Any]


def write_pdf(about: About, links: Iterable[Link]) -> Iterator[bytes]:
    import typst  # large, and most web processes never need it

    book = _book(about, list(entries(links)))
    book["bidirectional"] = bool(_RIGHT_TO_LEFT.search(json.dumps(book, ensure_ascii=False)))
    yield typst.compile(TEMPLATE.read_bytes(), sys_inputs={"book": json.dumps(book)}, pdf_tags=False)


def _book(about: About, found: list[Entry]) -> Item:
    links = [link for entry in found for link in entry.links]
    sources = dict.fromkeys(credit for link in links for credit in link.record.credits if credit in about.imports)
    numbers = {credit: number for number, credit in enumerate(sources, 1)}
    # Where there is only one source, the front page names it and the entries need not.
    cited = numbers if len(numbers) > 1 else {}
    size = ngettext("%(count)s entry", "%(count)s entries", len(found)) % {"count": intcomma(len(found))}
    return {
        "title": about.title,
        "languages": [about.head.name, about.gloss.name],
        "kind": _("Dictionary"),
        "size": size,
        "author": about.author,
        "date": date_format(about.made_on, "j F Y"),
        "warnings": about.warnings,
        "about": [
            (_("About this dictionary"), list(filter(None, [about.description, about.terms, about.thanks, about.url]))),
            (_("Sources"), [f"[{number}] {describe_credit(credit)}" for credit, number in numbers.items()]),
        ],
        "key": (_("How to read an entry"), _key(links, bool(cited))),
        "parts": [
            _part(about.head, "", [_entry(entry, cited) for entry in found]),
            _part(about.gloss, _("Reverse index"), _reverse_index(found, about.gloss.alphabet)),
        ],
    }


def _key(links: list[Link], cites_sources: bool) -> list[tuple[str, str]]:
    key = [
        ("✓", _("Accepted by the community. The small number counts the speakers who say that it is right.")),
        ("", _("A translation without a mark was imported, and speakers have not confirmed it.")),
    ]
    if any(link.evidence.notice == UNCHECKED for link in links):
        key.append(("†", _("Model-written and unchecked.")))
    if cites_sources:
        key.append(("[1]", _("The source from which it was imported.")))
    return key


def _entry(entry: Entry, cited: dict[Credit, int]) -> Item:
    senses = []
    for _id, group in groupby(entry.links, attrgetter("head_id")):
        links = list(group)
        word = links[0].record.source
        senses.append(
            {
                "grammar": ", ".join(filter(None, [word.part_of_speech, word.gender])),
                "note": word.sense_note,
                "glosses": [
                    _gloss(link, link.record.target.spelling, link.record.target.sense_note, cited) for link in links
                ],
                "examples": word.examples,
            }
        )
    return {"word": entry.head.spelling, "number": entry.homograph, "senses": senses}


def _gloss(link: Link, spelling: str, note: str, cited: dict[Credit, int], homograph: int = 0) -> Item:
    record = link.record
    remarks = [note, *record.dialects, *record.labels]
    if record.status not in KNOWN:
        remarks.append(Status(record.status).label.lower())
    sources = ",".join(str(cited[credit]) for credit in record.credits if credit in cited)
    is_accepted = record.status == Status.ACCEPTED
    return {
        "word": spelling + str(homograph or "").translate(_SUBSCRIPTS),
        "remarks": list(filter(None, remarks)),
        "accepted": is_accepted,
        "marks": str((is_accepted and link.evidence.votes_for) or "")
        + "†" * (link.evidence.notice == UNCHECKED)
        + (sources and f"[{sources}]"),
    }


def _reverse_index(found: list[Entry], alphabet: str) -> list[Item]:
    pointers: dict[str, dict[str, list[Item]]] = {}
    for entry in found:
        for link in entry.links:
            word = link.record.target
            gloss = _gloss(link, entry.head.spelling, "", {}, entry.homograph)
            glosses = pointers.setdefault(word.spelling, {}).setdefault(word.sense_note, [])
            if gloss not in glosses:
                glosses.append(gloss)
    return [
        {
            "word": spelling,
            "number": 0,
            "senses": [
                {"grammar": "", "note": note, "glosses": glosses, "examples": []}
                for note, glosses in pointers[spelling].items()
            ],
        }
        for spelling in sorted(pointers, key=lambda spelling: sort_key(word_key(spelling), alphabet))
    ]


def _part(head: Tongue, subtitle: str, items: list[Item]) -> Item:
    initials = {alphabet_position(letter, head.alphabet): letter for letter in letters_of(head.alphabet)}
    sections = groupby(items, lambda item: _initial(item["word"], head.alphabet, initials))
    directions = Counter(bool(_RIGHT_TO_LEFT.search(item["word"])) for item in items)
    return {
        "subtitle": subtitle,
        "language": head.tag.partition("-")[0],
        "rtl": directions[True] > directions[False],
        "sections": [(letter, list(group)) for letter, group in sections],
    }


def _initial(spelling: str, alphabet: str, initials: dict[bytes, str]) -> str:
    """The letter that a word is filed under, which may be a digraph."""
    key = word_key(spelling)
    position = alphabet_position(key, alphabet)
    letter = next(filter(None, (initials.get(position[:length]) for length in (1, 2))), "")
    letter = letter or search_key(key).decode()[:1]
    return letter.capitalize() if letter and unicodedata.category(letter[0])[0] == "L" else "#"
