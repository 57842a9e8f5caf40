"""The paper's settings, by engine name. Importing this does not load torch."""

from dataclasses import dataclass, replace

VOCABULARIES = (33, 35, 40, 50, 80, 100, 300)


@dataclass(frozen=True)
class Settings:
    bidirectional: bool = True
    # The size of each language's byte-pair vocabulary, or None for single characters.
    vocabulary: int | None = None
    # The state that the encoder hands to the decoder. A bidirectional encoder has half of it in each direction.
    units: int = 512
    epochs: int = 120
    batch_size: int = 64
    learning_rate: float = 0.001

    @property
    def is_full_size(self) -> bool:
        return self.units == Settings.units


def _name(model: str, small: bool) -> str:
    return f"{model}-small" if small else model


def bpe_name(vocabulary: int, small: bool) -> str:
    return _name(f"bpe-{vocabulary}", small)


_FULL_SIZE = {
    "bilstm": Settings(),
    "lstm": Settings(bidirectional=False),
    **{bpe_name(size, small=False): Settings(vocabulary=size) for size in VOCABULARIES},
}

PRESETS = _FULL_SIZE | {
    _name(model, small=True): replace(settings, units=128, epochs=20, learning_rate=0.005)
    for model, settings in _FULL_SIZE.items()
}
