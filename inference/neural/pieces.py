"""Cuts words into characters or SentencePiece byte-pair pieces, and numbers them."""

import base64
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import sentencepiece

PADDING, BOUNDARY, UNKNOWN = range(3)
_SPACE = "\u2581"
# SentencePiece counts its unknown, start, end and space symbols in the vocabulary.
_RESERVED_PIECES = 4


@dataclass(frozen=True)
class Tokeniser:
    pieces: list[str]
    # SentencePiece's model in base 64, or nothing for single characters.
    bpe_model: str = ""

    @classmethod
    def learn(cls, words: Sequence[str], vocabulary: int | None) -> Self:
        """A vocabulary too small for the alphabet grows to hold it."""
        alphabet = sorted(set().union(*words))
        if vocabulary is None:
            return cls(alphabet)
        model = io.BytesIO()
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(words),
            model_writer=model,
            model_type="bpe",
            vocab_size=max(vocabulary, len(set(alphabet) - {" "}) + _RESERVED_PIECES),
            hard_vocab_limit=False,
            character_coverage=1.0,
            normalization_rule_name="identity",
            num_threads=1,
            minloglevel=2,
        )
        bpe = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
        pieces = [bpe.id_to_piece(n) for n in range(len(bpe)) if not bpe.is_control(n) and not bpe.is_unknown(n)]
        return cls(pieces, base64.b64encode(model.getvalue()).decode())

    def __len__(self) -> int:
        return UNKNOWN + 1 + len(self.pieces)

    def encode(self, word: Sequence[str]) -> list[int]:
        """Without a byte-pair model, `word` is any sequence of pieces: a word's letters, or a sentence's words."""
        pieces = self._bpe.encode(word, out_type=str) if self.bpe_model else word
        return [self._numbers.get(piece, UNKNOWN) for piece in pieces]

    def piece(self, number: int) -> str:
        return self.pieces[number - UNKNOWN - 1]

    def decode(self, numbers: Iterable[int]) -> str:
        text = "".join(self.piece(number) for number in numbers if number > UNKNOWN)
        return " ".join(text.replace(_SPACE, " ").split())

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {piece: number for number, piece in enumerate(self.pieces, UNKNOWN + 1)}

    @cached_property
    def _bpe(self) -> sentencepiece.SentencePieceProcessor:
        return sentencepiece.SentencePieceProcessor(model_proto=base64.b64decode(self.bpe_model))
