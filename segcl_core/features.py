"""From words to the numbers that the encoder starts from. All of it is fitted on training texts only."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.graph.similarity import Vectors
from segcl_core.graph.structure import Graph
from segcl_core.learning.data import TextGraph

_PRETRAINED_WEIGHT = 0.7  # against 1 for LSA
_WHITENING = 0.25  # 0 keeps the principal axes' spreads, 1 makes them equal
_INPUT_LENGTH = 4.0  # of a typical word's row, which sets how far a step of the optimiser moves it


@dataclass(frozen=True)
class Vocabulary:
    idf: dict[str, float]  # in the order of the rows of the input table

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.idf)}

    def weights(self, graph: Graph) -> dict[str, tuple[float, int]]:
        """For each known word of a text, IDF × (1 + log mentions), and its mentions."""
        mentions = Counter(word for node in graph.nodes for word in node.words if word in self.idf)
        return {word: (self.idf[word] * (1 + math.log(count)), count) for word, count in mentions.items()}


def fit_vocabulary(graphs: Sequence[Graph], config: Config) -> Vocabulary:
    """Section 4.1 drops words seen fewer than 5 times, which would leave a small corpus with too few."""
    large = 1000 if config.is_paper else 10_000  # texts
    min_count = config.min_count or (5 if len(graphs) >= large else 2 if len(graphs) >= 100 else 1)
    texts = [[word for node in graph.nodes for word in node.words] for graph in graphs]
    counts = Counter(word for words in texts for word in words)
    holders = Counter(word for words in texts for word in set(words))
    idf = {w: math.log((1 + len(graphs)) / (1 + holders[w])) + 1 for w in sorted(counts) if counts[w] >= min_count}
    if len(idf) < 2:
        raise SEGCLError(
            f"The training texts have fewer than two content words that occur {min_count} or more times. "
            "Add texts, or lower the minimum word count."
        )
    return Vocabulary(idf)


def fit_inputs(graphs: Sequence[Graph], vocabulary: Vocabulary, vectors: Vectors, config: Config) -> torch.Tensor:
    """A row for each word. The paper preset takes its pretrained vector alone.

    The default joins that with the word's LSA vector, both centred and scaled, and reduces them by
    PCA. All of this is linear, so doing it to words does it to the nodes that average them.
    """
    pretrained = normalize(vectors.lookup(list(vocabulary.idf)))
    if config.is_paper:
        return torch.from_numpy(pretrained * math.sqrt(pretrained.shape[1])).float()
    texts = _term_matrix(graphs, vocabulary)
    lsa = randomized_svd(normalize(texts), min(config.dimensions, *texts.shape), random_state=0)[2].T
    mixing = normalize(texts, norm="l1")  # a text's row × a table is the text's mean vector
    joined = np.hstack([_PRETRAINED_WEIGHT * _standardised(pretrained, mixing), _standardised(lsa, mixing)])
    _, spreads, axes = np.linalg.svd(mixing @ joined, full_matrices=False)
    kept = min(config.dimensions, int((spreads > 1e-4 * spreads[0]).sum()))  # a tiny corpus has few axes
    table = np.zeros((len(joined), config.dimensions), dtype=np.float32)
    table[:, :kept] = joined @ axes[:kept].T / spreads[:kept] ** _WHITENING
    typical_length = math.sqrt(mixing.mean(axis=0) @ np.square(table).sum(axis=1)) or 1
    return torch.from_numpy(table * (_INPUT_LENGTH / typical_length))


def to_tensors(graph: Graph, skeleton: frozenset[int], vocabulary: Vocabulary, config: Config) -> TextGraph:
    """Nodes without a known word are left out, with their edges."""
    weights = vocabulary.weights(graph)
    kept: dict[int, int] = {}
    words, shares, counts, node_weights = [], [], [], []
    for i, node in enumerate(graph.nodes):
        own = Counter(word for word in node.words if word in weights)
        if own:
            kept[i] = len(kept)
            parts = [1.0 if config.is_paper else weights[w][0] * count / weights[w][1] for w, count in own.items()]
            words += [vocabulary.rows[word] for word in own]
            shares += [part / sum(parts) for part in parts]
            counts.append(len(own))
            node_weights.append(1.0 if config.is_paper else sum(parts))
    pairs = [
        (kept[edge.source], kept[edge.target]) for edge in graph.edges if {edge.source, edge.target} <= kept.keys()
    ]
    edges = torch.tensor(pairs, dtype=torch.long).view(-1, 2).T
    in_skeleton = torch.tensor([i in skeleton or config.skeleton == "all" for i in kept], dtype=torch.bool)
    chance = torch.Generator().manual_seed(config.seed + sum(words))  # the same for a text wherever it stands
    if config.skeleton == "random":
        in_skeleton = in_skeleton[torch.randperm(len(kept), generator=chance)]
    if config.edges == "random":
        edges = torch.randperm(len(kept), generator=chance)[edges]
    return TextGraph(
        word=torch.tensor(words, dtype=torch.long),
        word_share=torch.tensor(shares, dtype=torch.float),
        word_count=torch.tensor(counts, dtype=torch.long),
        weight=torch.tensor(node_weights, dtype=torch.float),
        in_skeleton=in_skeleton,
        edge_index=torch.cat([edges, edges.flip(0)], dim=1),
        num_nodes=len(kept),
    )


def _term_matrix(graphs: Sequence[Graph], vocabulary: Vocabulary) -> csr_array:
    weights, columns, starts = [], [], [0]
    for graph in graphs:
        for word, (weight, _) in vocabulary.weights(graph).items():
            weights.append(weight)
            columns.append(vocabulary.rows[word])
        starts.append(len(columns))
    return csr_array((weights, columns, starts), shape=(len(graphs), len(vocabulary.idf)), dtype=np.float32)


def _standardised(table: NDArray[np.float32], mixing: csr_array) -> NDArray[np.float32]:
    """Shifted and scaled so that the training texts' mean vectors have mean 0 and variance 1."""
    means = mixing @ table
    centre = means.mean(axis=0)
    return (table - centre) / (math.sqrt(means.var(axis=0).sum()) or 1)
