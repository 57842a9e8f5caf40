"""Training a classifier, asking it, and keeping it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import softmax

from inference.classification import calibration
from inference.classification.base import Doubt, Engine, Example, HeldOut, Language, Verdict, check_examples
from inference.classification.features import Texts
from inference.classification.labels import code_of_label, is_spoken
from inference.classification.languages import WordEvidence
from inference.classification.linear import NaiveBayes, Regression
from inference.classification.vocabulary import Vocabulary
from inference.frequencies import frequencies, list_language
from inference.lexicon.base import Progress, no_progress
from inference.lexicon.storage import read_json, write_json

SURE = 0.8
FEWEST_LETTERS = 12
_SCANT_NOVELTY = 0.8
_BATCH_CHARACTERS = 1_000_000
# Beside the evidence of words, which carries over better to other kinds of text.
_REGRESSION_WEIGHT = 0.7
# Turns that evidence into log odds. Fitted on short text of other kinds than the training text.
_LANGUAGE_SCALE = 2.0

Model = NaiveBayes | Regression | WordEvidence


@dataclass
class Classifier:
    labels: list[str]
    models: list[Model]
    # One for each label where labels are languages, and otherwise one for all.
    vocabularies: list[Vocabulary]
    # Probabilities are softmax(scale * scores + bias), and the label is the one with the most probability * favour.
    scale: float
    bias: list[float]
    favour: list[float]
    held_out: HeldOut | None = None
    # A line with more strangeness than this is unfamiliar.
    strangest: float = 3.0

    @classmethod
    def train(
        cls,
        examples: Sequence[Example],
        engine: str = Engine.DEFAULT,
        *,
        measure: bool = False,
        progress: Progress = no_progress,
    ) -> Self:
        """With `measure`, `held_out` is set even where the probabilities need no cross-validation."""
        check_examples(examples, engine)
        lines, given = zip(*dict.fromkeys(examples), strict=True)
        labels, texts = sorted(set(given)), Texts(lines)
        answers = _answers(given, labels)
        languages = _languages_named(labels, texts, answers) if engine == Engine.DEFAULT else None
        fit = _fitter(Engine(engine), languages)
        models = fit(texts, answers)
        vocabularies = models[0].vocabularies if languages else [Vocabulary.of(Language(), texts)]  # type: ignore[union-attr]
        self = cls(labels, models, vocabularies, _LANGUAGE_SCALE, [0.0] * len(labels), [1.0] * len(labels))
        needs_calibrating = not (languages and all(language.frequency_list for language in languages))
        if measure or needs_calibrating:
            scores, truth = calibration.cross_validate(
                texts, answers, lambda *training: partial(_scores, fit(*training)), progress
            )
            if isinstance(models[0], Regression):
                self.scale, self.bias = calibration.fit(scores, truth, usual=4, most=50, with_bias=True)
                # Plain best guesses would neglect a rare label. This is close to the best for the mean F1 of all.
                self.favour = (answers.mean(0) ** -0.5).tolist()
            elif needs_calibrating:
                self.scale, self.bias = calibration.fit(
                    scores, truth, usual=self.scale, most=self.scale if languages else 50
                )
            self.held_out = calibration.held_out(labels, answers, truth, self._choose(scores)[0])
        return self

    @classmethod
    def of_languages(cls, languages: Mapping[str, Language]) -> Self:
        """An identifier that can also learn a language from a dictionary, word counts or a frequency list alone."""
        labels, known = list(languages), list(languages.values())
        texts = Texts(line for language in known for line in language.lines)
        answers = _answers([label for label in labels for _line in languages[label].lines], labels)
        model = WordEvidence.fit(texts, answers, known)
        return cls(labels, [model], model.vocabularies, _LANGUAGE_SCALE, [0.0] * len(labels), [1.0] * len(labels))

    @property
    def frequency_lists(self) -> list[str]:
        return [each.frequency_list for each in self.vocabularies if each.frequency_list]

    def classify(self, lines: Sequence[str], *, progress: Progress = no_progress) -> list[Verdict]:
        verdicts: list[Verdict] = []
        batches = np.cumsum([len(line) + 100 for line in lines]) // _BATCH_CHARACTERS
        for size in np.unique(batches, return_counts=True)[1]:
            texts = Texts(lines[len(verdicts) : len(verdicts) + size])
            chosen, probabilities = self._choose(_scores(self.models, texts))
            verdicts += map(self._verdict, chosen.tolist(), probabilities.tolist(), texts.words, map(len, texts.tokens))
            progress(len(verdicts) / len(lines))
        return verdicts

    def _choose(self, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        probabilities = softmax(self.scale * scores + self.bias, axis=1)
        chosen = (probabilities * self.favour).argmax(1)
        return chosen, probabilities[np.arange(len(chosen)), chosen]

    def _verdict(self, chosen: int, probability: float, words: dict[str, bool], tokens: int) -> Verdict:
        if not tokens:
            return Verdict("", 0.0, Doubt.SHORT)
        vocabulary, doubt = self.vocabularies[chosen % len(self.vocabularies)], Doubt.NONE
        if sum(map(len, words)) < FEWEST_LETTERS:
            doubt = Doubt.SHORT
        elif vocabulary.strangeness(words) > self.strangest:
            doubt = Doubt.UNFAMILIAR
        elif probability < SURE:
            doubt = Doubt.CLOSE
        elif len(self.vocabularies) > 1 and vocabulary.novelty > _SCANT_NOVELTY:
            doubt = Doubt.SCANT
        return Verdict(self.labels[chosen], probability, doubt)

    def save(self, folder: Path) -> None:
        settings = {name: getattr(self, name) for name in ("labels", "scale", "bias", "favour")}
        names = [type(model).__name__ for model in self.models]
        write_json(folder / "classifier.json", [settings, names, list(map(asdict, self.vocabularies))])
        for name, model in zip(names, self.models, strict=True):
            arrays = {key: np.ascontiguousarray(value) for key, value in vars(model).items() if key != "vocabularies"}
            save_file(arrays, folder / f"{name}.safetensors")

    @classmethod
    def load(cls, folder: Path) -> Self:
        settings, names, stored = read_json(folder / "classifier.json")
        vocabularies = [Vocabulary(**each) for each in stored]
        makers: dict[str, Callable[..., Model]] = {
            "NaiveBayes": NaiveBayes,
            "Regression": Regression,
            "WordEvidence": partial(WordEvidence, vocabularies),
        }
        models = [makers[name](**load_file(folder / f"{name}.safetensors")) for name in names]
        return cls(models=models, vocabularies=vocabularies, **settings)


def _answers(given: Sequence[str], labels: list[str]) -> np.ndarray:
    return np.eye(len(labels), dtype=np.float32)[list(map(labels.index, given))]


def _fitter(engine: Engine, languages: list[Language] | None) -> Callable[[Texts, np.ndarray], list[Model]]:
    def fit(texts: Texts, answers: np.ndarray) -> list[Model]:
        if engine != Engine.DEFAULT:
            return [NaiveBayes.fit(texts, answers, longest_phrase=1 if engine == Engine.WORDS else 3)]
        regression = Regression.fit(texts, answers)
        return [WordEvidence.fit(texts, answers, languages), regression] if languages else [regression]

    return fit


def _scores(models: list[Model], texts: Texts) -> np.ndarray:
    first, *others = (model.scores(texts) for model in models)
    return first + _REGRESSION_WEIGHT * sum(others)


def _languages_named(labels: list[str], texts: Texts, answers: np.ndarray) -> list[Language] | None:
    """None unless the labels are languages. The texts must bear that out: `no` and `cat` may mean other things."""
    codes = list(map(code_of_label, labels))
    words = [[word for line in texts.only(column).words for word in line] for column in answers.T]

    def share_listed(name: str, label: int) -> float:
        return sum(map(frequencies(name).__contains__, words[label])) / max(1, len(words[label]))

    unspoken = [label for label, code in enumerate(codes) if not is_spoken(code)]
    languages = [Language() for _label in labels]
    for label, code in enumerate(codes):
        if name := code and list_language(code):
            share = share_listed(name, label)
            if share > 0.6 and all(share > share_listed(name, other) + 0.05 for other in unspoken):
                languages[label].frequency_list = name
    return languages if not unspoken or any(language.frequency_list for language in languages) else None
