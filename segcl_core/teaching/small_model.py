"""The paper's model, made small enough to work by hand: three dimensions, and one layer in each network."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from segcl_core.config import Config
from segcl_core.corpus import Document
from segcl_core.graph.structure import Graph, Node
from segcl_core.learning import segcl
from segcl_core.learning.seeding import seeded
from segcl_core.parsing.languages import HAN, Language
from segcl_core.parsing.vectors import WordVectors, load_vectors
from segcl_core.runs.run import Run
from segcl_core.skeleton.selection import find_skeleton
from segcl_core.teaching.rounding import rounded
from segcl_core.teaching.run_texts import drawn_rows, read_texts
from segcl_core.teaching.small_settings import SMALL

STEPS, _LEARNING_RATE = 150, 0.05
_LOCK = Lock()

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class SmallVectors:
    """Pretrained word vectors, shortened to their first principal axes."""

    vectors: WordVectors
    centre: Numbers
    axes: Numbers  # (pretrained width, dimensions)

    def words(self, node: Node) -> list[str]:
        """A node without content words is read by its key, and an unknown Chinese word by its characters."""
        words = list(dict.fromkeys(node.words or [node.term.lower()]))
        return [
            part
            for word, vector in zip(words, self.vectors.lookup(words), strict=True)
            for part in ([word] if vector.any() else HAN.findall(word) or [word])
        ]

    def of(self, words: Sequence[str]) -> Numbers:
        """A word without a pretrained vector gets zeros, which is the mean word."""
        units = _unit_vectors(self.vectors, words)
        return rounded((units - self.centre) @ self.axes * units.any(axis=1, keepdims=True), 2)

    def inputs(self, graph: Graph) -> Numbers:
        """A node's input x is the mean of its words' vectors."""
        return rounded([self.of(self.words(node)).mean(axis=0) for node in graph.nodes], 2)


@dataclass(frozen=True)
class Batch:
    """The graphs of several texts, side by side."""

    x: Tensor  # (nodes, dimensions)
    edge_index: Tensor  # (2, edges) both directions of each edge
    in_skeleton: Tensor  # (nodes,) bool
    text: Tensor  # (nodes,) the text that each node belongs to

    @classmethod
    def of(cls, graphs: Sequence[Graph], skeletons: Sequence[frozenset[int]], vectors: SmallVectors) -> "Batch":
        sizes = [len(graph.nodes) for graph in graphs]
        starts = np.cumsum([0, *sizes[:-1]]).tolist()
        pairs = [(at + e.source, at + e.target) for at, graph in zip(starts, graphs, strict=True) for e in graph.edges]
        edges = torch.tensor(pairs, dtype=torch.long).view(-1, 2).T
        return cls(
            torch.from_numpy(np.concatenate([vectors.inputs(graph) for graph in graphs])),
            torch.cat([edges, edges.flip(0)], dim=1),
            torch.tensor([node in own for own, size in zip(skeletons, sizes, strict=True) for node in range(size)]),
            torch.repeat_interleave(torch.tensor(sizes)),
        )

    @property
    def rho(self) -> Tensor:
        return torch.where(self.in_skeleton, SMALL.rho, 1.0).double()[:, None]


class SmallEncoder(nn.Module):
    def __init__(self, dimensions: int) -> None:
        super().__init__()
        self.mlp = nn.Linear(dimensions, dimensions, dtype=torch.double)
        self.gcn = nn.Linear(dimensions, 2 * dimensions, bias=False, dtype=torch.double)

    def contrasts(self, batch: Batch, k: int) -> tuple[segcl.Contrast, segcl.Contrast]:
        """Eq. 1 to 4, with equal weights for all nodes."""
        h, weight = segcl.mlp_layer(batch.x, self.mlp), torch.ones(len(batch.x))
        negative = segcl.squared_distance(h, segcl.shuffle(h, k))
        structure = segcl.gcn_layer(batch.x, self.gcn, batch.rho, batch.edge_index).sigmoid()
        event = segcl.skeleton_mean(h, weight, batch.in_skeleton, batch.text, int(batch.text[-1]) + 1)[batch.text]
        return (
            segcl.Contrast(segcl.squared_distance(h, event), negative, weight),
            segcl.Contrast(segcl.squared_distance(h, structure), negative, weight),
        )


def train(batch: Batch, config: Config) -> SmallEncoder:
    """Algorithm 1 on one batch. No label is used."""
    with seeded(config.seed):
        encoder = SmallEncoder(config.dimensions)
        optimiser = torch.optim.Adam(encoder.parameters(), _LEARNING_RATE)
        for _ in range(STEPS):
            optimiser.zero_grad()
            segcl.total_loss(*encoder.contrasts(batch, config.negatives), config).total.backward()
            optimiser.step()
    return encoder


@dataclass(frozen=True)
class SmallModel:
    """The trained weights, rounded as they are printed, and the texts that they were trained on."""

    vectors: SmallVectors
    w: Numbers  # (dimensions, dimensions) of Eq. 1
    b: Numbers  # (dimensions,)
    v: Numbers  # (2 × dimensions, dimensions) the W of Eq. 3
    documents: list[Document]
    batch: Batch
    phrases: list[str]  # of each node of the batch


def small_model(run: Run) -> SmallModel:
    """The small model that is trained on some of a run's texts. This takes a few seconds, once for each run."""
    with _LOCK:  # a whole class may ask at once
        return _small_model(run, run.manifest.created)


@lru_cache(maxsize=4)
def _small_model(run: Run, created: str) -> SmallModel:
    config = run.manifest.config
    texts = [(document, graph) for document, graph in read_texts(run, drawn_rows(run)) if graph.nodes]
    graphs = [graph for _, graph in texts]
    vectors = _fit_vectors(graphs, "zh" if config.language == "zh" else "en", config.vectors)
    batch = Batch.of(graphs, [find_skeleton(graph, run.library, config).nodes for graph in graphs], vectors)
    encoder = train(batch, SMALL)
    w, b, v = (rounded(part.detach(), 2) for part in (encoder.mlp.weight.T, encoder.mlp.bias, encoder.gcn.weight.T))
    phrases = [node.shown for graph in graphs for node in graph.nodes]
    return SmallModel(vectors, w, b, np.vstack(np.hsplit(v, 2)), [document for document, _ in texts], batch, phrases)


def _fit_vectors(graphs: Sequence[Graph], language: Language, choice: str) -> SmallVectors:
    """The axes are those along which the texts' mean vectors differ most, so that they hold the topic."""
    vectors = load_vectors(language, choice)
    texts = [_unit_vectors(vectors, [word for node in graph.nodes for word in node.words] or [""]) for graph in graphs]
    words, means = np.concatenate(texts), np.stack([text.mean(axis=0) for text in texts])
    spread = np.cov(means.T, bias=True) + 1e-4 * np.cov(words.T, bias=True)  # the words add axes to a tiny corpus
    axes = np.linalg.eigh(spread)[1][:, ::-1][:, : SMALL.dimensions]
    axes = axes * np.sign(axes.sum(axis=0))  # an eigenvector's sign differs between machines
    return SmallVectors(vectors, words.mean(axis=0), axes / (words @ axes).std(axis=0).clip(min=0.01))


def _unit_vectors(vectors: WordVectors, words: Sequence[str]) -> Numbers:
    rows = vectors.lookup(words).astype(np.float64)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-9)
