"""Baselines that count words."""

import torch
from sklearn.decomposition import TruncatedSVD
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from segcl_core.config import Config
from segcl_core.evaluation.problem import Outcome, Problem


def tfidf_lr(problem: Problem, config: Config, c: float) -> Outcome:
    return problem.score(problem.tfidf, LogisticRegression(C=c, max_iter=1000))


def tfidf_svm(problem: Problem, config: Config, c: float) -> Outcome:
    return problem.score(problem.tfidf, LinearSVC(C=c, random_state=config.seed))


def lsa(problem: Problem, config: Config, dimensions: int) -> Outcome:
    """LSA has no graph, so for the blending a text's size is the number of its distinct words."""
    training = problem.tfidf[problem.training_rows]
    svd = TruncatedSVD(min(dimensions, *training.shape), random_state=config.seed).fit(training)
    sizes = torch.tensor([len(set(words)) for words in problem.words])
    return problem.score_with_blending(svd.transform(problem.tfidf), sizes, config)
