"""Whatever file of a run or of the cache is damaged, a command gives the right result or one clear line."""

import json
import random
import shlex
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from segcl_core.config import Config
from segcl_core.corpus import read_corpus
from segcl_core.jobs.train_run import train_run
from segcl_core.runs.run import ADDED_FILES, RUN_FILES
from segcl_core.support.progress import silent

RELEASED = Path(__file__).parents[1] / "stored_runs" / "format-1"
SMALL = ["--epochs", "2", "--dimensions", "8", "--input-dimensions", "16", "--workers", "1"]


def without_a_line(data, rng):
    """JSON is stored on one line, so it loses one of its items."""
    try:
        stored = json.loads(data)
        del stored[rng.choice([*stored] if isinstance(stored, dict) else range(len(stored)))]
        return json.dumps(stored).encode()
    except ValueError:
        lines = data.splitlines(keepends=True) or [b""]
        del lines[rng.randrange(len(lines))]
        return b"".join(lines)


DAMAGES = {
    "empty": lambda data, rng: b"",
    "cut": lambda data, rng: data[: rng.randint(len(data) // 4, len(data) * 9 // 10)],
    "zero-filled": lambda data, rng: bytes(len(data)),
    "end zero-filled": lambda data, rng: data[: len(data) * 3 // 4].ljust(len(data), b"\0"),
    "a line removed": without_a_line,
}


def damage(file, kind):
    file.write_bytes(DAMAGES[kind](file.read_bytes(), random.Random(f"{file.name} {kind}")))


def is_one_clear_line(result, *words):
    status, _, errors = result
    last = errors.splitlines()[-1]
    return status == 1 and last.startswith("segcl: ") and all(word in last for word in words)


def packed(folder):
    return shutil.make_archive(folder, "zip", folder.parent, folder.name)


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEGCL_RESULTS", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def trained(segcl, corpus_file, tmp_path):
    def train(name):
        result = segcl("train", corpus_file, "--out", tmp_path / name, "--overwrite", *SMALL)
        return result, result[0] == 0 and np.load(tmp_path / name / "embeddings.npy")

    return train


@pytest.mark.parametrize("kind", DAMAGES)
@pytest.mark.slow
def test_each_file_of_a_run(segcl, trained, corpus_file, tmp_path, kind):
    def results(run):
        out = tmp_path / "out"
        for command in (
            ("embed", run, corpus_file, "--out", out / "e.npy"),
            ("export", run, "vectors.tsv", "metadata.tsv", "map.csv", "patterns.json", "--out", out),
            ("story", corpus_file, "--run", run),
        ):
            shutil.rmtree(out, ignore_errors=True)
            yield segcl(*command), {file.name: file.read_bytes() for file in out.glob("*")}

    trained("whole")
    run = shutil.copytree(tmp_path / "whole", tmp_path / "run")
    right = list(results(run))
    assert [result[0] for result, _ in right] == [0, 0, 0]
    for name in sorted(set(RUN_FILES) - set(ADDED_FILES)):
        damage(run / name, kind)
        for (result, files), (right_result, right_files) in zip(results(run), right, strict=True):
            is_right = (result[:2], files) == (right_result[:2], right_files)
            assert is_right or (is_one_clear_line(result, "damaged", name) and not files), (name, result)
        if name != "run.json":  # it still opens without one of its optional items
            assert is_one_clear_line(segcl("export", run, "run.zip", "--out", tmp_path / "zip"), name)
            assert is_one_clear_line(segcl("import", packed(run)), name)
        shutil.copyfile(tmp_path / "whole" / name, run / name)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((name, "a line removed") for name in ("vocabulary.json", "texts.json", "matches.json")),
        *((name, "cut") for name in ("embeddings.npy", "untrained.npy", "weights.safetensors", "replay.npz")),
    ],
)
def test_a_released_run_has_no_checksums_but_its_shapes_are_checked(segcl, corpus_file, tmp_path, name, kind):
    run = shutil.copytree(RELEASED, tmp_path / "run")
    damage(run / name, kind)
    assert is_one_clear_line(segcl("export", run, "--out", tmp_path / "out"), "damaged", name)
    assert is_one_clear_line(segcl("import", packed(run)), "damaged", name)
    if name == "vocabulary.json":
        assert is_one_clear_line(segcl("embed", run, corpus_file, "--out", tmp_path / "e.npy"), name)


@pytest.mark.parametrize("kind", DAMAGES)
@pytest.mark.slow
def test_each_file_of_a_prepared_corpus_is_made_again(trained, own_cache, kind):
    _, right = trained("run")
    files = sorted(own_cache.glob("prepared/*/*"))
    assert len(files) > 8
    for file in files:
        damage(file, kind)
        assert np.array_equal(trained("run")[1], right), file.name


@pytest.mark.parametrize("kind", DAMAGES)
@pytest.mark.slow
def test_cached_values_are_made_again_and_a_damaged_database_is_named(trained, own_cache, kind):
    _, right = trained("run")
    database = own_cache / "segcl-results" / "cache.db"
    with sqlite3.connect(database) as connection:
        for row, value in connection.execute("SELECT rowid, value FROM Cache").fetchall():
            damaged = DAMAGES[kind](value, random.Random(row))
            connection.execute("UPDATE Cache SET value = ? WHERE rowid = ?", (damaged, row))
    shutil.rmtree(own_cache / "prepared")
    assert np.array_equal(trained("run")[1], right)

    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    connection.close()
    whole = database.read_bytes()
    shutil.rmtree(own_cache)
    database.parent.mkdir(parents=True)
    database.write_bytes(whole)
    damage(database, kind)
    result, embeddings = trained("run")
    assert np.array_equal(embeddings, right) or is_one_clear_line(result, "The cache", "Delete it")


@pytest.mark.parametrize("kind", DAMAGES)
def test_a_damaged_checkpoint_is_not_resumed(corpus_file, tmp_path, kind):
    def train(name):
        config = Config.from_preset(epochs=2, dimensions=8, input_dimensions=16, workers=1)
        return train_run(read_corpus(corpus_file), config, tmp_path / name, silent, checkpoints=tmp_path / "kept")

    right = train("first").embeddings()
    damage(next((tmp_path / "kept").iterdir()), kind)
    assert np.array_equal(train("second").embeddings(), right)


@pytest.mark.parametrize("name", [".hidden", "-dash"])
def test_a_run_with_an_odd_name_is_exported_imported_and_repeated(segcl, trained, tmp_path, monkeypatch, name):
    _, right = trained(name)
    assert segcl("export", tmp_path / name, "run.zip", "repeat.sh", "--out", tmp_path / "out")[0] == 0
    status, folder, _ = segcl("import", tmp_path / "out" / "run.zip")
    assert status == 0
    assert np.array_equal(np.load(Path(folder.strip(), "embeddings.npy")), right)
    monkeypatch.chdir(tmp_path / "out")
    zipfile.ZipFile("run.zip").extractall()
    assert segcl(*shlex.split(Path("repeat.sh").read_text().replace("\\\n", ""))[1:])[0] == 0
    assert np.array_equal(np.load(f"{name}-again/embeddings.npy"), right)


@pytest.mark.parametrize("full_at", ["inputs.safetensors", "untrained.npy"])
@pytest.mark.slow
def test_a_write_that_the_disk_refuses_gives_the_reason(corpus_file, own_cache, tmp_path, full_at):
    """Each of the two functions limits the size of files, which cuts the next large write short as a full disk does."""
    pytest.importorskip("resource")
    before = {"inputs.safetensors": "word_features, 'fit_inputs'", "untrained.npy": "train_run, 'sample_rows'"}[full_at]
    script = f"""
import resource, sys
from segcl_core.cli import main
from segcl_core.features import word_features
from segcl_core.jobs import train_run
module, name = {before}
function = getattr(module, name)
setattr(module, name, lambda *given: (function(*given), resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)))[0])
sys.exit(main(sys.argv[1:]))
"""
    command = [sys.executable, "-B", "-c", script, "train", corpus_file, "--out", tmp_path / "run", *SMALL]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert is_one_clear_line((ended.returncode, "", ended.stderr), "File too large"), ended.stderr
    assert not (tmp_path / "run").exists()
