"""What a classifier learns from and gives back. Importing this does not load scikit-learn."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from inference.errors import InputError

# A text and its label.
Example = tuple[str, str]

MAX_LABELS = 100
MAX_TRAINING_CHARACTERS = 10_000_000
# Only this much of a line is read.
LONGEST_LINE = 20_000


class Engine(StrEnum):
    DEFAULT = "default"
    WORDS = "naive-bayes"
    PHRASES = "naive-bayes-phrases"


class Doubt(StrEnum):
    NONE = ""
    SHORT = auto()
    # Too many of its words are new: it may be in a language that was never learned.
    UNFAMILIAR = auto()
    # Another label is nearly as likely.
    CLOSE = auto()
    # So little is known of the likeliest language that any strange text would be taken for it.
    SCANT = auto()


@dataclass(frozen=True)
class Verdict:
    """The probability takes for granted that one of the learned labels is right. A blank line has a blank label."""

    label: str
    probability: float
    doubt: Doubt


@dataclass
class Language:
    """All that is known of one language."""

    lines: Sequence[str] = ()
    counts: Mapping[str, int] = field(default_factory=dict)
    # Spellings from dictionaries, of unknown frequency.
    words: Collection[str] = ()
    # wordfreq's name for it.
    frequency_list: str | None = None


@dataclass(frozen=True)
class LabelScore:
    label: str
    examples: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class HeldOut:
    """How the training examples were labelled by models that had not seen them."""

    tested: int
    accuracy: float
    # The accuracy of always giving the commonest label.
    baseline: float
    labels: list[LabelScore]


def check_examples(examples: Sequence[Example], engine: str) -> None:
    if engine not in list(Engine):
        raise InputError(f"There is no classifier called {engine!r}. Choose from: {', '.join(Engine)}.")
    if not 2 <= len({label for _text, label in examples}) <= MAX_LABELS:
        raise InputError(f"The examples must have from 2 to {MAX_LABELS} different labels.")
    if sum(len(text) for text, _label in examples) > MAX_TRAINING_CHARACTERS:
        raise InputError(f"The examples may have at most {MAX_TRAINING_CHARACTERS:,} characters.")
