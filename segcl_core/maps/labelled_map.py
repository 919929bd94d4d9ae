"""A run's texts with the labels that a user has given, and those that follow from them."""

from contextlib import suppress
from functools import cached_property

import numpy as np

from segcl_core.errors import SEGCLError
from segcl_core.maps.embedded_texts import EmbeddedTexts, find_clusters
from segcl_core.maps.labeller import Labeller, Prediction
from segcl_core.maps.neighbours import Rows
from segcl_core.support.sampling import sample_rows

_SUGGESTED = 5
_MOST_CANDIDATES = 1000


class LabelledMap:
    def __init__(self, embedded: EmbeddedTexts, given: dict[int, list[str]]) -> None:
        self.embedded, self.given, self.embeddings = embedded, given, embedded.run.embeddings()
        self.classes = sorted({label for labels in given.values() for label in labels})
        self.labeller: Labeller | None = None
        with suppress(SEGCLError):  # until there are two labels
            self.labeller = Labeller(self.embeddings, [given.get(row, ()) for row in range(len(self.embeddings))])

    @cached_property
    def predictions(self) -> list[Prediction]:
        """For each text. One that the user has labelled keeps those labels."""
        found = self.labeller.predict(self.embeddings) if self.labeller else [Prediction([], 0)] * len(self.embeddings)
        return [Prediction(self.given[row], 1.0) if row in self.given else each for row, each in enumerate(found)]

    def rows_with(self, label: str) -> Rows:
        """The texts whose first label it is. "" gives those that have none."""
        return np.flatnonzero(self._first_labels == label)

    @cached_property
    def suggestions(self) -> list[int]:
        """The most doubtful third of the texts is clustered, and each cluster gives its most typical text."""
        points = self.embedded.space(True).points
        rows = np.setdiff1d(np.flatnonzero(points.any(axis=1)), [*self.given]).astype(np.intp)
        if self.labeller:
            doubtful_first = np.argsort([self.predictions[row].confidence for row in rows], kind="stable")
            rows = rows[doubtful_first[: max(_SUGGESTED, len(rows) // 3)]]
        rows = rows[sample_rows(len(rows), _MOST_CANDIDATES)]
        clusters = find_clusters(points[rows], _SUGGESTED)
        return [int(self.embedded.central_first(rows[clusters == n])[0]) for n in range(clusters.max(initial=-1) + 1)]

    @cached_property
    def _first_labels(self) -> np.ndarray:
        return np.array([(prediction.labels or [""])[0] for prediction in self.predictions], object)
