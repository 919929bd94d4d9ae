import json
import time
from pathlib import Path

import pytest
from hypothesis import settings

from segcl_core.cli import main
from segcl_core.inspection import read_article
from segcl_core.progress import silent
from segcl_core.samples import demo_corpus

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

REFERENCE_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(autouse=True)
def runs_folder(tmp_path, monkeypatch):
    """No test sees or changes the user's own runs."""
    monkeypatch.setenv("SEGCL_RUNS", str(tmp_path / "runs"))
    return tmp_path / "runs"


@pytest.fixture(scope="session")
def reference_data():
    if not REFERENCE_DATA.is_dir():
        pytest.skip("the reference data, which is other people's, is not beside this checkout")
    return REFERENCE_DATA


@pytest.fixture(scope="session")
def stories():
    return demo_corpus("en").documents[:24]


@pytest.fixture
def corpus_file(tmp_path, stories):
    """Twelve stories, of which the last four are a test split."""
    rows = [
        {"id": story.id, "text": story.text, "label": story.label, "split": "train" if i < 8 else "test"}
        for i, story in enumerate(stories[:12])
    ]
    path = tmp_path / "stories.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


@pytest.fixture
def segcl(capsys):
    """Run the command line in this process; gives the exit status, stdout and stderr."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 180
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.05)

    return wait


@pytest.fixture(scope="session")
def finished(wait_until):
    """Wait for a job to end, and give its status."""

    def wait(job):
        wait_until(lambda: job.status().state != "running")
        return job.status()

    return wait


@pytest.fixture(scope="session")
def reading_of():
    return lambda text, language="en": read_article(text, language, "spacy", silent)
