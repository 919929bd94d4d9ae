"""The encoder of the `default` and `contextual` presets: a learned vector for each word, read by its role in the graph.

It has the losses of `segcl.py`, on unit vectors. docs/method.md says where it departs from the paper, and why.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from segcl_core.config import Config
from segcl_core.features.bags import bag_sums, group_sums
from segcl_core.features.batches import TextGraph, text_mean
from segcl_core.features.node_inputs import Inputs
from segcl_core.features.roles import RELATIONS, ROLES, node_roles
from segcl_core.learning.encoder import Encoder
from segcl_core.learning.kernels import TypedEdges, Words, shuffled_products, typed_sums, word_sums
from segcl_core.learning.related_texts import add_related, pool_related, related_count
from segcl_core.learning.segcl import Contrast, degree, shuffle, skeleton_mean

ROLE_PART_LENGTH = 0.15  # against 1 for the rest of the embedding
EVENT_PART_LENGTH = 0.25
_BESIDE_SENTENCES = 1.5  # for both, so that they keep their share of an embedding that has a sentence part
_FEW_EVENTS = 8  # parties of verbs; with more, the event part is shorter, since no other text has the same events
_CODES = 4093  # random vectors that stand for the words in the event part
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
    """An embedding is the learned part, then the fixed part, the role part and the event part."""

    def __init__(self, inputs: Inputs, config: Config, role_part: bool = True, event_part: bool = True) -> None:
        super().__init__(inputs, config)
        self.width, self.related_texts = self.width + config.input_dimensions, config.related_texts
        self.has_role_part = role_part
        self.role_dimensions = min(_MOST_ROLE_DIMENSIONS, config.input_dimensions // 4) if role_part else 0
        self.register_buffer("role_inputs", self.inputs[:, : self.role_dimensions].contiguous(), persistent=False)
        self.event_dimensions = self.role_dimensions * event_part
        codes = np.random.RandomState(0).randint(2, size=(_CODES, self.event_dimensions))  # this stream never changes
        self.register_buffer("codes", torch.from_numpy(2.0 * codes - 1).float(), persistent=False)
        self.words = nn.Parameter(self.inputs[:, : config.dimensions].clone())  # so even untrained, it knows topics
        self.mixing = nn.Parameter(torch.zeros(len(self.centre), config.dimensions)) if len(self.centre) else None
        self.relations = nn.Parameter(torch.ones(2 * len(RELATIONS), config.dimensions))

    def arrange(self, batch: TextGraph) -> Batch:
        return batch if isinstance(batch, Batch) else Batch(**vars(batch), rho=self.rho(batch)[:, 0])

    def forward(self, batch: TextGraph) -> Tensor:
        """In place of Eq. 1: an anchor is the mean of its words' vectors."""
        h = self.with_states(word_sums(self.words, self.arrange(batch).words), batch)
        if self.mixing is not None:  # a `contextual` run of format 1 or 2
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
        fixed_width -= self.event_dimensions
        learned = text_mean(self(batch), weight, batch.batch, batch.num_graphs)
        fixed = self.mean_input(batch, weight, self.inputs)[:, :fixed_width]
        actors, targets = (
            normalize(
                self.mean_input(batch, weight * batch.roles[:, ROLES.index(role)], self.get_buffer("role_inputs"))
            )
            for role in ("actor", "target")
        )
        topic = (_LEARNED_WEIGHT * normalize(learned), normalize(fixed))
        own = torch.cat([*topic, normalize(actors - targets), self._event_part(batch)], dim=1)
        return self.with_sentence_part(own, batch)

    def _event_part(self, batch: Batch) -> Tensor:
        """The sum of verb ⊙ party over all actors and targets. Each word has a random code, so each pair has its own.

        A target has the opposite sign of an actor, and a denial that of a fact.
        """
        if not self.event_dimensions:
            return batch.weight.new_empty(batch.num_graphs, 0)
        offsets = batch.word_count.cumsum(0) - batch.word_count
        codes = normalize(bag_sums(self.get_buffer("codes"), batch.word % _CODES, offsets, batch.word_share))
        is_actor, is_target = ((batch.edge_type == RELATIONS.index(role)).float() for role in ("actor", "target"))
        party, verb = batch.edge_index
        sign = (is_actor - is_target) * (1 - 2 * batch.is_denied[verb].float())  # 0 on any other edge
        pairs = normalize(codes[verb].sign() * codes[party]) * sign[:, None]
        counts = group_sums(sign.abs(), batch.batch[verb], batch.num_graphs)
        length = (_FEW_EVENTS / counts.clamp(min=_FEW_EVENTS))[:, None]
        return length * normalize(group_sums(pairs, batch.batch[verb], batch.num_graphs))

    def own_embedding(self, readouts: Tensor, nodes: Tensor, training_readouts: Tensor) -> Tensor:
        """Related texts join in the topic only. Who did it to whom is the text's own."""
        split = readouts.shape[1] - self.role_dimensions - self.event_dimensions
        topic, role, event = readouts.split([split, self.role_dimensions, self.event_dimensions], dim=1)
        related = related_count(self.related_texts, len(training_readouts))
        topic = add_related(topic, nodes, training_readouts[:, :split], related)
        if not self.has_role_part:
            return topic
        gain = _BESIDE_SENTENCES if len(self.text_centre) else 1
        return torch.cat([normalize(topic), gain * ROLE_PART_LENGTH * role, gain * EVENT_PART_LENGTH * event], dim=1)


def _unit_distances(products: Tensor, a_squared: Tensor, b_squared: Tensor) -> Tensor:
    """|a − b|² after both are scaled to length 1, from a·b, |a|² and |b|². A zero vector stays zero."""
    a, b = a_squared.clamp(min=1e-12), b_squared.clamp(min=1e-12)
    return (a_squared / a + b_squared / b).detach() - 2 * products * a.rsqrt() * b.rsqrt()
