"""Runs on one corpus share the scores that do not depend on their training."""

import numpy as np

from segcl_core.corpus.samples import demo_corpus
from segcl_core.evaluation import measures
from segcl_core.evaluation.run_scores import label_scores
from segcl_core.evaluation.task import Task


def test_only_new_embeddings_or_labels_are_scored_again(tmp_path, monkeypatch):
    monkeypatch.setenv("SEGCL_RESULTS", str(tmp_path))
    scored, score = [], measures.score
    monkeypatch.setattr(measures, "score", lambda *given, **named: scored.append(1) or score(*given, **named))
    texts, rows = demo_corpus("en").texts[:40], np.arange(40)
    first, second, untrained = np.random.default_rng(0).standard_normal((3, 40, 8), np.float32)

    def count(trained, labels):
        scored.clear()
        task = Task(labels, rows[:30], rows[30:], True)
        label_scores({"trained": trained, "untrained": untrained}, texts, task, "en")
        return len(scored)

    assert [count(first, rows % 2), count(second, rows % 2), count(second, rows % 3)] == [3, 1, 3]
