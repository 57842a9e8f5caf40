import io
import wave

from django.core.files.uploadedfile import SimpleUploadedFile


def wav(seconds=0.5, rate=8000, channels=1):
    content = io.BytesIO()
    with wave.open(content, "wb") as sound:
        sound.setparams((channels, 2, rate, 0, "NONE", ""))
        sound.writeframes(b"\x10\x02" * channels * int(seconds * rate))
    return content.getvalue()


def upload(content=None):
    return SimpleUploadedFile("word.wav", wav() if content is None else content)
