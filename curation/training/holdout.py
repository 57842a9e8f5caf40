"""Scoring a model without wasting its seed.

The model that serves learns from every known pair. A twin, with the same engine and settings, is fitted without the
held-out headwords and scored on them. A hash chooses that fifth, so every run's twin is kept from the same ones.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from math import comb
from zlib import crc32

from django.db import transaction
from django.db.models import Exists, OuterRef

from curation.dictionary.models import Origin
from curation.dictionary.selectors import known_translations
from curation.dictionary.services import chunks
from curation.pairs.models import Pair
from curation.reports.estimates import FEWEST
from curation.training import archives
from curation.training.models import HeldOutWord, ModelRun
from curation.training.selectors import MACHINES
from inference.evaluation import Fold, make_fold
from inference.lexicon.base import Engine, Evidence, Progress, Proposal, Rule, part_of
from inference.lexicon.engines import create_engine, engine_parts
from inference.lexicon.rules.matching import Matcher, apply_edits
from inference.lexicon.seed import Seed
from inference.text import word_key

# Enough for an interval of two points either way.
MOST_SCORED = 2000
FOLDS = 5
SIGNIFICANCE = 0.05
BASELINES = ("rules", "copy")


@dataclass(frozen=True)
class Comparison:
    """First proposals of two models, on headwords that neither was fitted to."""

    against: int
    headwords: int
    only_new_right: int
    only_old_right: int

    @property
    def p_value(self) -> float:
        """McNemar's exact test, one-sided: how often an equally good model would lose this badly."""
        differ = self.only_new_right + self.only_old_right
        return sum(comb(differ, wins) for wins in range(self.only_new_right + 1)) / 2**differ

    @property
    def is_clearly_worse(self) -> bool:
        return self.p_value < SIGNIFICANCE

    def as_json(self) -> dict[str, float]:
        return asdict(self) | {"p_value": self.p_value, "is_clearly_worse": self.is_clearly_worse}


def measure(run: ModelRun, evidence: Evidence, progress: Progress) -> None:
    """Fit the run's twin and the baselines, and store what they get right."""
    answers: dict[str, list[str]] = {}
    proposed: defaultdict[str, list] = defaultdict(list)
    folds = _folds(evidence)
    for number, fold in enumerate(folds):
        # Of a large fold, the same sample each time.
        sample = sorted(zip(fold.words, fold.answers, strict=True), key=lambda word: crc32(word[0].encode()))
        asked = dict(sample[:MOST_SCORED])
        answers |= asked
        twins = _fit_twins(run, fold.training, part_of(progress, number / len(folds), (number + 1) / len(folds)))
        for name, twin in twins.items():
            proposed[name] += map(_keyed, twin.propose(list(asked), archives.TOP))
    if not (keys := list(answers)):
        return
    origins, rules = _origins(run.pair, keys), _rule_outcomes(evidence.rules, answers)
    words = [
        HeldOutWord(run=run, key=key, origin=origins[key], answers=answers[key], proposals=found, rules=rules[key])
        for key, found in zip(keys, proposed[run.engine], strict=True)
    ]
    run.held_out_count = len(keys)
    run.scores = {
        name: {
            "first": sum(is_right(found, answers[key]) for key, found in zip(keys, lists, strict=True)),
            "five": sum(is_right(found, answers[key], top=5) for key, found in zip(keys, lists, strict=True)),
        }
        for name, lists in proposed.items()
        if len(lists) == len(keys)
    }
    with transaction.atomic():
        run.held_out.all().delete()
        HeldOutWord.objects.bulk_create(words)
        run.save(update_fields=["held_out_count", "scores"])


def compare(new: ModelRun, old: ModelRun) -> Comparison:
    """Both are judged by today's answers. The old run's twin speaks for the headwords that it was scored on."""
    words = list(new.held_out.all())
    before = dict(old.held_out.values_list("key", "proposals"))
    # The old model speaks for itself on words that it has never seen. Only imported ones are a fair test: speakers
    # accept what it proposed, and type where it failed.
    fresh = [word.key for word in words if word.key not in before and word.origin == HeldOutWord.Origin.IMPORT]
    if fresh:
        seen = Seed.of(archives.pairs_learned(old)).translations
        fresh = [key for key in fresh if key not in seen]
        before |= zip(fresh, map(_keyed, archives.load(old).propose(fresh)), strict=True)
    outcomes = [
        (is_right(word.proposals, word.answers), is_right(before[word.key], word.answers))
        for word in words
        if word.key in before
    ]
    return Comparison(old.number, len(outcomes), outcomes.count((True, False)), outcomes.count((False, True)))


def is_right(proposals: Sequence[Sequence], answers: Sequence[str], top: int = 1) -> bool:
    return any(target in answers for target, _probability in proposals[:top])


def _folds(evidence: Evidence) -> list[Fold]:
    """The first fifth, and for a tiny seed as many more as a figure needs, each with a twin of its own."""
    folds = []
    for number in range(FOLDS):
        fold = make_fold(evidence, number, FOLDS)
        if fold.words and fold.training.pairs:
            folds.append(fold)
        if sum(len(each.words) for each in folds) >= FEWEST:
            return folds
    return []


def _fit_twins(run: ModelRun, evidence: Evidence, progress: Progress) -> dict[str, Engine]:
    twin = create_engine(run.engine)
    twin.fit(evidence, seed=run.seed, progress=progress)
    twins = engine_parts(twin) | {run.engine: twin}
    for name in BASELINES:
        if name not in twins:
            twins[name] = create_engine(name)
            twins[name].fit(evidence, seed=run.seed)
    return twins


def _keyed(proposals: Sequence[Proposal]) -> list[tuple[str, float]]:
    return [(word_key(proposal.target), proposal.probability) for proposal in proposals]


def _origins(pair: Pair, keys: Sequence[str]) -> dict[str, str]:
    """One translation that began as a proposal is enough to flatter a model on that headword."""
    origins = Origin.objects.filter(translation=OuterRef("pk"))
    translations = known_translations(pair).annotate(
        imported=Exists(origins.filter(kind=Origin.Kind.IMPORT)),
        proposed=Exists(origins.filter(kind__in=MACHINES)),
    )
    found: dict[str, str] = dict.fromkeys(keys, HeldOutWord.Origin.PEOPLE)
    for chunk in chunks(keys):
        rows = translations.filter(source__pair=pair, source__side="source", source__key__in=chunk)
        for key, imported, proposed in rows.values_list("source__key", "imported", "proposed"):
            if proposed and not imported:
                found[key] = HeldOutWord.Origin.MACHINE
            elif imported and found[key] != HeldOutWord.Origin.MACHINE:
                found[key] = HeldOutWord.Origin.IMPORT
    return found


def _rule_outcomes(rules: Sequence[Rule], answers: Mapping[str, Sequence[str]]) -> dict[str, dict[str, bool]]:
    """Each rule by itself, as a linguist would try it."""
    matcher = Matcher(list(answers))
    outcomes: defaultdict[str, dict[str, bool]] = defaultdict(dict)
    for rule in rules:
        for index, edit in matcher.edits(rule):
            key = matcher.words[index]
            outcomes[key][rule.name] = outcomes[key].get(rule.name) or apply_edits(key, [edit]) in answers[key]
    return outcomes
