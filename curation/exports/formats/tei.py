"""TEI Lex-0, the form of TEI that dictionary archives exchange."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from curation.exports.about import About, describe_credit
from curation.exports.formats.text import in_blocks, xml
from curation.exports.licences import ADDRESSES
from curation.exports.rows import Entry, Link, entries
from curation.imports.records import Example, WordRecord


def write_tei(about: About, links: Iterable[Link]) -> Iterator[bytes]:
    yield _header(about).encode()
    is_empty = True
    for block in in_blocks(_entry(about, entry) for entry in entries(links)):
        is_empty = is_empty and not block
        yield block
    # The schema does not allow an empty body.
    yield (b"<p/>\n" if is_empty else b"") + b"</body>\n</text>\n</TEI>\n"


def _header(about: About) -> str:
    address = f' target="{ADDRESSES[about.licence]}"' if about.licence in ADDRESSES else ""
    named = "".join(f"<persName>{xml(name)}</persName>" for name in about.contributors)
    thanks = f"<respStmt><resp>{xml(_('Contributors'))}</resp>{named}</respStmt>" if named else ""
    notes = "".join(f"<note>{xml(note)}</note>" for note in (*about.warnings, about.description) if note)
    sources = "".join(f"<bibl>{xml(describe_credit(credit))}</bibl>" for credit in about.imports)
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" type="lex-0">
<teiHeader>
<fileDesc>
<titleStmt><title type="full">{xml(about.title)}</title>{thanks}</titleStmt>
<publicationStmt>
<authority role="rightsHolder">{xml(about.author)}</authority>
<date when="{about.made_on}"/>
<idno type="URI">{xml(about.url)}</idno>
<availability><licence{address}>{xml(about.terms)}</licence></availability>
</publicationStmt>
{notes and f"<notesStmt>{notes}</notesStmt>"}
{sources and f'<sourceDesc><listBibl type="dictionaries">{sources}</listBibl></sourceDesc>'}
</fileDesc>
<profileDesc><langUsage>
<language ident="{about.head.tag}" role="objectLanguage">{xml(about.head.name)}</language>
<language ident="{about.gloss.tag}" role="targetLanguage">{xml(about.gloss.name)}</language>
</langUsage></profileDesc>
</teiHeader>
<text>
<body>
"""


def _entry(about: About, entry: Entry) -> str:
    homograph = f' type="homonymicEntry" n="{entry.homograph}"' if entry.homograph else ""
    imported_id = entry.head.external_id and _note("importedId", entry.head.external_id)
    senses = "".join(_sense(about, link, examples) for link, examples in entry.senses())
    return (
        f'<entry xml:id="w{entry.links[0].head_id}" xml:lang="{about.head.tag}"{homograph}>\n'
        f'<form type="lemma"><orth>{xml(entry.head.spelling)}</orth></form>{imported_id}\n{senses}</entry>\n'
    )


def _sense(about: About, link: Link, examples: tuple[Example, ...]) -> str:
    record, evidence = link.record, link.evidence
    gloss_examples = "".join(_example(example, about.head.tag) for example in record.target.examples)
    lines = [
        f'<sense xml:id="p{link.id}">',
        _grammar(record.source),
        *[f'<usg type="geographic">{xml(name)}</usg>' for name in record.dialects],
        *[f'<usg type="socioCultural">{xml(name)}</usg>' for name in record.labels],
        f'<cit type="translationEquivalent" xml:lang="{about.gloss.tag}">'
        f"<form><orth>{xml(record.target.spelling)}</orth></form>{_grammar(record.target)}{gloss_examples}</cit>",
        *[_example(example, about.gloss.tag) for example in examples],
        f'<note type="status">{record.status}</note>',
        *[f'<note type="origin">{kind}</note>' for kind in evidence.origin],
        *[
            f'<note type="{name}">{value}</note>'
            for name, value in zip(evidence._fields[1:], evidence[1:], strict=True)
            if value
        ],
        *[_note("source", describe_credit(credit)) for credit in record.credits],
    ]
    return "\n  ".join(filter(None, lines)) + "\n</sense>\n"


def _grammar(word: WordRecord) -> str:
    grams = word.part_of_speech and f'<gram type="pos">{xml(word.part_of_speech)}</gram>'
    grams += word.gender and f'<gram type="gender">{xml(word.gender)}</gram>'
    hint = word.sense_note and f'<usg type="hint">{xml(word.sense_note)}</usg>'
    return (grams and f"<gramGrp>{grams}</gramGrp>") + hint


def _example(example: Example, other_language: str) -> str:
    translation = example.translation and (
        f'<cit type="translation" xml:lang="{other_language}"><quote>{xml(example.translation)}</quote></cit>'
    )
    return f'<cit type="example"><quote>{xml(example.text)}</quote>{translation}</cit>'


def _note(kind: str, text: str) -> str:
    return f'<note type="{kind}">{xml(text)}</note>'
