"""The sentence translators by name. Importing this loads neither torch nor LightGBM."""

from pkgutil import resolve_name

from inference.errors import InputError
from inference.sentences.base import Translator

DEFAULT_TRANSLATOR = "default"
TRANSFER = "transfer"

_CLASSES = {
    DEFAULT_TRANSLATOR: "inference.sentences.selection.translator:SelectionTranslator",
    "word-by-word": "inference.sentences.word_by_word:WordByWord",
    TRANSFER: "inference.sentences.transfer.translator:TransferTranslator",
    "lstm": "inference.sentences.neural.engines:LstmTranslator",
    "transformer": "inference.sentences.neural.engines:TransformerTranslator",
    "convolutional": "inference.sentences.neural.engines:ConvolutionalTranslator",
    "convolutional-tfidf": "inference.sentences.neural.engines:TfidfTranslator",
    "convolutional-bert": "inference.sentences.neural.engines:BertTranslator",
}

TRANSLATOR_NAMES = tuple(_CLASSES)


def translator_class(name: str) -> type[Translator]:
    if name not in _CLASSES:
        raise InputError(f"There is no translator called {name!r}. Choose from: {', '.join(TRANSLATOR_NAMES)}.")
    return resolve_name(_CLASSES[name])
