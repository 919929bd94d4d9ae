"""Where the gap between the `paper` preset and the paper's table comes from. Each row changes one thing.

python -m benchmarks.paper_gap CORPUS
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import SVC, LinearSVC

from segcl_core.config import Config
from segcl_core.corpus import read_corpus
from segcl_core.evaluation.measures import Scores, Vectors, score
from segcl_core.evaluation.problem import Problem
from segcl_core.evaluation.reversal import built_in_threes
from segcl_core.evaluation.task import task_of
from segcl_core.features.importance import term_matrix
from segcl_core.features.node_inputs import Inputs
from segcl_core.learning.training import Trainer
from segcl_core.parsing.choice import language_of
from segcl_core.pipeline.model import Model
from segcl_core.pipeline.preparation import Preparation
from segcl_core.support.progress import silent

_WIDTH = 300  # of the `paper` preset's inputs


def rows(problem: Problem) -> Iterator[tuple[str, Scores]]:
    task = problem.task
    paper, default = (
        problem.prepared(Config.from_preset(name, language=problem.language)) for name in ("paper", "default")
    )
    epochs = [*_epochs(paper, 3 * paper.config.epochs)]
    scores, last = [score(vectors, task, clusters=False) for vectors in epochs], paper.config.epochs - 1
    yield "`paper`", scores[last]
    yield "Three times the epochs", scores[-1]
    yield "The best of those epochs on the test texts, as in the paper", max(scores, key=lambda own: own["accuracy"])
    yield "An SVM with a Gaussian kernel as the classifier", score(epochs[last], task, SVC(), clusters=False)
    yield "Half of the labels", score(epochs[last], replace(task, train=task.train[::2]), clusters=False)

    # The paper's encoder and losses, on the `default` preset's graphs and inputs.
    words = default.inputs.words[:, :_WIDTH].float()
    inputs = Inputs.of_words(words * paper.inputs.words.float().std() / words.std())
    *_, vectors = _epochs(replace(default, config=paper.config, inputs=inputs), paper.config.epochs)
    yield "`default`'s graphs and inputs: all words, TF-IDF weights, and LSA", score(vectors, task, clusters=False)
    yield "No encoder: TF-IDF + SVM on the words of `paper`'s graphs", score(_tfidf(paper), task, LinearSVC())
    yield "The same on the words of `default`'s graphs", score(_tfidf(default), task, LinearSVC())


def _epochs(prepared: Preparation, count: int) -> Iterator[Vectors]:
    model = Model.untrained(prepared)
    trainer = Trainer.of(model.encoder, prepared.training)
    for number in range(count):
        trainer.epoch(number)
        yield model.embed(prepared.graphs)


def _tfidf(prepared: Preparation) -> Vectors:
    batch = prepared.graphs.batch(torch.arange(len(prepared.graphs)))
    counts = (term_matrix(batch, batch.weight, len(prepared.vocabulary.idf)) > 0).astype(np.float32)
    counts.indices, counts.indptr = (part.astype(np.int32) for part in (counts.indices, counts.indptr))  # for the SVM
    return TfidfTransformer().fit(counts[list(prepared.training_rows)]).transform(counts)


if __name__ == "__main__":
    corpus = read_corpus(Path(sys.argv[1]))
    language = language_of(corpus.texts)
    for name, scores in rows(Problem(corpus, task_of(corpus), language, silent, built_in_threes(language).texts)):
        print(f"| {name} | {scores['accuracy']:.1f} |", flush=True)
