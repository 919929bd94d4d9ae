"""A feature whose extra is not installed names the extra."""

import subprocess
import sys

import pytest

from segcl_core.support.folders import STUDIO
from segcl_core.support.parallel import SCHEDULER

_WITHOUT_EXTRAS = """
import sys
sys.modules.update(dict.fromkeys(["transformers", "huggingface_hub", "distributed", "ltp"]))
from segcl_core.cli import main
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEGCL_RESULTS", str(tmp_path / "results"))
    monkeypatch.setenv(SCHEDULER, "")  # so that it is put back after --scheduler


@pytest.mark.parametrize(
    ("module", "extra", "flags"),
    [
        ("transformers", "contextual", ["--preset", "contextual", "--sentence-encoder", "absent"]),
        ("distributed", "cluster", ["--scheduler", "nonsense://"]),
    ],
)
def test_training_names_the_missing_extra(segcl, corpus_file, tmp_path, monkeypatch, module, extra, flags):
    monkeypatch.setitem(sys.modules, module, None)
    status, _, err = segcl("train", corpus_file, "--out", tmp_path / "run", *flags)
    assert status == 1
    assert f'pip install ".[{extra}]"' in err


def test_fetching_ag_news_names_the_missing_extra(segcl, tmp_path, monkeypatch):
    monkeypatch.setenv("SEGCL_CACHE", str(tmp_path))
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    status, _, err = segcl("fetch", "ag_news")
    assert status == 1
    assert 'pip install ".[hub]"' in err
    assert "connection" not in err


@pytest.mark.slow
def test_the_default_preset_trains_without_any_extra(corpus_file, tmp_path):
    command = ["train", corpus_file, "--out", tmp_path / "run", "--epochs", "1", "--dimensions", "8"]
    subprocess.run([sys.executable, "-c", _WITHOUT_EXTRAS, *command], check=True, cwd=STUDIO)
    assert (tmp_path / "run" / "embeddings.npy").is_file()
