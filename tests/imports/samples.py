"""Small, model-written files."""

import io
import zipfile

import xlsxwriter

from curation.imports.files import read_dictionary
from curation.imports.languages import Language
from curation.imports.reading import Choices

WORDS = [("tidur", "saré"), ("sulit", "hésé"), ("terima kasih", "hatur nuhun"), ("air", "cai"), ("jumat", "jum'ah")]
HEADER = ("Indonesian", "Sundanese")


def table(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)


def workbook(**sheets):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 0, row)
    return buffer.getvalue()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def form(language, text, tag="form"):
    return f'<{tag} lang="{language}"><text>{text}</text></{tag}>'


def lift(*entries):
    return '<?xml version="1.0" encoding="UTF-8"?>\n<lift version="0.13">\n' + "\n".join(entries) + "\n</lift>\n"


def entry(head, gloss, languages=("id", "su"), sense=""):
    unit = f"<lexical-unit>{form(languages[0], head)}</lexical-unit>"
    return f'<entry id="{head}_1">{unit}<sense>{form(languages[1], gloss, "gloss")}{sense}</sense></entry>'


def toolbox(rows):
    return "\\_sh v3.0  400  MDF 4.0\r\n" + "".join(f"\r\n\\lx {head}\r\n\\ge {gloss}\r\n" for head, gloss in rows)


def read(data, source="ind", target="sun", **choices):
    data = data.encode() if isinstance(data, str) else data
    return read_dictionary(data, (Language(source), Language(target)), Choices(**choices))


def spellings(reading):
    return [(pair.source.spelling, pair.target.spelling) for pair in reading.pairs]


def stored(pair):
    return set(pair.translations.values_list("source__spelling", "target__spelling"))
