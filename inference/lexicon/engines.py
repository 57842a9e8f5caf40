"""The engines by name. Importing this loads neither torch nor LightGBM."""

from pathlib import Path
from pkgutil import resolve_name

from inference.errors import InputError
from inference.lexicon.base import Engine
from inference.lexicon.paper.presets import PRESETS as PAPER_PRESETS

DEFAULT_ENGINE = "default"

_CLASSES = {
    DEFAULT_ENGINE: "inference.lexicon.ranked.engine:RankedEngine",
    "seq2seq": "inference.lexicon.seq2seq.engine:Seq2SeqEngine",
    "rules": "inference.lexicon.rules.engine:RuleEngine",
    "copy": "inference.lexicon.copying:CopyEngine",
    **dict.fromkeys(PAPER_PRESETS, "inference.lexicon.paper.engine:PaperEngine"),
}

ENGINE_NAMES = tuple(_CLASSES)


def create_engine(name: str) -> Engine:
    settings = [PAPER_PRESETS[name]] if name in PAPER_PRESETS else []
    return _engine_class(name)(*settings)


def load_engine(name: str, folder: Path) -> Engine:
    return _engine_class(name).load(folder)


def engine_parts(engine: Engine) -> dict[str, Engine]:
    """The engines that were fitted as parts of this one, by name. They propose with no further training."""
    return dict(getattr(engine, "parts", {}))


def _engine_class(name: str) -> type[Engine]:
    if name not in _CLASSES:
        raise InputError(f"There is no engine called {name!r}. Choose from: {', '.join(ENGINE_NAMES)}.")
    return resolve_name(_CLASSES[name])
