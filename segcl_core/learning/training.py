"""Algorithm 1 of the paper, in mini-batches."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from segcl_core.errors import SEGCLError
from segcl_core.features.batches import TensorGraphs, TextGraph, TrainingBatches, as_store, batches
from segcl_core.learning.ablations import ablated
from segcl_core.learning.encoder import Encoder
from segcl_core.learning.seeding import seeded, stream_seed
from segcl_core.support.memory import memory_advice, return_freed_memory
from segcl_core.translation import N_

_STEPS_PER_FETCH = 50  # on a GPU, which must finish all queued work each time the losses are fetched
_STEPS_PER_CLEANING = 100  # what a step keeps with its batch splits freed blocks, so later steps cannot reuse them

Record = dict[str, float]
"""One step: the epochs done, the losses, and the share of triplets that are `active` (they miss the margin)."""


class Trainer:
    """Each epoch has its own seed, so a resumed training needs only the weights and the state of the optimiser."""

    def __init__(self, encoder: Encoder, batches: TrainingBatches) -> None:
        self.encoder, self.batches, self.config, self.device = encoder, batches, encoder.config, encoder.inputs.device
        rate, decay = self.config.learning_rate, encoder.weight_decay
        self.optimiser = torch.optim.Adam(encoder.parameters(), rate, weight_decay=decay, fused=True)

    @classmethod
    def of(cls, encoder: Encoder, graphs: TensorGraphs) -> Self:
        config, store = encoder.config, as_store(graphs).usable()
        with seeded(stream_seed(config.seed)), memory_advice():
            return cls(
                encoder, TrainingBatches(store, config.batch_size, encoder.inputs.device, partial(_read, encoder))
            )

    def epoch(self, number: int) -> list[Record]:
        self.begin_epoch()
        return [*self.steps(number)]

    def begin_epoch(self) -> None:
        with memory_advice():
            self.encoder.eval().begin_epoch(self.batches)

    def steps(self, epoch: int) -> Iterator[Record]:
        """The steps of one epoch, after `begin_epoch`."""
        done, per_fetch = 0, 1 if self.device.type == "cpu" else _STEPS_PER_FETCH
        with seeded(stream_seed(self.config.seed, epoch + 1), self.device), memory_advice():
            self.encoder.train()
            taken = map(self._step, self.batches.shuffled())
            while some := list(islice(taken, per_fetch)):
                for values in torch.stack([torch.stack([*step.values()]) for step in some]).tolist():
                    if not all(map(math.isfinite, values)):
                        raise SEGCLError(
                            N_("Training diverged: the loss is no longer a number. Lower the learning rate.")
                        )
                    if not (done := done + 1) % _STEPS_PER_CLEANING:
                        return_freed_memory()
                    yield {"epoch": epoch + done / len(self.batches), **dict(zip(some[0], values, strict=True))}

    def _step(self, batch: TextGraph) -> dict[str, Tensor]:
        record = self.encoder.step(batch)
        record["total"].backward()
        self.optimiser.step()
        self.optimiser.zero_grad()
        return {name: value.detach() for name, value in record.items()}


def embed(encoder: Encoder, graphs: TensorGraphs, batch_size: int) -> NDArray[np.float32]:
    """The readout of each text. A text without nodes gets zeros."""
    return readouts(encoder, encoder_batches(encoder, graphs, batch_size)).numpy()


def _read(encoder: Encoder, batch: TextGraph) -> TextGraph:
    return encoder.arrange(ablated(batch, encoder.config))


def encoder_batches(encoder: Encoder, graphs: TensorGraphs, batch_size: int) -> Iterator[TextGraph]:
    return batches(graphs, min(batch_size, 64), encoder.inputs.device, partial(_read, encoder))


@torch.no_grad()
@memory_advice()
def readouts(encoder: Encoder, texts: Iterable[TextGraph]) -> Tensor:
    return torch.cat([encoder.eval().readout(batch).cpu() for batch in texts])
