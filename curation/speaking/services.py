from uuid import uuid4

from django.core.files import File
from django.core.files.base import ContentFile
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.dictionary.models import Recording, Side, Word
from curation.pairs.models import Membership, Pair
from curation.speaking.audio import CONTENT_TYPE, checked_sound
from inference.errors import InputError
from inference.text import word_key


def save_recording(speaker: Membership, upload: File, spelling: str, meaning: str = "") -> Recording:
    """Replaces the speaker's earlier recording of the word, so that a retry leaves one."""
    word = _spoken_word(speaker.pair, spelling, meaning)
    sound = ContentFile(checked_sound(upload))
    # Stored first: the storage may be far away, and on SQLite a transaction makes every other speaker wait.
    stored = Recording()
    stored.file.save(f"{uuid4().hex}.wav", sound, save=False)
    fields = {"file": stored.file.name, "content_type": CONTENT_TYPE, "created_at": timezone.now()}

    return Recording.objects.update_or_create(word=word, speaker=speaker, defaults=fields)[0]


def _spoken_word(pair: Pair, spelling: str, meaning: str) -> Word:
    """Named by its spelling, since a word typed offline has no id yet. The meaning tells homographs apart."""
    words = Word.objects.filter(pair=pair, side=Side.TARGET, key=word_key(spelling), restricted=False).order_by("id")
    if word := words.filter(as_target__source__key=word_key(meaning)).first() or words.first():
        return word
    raise InputError(_("“%(word)s” is not in this dictionary, so its recording was not kept.") % {"word": spelling})
