"""Two made-up languages with the same word order. The second is spelled like the first, or in another alphabet."""

import random

from inference.aligning.base import Document

_chance = random.Random(0)
WORDS = list(
    dict.fromkeys(
        "".join(_chance.choice("bdgklmnprst") + _chance.choice("aiu") for _ in range(2 + rank // 100))
        for rank in range(400)
    )
)
_FOREIGN = str.maketrans("abdgiklmnprstuo", "абдгиклмнпрстуо")


def related(word):
    return word.replace("a", "o", 1)


def foreign(word):
    return word[::-1].translate(_FOREIGN)


def dictionary(translate):
    return [(word, translate(word)) for word in WORDS]


def sentences(count, translate=related, seed=0):
    chance, rows = random.Random(seed), []
    for _ in range(count):
        words = chance.choices(WORDS, [1 / (rank + 10) for rank in range(len(WORDS))], k=chance.randint(5, 20))
        rows.append(tuple(" ".join(side).capitalize() + "." for side in (words, map(translate, words))))
    return rows


def hidden(rows, translate=related):
    """Each side's sentences, shuffled among as many others."""
    sides = [[row[side] for row in rows + sentences(len(rows), translate, seed=f"{side}{rows[0]}")] for side in (0, 1)]
    return [random.Random(number).sample(side, len(side)) for number, side in enumerate(sides)]


def document(lines, name="text"):
    return Document(name, [[line] for line in lines])
