"""The demo pair, which shows the whole loop with no file and no network."""

from importlib.resources import files

from django.db import transaction

from curation.accounts.models import User
from curation.imports.services import import_bytes
from curation.pairs.models import Licence, Pair
from curation.pairs.people import invite
from curation.pairs.services import create_pair
from curation.wordlists.commonness import from_rank
from curation.wordlists.services import want_words
from inference.errors import InputError

_DATA = files("curation.starters") / "data"
_CREDIT = "LexSphere demo, not checked by any speaker"
_ALPHABET = "a b c d e f g h i j k l m n ng ny o p q r s t u v w x y z"


@transaction.atomic
def load_demo(by: User) -> Pair:
    """Its import starts the first training. A second call returns the same pair."""
    try:
        pair = create_pair("ind", "min", creator=by, is_demo=True, target_alphabet=_ALPHABET)
    except InputError:
        return Pair.objects.get(source_code="ind", target_code="min", is_demo=True)
    seed = _DATA / "demo_pairs.csv"
    import_bytes(pair, seed.read_bytes(), seed.name, by=by, licence=Licence.CC0, credit=_CREDIT, model_written=True)
    words = (_DATA / "demo_words.txt").read_text(encoding="utf-8").split()
    # Their order stands in for a frequency list, which would take longer to load than all the rest.
    want_words(pair, words, by=by, commonness=[from_rank(100 + 10 * place) for place in range(len(words))])
    invite(pair, by)
    return pair
