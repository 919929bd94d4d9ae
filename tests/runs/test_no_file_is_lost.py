"""No command replaces or deletes a file that it was not asked to."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from saved_files import save

from segcl_core import SEGCL, SEGCLError
from segcl_core.runs.managing import delete_run
from segcl_core.runs.run import RUN_FILES, USER_FILES, Run, built_in_run, list_runs, new_run
from segcl_core.support.folders import STUDIO

SMALL = ("--epochs", 1, "--dimensions", 8, "--device", "cpu")


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def run(runs_folder):
    return shutil.copytree(built_in_run("zh").folder, runs_folder / "mine")


@pytest.mark.parametrize("manifest", ["", "{}", '{"format": 1}', '{"name": "an experiment of another tool"}'])
def test_a_file_called_run_json_does_not_make_a_folder_a_run(segcl, corpus_file, tmp_path, manifest):
    project = save(tmp_path, "project/run.json", manifest).parent
    corpus = shutil.copy(corpus_file, project)
    before = contents(project)
    status, _, err = segcl("train", corpus, "--out", project, "--overwrite", *SMALL)
    assert (status, contents(project)) == (1, before)
    assert "is not a run" in err


def test_overwrite_replaces_the_runs_files_and_keeps_all_others(segcl, corpus_file, run):
    assert set(contents(run)) == set(RUN_FILES) - set(USER_FILES)
    corpus = shutil.copy(corpus_file, run)
    save(run, "notes/monday.txt", "Try a larger margin.")
    others = {name: content for name, content in contents(run).items() if name not in RUN_FILES}
    assert segcl("train", corpus, "--out", run, "--overwrite", *SMALL)[0] == 0
    assert len(Run(run).embeddings()) == 12
    assert not (run / "umap.npz").exists()  # it showed the earlier run
    assert contents(run).items() >= others.items()
    assert [path.name for path in run.parent.iterdir()] == ["mine"]


def test_overwrite_spares_a_users_file_that_has_the_name_of_a_runs(run, tmp_path):
    model = SEGCL.load(run)
    model.save(tmp_path / "model")
    np.save(tmp_path / "model" / "embeddings.npy", np.ones(3))
    with pytest.raises(SEGCLError, match=r"did not write .*embeddings\.npy"):
        model.save(tmp_path / "model", overwrite=True)
    assert np.load(tmp_path / "model" / "embeddings.npy").tolist() == [1, 1, 1]


@pytest.mark.parametrize("renames", [1, 2, 3])
def test_a_kill_while_overwriting_keeps_the_other_files(run, renames):
    for name in ("a.txt", "b.txt"):
        save(run, name, name)
    code = f"""
import itertools, os, pathlib, shutil
from segcl_core.runs.run import new_run
run = pathlib.Path({str(run)!r})
with new_run(run, overwrite=True) as scratch:
    shutil.copy(run / "run.json", scratch)
    rename, calls = pathlib.Path.rename, itertools.count(1)
    pathlib.Path.rename = lambda *paths: (rename(*paths), next(calls) == {renames} and os._exit(9))
"""
    assert subprocess.run([sys.executable, "-c", code], cwd=STUDIO).returncode == 9
    assert list_runs()[0][0].folder == run
    assert [(run / name).read_text() for name in ("a.txt", "b.txt")] == ["a.txt", "b.txt"]
    assert [path.name for path in run.parent.iterdir()] == ["mine"]


def test_deleting_a_run_keeps_the_other_files(run):
    save(run, "notes.txt", "Mine.")
    delete_run(Run(run))
    assert contents(run) == {"notes.txt": b"Mine."}


def test_of_two_writers_only_the_first_gets_the_folder(tmp_path, monkeypatch):
    """The other writer finishes after the last check of this one, while its files are being flushed."""
    folder = tmp_path / "run"
    monkeypatch.setattr("os.fsync", lambda _: save(folder, "run.json", "first"))
    with pytest.raises(SEGCLError, match="another program wrote there"), new_run(folder, overwrite=False) as scratch:
        (scratch / "run.json").write_text("second")
    assert contents(tmp_path) == {str(Path("run/run.json")): b"first"}


@pytest.mark.parametrize("name", RUN_FILES)
def test_no_output_lands_on_a_file_of_a_run(segcl, run, corpus_file, tmp_path, name):
    before = contents(run)
    (tmp_path / "link.npy").symlink_to(run / name)
    for command in (("embed", run), ("embed", built_in_run("en").folder), ("benchmark",)):
        for out in (run / name, tmp_path / "link.npy"):
            assert "belongs to a run" in segcl(*command, corpus_file, "--out", out)[2]
    assert contents(run) == before


def test_an_export_does_not_follow_a_link_into_a_run(segcl, run, tmp_path):
    (tmp_path / "map.csv").symlink_to(run / "texts.json")
    assert "belongs to a run" in segcl("export", run, "map.csv", "--out", tmp_path)[2]


def test_no_output_lands_on_an_input(segcl, run, corpus_file, tmp_path):
    for name in ("sport/1.txt", "trade/2.txt"):
        save(tmp_path / "tree", name, "The club bought a field.")
    article = save(tmp_path, "graph.html", "The club bought a field.")
    before = contents(tmp_path)
    for command in (
        ("embed", run, corpus_file, "--out", corpus_file),
        ("benchmark", corpus_file, "--out", corpus_file),
        ("benchmark", tmp_path / "tree", "--out", tmp_path / "tree/sport/1.txt"),
        ("inspect", article, "--export", "events.csv", "--export", "graph.html", "--out", tmp_path),
    ):
        assert "is an input of this command" in segcl(*command)[2]
    assert contents(tmp_path) == before


def test_embeddings_are_not_written_under_another_formats_ending(segcl, run, corpus_file, tmp_path):
    status, _, err = segcl("embed", run, corpus_file, "--out", tmp_path / "e.json")
    assert (status, (tmp_path / "e.json").exists()) == (1, False)
    assert ".npy, .csv, .parquet, .tsv" in err
