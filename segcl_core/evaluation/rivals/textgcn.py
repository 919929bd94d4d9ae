"""TextGCN (Yao, Mao and Luo, 2019): two GCN layers on one graph, whose nodes are all texts and all words.

The test texts are nodes too, without their labels.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch_geometric import EdgeIndex
from torch_geometric.nn.conv.gcn_conv import gcn_norm

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.evaluation.problem import Outcome, Problem
from segcl_core.evaluation.rivals.memory import require_memory
from segcl_core.evaluation.tokens import without_stop_words
from segcl_core.features.bags import bag_sums
from segcl_core.learning.encoder import dropout
from segcl_core.learning.seeding import seeded, stream_seed
from segcl_core.support.devices import choose_device
from segcl_core.support.progress import tracked
from segcl_core.translation import N_

HIDDEN, _DROPOUT = 200, 0.5
WINDOW = 20  # words
_MIN_COUNT, _LARGE_CORPUS = 5, 200_000  # a corpus of fewer words keeps its rare ones
_MOST_EPOCHS, _PATIENCE, _HELD_OUT = 200, 10, 0.1
_TEXTS_AT_ONCE = 1000
_BYTES_PER_EDGE = 70

Matrix = Any  # sparse


def score(problem: Problem, config: Config, learning_rate: float) -> Outcome:
    """As in its paper, training stops when the loss on a tenth of the training texts is above its mean of late."""
    problem.progress(N_("Building the graph"), 0, 0)
    task, device = problem.task, choose_device(config.device)
    graph = corpus_graph(without_stop_words(problem.words[: len(task.labels)], problem.language)).tocoo()
    require_memory(_BYTES_PER_EDGE * graph.nnz)
    edges = EdgeIndex(torch.from_numpy(np.stack(graph.coords)).long(), sparse_size=graph.shape, sort_order="row")
    labels, losses = torch.from_numpy(task.labels).to(device), list[float]()
    rows = np.random.default_rng(config.seed).permutation(task.train)
    held, fitted = np.split(rows, [int(_HELD_OUT * len(rows))])
    with seeded(stream_seed(config.seed), device):
        model = TextGCN(edges.to(device), torch.from_numpy(graph.data).to(device), task.classes).to(device)
        optimiser = torch.optim.Adam(model.parameters(), learning_rate, fused=True)
        for _ in tracked(range(_MOST_EPOCHS), N_("Training"), _MOST_EPOCHS, problem.progress):
            optimiser.zero_grad()
            cross_entropy(model.train()()[fitted], labels[fitted]).backward()
            optimiser.step()
            with torch.no_grad():
                logits = model.eval()()
            losses.append(float(cross_entropy(logits[held], labels[held])))
            if len(losses) > _PATIENCE and losses[-1] > np.mean(losses[-_PATIENCE - 1 : -1]):
                break
    return problem.score_classes(logits[task.test].argmax(dim=1).cpu().numpy())


def corpus_graph(texts: Sequence[Sequence[str]]) -> Matrix:
    """The texts and then the words. TF-IDF links a text with a word, PMI links two words, and each node has a loop."""
    counts = Counter(word for words in texts for word in words)
    fewest = _MIN_COUNT if counts.total() >= _LARGE_CORPUS else 1
    kept = (word for word, count in counts.items() if count >= fewest)
    if not (numbers := {word: number for number, word in enumerate(kept)}):
        raise SEGCLError(N_("The texts have no words."))
    numbered = [[numbers[word] for word in words if word in numbers] for words in texts]
    frequencies = _counts(numbered, len(numbers))
    tfidf = frequencies * np.log(len(texts) / (frequencies > 0).sum(axis=0))
    links = sparse.block_array([[None, tfidf], [tfidf.T, _positive_pmi(numbered, len(numbers))]], format="csr")
    return (links + sparse.eye_array(links.shape[0])).astype(np.float32)


def _positive_pmi(texts: Sequence[Sequence[int]], size: int) -> Matrix:
    """log p(i, j) / (p(i) p(j)), where p is the share of all sliding windows that hold the words."""
    together, windows = sparse.csr_array((size, size), dtype=np.float32), 0
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        some = texts[first : first + _TEXTS_AT_ONCE]
        slid = [words[start : start + WINDOW] for words in some for start in range(max(1, len(words) - WINDOW + 1))]
        holds = _counts(slid, size).sign()  # (windows, words)
        together, windows = together + holds.T @ holds, windows + len(slid)
        require_memory(_BYTES_PER_EDGE * together.nnz)
    alone, pairs = together.diagonal(), together.tocoo()
    pmi = np.log(pairs.data * windows / (alone[pairs.row] * alone[pairs.col]))
    is_edge = (pmi > 0) & (pairs.row != pairs.col)
    return sparse.coo_array((pmi[is_edge], (pairs.row[is_edge], pairs.col[is_edge])), shape=(size, size))


def _counts(rows: Sequence[Sequence[int]], size: int) -> Matrix:
    words, starts = np.fromiter(chain.from_iterable(rows), np.int32), np.cumsum([0, *map(len, rows)])
    counts = sparse.csr_array((np.ones(len(words), np.float32), words, starts), shape=(len(rows), size))
    counts.sum_duplicates()
    return counts


class TextGCN(nn.Module):
    """A node's input is its one-hot vector, so the first layer's weights have a row for each node.

    The graph must be symmetric, and have a loop at each node. `forward` gives (nodes, classes).
    """

    def __init__(self, edges: EdgeIndex, weights: Tensor, classes: int) -> None:
        super().__init__()
        (starts, neighbours), _ = edges.get_csr()
        _, weights = gcn_norm(edges.as_tensor(), weights, edges.num_rows, add_self_loops=False)
        self.adjacency = (starts[:-1], neighbours, weights)
        self.first = nn.Parameter(nn.init.xavier_uniform_(torch.empty(len(starts) - 1, HIDDEN)))
        self.second = nn.Parameter(nn.init.xavier_uniform_(torch.empty(HIDDEN, classes)))

    def forward(self) -> Tensor:
        shown = self.first * self.drop(torch.ones_like(self.first[:, :1]))  # dropout on one-hot inputs hides rows
        h = _Propagation.apply(shown, self.adjacency).relu()
        return _Propagation.apply(self.drop(h) @ self.second, self.adjacency)

    def drop(self, h: Tensor) -> Tensor:
        return dropout(h, _DROPOUT) if self.training else h


class _Propagation(torch.autograd.Function):
    """Ã·H. `GCNConv` would hold a message for each of some 25 million edges, or take six times as long without.

    Ã is symmetric, so the gradient is the same product.
    """

    @staticmethod
    def forward(context: Any, h: Tensor, adjacency: tuple[Tensor, Tensor, Tensor]) -> Tensor:
        starts, neighbours, weights = context.adjacency = adjacency
        return bag_sums(h.detach().contiguous(), neighbours, starts, weights)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return _Propagation.forward(context, gradient, context.adjacency), None
