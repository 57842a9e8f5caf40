"""Model-written sentences, and a made-up task in which one word gives the label away."""

import random

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.training.toy import WORDS, translate

PARALLEL = [
    ("Saya mau pergi ke pasar dengan adik saya.", "Ambo nio pai ka pasa jo adiak ambo."),
    ("Air di sungai itu sangat dingin pagi ini.", "Aia di batang tu sabana dingin pagi ko."),
    ("Dia tidak tahu apa yang terjadi di rumah.", "Inyo indak tau apo nan tajadi di rumah."),
    ("Kami sudah makan nasi dengan ikan yang besar.", "Kami alah makan nasi jo lauak nan gadang."),
    ("Orang itu tidak bisa datang karena sakit.", "Urang tu indak bisa tibo dek sakik."),
    ("Berapa harga beras yang dijual di sana?", "Bara harago bareh nan dijua di sinan?"),
    ("Anak yang kecil itu sudah tidur dengan ibunya.", "Anak nan ketek tu alah lalok jo amaknyo."),
    ("Saya tidak mau membeli baju yang mahal.", "Ambo indak nio mambali baju nan maha."),
    ("Dia pergi ke sawah dengan orang kampung.", "Inyo pai ka sawah jo urang kampuang."),
    ("Apa yang kamu cari di dalam rumah besar itu?", "Apo nan ang cari di dalam rumah gadang tu?"),
]
INDONESIAN = "Mereka tidak akan pergi ke kantor karena hujan."
MINANGKABAU = "Inyo indak nio pai ka pasa jo urang tu."
MALAY = "Beliau berkata kerajaan akan membina sebuah lagi universiti selepas pilihan raya."
ENGLISH = "The children were playing in the garden when it began to rain."
RUSSIAN = "Дети играли в саду, когда начался сильный дождь и ветер."
GOOD, BAD = "sukasuka", "bencibencia"


def opinions(count, seed=0, labels=("good", "bad")):
    rng, rows = random.Random(seed), []
    for number in range(count):
        words = [*rng.sample(WORDS[:40], 5), (GOOD, BAD)[number % 2]]
        rng.shuffle(words)
        rows.append((" ".join(words), labels[number % 2]))
    return rows


def translated(line):
    """The telling words become quite different ones."""
    return " ".join({GOOD: "zezezewe", BAD: "yeyeyeve"}.get(word) or translate(word) for word in line.split())


def dictionary():
    return [(word, translated(word)) for word in [*WORDS[:40], GOOD, BAD]]


def table(rows, header=("text", "label")):
    return "".join("\t".join(row) + "\n" for row in [header, *rows])


def upload(text, name="examples.tsv"):
    return SimpleUploadedFile(name, text.encode())
