import json

import psutil
import pytest

from segcl_core.config import Config
from segcl_core.corpus import read_corpus
from segcl_core.jobs import latest, start_training
from segcl_core.runs import list_runs


@pytest.fixture
def endless_job(corpus_file):
    job = start_training(read_corpus(corpus_file), Config(epochs=1000, batch_size=2, dimensions=8))
    yield job
    job.stop()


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


def test_a_killed_job_shows_as_interrupted(endless_job, finished):
    psutil.Process(json.loads((endless_job.folder / "process.json").read_text())).kill()
    status = finished(endless_job)
    assert status.state == "interrupted"
    assert "killed" in status.error
