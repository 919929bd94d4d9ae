"""`segcl train` in a process of its own, where a second process computes the scores."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from segcl_core.corpus import checks, read_corpus
from segcl_core.corpus.samples import demo_corpus
from segcl_core.evaluation import measures
from segcl_core.evaluation.run_scores import label_scores
from segcl_core.evaluation.task import Task
from segcl_core.runs.records import read_summary
from segcl_core.runs.run import Run
from segcl_core.support.folders import STUDIO

TRAIN = "import sys; from segcl_core.cli import main; assert main(sys.argv[1:]) == 0; print('sklearn' in sys.modules)"


def test_a_second_run_gets_the_same_scores_without_importing_scikit_learn(tmp_path):
    corpus = tmp_path / "corpus.jsonl"
    corpus.write_bytes(b"\n".join((STUDIO / "sample_texts" / demo_corpus("en").name).read_bytes().splitlines()[::5]))

    def train(name):
        command = [sys.executable, "-c", TRAIN, "train", corpus, "--out", tmp_path / name, "--device", "cpu"]
        environment = os.environ | {"SEGCL_RESULTS": str(tmp_path / "cache")}
        output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout
        return output.split()[-1], read_summary(Run(tmp_path / name))

    (at_first, first), (later, second) = train("first"), train("second")
    assert (at_first, later) == ("True", "False")
    assert second.scores == first.scores != {}
    assert second.geometry["Trained"] == pytest.approx(first.geometry["Trained"], rel=1e-4)


def test_the_check_of_the_language_is_cached_only_on_request(tmp_path, monkeypatch):
    texts = ["The court heard the case.", "Der Bundestag hat gestern nach langer Debatte ein neues Gesetz beschlossen."]
    (corpus := tmp_path / "corpus.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    monkeypatch.setenv("SEGCL_RESULTS", str(tmp_path / "cache"))
    notes = read_corpus(corpus).notes
    assert any("neither English nor Chinese" in note for note in notes)
    assert not (tmp_path / "cache").exists()
    assert read_corpus(corpus, cached=True).notes == notes
    monkeypatch.delattr(checks, "detect_language")
    assert read_corpus(corpus, cached=True).notes == notes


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
