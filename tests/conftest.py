import json
import os
import shutil
import time
from pathlib import Path
from urllib.parse import urlparse

import pytest
from browsing import PATIENCE, new_page
from hypothesis import settings
from playwright.sync_api import Error, expect, sync_playwright
from serving import serving

from segcl_core.cli import main
from segcl_core.corpus.samples import demo_corpus
from segcl_core.pipeline.article import read_article
from segcl_core.support.progress import silent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

REFERENCE_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


SLOW_FILES = ("release/", "test_notebook", "test_wheel", "teaching/test_claims", "parsing/test_changed_model")


def pytest_itemcollected(item):
    """`make test` leaves out the slow tests: those marked so, these files, and all in a browser but the main job."""
    in_browser = "browser" in item.fixturenames and item.name != "test_the_whole_job"
    if in_browser or item.nodeid.removeprefix("tests/").startswith(SLOW_FILES):
        item.add_marker("slow")


@pytest.fixture(autouse=True)
def runs_folder(tmp_path, monkeypatch):
    """No test sees or changes the user's own runs."""
    monkeypatch.setenv("SEGCL_RUNS", str(tmp_path / "runs"))
    return tmp_path / "runs"


@pytest.fixture(autouse=True, scope="session")
def results_folder(tmp_path_factory):
    """The tests share one cache of parses and prepared corpora, which is not the user's, and use the fast parser."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEGCL_RESULTS", str(tmp_path_factory.mktemp("results")))
        patch.setenv("SEGCL_ARTICLE_PARSER", "spacy")
        yield


@pytest.fixture(scope="session")
def reference_data():
    if not REFERENCE_DATA.is_dir():
        pytest.skip("the reference data, which is other people's, is not beside this checkout")
    return REFERENCE_DATA


@pytest.fixture
def cora_folder(reference_data, tmp_path):
    """A folder in which PyG finds Cora without a download."""
    for file in (reference_data / "graphs" / "Cora" / "raw").iterdir():
        (raw := tmp_path / "data" / "Cora" / "raw").mkdir(parents=True, exist_ok=True)
        (raw / file.name).write_bytes(file.read_bytes())
    return tmp_path / "data"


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
def extraction_of():
    return lambda text, language="en": read_article(text, language, "spacy", silent)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            yield playwright.chromium.launch(
                executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
                args=["--disable-background-networking", "--disable-component-update", "--disable-sync"],
            )
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("no Chromium: put one on PATH, or run `playwright install chromium`")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as address:
        yield address


@pytest.fixture
def page(browser):
    """Fails the test if the page asks anything of another host, or a script throws."""
    expect.set_options(timeout=PATIENCE / 4)
    page = new_page(browser, viewport={"width": 1400, "height": 1100})
    page.set_default_timeout(PATIENCE / 4)
    hosts, errors = set(), []
    page.on("request", lambda request: hosts.add(urlparse(request.url).hostname))
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    expect(page.get_by_test_id("stException")).to_have_count(0)
    page.close()
    assert hosts <= {"127.0.0.1", None}
    assert errors == []
