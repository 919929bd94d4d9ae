"""The input of every compared method, and the way in which it is scored."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import torch
from sklearn.preprocessing import normalize

from segcl_core.config import Config
from segcl_core.corpus import Corpus
from segcl_core.evaluation.measures import Scores, Vectors, probe, score_geometry, score_predictions
from segcl_core.evaluation.reversal import reversal_score
from segcl_core.evaluation.task import Rows, Task
from segcl_core.evaluation.tfidf import tfidf
from segcl_core.evaluation.tokens import words_of
from segcl_core.learning.related_texts import MOST_SEARCHED, add_related, related_count
from segcl_core.pipeline.preparation import Preparation, prepare
from segcl_core.support.progress import Progress
from segcl_core.support.sampling import sample_rows


class Outcome(NamedTuple):
    scores: Scores
    hits: str  # for each test text, "1" if its class was found, or else "0"
    blended: "Outcome | None" = None  # of the same vectors, blended with those of related texts


@dataclass
class Problem:
    corpus: Corpus
    task: Task
    language: str
    progress: Progress
    threes: Sequence[str] = ()  # the sentences of the reversal test
    clusters: bool = True  # whether to measure NMI, which is slow
    _prepared: dict[str, Preparation] = field(default_factory=dict)

    @cached_property
    def texts(self) -> list[str]:
        """A method embeds all of these: the corpus, and then the sentences of the reversal test."""
        return [*self.corpus.texts, *self.threes]

    @cached_property
    def training_rows(self) -> list[int]:
        """The texts to fit on, with or without a label. Only TextGCN is shown a test text too."""
        return sorted(set(self.corpus.training_rows()).difference(self.task.test.tolist()))

    @cached_property
    def tfidf(self) -> Vectors:
        return tfidf(self.texts, self.training_rows, self.language)

    @cached_property
    def words(self) -> list[list[str]]:
        return words_of(self.texts, self.language, self.progress)

    def sample(self, size: int) -> "Problem":
        """A smaller problem, with the same shares of training and test texts."""
        task, share = self.task, size / len(self.corpus.documents)
        train, test = (rows[sample_rows(len(rows), math.ceil(share * len(rows)))] for rows in (task.train, task.test))
        rows = np.concatenate([train, test])
        documents = tuple(replace(self.corpus.documents[row], split="") for row in rows)
        own = Task(task.labels[rows], np.arange(len(train)), np.arange(len(train), len(rows)), task.is_given)
        return Problem(Corpus(self.corpus.name, documents), own, self.language, self.progress)

    def prepared(self, config: Config) -> Preparation:
        """An experiment varies only how a preset is trained, so each preset is prepared once."""
        if config.preset not in self._prepared:
            self._prepared[config.preset] = prepare(self.texts, self.training_rows, config, self.progress)
        return replace(self._prepared[config.preset], config=config)

    def score(self, vectors: Vectors, classifier: Any = None) -> Outcome:
        outcome = self.score_classes(probe(vectors, self.task, classifier))
        outcome.scores.update(score_geometry(vectors, self.task, self.clusters))
        if self.threes:
            outcome.scores["reversal"] = reversal_score(vectors[-len(self.threes) :])
        return outcome

    def score_classes(self, predicted: Rows) -> Outcome:
        """`predicted` has a class for each test text."""
        hits = "".join(np.where(predicted == self.task.labels[self.task.test], "1", "0"))
        return Outcome(score_predictions(predicted, self.task), hits)

    def score_with_blending(self, vectors: Vectors, sizes: torch.Tensor, config: Config) -> Outcome:
        """Score the vectors as they are, and blended as SE-GCL's are. `sizes` has each text's number of nodes."""
        rows = [row for row in self.training_rows if sizes[row]]
        own = torch.from_numpy(normalize(vectors - vectors[self.training_rows].mean(axis=0))).float()
        training = own[rows][sample_rows(len(rows), MOST_SEARCHED)]
        blended = add_related(own, sizes, training, related_count(config.related_texts, len(training)))
        return self.score(vectors)._replace(blended=self.score(blended.numpy()))


Method = Callable[..., Outcome]
"""Takes a `Problem`, a `Config` and its own settings. It is fitted with the seed, and scored after its last epoch."""
