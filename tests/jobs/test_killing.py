"""Training that is killed, or cannot write, damages nothing and goes on where it was."""

import contextlib
import io
import multiprocessing
import random
import shutil
import time

import pytest

from segcl_core.cli import main
from segcl_core.learning.training import Trainer
from segcl_core.runs.run import Run, built_in_run

resource = pytest.importorskip("resource")

SETTINGS = [
    "--epochs",
    "12",
    "--batch-size",
    "3",
    "--dimensions",
    "8",
    "--input-dimensions",
    "16",
    "--device",
    "cpu",
    "--language",
    "en",
]
CANNOT_WRITE = 7
RESULTS = ("embeddings.npy", "weights.safetensors", "history.json")


def contents(folder, names=None):
    return {path.name: path.read_bytes() for path in folder.iterdir() if not names or path.name in names}


def earlier_run(folder):
    return contents(shutil.copytree(built_in_run("zh").folder, folder))


def await_checkpoint(process, folder):
    while process.is_alive() and not any(folder.parent.glob(f".{folder.name}.checkpoints/*.npz")):
        time.sleep(0.005)


def train(arguments, largest_file):
    resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
    with contextlib.redirect_stderr(io.StringIO()) as said:
        status = main(arguments)
    raise SystemExit(CANNOT_WRITE if "segcl: Cannot write" in said.getvalue() else status)


@pytest.fixture
def start(corpus_file):
    """`segcl train --overwrite`, in a process that is forked from one with the slow imports behind it."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["segcl_core.jobs.train_run", "spacy", "torch._dynamo", "pytest"])

    def start(folder, largest_file=resource.RLIM_INFINITY):
        arguments = ["train", str(corpus_file), "--out", str(folder), "--overwrite", *SETTINGS]
        (process := context.Process(target=train, args=(arguments, largest_file))).start()
        return process

    return start


@pytest.fixture
def finish(segcl, corpus_file):
    def finish(folder):
        status, _, err = segcl("train", corpus_file, "--out", folder, "--overwrite", *SETTINGS)
        assert (status, [*folder.parent.glob(".*")]) == (0, []), err
        return contents(folder, RESULTS)

    return finish


@pytest.mark.slow
def test_ten_kills_damage_nothing_and_each_resumed_run_is_the_uninterrupted_one(start, finish, tmp_path):
    """Three fall before the first checkpoint, and seven between it and the end."""
    whole, chance = finish(tmp_path / "whole"), random.Random(0)
    process, begun = start(tmp_path / "timed"), time.monotonic()
    await_checkpoint(process, tmp_path / "timed")
    opening = time.monotonic() - begun
    process.join()
    rest = time.monotonic() - begun - opening
    for turn in range(10):
        before = earlier_run(folder := tmp_path / str(turn) / "run")
        process = start(folder)
        if turn >= 3:
            await_checkpoint(process, folder)
        process.join(chance.random() * (rest if turn >= 3 else opening))
        process.kill()
        process.join()
        assert Run(folder).manifest
        assert contents(folder) == before or contents(folder, RESULTS) == whole
        assert finish(folder) == whole


@pytest.mark.slow
def test_a_finished_epoch_is_not_trained_again(start, finish, tmp_path, monkeypatch):
    whole, process = finish(tmp_path / "whole"), start(tmp_path / "run")
    await_checkpoint(process, tmp_path / "run")
    process.kill()
    process.join()
    epochs, steps = [], Trainer.steps
    monkeypatch.setattr(Trainer, "steps", lambda trainer, epoch: epochs.append(epoch) or steps(trainer, epoch))
    assert finish(tmp_path / "run") == whole
    assert 0 not in epochs


@pytest.mark.parametrize("largest_file", [100, 3000, 20_000])
@pytest.mark.slow
def test_a_failing_write_damages_nothing(start, finish, tmp_path, largest_file):
    """The system refuses to let any file grow past a size, as on a full disk."""
    whole, before = finish(tmp_path / "whole"), earlier_run(tmp_path / "run")
    process = start(tmp_path / "run", largest_file)
    process.join()
    assert (process.exitcode, contents(tmp_path / "run")) == (CANNOT_WRITE, before)
    assert finish(tmp_path / "run") == whole
