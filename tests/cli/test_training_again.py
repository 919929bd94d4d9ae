"""`segcl train` in a process of its own, where a second process computes the scores."""

import os
import subprocess
import sys

import pytest

from segcl_core.corpus.samples import demo_corpus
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
