"""Nearest neighbours by cosine. They are always found with the full embeddings, never with a projection."""

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Rows = NDArray[np.intp]

NEAREST = 10  # the number of neighbours that are listed, and that vote on a text's label


class CosineSpace:
    """Embeddings that are centred and scaled to length 1, so that a dot product is a cosine."""

    def __init__(self, embeddings: Vectors, centre: Vectors | None = None) -> None:
        self._centre = embeddings.mean(axis=0) if centre is None else centre
        self.points = self.normalised(embeddings)
        self.zero_rows = np.flatnonzero(~embeddings.any(axis=1))

    def normalised(self, embeddings: Vectors) -> Vectors:
        """A text with no known word has a zero embedding. It stays zero, so it is similar to no other text."""
        centred = (embeddings - self._centre) * embeddings.any(axis=1, keepdims=True)
        return centred / np.linalg.norm(centred, axis=1, keepdims=True).clip(min=1e-12)

    def ranked(self, point: Vectors, k: int) -> list[tuple[int, float]]:
        """The rows of the k texts nearest to one point, with their cosines."""
        cosines = self.points @ point
        cosines[self.zero_rows], k = -np.inf, min(k, len(cosines) - len(self.zero_rows))
        near = np.flatnonzero(cosines >= np.partition(cosines, -k)[-k]) if k < len(cosines) else np.arange(len(cosines))
        return [(row, float(cosines[row])) for row in near[np.argsort(-cosines[near], kind="stable")[:k]].tolist()]


def nearest_neighbours(points: Vectors, k: int, queries: Vectors | None = None) -> tuple[Vectors, Rows]:
    """The cosine distances and rows of each query's k nearest points. Without queries: each point's other points."""
    from sklearn import config_context  # takes a second to import, which opening a map should not wait for
    from sklearn.neighbors import NearestNeighbors

    search = NearestNeighbors(n_neighbors=min(k, len(points) - (queries is None)), metric="cosine").fit(points)
    with config_context(working_memory=128):  # megabytes
        return search.kneighbors(queries)
