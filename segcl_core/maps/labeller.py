"""Label texts by their embeddings, from a few examples or many. A text may have several labels.

Ridge regression gives each label a score. Its leave-one-out scores cost nothing more, and they give the
cross-validated accuracy and the curve that turns scores into probabilities.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from segcl_core.errors import SEGCLError
from segcl_core.maps.neighbours import CosineSpace, Vectors
from segcl_core.support.sampling import sample_rows
from segcl_core.translation import N_

Scores = NDArray[np.float64]  # (texts, labels)

_PENALTIES = (0.3, 1.0)
_MANY = 5  # examples of each label; with fewer, their numbers say nothing about how common the labels are
_FURTHER_LABEL = 0.35  # its least probability; this gives the best F1
_MOST_CALIBRATED = 5000  # examples
_BELIEF = ((0.8, 0.6, 1), (0.5, 0.1, 1), (0.5, 0.1, 0), (0.1, -0.6, 0))  # score, lead, is right; for very few examples


class Prediction(NamedTuple):
    labels: list[str]  # the likeliest first; none for a text that has no embedding
    confidence: float  # that exactly these are right


class Labeller:
    def __init__(self, embeddings: Vectors, labels: Sequence[Collection[str]], typical: Vectors | None = None) -> None:
        """`labels` are those of each text, if it has any. The embeddings are centred on the mean of these texts and of
        `typical` ones. Centred on few examples alone, each would point away from the others, and fail its test."""
        from sklearn.linear_model import RidgeCV  # takes a second to import, which opening a map should not wait for

        self.rows = np.flatnonzero(embeddings.any(axis=1) & np.array([*map(bool, labels)], bool))  # those that count
        self.classes = sorted({label for row in self.rows.tolist() for label in labels[row]})
        if len(self.classes) < 2:
            message = N_("Labelling needs examples of at least two labels, with words that the run knows.")
            raise SEGCLError(message)
        truth = np.array([[label in labels[row] for label in self.classes] for row in self.rows.tolist()])
        self.has_several = bool((truth.sum(axis=1) > 1).any())
        centre = (embeddings if typical is None else np.vstack([embeddings, typical])).mean(axis=0)
        self._space = CosineSpace(embeddings[self.rows], centre)
        has_rates = self.has_several or len(self.rows) >= _MANY * len(self.classes)
        self._ridge = RidgeCV(
            _PENALTIES, fit_intercept=has_rates, scoring="neg_mean_squared_error", store_cv_results=True
        )
        self._ridge.fit(self._space.points.astype(float), truth.astype(float))
        is_testable = ~truth[:, truth.sum(axis=0) == 1].any(axis=1)  # a label's only example cannot be left out
        left_out, truth = (
            self._ridge.cv_results_[is_testable, :, _PENALTIES.index(self._ridge.alpha_)],
            truth[is_testable],
        )
        self._curve = _fitted_curve(left_out, truth)
        self.tested = len(truth)
        self.accuracy = float((self._chosen(left_out)[0] == truth).all(axis=1).mean()) if self.tested else None

    def predict(self, embeddings: Vectors) -> list[Prediction]:
        chosen, chances = self._chosen(self._scores(embeddings))
        right = np.where(chosen, chances, 1 - chances if self.has_several else 1).prod(axis=1)
        found = []
        for own, chance, confidence, embedding in zip(chosen, chances, right, embeddings, strict=True):
            labels = [self.classes[number] for number in sorted(np.flatnonzero(own), key=lambda n: -chance[n])]
            found.append(Prediction(labels, round(float(confidence), 3)) if embedding.any() else Prediction([], 0.0))
        return found

    def probabilities(self, embeddings: Vectors) -> Scores:
        """Of each label. Where a text has one label, they add up to 1, and the first keeps its confidence."""
        chosen, chances = self._chosen(self._scores(embeddings))
        if self.has_several:
            return chances
        rest = chances * ~chosen + 1e-12
        first = np.maximum((chances * chosen).sum(axis=1, keepdims=True), 1 / (1 + rest.sum(1) / rest.max(1))[:, None])
        return np.where(chosen, first + 1e-12, (1 - first) * rest / rest.sum(axis=1, keepdims=True))

    def nearest(self, embedding: Vectors, count: int) -> list[tuple[int, float]]:
        """The nearest examples of one text, with their cosines."""
        found = self._space.ranked(self._space.normalised(embedding[None])[0], count) if embedding.any() else []
        return [(int(self.rows[place]), cosine) for place, cosine in found]

    def _scores(self, embeddings: Vectors) -> Scores:
        return self._space.normalised(embeddings) @ self._ridge.coef_.T + self._ridge.intercept_

    def _chosen(self, scores: Scores) -> tuple[NDArray[np.bool_], Scores]:
        weights, bias = self._curve
        chances = 1 / (1 + np.exp(-(_evidence(scores) @ weights + bias)))
        chances = chances.clip(max=1 - 1 / (self.tested + 2))  # no surer than so many tests can show
        is_best = np.arange(scores.shape[1]) == scores.argmax(axis=1, keepdims=True)
        return is_best | (self.has_several & (chances > _FURTHER_LABEL)), chances


def _evidence(scores: Scores) -> Scores:
    """Each score, and its lead over the best of the text's other scores."""
    second, best = np.sort(scores, axis=1)[:, -2:].T[..., None]
    return np.stack([scores, scores - np.where(scores == best, second, best)], axis=-1)


def _fitted_curve(left_out: Scores, truth: NDArray[np.bool_]) -> tuple[Scores, float]:
    """Platt's scaling, shared by all labels. His smoothed targets keep a few lucky examples from giving certainty."""
    from sklearn.linear_model import LogisticRegression

    rows, belief = sample_rows(len(truth), _MOST_CALIBRATED), np.array(_BELIEF)
    evidence = np.vstack([_evidence(left_out[rows]).reshape(-1, 2), belief[:, :2]])
    is_right = np.concatenate([truth[rows].ravel(), belief[:, 2] > 0])
    targets = np.where(is_right, 1 - 1 / (is_right.sum() + 2), 1 / ((~is_right).sum() + 2))
    curve = LogisticRegression(C=100).fit(
        np.vstack([evidence, evidence]), np.repeat([1, 0], len(targets)), np.concatenate([targets, 1 - targets])
    )
    return curve.coef_[0], float(curve.intercept_[0])
