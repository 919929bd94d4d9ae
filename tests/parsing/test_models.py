"""Finding and fetching parser models, with the real conda, and with stand-ins for the other download programs."""

import hashlib
import io
import json
import os
import shutil
import sys
import tarfile

import pytest
from filelock import FileLock

from segcl_core.errors import SEGCLError
from segcl_core.parsing import models

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")

CONDA = os.environ.get("SEGCL_TEST_CONDA") or shutil.which("conda")
DELIVERS = (
    'echo "$@" > {log}; while [ "$1" != {flag} ]; do shift; done; /bin/mkdir -p "$2/a/b"; : > "$2/a/b/config.cfg"'
)


@pytest.fixture
def program(tmp_path, monkeypatch):
    """An empty cache and an empty PATH, and a way to put a program there."""
    monkeypatch.setenv("SEGCL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("SEGCL_MODEL_EN", raising=False)
    monkeypatch.setitem(models.MODEL_NAMES, "en", "en_absent_md")

    def install(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n/bin/sleep 0.1\n{script}\n")
        (tmp_path / name).chmod(0o755)
        return str(tmp_path / name)

    return install


def test_a_conda_client_fetches_the_model_once_with_progress(program, tmp_path):
    program("mamba", DELIVERS.format(log=tmp_path / "log", flag="--prefix"))
    stages = []
    folder = models.ensure_model("en", lambda stage, *_: stages.append(stage))
    assert (folder / "config.cfg").exists()
    assert folder.is_relative_to(tmp_path / "cache")
    assert "--channel conda-forge spacy-model-en_absent_md=3.8.0" in (tmp_path / "log").read_text()
    assert set(stages) == {"Fetching the English parser model"}
    program("mamba", "exit 1")
    assert models.ensure_model("en") == folder


def test_without_conda_spacy_downloads_it(program, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", program("python", DELIVERS.format(log=tmp_path / "log", flag="--target")))
    assert (models.ensure_model("en") / "config.cfg").exists()
    assert "-m spacy download --direct en_absent_md-3.8.0" in (tmp_path / "log").read_text()


def test_the_next_source_is_tried_after_a_failure(program, tmp_path, monkeypatch):
    program("micromamba", "exit 1")
    program("conda", "exit 0")
    monkeypatch.setattr(sys, "executable", program("python", DELIVERS.format(log=tmp_path / "log", flag="--target")))
    assert (models.ensure_model("en") / "config.cfg").exists()


@pytest.mark.skipif(not CONDA, reason="needs conda on PATH, or SEGCL_TEST_CONDA")
def test_the_real_conda_fetches_a_noarch_model(program, tmp_path, monkeypatch):
    """The channel is a folder with one package, of the same kind as conda-forge's models."""
    about = {"name": "spacy-model-en_absent_md", "version": "3.8.0", "build": "py_0", "build_number": 0}
    about |= {"noarch": "python", "subdir": "noarch", "depends": []}
    config, file = "site-packages/en_absent_md/model/config.cfg", "spacy-model-en_absent_md-3.8.0-py_0.tar.bz2"
    link = {"noarch": {"type": "python"}, "package_metadata_version": 1}
    files = {
        "info/index.json": json.dumps(about),
        "info/link.json": json.dumps(link),
        "info/files": config,
        config: "x",
    }
    (channel := tmp_path / "conda-forge" / "noarch").mkdir(parents=True)
    with tarfile.open(channel / file, "w:bz2") as package:
        for name, content in files.items():
            (entry := tarfile.TarInfo(name)).size = len(content)
            package.addfile(entry, io.BytesIO(content.encode()))
    packed = (channel / file).read_bytes()
    about |= {"size": len(packed), "sha256": hashlib.sha256(packed).hexdigest()}
    (channel / "repodata.json").write_text(json.dumps({"info": {"subdir": "noarch"}, "packages": {file: about}}))
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", tmp_path.as_uri())
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", program("python", "exit 1"))
    (tmp_path / "conda").symlink_to(CONDA)
    assert (models.ensure_model("en") / "config.cfg").read_text() == "x"


def test_a_failed_download_says_what_to_do_and_leaves_nothing(program, monkeypatch):
    monkeypatch.setattr(sys, "executable", program("python", "exit 1"))
    program("conda", "echo no route to host; exit 1")
    with pytest.raises(
        SEGCLError, match=r"(?s)python -m spacy download en_absent_md.*SEGCL_MODEL_EN.*no route to host"
    ):
        models.ensure_model("en")
    assert models.find_model("en") is None


def test_what_a_killed_download_left_is_not_taken_for_the_model(program, tmp_path):
    program("mamba", DELIVERS.format(log=tmp_path / "log", flag="--prefix"))
    (left := tmp_path / "cache" / "models" / "en_absent_md-3.8.0.part" / "mamba").mkdir(parents=True)
    (left / "config.cfg").write_text("half")
    assert models.find_model("en") is None
    assert (models.ensure_model("en") / "config.cfg").read_text() == ""
    assert not left.parent.exists()


def test_waiting_for_another_programs_download_shows_progress(program, tmp_path):
    program("mamba", "exit 1")
    target, stages = tmp_path / "cache" / "models" / "en_absent_md-3.8.0", []

    def finish_the_other(stage, *_):
        stages.append(stage)
        target.mkdir(exist_ok=True)
        other.release()

    (other := FileLock(f"{target}.lock")).acquire()
    assert models.ensure_model("en", finish_the_other) == target
    assert set(stages) == {"Fetching the English parser model"}


def test_the_setting_names_a_folder(program, tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    monkeypatch.setenv("SEGCL_MODEL_EN", str(tmp_path / "mine"))
    with pytest.raises(SEGCLError, match=r"SEGCL_MODEL_EN names .* which holds no spaCy model"):
        models.ensure_model("en")
    (tmp_path / "mine" / "config.cfg").touch()
    assert models.ensure_model("en") == tmp_path / "mine"
