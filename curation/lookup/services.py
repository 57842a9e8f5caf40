from django.db import connection, transaction

from curation.dictionary.keys import sort_key
from curation.dictionary.models import Side, Word
from curation.dictionary.services import chunks
from curation.pairs.models import Pair


def resort(pair: Pair) -> None:
    """Put both languages' words in the order of the pair's alphabets."""
    for side, alphabet in (Side.SOURCE, pair.source_alphabet), (Side.TARGET, pair.target_alphabet):
        rows = Word.objects.filter(pair=pair, side=side).values_list("id", "key", "sort_key").iterator()
        moved = [(new, pk) for pk, key, old in rows if (new := sort_key(key, alphabet)) != bytes(old)]
        for chunk in chunks(moved, 10_000):
            # bulk_update builds a CASE with a branch for each row, which takes many times as long.
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.executemany("UPDATE dictionary_word SET sort_key = %s WHERE id = %s", chunk)
