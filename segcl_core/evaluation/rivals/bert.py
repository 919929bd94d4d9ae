"""BERT (Devlin et al., 2019), or any other encoder of the model hub, with all of its weights fine-tuned."""

from collections.abc import Sequence
from functools import partial
from textwrap import shorten
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils import clip_grad_norm_
from torch.nn.utils.rnn import pad_sequence

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.problem import Outcome, Problem
from segcl_core.evaluation.rivals.memory import require_memory
from segcl_core.evaluation.rivals.on_words import BATCH_SIZE, TextModel, classify, text_epoch_seconds
from segcl_core.support.devices import choose_device
from segcl_core.support.extras import require_extra
from segcl_core.translation import N_

_WEIGHT_DECAY = 0.01
_TIMED = 96  # texts
_BYTES_PER_WEIGHT = 14  # its gradient, Adam's two moments, and a copy in bfloat16
_BYTES_PER_STATE = 64  # kept for the backward pass, for each layer, word piece and hidden unit


class FineTuned(TextModel):
    def __init__(self, name: str, classes: int) -> None:
        super().__init__()
        options = {"num_labels": classes, "ignore_mismatched_sizes": True, "use_safetensors": True}
        self.network = _load("AutoModelForSequenceClassification", name, **options).float()

    def collate(self, texts: Sequence[Tensor], device: torch.device) -> dict[str, Tensor]:
        pieces = pad_sequence(list(texts), batch_first=True, padding_value=-1).to(device)
        padding = self.network.config.pad_token_id or 0
        return {"input_ids": pieces.where(pieces >= 0, padding), "attention_mask": (pieces >= 0).long()}

    def forward(self, batch: dict[str, Tensor]) -> Tensor:
        return self.network(**batch).logits

    def optimisers(self, learning_rate: float) -> list[torch.optim.Optimizer]:
        def clip(*_: object) -> None:
            clip_grad_norm_(self.parameters(), 1.0)

        optimiser = torch.optim.AdamW(self.parameters(), learning_rate, weight_decay=_WEIGHT_DECAY, fused=True)
        optimiser.register_step_pre_hook(clip)
        return [optimiser]


def score(problem: Problem, config: Config, learning_rate: float, model: str, epochs: int, pieces: int) -> Outcome:
    problem.progress(N_("Loading the model"), 0, 0)
    texts = word_pieces(problem.corpus.texts, model, pieces)
    build = partial(fine_tuned, model, texts, problem.task.classes, config)
    return classify(build, texts, problem, config, learning_rate, epochs)


def time_epoch(problem: Problem, config: Config, model: str, epochs: int, pieces: int) -> float:
    texts = word_pieces([problem.texts[row] for row in problem.training_rows], model, pieces)
    return text_epoch_seconds(fine_tuned(model, texts, problem.task.classes, config), texts, _TIMED, config)


def fine_tuned(name: str, texts: Sequence[Tensor], classes: int, config: Config) -> FineTuned:
    """The model, if there is enough memory to train it on these texts."""
    model = FineTuned(name, classes)
    shape = model.network.config
    states = BATCH_SIZE * max(map(len, texts)) * shape.hidden_size * shape.num_hidden_layers
    needed = _BYTES_PER_WEIGHT * model.network.num_parameters() + _BYTES_PER_STATE * states
    require_memory(needed, choose_device(config.device))
    return model


def word_pieces(texts: Sequence[str], name: str, most: int) -> list[Tensor]:
    tokeniser = _load("AutoTokenizer", name)
    limit = min(most, tokeniser.model_max_length, getattr(_load("AutoConfig", name), "max_position_embeddings", most))
    starts = [text[: 50 * limit].encode(errors="replace").decode() for text in texts]  # a lone surrogate becomes "?"
    return [torch.tensor(ids) for ids in tokeniser(starts, truncation=True, max_length=limit)["input_ids"]]


def _load(loader: str, name: str, **options: Any) -> Any:
    """Neither code nor pickled weights are ever loaded from a model."""
    require_extra("contextual", "transformers", "BERT")
    import transformers

    transformers.logging.set_verbosity_error()  # it would warn that the classifier is new
    transformers.logging.disable_progress_bar()
    try:
        return getattr(transformers, loader).from_pretrained(name, trust_remote_code=False, **options)
    except (OSError, ValueError) as error:
        reason = shorten(str(error), 300, placeholder=" …")
        raise SEGCLError(N_("The model {name} cannot be loaded: {error}").format(name=name, error=reason)) from error
