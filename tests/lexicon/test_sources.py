import numpy as np
import pytest

from inference.lexicon.base import no_progress
from inference.lexicon.ranked.affixes import Affixes, Families
from inference.lexicon.ranked.candidates import CandidateTable, Clue, Source
from inference.lexicon.ranked.ranker import Ranker
from inference.lexicon.ranked.sources.accents import MAX_GUESSES, AccentSource
from inference.lexicon.ranked.sources.analogy import AnalogyModel, AnalogySource, find_analogies
from inference.lexicon.ranked.sources.frequencies import FrequencySource, related_languages
from inference.lexicon.ranked.sources.spacing import SpacingSource
from inference.lexicon.seed import Seed
from tests.lexicon import toy

SPANISH = (
    "casa agua tiempo hombre mujer mundo vida noche trabajo ciudad pueblo madre padre amigo libro puerta fuego tierra "
    "cabeza nombre dinero guerra cuerpo camino escuela"
)


class Copies(Source):
    name = "copies"

    def suggest(self, table):
        return [{word: Clue(())} for word in table.words]


def test_analogy_answers_a_prefix_with_a_suffix():
    roots = dict(zip(toy.ROOTS[:40], toy.ROOTS[40:], strict=False))
    *taught, new = roots
    seed = Seed.of(
        [*roots.items()]
        + [("di" + root, "ta" + roots[root]) for root in taught]
        + [("ber" + root, roots[root] + "an") for root in taught[:10]]
    )
    families = Families(Affixes(seed.translations), seed.translations)
    entries = {word: dict.fromkeys(targets, 1.0) for word, targets in seed.translations.items()}
    source = AnalogySource(AnalogyModel(find_analogies(seed, families, entries)), families, entries)
    found = CandidateTable(["ber" + new, "di" + new], [source]).suggestions["analogy"]
    assert [next(iter(clues)) for clues in found] == [roots[new] + "an", "ta" + roots[new]]


def test_accents_are_guessed_for_a_word_that_no_text_has():
    seed = Seed.of((root, root.replace("ka", "ká")) for root in toy.ROOTS)
    table = CandidateTable(["mukalinu", "ka" * 100], [Copies(), AccentSource({}, {}, seed, seed)])
    assert table.targets[:2] == ["mukalinu", "mukálinu"]
    assert table.columns["accents: share by letters"][1] > 0.8
    assert len(table.targets) < MAX_GUESSES


def test_an_affix_that_the_seed_sometimes_sets_apart_is_tried_both_ways():
    apart = [(f"di{root}", f"di {root}") for root in toy.ROOTS[:5]] + [(f"{r}nya", f"{r}'e") for r in toy.ROOTS[:5]]
    seed = Seed.of([*toy.pairs(toy.ROOTS), *apart, ("kebon", "ke bon")])
    table = CandidateTable(["dijupuk", "di tulis", "bukune", "dia", "kepapat"], [Copies(), SpacingSource(seed)])
    assert list(map(list, table.suggestions["spacing"])) == [["di jupuk"], ["ditulis"], ["bukun'e"], [], []]


def test_evidence_is_shared_with_other_spellings_of_the_same_words_candidates():
    class Attested(Source):
        name, score_names = "attested", ("share",)

        def suggest(self, table):
            others = dict.fromkeys(["di jupuk", "dijúpuk", "dijupok", "ditulis"], Clue((0,)))
            return [{"dijupuk": Clue((0.5,)), "barred": Clue((1,))} | others, {"di jupuk": Clue((0,))}]

    table = CandidateTable(["diambil", "lain"], [Attested()], barred={"diambil": ["barred"]})

    def supported(column):
        return [target for target, value in zip(table.targets, table.columns[column], strict=True) if value]

    assert supported("attested: share") == ["dijupuk"]
    assert supported("attested: pooled") == ["dijupuk", "di jupuk", "dijúpuk"]
    assert supported("attested: with cousins") == ["dijupuk", "di jupuk", "dijúpuk", "dijupok"]


def test_the_seeds_language_is_recognised_and_a_made_up_one_is_not():
    assert related_languages(Seed.of((word, word + "x") for word in SPANISH.split()))[0] == "es"
    assert related_languages(Seed.of(toy.pairs(toy.ROOTS))) == []
    table = CandidateTable(["casa", "escoba", "mukalinu"], [FrequencySource(["es"])])
    common, rare, unlisted = table.columns["frequency: headword in es"]
    assert common > rare > unlisted == 0


@pytest.mark.parametrize("rows", [2, 10, 54, 602])
def test_a_words_probabilities_are_the_same_to_the_last_digit_in_any_batch(rows):
    features = np.random.default_rng(0).normal(size=(1200, 105)).astype(np.float32)
    owners = np.arange(1200) // 2
    ranker = Ranker.fit(list(map(str, range(105))), features[:80], owners[:80], features[:80, 0] > 0, 0, no_progress)
    together = ranker.probabilities(features, owners)
    assert ranker.probabilities(features[-rows:], owners[:rows]).tolist() == together[-rows:].tolist()


def test_a_feature_that_never_varied_in_training_sways_nothing():
    owners, right = np.repeat(np.arange(40), 2), np.tile([True, False], 40)
    features = np.column_stack([right, np.zeros(80)]).astype(np.float32)
    ranker = Ranker.fit(["telling", "silent"], features, owners, right, 0, no_progress)
    usual = ranker.probabilities(features[:2], owners[:2])
    assert usual[0] > 0.8 > 0.2 > usual[1]
    assert ranker.probabilities(np.float32([[1, 0], [0, 5]]), owners[:2]) == pytest.approx(usual)
