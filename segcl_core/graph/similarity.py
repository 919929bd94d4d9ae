"""Edges between event elements that mean nearly the same."""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from segcl_core.graph.structure import Edge, Node

_LINKS = 2  # from an element to earlier ones; without a limit, ten mentions of one verb would form a clique
_ROWS_AT_ONCE = 512


class Vectors(Protocol):
    def lookup(self, words: Sequence[str]) -> NDArray[np.float32]: ...


def similar_elements(nodes: Sequence[Node], vectors: Vectors, y: float) -> Iterator[Edge]:
    """Link predicates with predicates and arguments with arguments where the cosine exceeds `y`.

    Entities are left out, because any two surnames have similar vectors.
    """
    for kind in ("predicate", "argument"):
        chosen = [i for i, node in enumerate(nodes) if node.kind == kind and node.words and not node.is_context]
        if not chosen:
            continue
        phrases = _phrase_vectors([nodes[i] for i in chosen], vectors)
        for start in range(0, len(chosen), _ROWS_AT_ONCE):
            stop = start + _ROWS_AT_ONCE
            cosines = np.tril(phrases[start:stop] @ phrases[:stop].T, k=start - 1).round(4)  # earlier elements only
            rows = np.arange(len(cosines))
            for _ in range(_LINKS):
                best = cosines.shape[1] - 1 - cosines[:, ::-1].argmax(axis=1)  # a tie goes to the nearest element
                for row in np.flatnonzero(cosines[rows, best] > y):
                    yield Edge(chosen[best[row]], chosen[start + row], "similar", (), float(cosines[row, best[row]]))
                cosines[rows, best] = 0


def _phrase_vectors(nodes: Sequence[Node], vectors: Vectors) -> NDArray[np.float32]:
    """A unit vector for each node. The main word counts as much as the whole phrase."""
    counts = np.array([len(node.words) for node in nodes])
    words = _unit(vectors.lookup([word for node in nodes for word in node.words]))
    means = (np.add.reduceat(words, counts.cumsum() - counts) / counts[:, None]).astype(np.float32)
    return _unit(_unit(vectors.lookup([node.term for node in nodes])) + means)


def _unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-9)
