from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.evaluation import Score, make_fold
from inference.lexicon.base import Evidence
from inference.lexicon.engines import create_engine, load_engine
from inference.lexicon.paper.engine import PaperEngine, rate_factor
from inference.lexicon.paper.presets import PRESETS, VOCABULARIES, Settings
from inference.neural.pieces import Tokeniser
from tests.experiments.samples import PAIRS


def test_the_presets_have_the_papers_settings():
    assert create_engine("lstm").settings == Settings(False, None, 512, 120, 64, 0.001)
    assert [create_engine(f"bpe-{size}").settings.vocabulary for size in VOCABULARIES] == [33, 35, 40, 50, 80, 100, 300]
    assert [rate_factor(epoch, 120) for epoch in (0, 14.9, 15, 16.5)] == pytest.approx([1, 1, 0.99, 0.9801])


@pytest.mark.parametrize("name", ["bilstm", "lstm", "bpe-33"])
def test_a_model_learns_a_regular_change_and_survives_saving(name, tmp_path):
    fold = make_fold(Evidence(PAIRS), 0)
    # Half the usual vocabulary, for half the usual alphabet.
    vocabulary = PRESETS[name].vocabulary and 16
    tiny = replace(PRESETS[name], units=64, epochs=50, batch_size=32, learning_rate=0.01, vocabulary=vocabulary)
    engine = PaperEngine(tiny)
    engine.fit(fold.training)
    engine.save(tmp_path)
    proposals = load_engine(name, tmp_path).propose(fold.words)
    score = Score.of(fold.ranks(proposals))
    assert score.first / score.total > 0.7
    assert proposals == engine.propose(fold.words)
    assert [len(each) for each in engine.propose(["", "水", "a" * 201], top=1)] == [0, 1, 0]


def test_padding_does_not_change_a_words_proposals():
    engine = PaperEngine(Settings(units=16, epochs=10, learning_rate=0.03))
    engine.fit(Evidence(PAIRS))
    short, long = engine.source.encode("bama"), engine.source.encode("bamabamuk")
    alone, padded = (engine.network.search(batch, 3, 12)[1][0] for batch in ([short], [short, long]))
    assert alone == pytest.approx(padded, rel=1e-4)
    assert any(alone)


@given(
    st.lists(st.from_regex(r"[a-zé'水]{1,6}( [a-z]{1,3})?", fullmatch=True), min_size=1, max_size=12),
    st.sampled_from([None, 5, 33, 300]),
)
def test_tokens_spell_the_word_again_whatever_the_alphabet(words, vocabulary):
    tokeniser = Tokeniser.learn(words, vocabulary)
    assert [tokeniser.decode(tokeniser.encode(word)) for word in words] == words
