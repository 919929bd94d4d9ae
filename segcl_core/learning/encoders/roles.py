"""The encoder of the `default` and `contextual` presets: word vectors that are read by their roles in the graph."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from segcl_core.config import Config
from segcl_core.features.batches import TextGraph
from segcl_core.features.node_inputs import Inputs
from segcl_core.features.roles import RELATIONS, ROLES, node_roles
from segcl_core.learning.encoders.messages import TypedEdges
from segcl_core.learning.encoders.table import TableEncoder

ROLE_PART_LENGTH = 0.15  # against 1 for the rest of the embedding
_MOST_ROLE_DIMENSIONS = 64


class RoleEncoder(TableEncoder):
    """Adds three things to the table of words: weights by role, messages by type of edge, and the role part."""

    role_inputs: Tensor

    def __init__(self, inputs: Inputs, config: Config) -> None:
        super().__init__(inputs, config)
        self.role_dimensions = min(_MOST_ROLE_DIMENSIONS, config.input_dimensions // 4)
        self.fixed_dimensions -= self.role_dimensions
        self.register_buffer("role_inputs", self.inputs[:, : self.role_dimensions].contiguous(), persistent=False)
        self.relations = nn.Parameter(torch.ones(2 * len(RELATIONS), config.dimensions))

    def node_weight(self, batch: TextGraph) -> Tensor:
        """A node's TF-IDF weight, times the weight of its role, and of being an entity or in the skeleton."""
        by_role, (entity, skeleton) = self.role_weights[: len(ROLES)], self.role_weights[len(ROLES) :]
        return batch.weight * (batch_roles(batch) @ by_role) * entity**batch.is_entity * skeleton**batch.in_skeleton

    def structure(self, h: Tensor, batch: TextGraph) -> Tensor:
        """A relational GCN layer. Each type and direction of edge scales its messages by a learned vector."""
        if not hasattr(batch, "typed_edges"):  # kept with the batch, since every epoch reads it again
            rho = self.rho(batch)[:, 0]
            batch.typed_edges = TypedEdges(batch.edge_index, batch.edge_type, len(self.relations), rho)
        return batch.typed_edges.messages(h, self.relations)

    def fixed_readout(self, batch: TextGraph) -> Tensor:
        """The role part comes last: the actors' mean input minus the targets'. Exchanging the two reverses it."""
        actors, targets = (
            normalize(self.mean_input(batch, self.node_weight(batch) * shares, self.role_inputs))
            for shares in batch_roles(batch).T[[ROLES.index("actor"), ROLES.index("target")]]
        )
        return torch.cat([super().fixed_readout(batch), normalize(actors - targets)], dim=1)

    def embedding(self, readouts: Tensor, nodes: Tensor, training_readouts: Tensor) -> Tensor:
        """Related texts join in the topic only. Who did it to whom is the text's own."""
        split = self.width - self.role_dimensions
        topic = super().embedding(readouts[:, :split], nodes, training_readouts.view(-1, self.width)[:, :split])
        return torch.cat([normalize(topic), ROLE_PART_LENGTH * readouts[:, split:]], dim=1)


def batch_roles(batch: TextGraph) -> Tensor:
    """`node_roles`, kept with the batch, since every epoch reads it again."""
    if not hasattr(batch, "roles"):
        batch.roles = node_roles(batch)
    return batch.roles
