"""The lab's parts on an ordinary graph, for programs."""

import math
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Self

import networkx as nx
import torch
from torch_geometric.data import Data

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.task import node_task
from segcl_core.learning.seeding import seeded
from segcl_core.learning.training import Trainer
from segcl_core.methods.method import METHODS, check_choice
from segcl_core.methods.ordinary_graphs import as_one_text, ordinary_graph
from segcl_core.methods.recipes import Recipe
from segcl_core.methods.views import Skeleton
from segcl_core.support.devices import choose_device
from segcl_core.teaching.lab.geometry import Rows, linear_probe


@dataclass
class NodeEmbedder:
    """Learns a vector for each node of one graph, without labels. A part that is None is that of `method`."""

    method: str = "DGI"
    views: Any = None
    objective: Any = None
    encoder: Any = None
    level: str | None = None
    dimensions: int = 128
    epochs: int = 100
    learning_rate: float = 0.001
    weight_decay: float = 0.0
    patience: int | None = None  # stop after this many epochs without a lower loss, and keep the best weights
    seed: int = 0
    device: str = "auto"
    losses_: list[float] = field(default_factory=list, init=False, repr=False)  # one for each epoch

    def fit(self, graph: Data | nx.Graph) -> Self:
        trainer, self.losses_ = self.trainer(graph), []
        network, best, lowest = trainer.encoder.get_submodule("encoder"), None, math.inf
        for epoch in range(self.epochs):
            before = deepcopy(network.state_dict()) if self.patience else None
            self.losses_.append(trainer.epoch(epoch)[0]["total"])
            if self.losses_[-1] < lowest:
                best, lowest = before, self.losses_[-1]
            elif self.patience and epoch - self.losses_.index(lowest) >= self.patience:
                break
        if best:
            network.load_state_dict(best)
        self.encoder_, self._inputs = network.eval(), trainer.encoder.inputs
        return self

    @torch.no_grad()
    def transform(self, graph: Data | nx.Graph) -> Rows:
        """A row for each node, in the graph's order. Another graph needs the same kind of features."""
        if not hasattr(self, "encoder_"):
            raise SEGCLError("Call fit first.")
        checked, width = ordinary_graph(graph).to(self._inputs.device), self._inputs.shape[1]
        if checked.num_features != width:
            raise SEGCLError(f"The encoder takes {width} features, and this graph has {checked.num_features}.")
        return self.encoder_(checked.x, checked.edge_index).cpu().numpy()

    def fit_transform(self, graph: Data | nx.Graph) -> Rows:
        return self.fit(graph).transform(graph)

    def score(self, graph: Data | nx.Graph) -> float:
        """The lab's linear probe, from 0 to 1."""
        if (task := node_task(ordinary_graph(graph))) is None:
            raise SEGCLError("A score needs nodes of two classes or more to train on, and labelled nodes to test on.")
        return linear_probe(self.transform(graph), task) / 100

    def trainer(self, graph: Data | nx.Graph) -> Trainer:
        config = Config(
            dimensions=self.dimensions, learning_rate=self.learning_rate, seed=self.seed, device=self.device
        )
        inputs, store = as_one_text(ordinary_graph(graph))
        model = self._recipe().build(inputs, config).to(choose_device(self.device))
        model.weight_decay = self.weight_decay
        return Trainer.of(model, store)

    def _recipe(self) -> Recipe:
        check_choice("method", self.method, METHODS)
        if (self.level or METHODS[self.method].level) == "text":
            raise SEGCLError("GraphCL's level, 'text', compares whole graphs, and there is one. Give level='node'.")
        preset = METHODS[self.method].without_events()
        with seeded(self.seed):
            recipe = Recipe(
                preset.build_views() if self.views is None else self.views,
                self.objective or preset.build_objective(self.dimensions),
                (f"gcn-{preset.depth}" if preset.depth else "mlp") if self.encoder is None else self.encoder,
                self.level or preset.level,
            )
        if any(isinstance(view, Skeleton) for view in recipe.built_views()):
            raise SEGCLError("The skeleton view needs events, and an ordinary graph has none.")
        return recipe
