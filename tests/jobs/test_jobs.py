import json

import psutil
import pytest

from segcl_core.config import Config
from segcl_core.corpus import read_corpus
from segcl_core.jobs.job import latest, start_training
from segcl_core.jobs.train_run import train_run
from segcl_core.runs.run import list_runs
from segcl_core.support.progress import silent


@pytest.fixture
def endless_job(corpus_file):
    job = start_training(read_corpus(corpus_file), Config(epochs=1000, batch_size=2, dimensions=8))
    yield job
    job.stop()


@pytest.mark.slow
def test_a_job_is_found_again_and_stop_keeps_what_was_learned(endless_job, wait_until, finished):
    wait_until(endless_job.history)
    assert latest("train") == endless_job
    latest("train").stop()
    assert finished(endless_job).state == "done"
    run = list_runs()[0][0]
    assert run == endless_job.run
    assert run.history == endless_job.history()
    assert run.manifest.notes[-1] == f"Stopped after {len(run.history)} of 4000 training steps."
    assert (run.embeddings() != run.embeddings(trained=False)).any()


def test_stop_before_training_leaves_no_run(endless_job, finished, runs_folder):
    endless_job.stop()
    assert finished(endless_job).state == "stopped"
    assert [path.name for path in runs_folder.iterdir()] == [".jobs"]


@pytest.mark.slow
def test_a_killed_job_is_interrupted_and_resumes_to_the_same_run(corpus_file, tmp_path, wait_until, finished):
    corpus, config = read_corpus(corpus_file), Config(epochs=40, batch_size=2, dimensions=8, device="cpu")
    whole, job = train_run(corpus, config, tmp_path / "whole", silent), start_training(corpus, config)
    wait_until(lambda: len(job.history()) > 5)
    psutil.Process(json.loads((job.folder / "process.json").read_text())).kill()
    assert (finished(job).state, job.run.folder.exists()) == ("interrupted", False)
    assert any(job.checkpoints.iterdir())
    job.resume()
    assert finished(job).state == "done"
    assert job.history() == job.run.history == whole.history
    assert (job.run.embeddings() == whole.embeddings()).all()
    assert not (job.can_resume or job.checkpoints.exists())
