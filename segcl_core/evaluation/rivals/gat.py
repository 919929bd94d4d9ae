"""A graph attention network (Veličković et al., 2018), trained on the labels: two layers of four heads of 64."""

from functools import partial
from typing import TYPE_CHECKING

from torch import Tensor, nn
from torch.nn.functional import cross_entropy, elu
from torch_geometric.nn import GATConv

from segcl_core.config import Config
from segcl_core.evaluation.rivals.on_graphs import graph_epoch, trained_rows
from segcl_core.features.batches import TextGraph
from segcl_core.features.node_inputs import Inputs
from segcl_core.learning.encoder import Encoder, dropout

if TYPE_CHECKING:
    from segcl_core.evaluation.problem import Outcome, Problem


_HEADS, _HEAD_WIDTH = 4, 64
_DROPOUT = 0.4


class SupervisedGAT(Encoder):
    """A row holds a node's score for each class, and a text's scores are its nodes' mean."""

    def __init__(self, inputs: Inputs, config: Config, labels: Tensor) -> None:
        super().__init__(inputs, config)
        self.register_buffer("labels", labels, persistent=False)
        widths = (self.inputs.shape[1], _HEADS * _HEAD_WIDTH)
        self.layers = nn.ModuleList(GATConv(width, _HEAD_WIDTH, _HEADS) for width in widths)
        self.classifier = nn.Linear(_HEADS * _HEAD_WIDTH, int(labels.max()) + 1)

    def forward(self, batch: TextGraph) -> Tensor:
        h = self.pooled(self.inputs, batch)
        for layer in self.layers:
            h = elu(layer(dropout(h, _DROPOUT) if self.training else h, batch.edge_index))
        return self.classifier(h)

    def step(self, batch: TextGraph) -> dict[str, Tensor]:
        return {"total": cross_entropy(self.readout(batch), self.get_buffer("labels")[batch.rows])}


def score(problem: "Problem", config: Config, learning_rate: float) -> "Outcome":
    logits = trained_rows(SupervisedGAT, problem, config, learning_rate, supervised=True)
    return problem.score_classes(logits[problem.task.test].argmax(axis=1))


time_epoch = partial(graph_epoch, SupervisedGAT)
