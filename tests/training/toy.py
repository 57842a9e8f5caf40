"""A made-up language in which a final -a becomes -o, and the steps that most training tests take."""

import random
from itertools import product

from curation.dictionary.models import Status, Translation
from curation.pairs.services import create_pair
from curation.training import services
from curation.wordlists.services import want_words
from tests.helpers import add_translations, run_jobs

WORDS = ["".join(letters) for letters in product("bdgklmnpst", "aiou", "bdgklmnpst", "aaiu")]
WORDS = sorted(set(WORDS))
random.Random(0).shuffle(WORDS)
NEW = ["lalana", "gigiga", "dudulu"]


def translate(word):
    return word[:-1] + "o" if word.endswith("a") else word


def pairs(start, stop):
    return [(word, translate(word)) for word in WORDS[start:stop]]


def train(pair, engine=None):
    if engine:
        services.configure(pair, by=None, engine=engine)
    services.start_training(pair)
    run_jobs()
    return pair.runs.first()


def trained(pair, size=15, engine="rules", wanted=NEW):
    """The first run of a pair that has a seed and words to translate."""
    services.configure(pair, by=None, engine=engine)
    add_translations(pair, pairs(0, size))
    want_words(pair, wanted, by=None)
    return train(pair)


def proposed(pair, word):
    translations = Translation.objects.filter(pair=pair, source__spelling=word, status=Status.PROPOSED)
    return list(translations.order_by("-probability", "id").values_list("target__spelling", flat=True))


def lender(source, target, spellings, **fields):
    pair = create_pair(source, target, **({"lends_to_models": True} | fields))
    add_translations(pair, spellings)
    return pair
