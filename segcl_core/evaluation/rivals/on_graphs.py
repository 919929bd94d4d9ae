"""Train a network on SE-GCL's graphs and node inputs. Importing this needs only torch, PyG and NumPy."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from segcl_core.config import Config
from segcl_core.evaluation.rivals.precision import fast_products
from segcl_core.evaluation.timing import epoch_seconds
from segcl_core.features.batches import GraphStore, TextGraph, TrainingBatches, batches, text_mean
from segcl_core.features.node_inputs import Inputs
from segcl_core.learning.encoder import Encoder
from segcl_core.learning.seeding import seeded, stream_seed
from segcl_core.learning.training import Trainer
from segcl_core.support.devices import choose_device
from segcl_core.support.progress import tracked
from segcl_core.translation import N_

if TYPE_CHECKING:
    from segcl_core.evaluation.problem import Outcome, Problem

Network = Callable[[Inputs, Config, Tensor], Encoder]
"""Makes an encoder. It gets the class of each training text, in the order of the batches' `rows`."""

_MOST_INPUTS = 300  # the leading axes; as wide as the paper preset's


def trainer_of(
    network: Network,
    inputs: Inputs,
    graphs: GraphStore,
    config: Config,
    labels: Tensor | None = None,
    most_inputs: int | None = _MOST_INPUTS,
) -> Trainer:
    device, inputs = choose_device(config.device), inputs._replace(words=inputs.words[:, :most_inputs].contiguous())
    labels = (torch.arange(len(graphs)) % 4 if labels is None else labels)[graphs.nodes > 0]  # any take the same time
    with seeded(stream_seed(config.seed)):
        parts = TrainingBatches(graphs.usable(), config.batch_size, device)
        return Trainer(network(inputs, config, labels[parts.order]).to(device), parts)


def unsupervised(network: Network, problem: "Problem", config: Config, learning_rate: float) -> "Outcome":
    vectors = trained_rows(network, problem, config, learning_rate)
    return problem.score_with_blending(vectors, problem.prepared(config).graphs.nodes, config)


def trained_rows(
    network: Network, problem: "Problem", config: Config, learning_rate: float, supervised: bool = False
) -> NDArray[np.float32]:
    """The readout of each text, after training."""
    prepared, config = problem.prepared(config), replace(config, learning_rate=learning_rate)
    rows = problem.task.train.tolist() if supervised else problem.training_rows
    labels = torch.from_numpy(problem.task.labels[rows]) if supervised else None
    trainer = trainer_of(network, prepared.inputs, prepared.graphs.at(rows), config, labels)
    with fast_products(trainer.device):
        for epoch in tracked(range(config.epochs), N_("Training"), config.epochs, problem.progress):
            trainer.epoch(epoch)
        return read_out(trainer.encoder.eval(), prepared.graphs, trainer.device)


def graph_epoch(network: Network, problem: "Problem", config: Config) -> float:
    prepared = problem.prepared(config)
    return epoch_seconds(
        lambda graphs: trainer_of(network, prepared.inputs, graphs, config), prepared.training.usable()
    )


@torch.no_grad()
def read_out(nodes: Callable[[TextGraph], Tensor], graphs: GraphStore, device: torch.device) -> NDArray[np.float32]:
    means = (text_mean(nodes(each), each.weight, each.batch, each.num_graphs) for each in batches(graphs, 64, device))
    return torch.cat([rows.cpu() for rows in means]).numpy()
