"""The encoder of the `default` and `contextual` presets: a learned vector for each word, read by its role in the graph.

It has the losses of `segcl.py`, on unit vectors. docs/method.md says where it departs from the paper, and why.
"""

from collections.abc import Iterable
from functools import cached_property

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from segcl_core.config import Config
from segcl_core.features.batches import TextGraph, text_mean
from segcl_core.features.node_inputs import Inputs
from segcl_core.features.roles import RELATIONS, ROLES, node_roles
from segcl_core.learning.encoder import Encoder
from segcl_core.learning.kernels import TypedEdges, Words, shuffled_products, typed_sums, word_sums
from segcl_core.learning.related_texts import add_related, pool_related, related_count
from segcl_core.learning.segcl import Contrast, degree, shuffle, skeleton_mean

ROLE_PART_LENGTH = 0.15  # against 1 for the rest of the embedding
_MOST_ROLE_DIMENSIONS = 64
_LEARNED_WEIGHT = 0.5  # in an embedding, against 1 for the fixed part
_MIXING_RATE = 0.1  # slows the learning of `mixing`, because every node changes that one matrix


class Batch(TextGraph):
    """A batch with what every epoch needs of it, and training does not change."""

    rho: Tensor  # (nodes,)

    @cached_property
    def roles(self) -> Tensor:
        return node_roles(self)

    @cached_property
    def words(self) -> Words:
        return Words.of(self.word, self.word_count, self.word_share)

    @cached_property
    def edges(self) -> TypedEdges:
        """An edge's weight is its entry in Ã·ρ of Eq. 3."""
        source, target = self.edge_index
        scale = degree(target, self.rho).clamp(min=1).rsqrt()
        weight = (self.rho * scale)[source] * scale[target]
        return TypedEdges(self.edge_index, weight, len(self.rho), self.edge_type, 2 * len(RELATIONS))


class DefaultEncoder(Encoder):
    """An embedding is the learned part, then the fixed part, and last the role part."""

    def __init__(self, inputs: Inputs, config: Config, role_part: bool = True) -> None:
        super().__init__(inputs, config)
        self.width, self.related_texts = config.dimensions + config.input_dimensions, config.related_texts
        self.has_role_part = role_part
        self.role_dimensions = min(_MOST_ROLE_DIMENSIONS, config.input_dimensions // 4) if role_part else 0
        self.register_buffer("role_inputs", self.inputs[:, : self.role_dimensions].contiguous(), persistent=False)
        self.words = nn.Parameter(self.inputs[:, : config.dimensions].clone())  # so even untrained, it knows topics
        self.mixing = nn.Parameter(torch.zeros(len(self.centre), config.dimensions)) if len(self.centre) else None
        self.relations = nn.Parameter(torch.ones(2 * len(RELATIONS), config.dimensions))

    def arrange(self, batch: TextGraph) -> Batch:
        return batch if isinstance(batch, Batch) else Batch(**vars(batch), rho=self.rho(batch)[:, 0])

    def forward(self, batch: TextGraph) -> Tensor:
        """In place of Eq. 1: an anchor is the mean of its words' vectors."""
        h = self.with_states(word_sums(self.words, self.arrange(batch).words), batch)
        if self.mixing is not None:  # training also changes the projection of a sentence encoder's states
            h = h + (batch.states - self.centre) @ (_MIXING_RATE * self.mixing)
        return self.drop(h)

    def node_weight(self, batch: TextGraph) -> Tensor:
        """A node's TF-IDF weight, times the weight of its role, and of being an entity or in the skeleton."""
        by_role, (entity, skeleton) = self.role_weights[: len(ROLES)], self.role_weights[len(ROLES) :]
        of_role = self.arrange(batch).roles @ by_role
        return batch.weight * of_role * entity**batch.is_entity * skeleton**batch.in_skeleton

    def structure(self, h: Tensor, batch: TextGraph) -> Tensor:
        """Eq. 3 as a relational GCN layer. Each type and direction of edge scales its messages by a learned vector."""
        return typed_sums(h, self.relations, self.arrange(batch).edges)

    @torch.no_grad()
    def begin_epoch(self, batches: Iterable[TextGraph]) -> None:
        """Eq. 4 for every training text, with its related texts. These event positives stay fixed during the epoch."""
        skeletons, embeddings = [], []
        for batch in batches:
            h, weight = self(batch), self.node_weight(batch)
            skeletons.append(skeleton_mean(h, weight, batch.in_skeleton, batch.batch, batch.num_graphs))
            embeddings.append(text_mean(h, weight, batch.batch, batch.num_graphs))
        related = related_count(self.related_texts, sum(map(len, embeddings)))
        self._event_positives = pool_related(torch.cat(skeletons), torch.cat(embeddings), related)

    def contrasts(self, batch: TextGraph, k: int) -> tuple[Contrast, Contrast]:
        """Eq. 2 and 5. The distances are between unit vectors, and a node's negatives are other nodes' positives."""
        h, weight = self(batch), self.node_weight(batch)
        nodes = torch.arange(len(h), device=h.device)
        orders = torch.cat([nodes[None], sources := shuffle(nodes, k)])
        events, structure = self._event_positives[batch.rows], self.structure(h, batch)
        products, h_squared, structure_squared = shuffled_products(h, structure, orders)

        def contrast(products: Tensor, positives: Tensor, squared: Tensor, rows: Tensor, weight: Tensor) -> Contrast:
            distances = _unit_distances(products, h_squared, squared.index_select(0, rows.flatten()).view_as(rows))
            shown = () if self.training else (normalize(h), normalize(positives.detach())[rows[0]])
            return Contrast(distances[0], distances[1:], weight, sources, *shown)

        texts, has_neighbour = batch.batch[orders], degree(batch.edge_index[1], h) > 0
        return (
            contrast((h @ events.T).gather(1, texts.T).T, events, events.square().sum(dim=1), texts, weight),
            contrast(products, structure, structure_squared, orders, weight * has_neighbour),
        )

    def readout(self, batch: TextGraph) -> Tensor:
        """The mean anchor holds a text's topic, and the mean input keeps its detail.

        The role part is the actors' mean input minus the targets', so exchanging the two reverses it.
        """
        batch = self.arrange(batch)
        weight, fixed_width = self.node_weight(batch), self.config.input_dimensions - self.role_dimensions
        learned = text_mean(self(batch), weight, batch.batch, batch.num_graphs)
        fixed = self.mean_input(batch, weight, self.inputs)[:, :fixed_width]
        actors, targets = (
            normalize(
                self.mean_input(batch, weight * batch.roles[:, ROLES.index(role)], self.get_buffer("role_inputs"))
            )
            for role in ("actor", "target")
        )
        return torch.cat([_LEARNED_WEIGHT * normalize(learned), normalize(fixed), normalize(actors - targets)], dim=1)

    def embedding(self, readouts: Tensor, nodes: Tensor, training_readouts: Tensor) -> Tensor:
        """Related texts join in the topic only. Who did it to whom is the text's own."""
        split, others = self.width - self.role_dimensions, training_readouts.view(-1, self.width)
        topic = add_related(
            readouts[:, :split], nodes, others[:, :split], related_count(self.related_texts, len(others))
        )
        if not self.has_role_part:
            return topic
        return torch.cat([normalize(topic), ROLE_PART_LENGTH * readouts[:, split:]], dim=1)


def _unit_distances(products: Tensor, a_squared: Tensor, b_squared: Tensor) -> Tensor:
    """|a − b|² after both are scaled to length 1, from a·b, |a|² and |b|². A zero vector stays zero."""
    a, b = a_squared.clamp(min=1e-12), b_squared.clamp(min=1e-12)
    return (a_squared / a + b_squared / b).detach() - 2 * products * a.rsqrt() * b.rsqrt()
