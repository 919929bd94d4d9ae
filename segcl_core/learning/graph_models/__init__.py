"""Other graph networks, for comparison. All are trained on the same batches as SE-GCL."""

from collections.abc import Callable

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from segcl_core.config import Config
from segcl_core.features.batches import GraphStore, TextGraph, TrainingBatches, batches, text_mean
from segcl_core.features.node_inputs import Inputs, NodeInputs
from segcl_core.learning.seeding import seeded, stream_seed
from segcl_core.support.devices import choose_device
from segcl_core.support.memory import memory_advice

_MOST_INPUTS = 300  # the leading axes; as wide as the paper preset's


class GraphModel(NodeInputs):
    """`forward` gives a row for each node."""

    learning_rate = 0.001

    def __init__(self, inputs: Inputs, classes: int) -> None:
        super().__init__(inputs._replace(words=inputs.words[:, :_MOST_INPUTS].contiguous()))
        self.width = self.inputs.shape[1]

    def loss(self, batch: TextGraph, labels: Tensor) -> Tensor:
        raise NotImplementedError


class GraphTrainer:
    def __init__(
        self,
        kind: type[GraphModel],
        inputs: Inputs,
        graphs: GraphStore,
        config: Config,
        labels: Tensor | None = None,
        learning_rate: float | None = None,
    ) -> None:
        device, self._seed = choose_device(config.device), config.seed
        labels = (torch.zeros(len(graphs), dtype=torch.long) if labels is None else labels)[graphs.nodes > 0]
        with seeded(stream_seed(config.seed)), memory_advice():
            self._batches = TrainingBatches(graphs.usable(), config.batch_size, device)
            self.model = kind(inputs, int(labels.max()) + 1).to(device)
        self._labels = labels[self._batches.order].to(device)
        self._optimiser = torch.optim.Adam(self.model.parameters(), learning_rate or kind.learning_rate, fused=True)

    def epoch(self, number: int) -> None:
        with seeded(stream_seed(self._seed, number + 1), self._labels.device), memory_advice():
            for batch in self._batches.shuffled():
                self._optimiser.zero_grad()
                self.model.train().loss(batch, self._labels[batch.rows]).backward()
                self._optimiser.step()


def text_rows(h: Tensor, batch: TextGraph) -> Tensor:
    return text_mean(h, batch.weight, batch.batch, batch.num_graphs)


@torch.no_grad()
def read_out(nodes: Callable[[TextGraph], Tensor], graphs: GraphStore, device: torch.device) -> NDArray[np.float32]:
    return torch.cat([text_rows(nodes(batch), batch).cpu() for batch in batches(graphs, 64, device)]).numpy()
