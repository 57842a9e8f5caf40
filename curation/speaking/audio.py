"""The one kind of sound that is stored: PCM WAV, which every browser plays and language archives accept."""

import io
import wave

from django.core.files import File
from django.utils.translation import gettext as _

from inference.errors import InputError

CONTENT_TYPE = "audio/wav"
MAX_SECONDS = 10
MIN_SECONDS = 0.1
# Room for the longest recording in studio quality: two channels of 24 bits at 48 kHz.
MAX_BYTES = 3 * 2**20
SAMPLE_RATES = range(8_000, 96_001)


def checked_sound(upload: File) -> bytes:
    """The upload's samples under a fresh header, so that nothing else in the file is ever stored or served."""
    if upload.size > MAX_BYTES:
        raise InputError(_("A recording may be at most %(size)d MB.") % {"size": MAX_BYTES // 2**20})
    unreadable = InputError(_("A recording must be an uncompressed WAV file with one or two channels."))
    try:
        with wave.open(io.BytesIO(upload.read())) as sound:
            channels, width, rate = sound.getparams()[:3]
            if channels > 2 or width > 4 or rate not in SAMPLE_RATES:
                raise unreadable
            samples = sound.readframes(min(sound.getnframes(), MAX_BYTES))
    # The chunk reader raises RuntimeError for a chunk that claims to be longer than the file.
    except (wave.Error, EOFError, RuntimeError) as error:
        raise unreadable from error
    # Counted from the samples, since a header can claim any length.
    frames = len(samples) // (channels * width)
    if frames < MIN_SECONDS * rate:
        raise InputError(_("This recording is too short to hold a word."))
    if frames > MAX_SECONDS * rate:
        raise InputError(_("A recording may last at most %(seconds)d seconds.") % {"seconds": MAX_SECONDS})
    rewritten = io.BytesIO()
    with wave.open(rewritten, "wb") as sound:
        sound.setparams((channels, width, rate, frames, "NONE", ""))
        sound.writeframes(samples[: frames * channels * width])
    return rewritten.getvalue()
