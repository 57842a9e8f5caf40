"""Sentence vectors from a pretrained BERT, which stays as it is: the mean of its last layer."""

import os
from collections.abc import Sequence
from importlib.util import find_spec

import torch
from torch import Tensor

from inference.errors import InputError
from inference.neural.training import best_device

DEFAULT_MODEL = "google-bert/bert-base-multilingual-cased"
MODEL_VARIABLE = "LEXSPHERE_BERT_MODEL"
SENTENCES_AT_ONCE = 32
MOST_PIECES = 256


class Bert:
    def __init__(self, name: str = "") -> None:
        """`name` is a Hugging Face model or a folder."""
        if not find_spec("transformers"):
            raise InputError("This engine needs the extra `bert`. Run: .venv/bin/python -m pip install -e '.[bert]'")
        from transformers import AutoModel, AutoTokenizer, logging

        self.name = name or os.environ.get(MODEL_VARIABLE) or DEFAULT_MODEL
        # Or it lists the weights of the pretraining heads, which are not needed.
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            self.tokeniser = AutoTokenizer.from_pretrained(self.name)
            self.model = AutoModel.from_pretrained(self.name, use_safetensors=True).to(best_device()).eval()
        except (OSError, ValueError) as error:
            message = f"The model {self.name} could not be loaded. {MODEL_VARIABLE} can name another, or a folder."
            raise InputError(message) from error
        self.size: int = self.model.config.hidden_size

    @torch.no_grad()
    def vectors(self, sentences: Sequence[str]) -> Tensor:
        vectors = torch.empty(len(sentences), self.size)
        order = sorted(range(len(sentences)), key=lambda number: len(sentences[number]))
        longest = min(MOST_PIECES, self.model.config.max_position_embeddings)
        for start in range(0, len(order), SENTENCES_AT_ONCE):
            batch = order[start : start + SENTENCES_AT_ONCE]
            inputs = self.tokeniser(
                [sentences[n] for n in batch], padding=True, truncation=True, max_length=longest, return_tensors="pt"
            ).to(self.model.device)
            is_real = inputs["attention_mask"][:, :, None]
            vectors[batch] = ((self.model(**inputs).last_hidden_state * is_real).sum(1) / is_real.sum(1)).float().cpu()
        return vectors
