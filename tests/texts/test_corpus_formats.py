import gzip
import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from curation.core.commands import check_output
from curation.imports import files
from curation.pairs.models import Role
from curation.texts import downloads, services, uploads
from curation.texts.corrections import change_corrections
from curation.texts.models import Corpus
from curation.texts.selectors import counts_of, sentences_of
from curation.texts.writing import FORMATS, About
from curation.training.evidence import gather
from inference.errors import InputError
from inference.text import clean
from tests.helpers import api_for, client_for, make_member
from tests.shared import SHARED, needs_shared

ROWS = [("Saya mau makan.", "Ambo nio makan."), ("- Air itu dingin.", "- Aia tu dingin.")]
LINES = ["".join(f"{line}\n" for line in side) for side in zip(*ROWS, strict=True)]


def tmx(*units, srclang="id", doctype=""):
    body = "".join(
        "<tu>" + "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in unit.items()) + "</tu>"
        for unit in units
    )
    return f'{doctype}<tmx version="1.4"><header srclang="{srclang}"/><body>{body}</body></tmx>'.encode()


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.mark.parametrize("format", FORMATS)
@given(st.lists(st.tuples(*[st.text("ab =-@'\",;<&é\x00\n\t", max_size=6).map("{}x".format)] * 2), min_size=1))
def test_what_is_written_reads_back(format, rows):
    rows = [(clean(source), clean(target)) for source, target in rows]
    data = b"".join(FORMATS[format].write(About("id", "min", "CC0 & <more>"), rows))
    assert files.read_sentence_pairs(data) == rows


def test_tmx_gives_the_text_without_the_documents_codes():
    marked = (
        'Satu <bpt i="1">&lt;a title="<sub>catatan</sub>"&gt;</bpt>d<hi>u<ph>{1}</ph>a</hi><ept i="1">&lt;/a&gt;</ept>'
        "<ph>&lt;br/&gt;</ph>tiga<!-- x --> &amp; <![CDATA[<empat>]]>"
    )
    assert files.read_sentence_pairs(tmx({"min": "x", "ID-id": marked})) == [("Satu dua tiga & <empat>", "x")]


def test_tmx_gives_the_pairs_languages_among_others(pair):
    data = tmx(
        {"en": "One", "min-ID": "Ciek", "id_ID": "Satu"},
        {"in": "Dua", "MIN": "Duo"},
        {"en": "Three", "id": "Tiga"},
        {"en": "Four"},
        srclang="*all*",
    )
    corpus = uploads.add_upload(pair, kind="parallel", file=SimpleUploadedFile("a.tmx.gz", gzip.compress(data)))
    assert (sentences_of(corpus), corpus.skipped) == ([("Satu", "Ciek"), ("Dua", "Duo")], 1)
    assert files.read_sentence_pairs(tmx({"pt-BR": "b", "pt": "a"}), source="por", target="por-BR") == [("a", "b")]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (tmx({"en": "a", "id": "b", "min": "c"}), "has: en, id, min. Name two"),
        (tmx(), "no sentences"),
        (b"Ya, saya mau.\nTidak.\nBaik, Bu.\n", "only one column"),
        (b"source\ttarget\n", "No row has"),
        (tmx({"": "a"}), "does not say its language"),
        (tmx({"id": "a", "min": "b"})[:-12], "cut short"),
        (tmx({"id": "&a;", "min": "b"}, doctype='<!DOCTYPE tmx [<!ENTITY a "b">]>'), "declares entities"),
        (tmx({"id": "&nbsp;", "min": "b"}, doctype='<!DOCTYPE tmx SYSTEM "tmx14.dtd">'), "never resolved"),
        (tmx({"id": "<hi>" * 300 + "</hi>" * 300}), "nested deeper"),
        (gzip.compress(tmx())[:-9], "damaged"),
        (zipped(dict.fromkeys("abc", "x")), "must hold one table"),
        (zipped({"a.id": "x\ny", "a.min": "x"}), "line for line"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        files.read_sentence_pairs(data)


def test_a_tmx_file_in_the_wrong_place_or_too_large_is_refused(pair, monkeypatch):
    data = tmx({"en": "One " * 100, "id": "Satu"})
    with pytest.raises(InputError, match=r"no sentences in Minangkabau\. Its languages are: en, id"):
        uploads.add_upload(pair, kind="parallel", file=SimpleUploadedFile("a.tmx", data))
    for read in (files.read_pairs, files.read_text):
        with pytest.raises(InputError, match="holds translated sentences"):
            read(data)
    monkeypatch.setattr(uploads, "MAX_UNPACKED_BYTES", 300)
    for packed in (gzip.compress(data), zipped({"a.tmx": data})):
        with pytest.raises(InputError, match="Unpacked"):
            uploads.add_upload(pair, kind="parallel", file=SimpleUploadedFile("a", packed))


@needs_shared
def test_published_memories_are_read_and_ours_is_valid():
    folder = SHARED / "formats" / "tmx"
    conformance = files.read_sentence_pairs(folder / "lisa-import2a-utf16.tmx")
    assert len(conformance) == 7
    assert not any("<b>" in source + target for source, target in conformance)
    assert conformance[-1] == files.read_sentence_pairs(f"{folder}/lisa-import2a-utf16.tmx:fr,en")[-1][::-1]
    rows = files.read_sentence_pairs(folder / "translate-toolkit-en-ca.tmx")
    assert len(rows) == 259
    written = b"".join(FORMATS["tmx"].write(About("en", "ca", "GPL 3"), rows))
    etree.DTD(folder / "tmx14.dtd").assertValid(etree.fromstring(written))


def test_an_argument_names_two_files_or_two_languages(tmp_path):
    for name, content in {"a.id": LINES[0], "a.min": LINES[1], "a.id,b": "source\ttarget\nx\ty"}.items():
        (tmp_path / name).write_text(content)
    (tmp_path / "a.tmx").write_bytes(tmx({"en": "One", "id": "Satu", "min": "Ciek"}))
    assert files.read_sentence_pairs(f"{tmp_path}/a.id,{tmp_path}/a.min") == ROWS
    assert files.read_sentence_pairs(tmp_path / "a.id,b") == [("x", "y")]
    assert files.read_sentence_pairs(tmp_path / "a.tmx:min,eng") == [("Ciek", "One")]
    with pytest.raises(InputError, match="overwrite an input"):
        check_output(tmp_path / "a.min", [tmp_path / f"a.id,{tmp_path}/a.min"])
    with pytest.raises(InputError, match="gone: No such file"):
        files.read_sentence_pairs(f"{tmp_path}/a.id,gone")


@pytest.mark.parametrize(
    ("names", "codes"),
    [(("x/a.id-min.id", "x/a.id-min.min"), {}), (("Indonesia.txt", "Minang.txt"), {"source": "ind", "target": "min"})],
)
def test_the_names_in_a_zip_tell_which_file_is_which(names, codes):
    clutter = dict.fromkeys(["README", "x/", "x/.DS_Store", "a.id-min.xml"], "")
    assert files.read_sentence_pairs(zipped({names[1]: LINES[1], names[0]: LINES[0]} | clutter), **codes) == ROWS


def test_a_dictionary_keeps_its_grammar():
    (record,) = files.read_records(b"source\ttarget\tpos\ttarget_gender\nbook\tkitab\tn\tf\n")
    assert (record.source.part_of_speech, record.target.gender) == ("n", "f")


def test_every_kind_downloads_and_is_the_same_text_when_uploaded_again(pair, monkeypatch):
    monkeypatch.setattr(downloads, "_ROWS_A_QUERY", 1)
    admin = make_member(pair, Role.ADMIN)
    corpora = [
        *((services.add_sentences(pair, ROWS, name='a"\nb.tsv', licence="CC0"), format) for format in FORMATS),
        (services.add_text(pair, ["Aia tu.", "Indak ado."], name="text"), "tsv"),
        (services.add_counts(pair, [("nan", 3), ("-nyo", 2)], name="counts"), "tsv"),
    ]
    for corpus, format in corpora:
        url = f"/pairs/ind-min/texts/{corpus.pk}/file/?format={format}"
        data = client_for(admin).get(url).getvalue()
        assert data == api_for(admin).get(f"/api/v1{url}").getvalue()
        assert format != "csv" or b"'- Air" in data
        kind = "parallel" if corpus.kind == "parallel" else "text"
        assert uploads.add_upload(pair, kind=kind, file=SimpleUploadedFile("again", data)) == corpus
    assert api_for(admin).get(f"/api/v1/pairs/ind-min/texts/{corpora[0][0].pk}/file/?format=pdf").status_code == 400


def test_corrections_grow_and_shrink_in_one_corpus(pair):
    change_corrections(pair, accepted=ROWS[:1])
    before = gather(pair).checksum()
    for _ in range(2):
        change_corrections(pair, accepted=[*ROWS, ("Makan!", " Makan! ")])
    corpus = Corpus.objects.get()
    assert (corpus.size, corpus.licence, counts_of(corpus)["makan"]) == (3, pair.licence, 2)
    assert gather(pair).checksum() != before
    with pytest.raises(InputError, match="cannot be removed"):
        services.remove_corpus(corpus, by=None)
    change_corrections(pair, withdrawn=[ROWS[1], ("Makan!", "Makan!"), ("never", "held")])
    assert (gather(pair).evidence.parallel, gather(pair).checksum()) == ([ROWS[:1]], before)
    assert counts_of(corpus) == {"ambo": 1, "nio": 1, "makan": 1}
    change_corrections(pair, withdrawn=ROWS)
    assert not Corpus.objects.exists()
