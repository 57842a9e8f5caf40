"""The sentence engines as the pages name them."""

from django.utils.translation import gettext_lazy as _

from inference.sentences.translators import DEFAULT_TRANSLATOR, TRANSFER

WORD_BY_WORD = "word-by-word"

_LABELS = {
    DEFAULT_TRANSLATOR: _("Default"),
    WORD_BY_WORD: _("Word by word"),
    TRANSFER: _("Grammar transfer"),
    "lstm": _("LSTM with attention"),
    "transformer": _("Transformer"),
    "convolutional": _("Convolutional"),
    "convolutional-tfidf": _("Convolutional, on TF-IDF"),
    "convolutional-bert": _("Convolutional, on BERT"),
}


def translator_label(engine: str) -> str:
    return str(_LABELS.get(engine, engine))
