import pytest

from curation.imports.records import Example, WordRecord
from inference.errors import InputError
from tests.imports.samples import WORDS, entry, form, lift, read, spellings, toolbox, zipped

LIFT = lift(*(entry(*row) for row in WORDS))
SAME_AS_CLEAN = {
    "LIFT": LIFT,
    "LIFT in UTF-16, after a blank line": ("\n" + LIFT).encode("utf-16"),
    "LIFT with Sundanese headwords": lift(*(entry(b, a, ("su-Latn", "ind")) for a, b in WORDS)),
    "LIFT with private tags": lift(*(entry(b, a, ("qaa-x-a", "qaa-x-b")) for a, b in WORDS)),
    "LIFT with a deleted entry": LIFT.replace("</lift>", '<entry dateDeleted="2020-01-01"/></lift>'),
    "LIFT with spans and comments": LIFT.replace("cai", "<span>c</span>a<!-- x -->i"),
    "zip from a Mac": zipped({"a/a.lift": LIFT, "a/a.lift-ranges": "", "__MACOSX/a/._a.lift": ""}),
    "Toolbox": toolbox(WORDS),
    "Toolbox with Sundanese headwords": toolbox(row[::-1] for row in WORDS).encode("cp1252"),
    "Toolbox with wrapped lines": toolbox(WORDS).replace("terima ", "terima\r\n").replace("hatur ", "hatur_"),
    "Toolbox with its own markers": "".join(f"\\w {a}\n\\ge {b}\n" for a, b in WORDS),
}


@pytest.mark.parametrize("name", SAME_AS_CLEAN)
def test_same_pairs(name):
    reading = read(SAME_AS_CLEAN[name])
    assert (spellings(reading), reading.problems, reading.doubt) == (WORDS, [], "")


def test_what_a_lift_sense_brings():
    example = f"<example>{form('su', 'Cai tiis.')}<translation>{form('id', 'Air dingin.')}</translation></example>"
    rest = f'<grammatical-info value="Noun"/>{example}<trait name="usage-type" value="loma"/><note/>'
    subsense = f"<subsense><definition>{form('id', 'aliran air, biasanya kecil')}</definition></subsense>"
    reading = read(lift(entry("cai", "air; cairan", ("su", "id"), rest + subsense)))
    assert [source for source, _target in spellings(reading)] == ["air", "cairan", "aliran air, biasanya kecil"]
    assert reading.pairs[0].target == WordRecord("cai", "Noun", "", "", "cai_1", (Example("Cai tiis.", "Air dingin."),))
    assert (reading.pairs[0].labels, reading.pairs[2].target.part_of_speech) == (("loma",), "Noun")
    assert reading.not_kept == {"note": 1}


def test_a_field_of_a_lift_entry_holds_for_its_senses():
    field = f'<field type="gender">{form("id", "f")}</field>'
    reading = read(lift(entry("air", "cai").replace("</entry>", f"{field}</entry>")))
    assert reading.pairs[0].source.gender == "f"


def test_writing_systems_are_guessed_and_can_be_chosen():
    unit = f"<lexical-unit>{form('su-fonipa', 'tʃai')}{form('su', 'cai')}</lexical-unit>"
    data = lift(f"<entry>{unit}<sense>{form('en', 'water', 'gloss')}{form('id', 'air', 'gloss')}</sense></entry>")
    assert spellings(read(data)) == [("air", "cai")]
    assert spellings(read(data, "sun", "eng")) == [("cai", "water")]
    assert spellings(read(data, fields={"source": "gloss:id", "target": "headword:su-fonipa"})) == [("air", "tʃai")]
    assert "French" in read(data, "fra", "sun").doubt


def test_the_marker_in_the_pair_s_language_is_found():
    english = ["sleep", "hard", "thank you", "water", "friday"]
    data = "".join(f"\\lx {b}\n\\ge {c}\n\\gn {a}\n" for (a, b), c in zip(WORDS, english, strict=True))
    assert spellings(read(data)) == WORDS
    assert spellings(read(data, "eng", "sun"))[0] == ("sleep", "saré")
    assert spellings(read(data, fields={"source": "ge", "target": "lx"}))[0] == ("sleep", "saré")


def test_toolbox_senses_and_subentries():
    data = (
        "\\lx bisa\n\\ps v\n\\sn 1\n\\ge tiasa\n\\sn 2\n\\ge sanggup\n\\ps n\n\\ge peurah\n"
        "\\se berbisa\n\\ge peurahan\n"
        "\\lx air\n\\sn 1\n\\ge cai\n\\ps n\n\\sn 2\n\\ge caian\n\\ps v\n\\lx kosong\n\\ps adj\n"
    )
    reading = read(data, fields={"source": "lx", "target": "ge"})
    assert [(*pair.source[:2], pair.target.spelling) for pair in reading.pairs] == [
        ("bisa", "v", "tiasa"),
        ("bisa", "v", "sanggup"),
        ("bisa", "n", "peurah"),
        ("berbisa", "", "peurahan"),
        ("air", "n", "cai"),
        ("air", "v", "caian"),
    ]
    assert [(problem.line, problem.cells) for problem in reading.problems] == [(18, {"source": "kosong"})]


@pytest.mark.parametrize(
    ("fields", "parts"),
    [
        ("\\sn 1\n\\de cai\n\\ps n\n\\sn 2\n\\de caian\n\\ps v", ["n", "v"]),
        ("\\gv cairan\n\\ps n\n\\sn 1\n\\ge cai\n\\sn 2\n\\ge caian", ["n", "n"]),
    ],
)
def test_a_toolbox_part_of_speech_goes_by_the_first_gloss_or_definition(fields, parts):
    reading = read(f"\\lx air\n{fields}\n", fields={"source": "lx", "target": "ge"})
    assert [pair.source.part_of_speech for pair in reading.pairs] == parts


@pytest.mark.parametrize("headword", ["lx", "lc"])
def test_a_toolbox_example_keeps_its_word_and_takes_no_other_s_translation(headword):
    data = "\\lx air\n\\lc airnya\n\\ge |icai|r\n\\xv |bAir|r |fv{dingin}.\n\\xv\n\\xe Haneut.\n"
    [pair] = read(data, fields={"source": headword, "target": "ge"}).pairs
    assert (pair.source.examples, pair.target.spelling) == ((Example("Air dingin."),), "cai")


def test_no_entity_is_resolved(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("hidden")
    (rules := tmp_path / "rules.dtd").write_text('<!ENTITY x "hidden">')
    body = lift(entry("air", "a&x;")).partition("\n")[2]
    with pytest.raises(InputError, match="entities"):
        read(f'<!DOCTYPE lift [<!ENTITY x SYSTEM "{secret.as_uri()}">]>{body}')
    assert "hidden" not in repr(read(f'<!DOCTYPE lift SYSTEM "{rules.as_uri()}">{body}'))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (LIFT[:-60], "ends early, at line 7"),
        (LIFT.replace("sulit<", "a & b<"), "Line 4"),
        (lift(entry("a", "<span>" * 300 + "</span>" * 300)), "nested deeper"),
        ('<?xml version="1.0"?><xliff/>', "not LIFT"),
        ('<lift><entry><form lang="th">a</form></entry></lift>', "early draft"),
        (zipped({"a.lift": LIFT, "b.lift": LIFT}), "two LIFT files"),
        (zipped({"a.txt": ""}), "no LIFT file"),
        ("\\lx air\n\\ps n\n", "no translations"),
    ],
    ids=range(8),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)
