"""The excerpt in the run's own model: in one batch with texts of the run, as in a training step."""

import math
from collections import Counter
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from segcl_core.corpus import Document
from segcl_core.features.batches import TextGraph, batches
from segcl_core.features.importance import WEIGHT_NAMES
from segcl_core.features.roles import ROLES, node_roles
from segcl_core.graph.structure import Graph
from segcl_core.learning.ablations import ablated
from segcl_core.learning.encoder import Encoder
from segcl_core.learning.paper import PaperEncoder
from segcl_core.learning.related_texts import related_count
from segcl_core.learning.seeding import seeded
from segcl_core.maps.neighbours import CosineSpace
from segcl_core.pipeline.model import Model
from segcl_core.runs.run import Run
from segcl_core.runs.saving import load_model
from segcl_core.support.progress import silent
from segcl_core.teaching.rounding import rounded
from segcl_core.teaching.run_texts import drawn_rows, read_texts
from segcl_core.teaching.small_model import Numbers
from segcl_core.teaching.small_settings import SMALL
from segcl_core.teaching.worked import WorkedLosses, distances, work_losses

NEAREST = 3  # this many of the texts are the article's nearest neighbours; the others are random
DIGITS = 4  # of the numbers of a long vector


class Term(NamedTuple):
    """A word, a piece of a word or a hash bucket, in one node."""

    name: str
    idf: float
    in_node: int  # mentions
    in_text: int
    weight: float


class NodeWeight(NamedTuple):
    terms: list[Term]
    roles: list[str]
    factors: dict[str, float]  # for the roles, and for being an entity or in the skeleton; empty without roles
    weight: float


class Compared(NamedTuple):
    """The vectors that the losses compare. An axis of length 2 is the event and the structure positive."""

    anchors: Numbers  # (rows, dimensions)
    positives: Numbers  # (2, rows, dimensions)
    negatives: Numbers  # (2, k, rows, dimensions)
    losses: WorkedLosses


@dataclass(frozen=True)
class RunBatch:
    """The article is the batch's first text, so its nodes are the first rows."""

    model: Model
    encoder: Encoder  # in evaluation mode (no dropout), and prepared for an epoch over this batch
    graphs: list[TextGraph]
    batch: TextGraph
    terms: dict[int, list[str]]  # of each node that the model reads; none, if it knows no word of the excerpt
    embedding: Numbers  # centred and of length 1, like those of `nearest`
    nearest: list[tuple[Document, Numbers]]

    @property
    def rows(self) -> dict[int, int]:
        return {node: row for row, node in enumerate(self.terms)}

    @property
    def related_texts(self) -> int:
        """How many join in an embedding. 1 is the text alone."""
        return related_count(self.encoder.related_texts, len(self.model.training_readouts))

    @torch.no_grad()
    def compared(self, seed: int) -> Compared:
        with seeded(seed):
            both = self.encoder.contrasts(self.batch, SMALL.negatives)
        own = slice(len(self.terms))
        anchors = rounded(cast(Tensor, both[0].anchors), DIGITS)
        positives = rounded(torch.stack([cast(Tensor, each.positives) for each in both]), DIGITS)
        shuffled = np.stack([anchors] * 2) if isinstance(self.encoder, PaperEncoder) else positives
        negatives = shuffled[:, cast(Tensor, both[0].sources)[:, own].numpy()]
        anchors, positives = anchors[own], positives[:, own]
        has_positive = np.stack([each.weight[own] > 0 for each in both])
        losses = work_losses(
            distances(anchors, positives), distances(anchors, negatives), has_positive, self.model.config
        )
        return Compared(anchors, positives, negatives, losses)

    def untrained_anchor(self, row: int) -> Numbers:
        """In a table of words, whose rows start as the first axes of the inputs."""
        start = self.encoder.inputs[:, : self.model.config.dimensions]
        return rounded(normalize(self.encoder.pooled(start, self.batch))[row], DIGITS)

    def weights(self) -> dict[int, NodeWeight]:
        """`tfidf_weights` and `DefaultEncoder.node_weight`, factor by factor and rounded."""
        in_text = Counter(term for terms in self.terms.values() for term in terms)
        by_name = dict(zip(WEIGHT_NAMES, self.encoder.role_weights.tolist(), strict=False))
        shares, weights = node_roles(self.batch).tolist(), {}
        for node, row in self.rows.items():
            terms = [self._term(name, count, in_text[name]) for name, count in Counter(self.terms[node]).items()]
            roles = {role: share for role, share in zip(ROLES, shares[row], strict=True) if share}
            factors = {}
            if self.encoder.has_role_part:
                factors["role"] = sum(share * by_name[role] for role, share in roles.items())
                factors["entity"] = by_name["entity"] if self.batch.is_entity[row] else 1
                factors["skeleton"] = by_name["skeleton"] if self.batch.in_skeleton[row] else 1
            factors = {name: float(rounded(factor, 3)) for name, factor in factors.items()}
            weight = rounded(sum(term.weight for term in terms) * math.prod(factors.values()), 3)
            weights[node] = NodeWeight(terms, list(roles), factors, float(weight))
        return weights

    def _term(self, name: str, in_node: int, in_text: int) -> Term:
        idf = float(rounded(self.model.vocabulary.idf[name], 3))
        return Term(name, idf, in_node, in_text, float(rounded(idf * (1 + math.log(in_text)) * in_node / in_text, 3)))


@torch.no_grad()
def make_batch(graph: Graph, run: Run) -> RunBatch:
    model = _model(run, run.manifest.created)
    article = model.prepare([graph], silent)
    space = CosineSpace(run.embeddings())
    embedding = space.normalised(model.embed(article))[0]
    nearest = [row for row, _ in space.ranked(embedding, NEAREST)]
    others = [own for _, own in read_texts(run, drawn_rows(run, nearest))]

    graphs = [each for each in (*article, *model.prepare(others, silent)) if each.num_nodes]
    (batch,) = batches(graphs, len(graphs), torch.device("cpu"))
    batch = ablated(batch, model.config)
    encoder = copy(model.encoder).eval()  # a copy, because visitors share the model and `begin_epoch` changes it
    encoder.begin_epoch([batch])
    texts = [(run.documents[row], rounded(space.points[row], DIGITS)) for row in nearest]
    return RunBatch(
        model,
        encoder,
        graphs,
        batch,
        model.vocabulary.node_terms(graph, model.config),
        rounded(embedding, DIGITS),
        texts,
    )


@lru_cache(maxsize=2)
def _model(run: Run, created: str) -> Model:
    return load_model(run, "cpu")
