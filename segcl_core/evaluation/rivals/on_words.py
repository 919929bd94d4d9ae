"""Networks that classify a text from its words. They learn from the labels, and need no parse."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from segcl_core.config import Config
from segcl_core.evaluation.problem import Outcome, Problem
from segcl_core.evaluation.rivals.precision import mixed_precision
from segcl_core.evaluation.task import SEARCHED_TEXTS, VALIDATION_SHARE
from segcl_core.evaluation.timing import now
from segcl_core.evaluation.tokens import without_stop_words
from segcl_core.learning.seeding import seeded, stream_seed
from segcl_core.parsing.languages import Language
from segcl_core.parsing.vectors import load_vectors
from segcl_core.support.devices import choose_device
from segcl_core.support.progress import tracked
from segcl_core.support.sampling import sample_rows
from segcl_core.translation import N_

BATCH_SIZE, MOST_WORDS, EPOCHS = 32, 300, 6
_VECTOR_LENGTH = 6.0  # about that of the GloVe vectors, for which these networks were designed
_SORTED_TOGETHER = 16 * BATCH_SIZE  # texts; a batch then has texts of like length, and little padding
_WARM_UP = 0.1  # of the steps
_WORD_RATE = 0.1  # a word's vector is changed only in the few steps that see it, so its steps are larger
_LEAST_SHARE = 0.2  # of the learning rate that the search chose


class TextModel(nn.Module):
    """A text is a tensor of word numbers. `forward` takes a batch from `collate`, and gives (texts, classes)."""

    def collate(self, texts: Sequence[Tensor], device: torch.device) -> Any:
        raise NotImplementedError

    def loss(self, batch: Any, labels: Tensor) -> Tensor:
        return cross_entropy(self(batch), labels)

    def optimisers(self, learning_rate: float) -> list[torch.optim.Optimizer]:
        raise NotImplementedError


class WordModel(TextModel):
    """The word vectors start as `vectors`, and are trained too. Row 0 is the padding."""

    reads_stop_words = True

    def __init__(self, vectors: Tensor, classes: int) -> None:
        super().__init__()
        self.words = nn.Embedding.from_pretrained(vectors.clone(), freeze=False, padding_idx=0, sparse=True)

    def optimisers(self, learning_rate: float) -> list[torch.optim.Optimizer]:
        layers = [weights for weights in self.parameters() if weights is not self.words.weight]
        return [
            torch.optim.Adam(layers, learning_rate, fused=True),
            torch.optim.SparseAdam([self.words.weight], _WORD_RATE),
        ]


def step_count(texts: int, epochs: int) -> int:
    return epochs * math.ceil(texts / BATCH_SIZE)


def training_steps(
    model: TextModel, texts: Sequence[Tensor], labels: Tensor, learning_rate: float, epochs: int, mixed: bool = True
) -> Iterator[None]:
    """Yield after each step. The learning rate rises during the warm-up, and then falls to zero."""
    device, steps = next(model.parameters()).device, step_count(len(texts), epochs)
    optimisers = model.optimisers(learning_rate)

    def share(step: int) -> float:
        return min(1, (step + 1) / (_WARM_UP * steps), (1 - step / steps) / (1 - _WARM_UP))

    schedules = [torch.optim.lr_scheduler.LambdaLR(optimiser, share) for optimiser in optimisers]
    model.train()
    for _ in range(epochs):
        parts = torch.randperm(len(texts)).split(_SORTED_TOGETHER)
        batches = [rows for part in parts for rows in _by_length(texts, part.tolist())]
        for number in torch.randperm(len(batches)).tolist():
            rows = batches[number]
            with mixed_precision(device) if mixed else nullcontext():
                loss = model.loss(model.collate([texts[row] for row in rows], device), labels[rows].to(device))
            loss.backward()
            for optimiser, schedule in zip(optimisers, schedules, strict=True):
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()
            yield


@torch.no_grad()
def predictions(model: TextModel, texts: Sequence[Tensor]) -> Iterator[tuple[list[int], Tensor]]:
    """For each batch, the rows of its texts and their classes."""
    device = next(model.eval().parameters()).device
    for rows in _by_length(texts, range(len(texts))):
        with mixed_precision(device):
            logits = model(model.collate([texts[row] for row in rows], device))
        yield rows, logits.argmax(dim=1).cpu()


def _by_length(texts: Sequence[Tensor], rows: Sequence[int]) -> list[list[int]]:
    rows = sorted(rows, key=lambda row: len(texts[row]))
    return [rows[start : start + BATCH_SIZE] for start in range(0, len(rows), BATCH_SIZE)]


def on_words(kind: type[WordModel], problem: Problem, config: Config, learning_rate: float) -> Outcome:
    """`learning_rate` is for as many texts as the search trains on. More texts take more steps, so smaller ones."""
    learning_rate *= min(1, max(_LEAST_SHARE, SEARCHED_TEXTS * (1 - VALIDATION_SHARE) / len(problem.task.train)))
    texts, vectors = numbered_words(problem, kind.reads_stop_words)
    return classify(lambda: kind(vectors, problem.task.classes), texts, problem, config, learning_rate, EPOCHS)


def classify(
    build: Callable[[], TextModel],
    texts: Sequence[Tensor],
    problem: Problem,
    config: Config,
    learning_rate: float,
    epochs: int,
) -> Outcome:
    task, device = problem.task, choose_device(config.device)
    with seeded(stream_seed(config.seed), device):
        model, labels = build().to(device), torch.from_numpy(task.labels[task.train])
        steps = training_steps(model, [texts[row] for row in task.train], labels, learning_rate, epochs)
        deque(tracked(steps, N_("Training"), step_count(len(labels), epochs), problem.progress), maxlen=0)
    predicted, batches = np.zeros_like(task.test), predictions(model, [texts[row] for row in task.test])
    for rows, classes in tracked(batches, N_("Scoring"), step_count(len(task.test), 1), problem.progress):
        predicted[rows] = classes.numpy()
    return problem.score_classes(predicted)


def numbered_words(problem: Problem, stop_words: bool = True) -> tuple[list[Tensor], Tensor]:
    """Each text's first words as rows of a table, and that table: spaCy's vectors, centred and of one length.

    A word that spaCy lacks gets a short random vector if two training texts have it, and is left out otherwise.
    """
    whole = problem.words if stop_words else without_stop_words(problem.words, problem.language)
    texts = [words[:MOST_WORDS] for words in whole]
    counts = Counter(word for row in problem.task.train for word in dict.fromkeys(texts[row]))
    words = list(dict.fromkeys([*counts, *(word for text in texts for word in text)]))
    vectors = torch.from_numpy(load_vectors(cast(Language, problem.language), "full", problem.progress).lookup(words))
    is_known = vectors.any(dim=1)
    centre = vectors[: len(counts)].sum(dim=0) / is_known[: len(counts)].sum().clamp(min=1)
    vectors = _VECTOR_LENGTH * normalize(vectors - centre)
    unknown = np.random.default_rng(0).uniform(-0.25, 0.25, (int((~is_known).sum()), vectors.shape[1]))
    vectors[~is_known] = torch.from_numpy(unknown).float()
    kept = [row for row, known in enumerate(is_known.tolist()) if known or counts[words[row]] > 1]
    numbers = {words[row]: number for number, row in enumerate(kept, start=1)}
    numbered = [torch.tensor([numbers[word] for word in text if word in numbers] or [0]) for text in texts]
    return numbered, torch.cat([vectors.new_zeros(1, vectors.shape[1]), vectors[kept]])


def text_epoch_seconds(model: TextModel, texts: Sequence[Tensor], most: int, config: Config) -> float:
    """Time a sample of `most` texts, and scale it to all of them. Like the graph networks, it runs in float32."""

    def seconds(count: int) -> float:
        some = [texts[row] for row in sample_rows(len(texts), count)]
        start = now(device)
        deque(training_steps(model, some, torch.arange(len(some)) % 2, 1e-5, epochs=1, mixed=False), maxlen=0)
        return (now(device) - start) * len(texts) / len(some)

    model.to(device := choose_device(config.device))
    seconds(BATCH_SIZE // 4)
    return seconds(most)
