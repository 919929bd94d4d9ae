"""Keeping runs, and taking results away."""

import io
import json
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import networkx
import numpy as np
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from saved_files import as_csv, as_zip, parse_corpus, save
from stored_run import STORED

from segcl_core import SEGCL
from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.export.of_run import exports_of
from segcl_core.jobs.train_run import train_run
from segcl_core.runs.managing import delete_run, import_run, packed_run, rename_run
from segcl_core.runs.run import FORMAT, Run, built_in_run, list_runs
from segcl_core.support.folders import STUDIO
from segcl_core.support.progress import silent

HOSTILE = '=cmd|"/c calc"!A1 <script>alert(1)</script>\t![i](/i.png)'
SMALL = ("--epochs", 2, "--dimensions", 8, "--device", "cpu")


def files_of(run):
    return {path.name: path.read_bytes() for path in run.folder.iterdir()}


@pytest.fixture
def run(runs_folder):
    return Run(shutil.copytree(built_in_run("zh").folder, runs_folder / "mine"))


def test_every_export_holds_the_rows_in_order_and_no_formula(segcl, stories, tmp_path):
    rows = [(f"s{i}", story.text, story.label, "") for i, story in enumerate(stories[:9])]
    rows[3] = ("-1+1", f"{HOSTILE} {rows[3][1]}", "@SUM(A1)", HOSTILE)
    segcl(
        "train",
        save(tmp_path, "c.csv", as_csv(rows, ("id", "text", "label", "title"))),
        "--out",
        tmp_path / "r",
        *SMALL,
    )
    run, out = Run(tmp_path / "r"), tmp_path / "out"
    assert segcl("export", run.folder, "--out", out)[0] == 0
    assert {path.name for path in out.iterdir()} == set(exports_of(run))

    table, parquet = pandas.read_csv(out / "embeddings.csv"), pandas.read_parquet(out / "embeddings.parquet")
    for numbers in (
        np.load(out / "embeddings.npy"),
        table.iloc[:, 4:],
        [*parquet["embedding"]],
        np.loadtxt(out / "vectors.tsv"),
    ):
        np.testing.assert_array_equal(np.array(numbers, dtype=np.float32), run.embeddings())
    assert parquet["text"].tolist() == [row[1] for row in rows]
    places, metadata = pandas.read_csv(out / "map.csv"), pandas.read_csv(out / "metadata.tsv", sep="\t", quoting=3)
    for sheet in (table, places, metadata):
        assert sheet["id"].tolist() == ["s0", "s1", "s2", "'-1+1", "s4", "s5", "s6", "s7", "s8"]
        assert (sheet["label"][3], sheet["title"][3][:5]) == ("'@SUM(A1)", "'=cmd")
    assert places.filter(like="pca_after_2d").std().gt(0).tolist() == [True, True]
    supports = [pattern["support"] for pattern in json.loads((out / "patterns.json").read_bytes())]
    assert supports == pandas.read_csv(out / "patterns.csv")["support"].tolist()
    assert supports == sorted(run.library.supports.values(), reverse=True)


def test_the_exported_command_and_python_repeat_a_run(segcl, corpus_file, tmp_path, monkeypatch):
    run = Run(tmp_path / "it's $(mine)")
    segcl("train", corpus_file, "--out", run.folder, "--eta", 0.3, "--seed", 5, *SMALL)
    monkeypatch.chdir(tmp_path)
    command, script = (exports_of(run)[name].make(run).decode() for name in ("repeat.sh", "repeat.py"))
    again = segcl(*shlex.split(command.replace("\\\n", ""))[1:])[1].strip()
    np.testing.assert_array_equal(Run(Path(again)).embeddings(), run.embeddings())
    exec(script, names := {})
    np.testing.assert_allclose(names["embeddings"], run.embeddings(), atol=1e-5)


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_reloaded_run_embeds_alike_in_any_order_or_batch(segcl, corpus_file, tmp_path, preset):
    segcl("train", corpus_file, "--out", tmp_path / "run", "--preset", preset, "--batch-size", 3, *SMALL)
    segcl("export", tmp_path / "run", "run.zip", "--out", tmp_path)
    run = Run(Path(segcl("import", tmp_path / "run.zip")[1].strip()))
    assert files_of(run) == files_of(Run(tmp_path / "run"))
    texts, model = [document.text for document in run.documents], SEGCL.load(run.folder)
    for rows in ([7], [11, 0, 11], np.random.default_rng(0).permutation(12), [*range(12)] * 7):
        np.testing.assert_allclose(model.transform(texts[row] for row in rows), run.embeddings()[rows], atol=1e-5)
    segcl("embed", run.folder, save(tmp_path, "c.json", json.dumps(texts[::-2])), "--out", tmp_path / "x.csv")
    np.testing.assert_allclose(pandas.read_csv(tmp_path / "x.csv").iloc[:, 4:], run.embeddings()[::-2], atol=1e-5)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_stored_run_of_each_format_still_opens(segcl, tmp_path, version):
    run = import_run(packed_run(Run(STORED / f"format-{version}")), "run.zip", tmp_path)
    assert segcl("embed", run.folder, run.folder / "texts.json", "--out", tmp_path / "x.npy")[0] == 0
    assert run.embeddings().any(axis=1).all()
    np.testing.assert_allclose(np.load(tmp_path / "x.npy"), run.embeddings(), atol=1e-4)
    assert all(export.make(run) for export in exports_of(run).values())


def test_an_articles_exports(segcl, tmp_path):
    article = save(tmp_path, "a.txt", "@Acme bought a <b>bakery</b> & a mill\x02. Acme sold the mill. </script> ran.")
    names = ("story.csv", "story.json", "events.csv", "events.json", "patterns.csv", "graph.graphml", "graph.html")
    assert segcl("inspect", article, "--out", tmp_path, *(f"--export={name}" for name in names))[0] == 0
    found = json.loads(segcl("inspect", article, "--json")[1])
    assert json.loads((tmp_path / "events.json").read_bytes()) == found["events"]
    assert json.loads((tmp_path / "story.json").read_bytes()) == found["story"]
    assert list(pandas.read_csv(tmp_path / "story.csv").query("in_skeleton")["predicate"]) == [
        e["predicate"] for e in found["story"]
    ]
    events = pandas.read_csv(tmp_path / "events.csv")
    assert (len(events), events["subject"][0]) == (len(found["events"]), "'@Acme")
    assert len(pandas.read_csv(tmp_path / "patterns.csv")) == len(found["patterns"] + found["kind_patterns"])
    graph = networkx.read_graphml(tmp_path / "graph.graphml")
    assert (len(graph.nodes), len(graph.edges)) == (len(found["nodes"]), len(found["edges"]))
    assert set(graph.edges) == {(str(edge["source"]), str(edge["target"])) for edge in found["edges"]}
    assert graph.nodes["1"]["label"] == found["nodes"][1]["text"]
    assert (tmp_path / "graph.html").read_text(encoding="utf-8").count("</script") == 1
    assert "Choose from: story.csv" in segcl("inspect", article, "--export", "../x")[2]


@pytest.mark.parametrize("name", ["../out", "a/b", "a\\b", "/tmp/x", "..", ".jobs", "", "NUL", "a\0", "a\n", "x" * 61])
def test_a_name_cannot_leave_the_folder(run, name):
    with pytest.raises(SEGCLError, match="cannot name a run"):
        rename_run(run, name)
    assert list_runs()[0][0] == run


def test_rename_import_and_delete_replace_nothing(run, runs_folder):
    copy = import_run(packed_run(run), "run.zip", runs_folder)
    assert (copy.folder.name, files_of(copy)) == ("mine-2", files_of(run))
    with pytest.raises(SEGCLError, match="already a run called 'mine'"):
        rename_run(copy, "mine")
    delete_run(rename_run(copy, "η = 0.5 (新)"))
    assert [path.name for path in runs_folder.iterdir()] == ["mine"]
    with pytest.raises(SEGCLError, match="built in"):
        delete_run(built_in_run("en"))


def _pickled():
    np.save(file := io.BytesIO(), np.array([{}]), allow_pickle=True)
    return file.getvalue()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"../escaped.json": b"1"}, "points outside its folder"),
        ({"other/run.json": b"{}"}, "must hold one run"),
        ({"run.json": b'{"format": 99}'}, "has format 99.*Upgrade"),
        ({"run.json": b"[]"}, "damaged: run.json"),
        ({"weights.safetensors": b"x"}, "damaged: weights.safetensors"),
        ({"embeddings.npy": _pickled()}, "damaged: embeddings.npy"),
        ({"texts.json": b'[{"id": 1, "text": 2}]'}, "damaged: texts.json"),
        ({"texts.json": b"[]"}, "texts.json has changed since it was written"),
    ],
)
def test_a_bad_zip_is_refused_and_leaves_nothing(run, tmp_path, change, cause):
    with pytest.raises(SEGCLError, match=cause):
        import_run(as_zip(files_of(run) | change), "run.zip", tmp_path / "home")
    assert not [*tmp_path.glob("home/*"), *tmp_path.rglob("escaped.json")]


@settings(max_examples=40)
@given(data=st.data())
def test_any_bytes_in_a_runs_file_give_a_run_or_a_clear_error(tmp_path_factory, data):
    files, packed = files_of(built_in_run("zh")), io.BytesIO()
    name = data.draw(st.sampled_from(sorted(files)))
    cut, noise = data.draw(st.integers(0, len(files[name]))), data.draw(st.binary(min_size=1))
    files[name] = files[name][:cut] + noise + files[name][cut + len(noise) :]
    with zipfile.ZipFile(packed, "w") as archive:
        for each in files.items():
            archive.writestr(*each)
    home = tmp_path_factory.mktemp("home")
    try:
        assert len(import_run(packed.getvalue(), "run.zip", home).documents) == 128
    except SEGCLError as error:
        assert "run.zip" in str(error)
    shutil.rmtree(home)


WORDS = st.sampled_from(["The bank bought a mill.", "It sold", "公司收购了工厂。", "\0", "\ud83d", "\n", "="])
ANY_TEXT = st.lists(WORDS | st.text(max_size=8), max_size=6).map(" ".join)


@settings(max_examples=20)
@given(rows=st.lists(st.fixed_dictionaries({"text": ANY_TEXT, "label": st.text(max_size=2)}), min_size=3, max_size=8))
@pytest.mark.slow
def test_any_unicode_gives_a_whole_run_or_a_clear_error(tmp_path_factory, rows):
    corpus, config = parse_corpus(json.dumps(rows), "c.json"), Config(language="en", epochs=1, dimensions=8)
    try:
        run = train_run(corpus, config, tmp_path_factory.mktemp("run"), silent)
    except SEGCLError as error:
        assert "words" in str(error)
    else:
        assert np.isfinite(run.embeddings()).all(axis=1).tolist() == [True] * len(rows)
        assert all(export.make(run) for export in exports_of(run).values())


def test_a_writer_killed_between_its_two_renames_loses_nothing(run):
    before = files_of(run)
    code = f"""
import os, pathlib
from segcl_core.support.atomic import new_folder
with new_folder(pathlib.Path({str(run.folder)!r}), overwrite=True):
    rename = pathlib.Path.rename
    pathlib.Path.rename = lambda *paths: (rename(*paths), os._exit(9))
"""
    assert subprocess.run([sys.executable, "-c", code], cwd=STUDIO).returncode == 9
    assert not run.folder.exists()
    assert files_of(list_runs()[0][0]) == before
    assert [path.name for path in run.folder.parent.iterdir()] == ["mine"]
