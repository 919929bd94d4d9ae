"""Find entities from left to right. Each token begins one (B), is in one (I), is its last (L), is one (U), or none."""

from itertools import product
from typing import Any

import numpy as np

from segcl_core.parsing.batched.networks import MoveScorer

_SPACY_MARKS = {"B": 3, "U": 3, "I": 1, "L": 1, "O": 2}  # the values of `Token.ent_iob`


class EntityFinder:
    def __init__(self, component: Any) -> None:
        self._scorer = scorer = MoveScorer(component)
        self._marks = np.array([_SPACY_MARKS[kind] for kind in scorer.kinds], np.uint64)
        self._outside = int(np.flatnonzero(scorer.kinds == "O")[0])
        self._leaves_open = np.isin(scorer.kinds, ["B", "I"])
        cases = product(range(len(scorer.kinds)), (False, True), (False, True))
        self._penalties = scorer.penalties(np.array([self._allowed(*case) for case in cases]))

    def _allowed(self, previous: int, ends_sentence: bool, is_space: bool) -> np.ndarray:
        kinds, labels = self._scorer.kinds, self._scorer.labels
        if self._leaves_open[previous]:
            return (labels == labels[previous]) & np.isin(kinds, ["L"] if ends_sentence else ["I", "L"])
        return (kinds == "O") | (labels != 0) & np.isin(kinds, [] if is_space else ["U"] + ["B"] * (not ends_sentence))

    def __call__(
        self, vectors: np.ndarray, lengths: np.ndarray, starts_sentence: np.ndarray, is_space: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each token's `ent_iob` and `ent_type`. The first token of a text starts a sentence."""
        inputs, moves = self._scorer.inputs(vectors), np.empty(len(vectors), int)
        cases = 2 * np.append(starts_sentence[1:], True) + is_space
        longest_first = np.argsort(-lengths)
        starts = (lengths.cumsum() - lengths)[longest_first]
        previous, opened = np.full(len(lengths), self._outside), starts
        for step in range(lengths.max()):
            token = starts[: np.count_nonzero(lengths > step)] + step
            is_open = self._leaves_open[previous := previous[: len(token)]]
            opened = np.where(is_open, opened[: len(token)], token)
            seen = np.stack([token, np.where(is_open, opened, -1), np.where(is_open, token - 1, -1)], axis=1)
            moves[token] = previous = self._scorer.best(inputs, seen, self._penalties[4 * previous + cases[token]])
        return self._marks[moves], self._scorer.labels[moves]
