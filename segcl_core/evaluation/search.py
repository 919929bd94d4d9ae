"""The search that every method gets: a few settings, tried on a small sample of the training texts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from torch import Tensor

from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.evaluation.measures import Vectors, probe
from segcl_core.evaluation.problem import Method, Outcome, Problem
from segcl_core.evaluation.registry import Settings
from segcl_core.evaluation.task import SEARCHED_TEXTS, VALIDATION_SHARE, Task, held_out
from segcl_core.pipeline.preparation import Preparation

_FEWEST_VALIDATED = 20  # texts; with fewer, the choice would be chance


class Validation(Problem):
    """A sample of a problem's labelled training texts, split again within each class. It measures accuracy only."""

    def __init__(self, whole: Problem) -> None:
        rows = np.random.default_rng(0).permutation(whole.task.train)[:SEARCHED_TEXTS]
        labels = whole.task.labels[rows]
        is_held = np.isin(rows, [*held_out(whole.texts, whole.task.labels.tolist(), rows.tolist(), VALIDATION_SHARE)])
        parts = zip((whole.corpus.documents[row] for row in rows), is_held, strict=True)
        documents = tuple(replace(document, split="test" if held else "train") for document, held in parts)
        task = Task(labels, np.flatnonzero(~is_held), np.flatnonzero(is_held), is_given=True)
        super().__init__(Corpus(whole.corpus.name, documents), task, whole.language, whole.progress)
        self._whole, self._rows = whole, rows.tolist()

    @property
    def is_large_enough(self) -> bool:
        return len(self.task.test) >= _FEWEST_VALIDATED and len(set(self.task.labels)) > 1

    @cached_property
    def words(self) -> list[list[str]]:
        return [self._whole.words[row] for row in self._rows]

    def prepared(self, config: Config) -> Preparation:
        """The patterns and the inputs are those of all training texts. They were fitted without labels."""
        whole = self._whole.prepared(config)
        return replace(whole, graphs=whole.graphs.at(self._rows), training_rows=self.training_rows)

    def score(self, vectors: Vectors, classifier: Any = None) -> Outcome:
        return self.score_classes(probe(vectors, self.task, classifier))

    def score_with_blending(self, vectors: Vectors, sizes: Tensor, config: Config) -> Outcome:
        return self.score(vectors)


def search(method: Method, grid: Sequence[Settings], problem: Problem, config: Config) -> tuple[Settings, list[float]]:
    """The best settings, and the validation accuracy of each. The first wins a tie, and on a tiny corpus."""
    validation = Validation(problem)
    if len(grid) < 2 or not validation.is_large_enough:
        return grid[0], []
    accuracies = [method(validation, config, **settings).scores["accuracy"] for settings in grid]
    return grid[int(np.argmax(accuracies))], accuracies
