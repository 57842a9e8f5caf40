import regex
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from curation.lookup.models import WordRequest
from curation.pairs.access import Ability, Access
from curation.pairs.services import lock_pair
from curation.wordlists.commonness import in_language
from curation.wordlists.flags import is_obscene
from curation.wordlists.services import want_words
from inference.errors import InputError
from inference.text import clean, word_key

ASKS_A_DAY = 10
ALL_STRANGERS_ASKS_A_DAY = 100
MAX_ASKED_LENGTH = 60
_WORD_OR_PHRASE = regex.compile(r"(?=.*\p{L})[\p{L}\p{M}\p{Cf}'-]+( [\p{L}\p{M}\p{Cf}'-]+){0,3}")
# As if it were about the thousandth commonest word: somebody needs it.
_ASKED_COMMONNESS = 5.0


def ask_speakers(access: Access, spelling: str, address: str) -> None:
    """Put a source word on the list to translate. A restricted word is passed over without a sign."""
    pair, spelling, key = access.pair, clean(spelling), word_key(spelling)
    if len(key) > MAX_ASKED_LENGTH or not _WORD_OR_PHRASE.fullmatch(key):
        raise InputError(_("Ask for a word or a phrase of up to four words, in letters only."))
    today = timezone.localdate()
    stranger = "" if Ability.VISIT in access.abilities else salted_hmac("ask", f"{address} {today}").hexdigest()
    if stranger and is_obscene(pair.source_code, key):
        raise InputError(_("Only members of this dictionary can ask for this word."))
    with transaction.atomic():
        if stranger:
            lock_pair(pair)
            others = WordRequest.objects.filter(pair=pair, day=today).exclude(stranger="").exclude(key=key)
            if others.filter(stranger=stranger).count() >= ASKS_A_DAY or others.count() >= ALL_STRANGERS_ASKS_A_DAY:
                raise InputError(_("The speakers have been asked for enough words today. Please ask again tomorrow."))
        WordRequest.objects.get_or_create(pair=pair, key=key, stranger=stranger, day=today)
    want_words(pair, [spelling], commonness=[max(_ASKED_COMMONNESS, in_language(pair.source_code, spelling))])
