import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch

from segcl_core import SEGCL, SEGCLError
from segcl_core.config import SETTINGS, Config
from segcl_core.runs.run import Run, built_in_run
from segcl_core.support.folders import STUDIO


@pytest.mark.parametrize("language", ["en", "zh"])
def test_inspect_gives_a_consistent_graph_with_a_skeleton(segcl, language):
    article = min((STUDIO / "sample_texts" / language).iterdir())
    status, out, _ = segcl("inspect", article, "--json")
    result = json.loads(out)
    assert (status, result["language"]) == (0, language)
    assert {node["kind"] for node in result["nodes"]} == {"entity", "predicate", "argument"}
    core = {node["id"] for node in result["nodes"] if node["in_skeleton"]}
    assert 0.15 < len(core) / len(result["nodes"]) < 0.5
    assert max(max(edge["source"], edge["target"]) for edge in result["edges"]) < len(result["nodes"])
    assert {pattern["source"] for pattern in result["patterns"]} == {"corpus", "article"}
    assert all(any(map(core.issuperset, pattern["occurrences"])) for pattern in result["patterns"])

    with_context = json.loads(segcl("inspect", article, "--json", "--context")[1])["nodes"]
    assert {node["kind"] for node in with_context[len(result["nodes"]) :]} == {"context"}
    assert f"{len(core)} of them in the skeleton" in segcl("inspect", article)[1]


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        ("", 1, "The text is empty"),
        ("El gobierno aprobó ayer la nueva ley de vivienda.", 1, "only English and Chinese"),
        ("Apples, oranges and pears.", 0, "No event was found"),
    ],
)
def test_inspect_explains_unusable_text(segcl, tmp_path, text, status, message):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    result = segcl("inspect", tmp_path / "a.txt")
    assert result[0] == status
    assert message in result[2]


def test_events_has_a_line_for_every_text(segcl, tmp_path):
    (tmp_path / "c.csv").write_text("id,text\nx,The council did not approve the plan.\ny,\nz,The ship sank.\n")
    rows = [json.loads(line) for line in segcl("events", tmp_path / "c.csv")[1].splitlines()]
    assert [(row["id"], [(e["subject"], e["predicate"], e["object"]) for e in row["events"]]) for row in rows] == [
        ("x", [("The council", "did not approve", "the plan")]),
        ("y", []),
        ("z", [("The ship", "sank", "")]),
    ]


def test_train_then_embed(segcl, corpus_file, tmp_path):
    status, out, err = segcl("train", corpus_file, "--out", tmp_path / "run", "--eta", 0.5, "--w-event", 10)
    run = Run(tmp_path / "run")
    assert (status, out.strip()) == (0, str(run.folder))
    assert "Training: 100%" in err
    assert (run.manifest.config.eta, run.manifest.config.w_event, run.manifest.config.parser) == (0.5, 10, "spacy")

    reversed_file = tmp_path / "reversed.jsonl"
    reversed_file.write_text("\n".join(corpus_file.read_text().splitlines()[::-1]))
    segcl("embed", run.folder, reversed_file, "--out", tmp_path / "x.npy")
    np.testing.assert_allclose(np.load(tmp_path / "x.npy")[::-1], run.embeddings(), atol=1e-5)

    segcl("train", corpus_file, "--out", tmp_path / "untrained", "--epochs", 0)
    np.testing.assert_array_equal(Run(tmp_path / "untrained").embeddings(), run.embeddings(trained=False))


def test_neither_labels_nor_test_texts_reach_the_model(segcl, corpus_file, tmp_path):
    rows = [json.loads(line) for line in corpus_file.read_text().splitlines()]
    changed = [row | {"label": "?"} | ({"text": ""} if row["split"] == "test" else {}) for row in rows]
    (tmp_path / "changed.jsonl").write_text("\n".join(map(json.dumps, changed)))
    segcl("train", corpus_file, "--out", tmp_path / "a")
    _, _, err = segcl("train", tmp_path / "changed.jsonl", "--out", tmp_path / "b")
    for name in ("vocabulary.json", "patterns.json", "weights.safetensors"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()
    assert "No known word in 4 of 12 texts" in err
    assert Run(tmp_path / "b").embeddings().any(axis=1).tolist() == [True] * 8 + [False] * 4


def test_train_replaces_only_a_run_and_only_on_request(segcl, corpus_file, tmp_path, monkeypatch):
    earlier = shutil.copytree(built_in_run("zh").folder, tmp_path / "earlier")
    assert "is not a run" in segcl("train", corpus_file, "--out", tmp_path, "--overwrite")[2]
    assert "already holds a run" in segcl("train", corpus_file, "--out", earlier)[2]

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(np.lib.format, "write_array_header_1_0", full_disk)
        assert "No space left" in segcl("train", corpus_file, "--out", earlier, "--overwrite")[2]
    assert len(Run(earlier).embeddings()) == 128

    assert segcl("train", corpus_file, "--out", earlier, "--overwrite")[0] == 0
    assert len(Run(earlier).embeddings()) == 12
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--eta", "-1"], "eta must be a number from 0"),
        (["--w-event", "nan"], "w_event must be a number"),
        (["--parser", "ltp"], "LTP reads only Chinese"),
        pytest.param(
            ["--device", "cuda"],
            "'cuda' is not available",
            marks=pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU"),
        ),
    ],
)
def test_bad_settings_are_refused(segcl, corpus_file, tmp_path, arguments, message):
    status, out, err = segcl("train", corpus_file, "--out", tmp_path / "run", *arguments)
    assert (status, out) == (1, "")
    assert message in err
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("segcl_core.cli", {"spacy", "torch", "streamlit"}),
        (
            "segcl_core.pipeline.article_graphs, segcl_core.export.article_page",
            {"spacy", "torch", "streamlit", "umap"},
        ),
        ("segcl_core.jobs.train_run, segcl_core.pipeline.article, segcl_core.jobs.process", {"streamlit", "umap"}),
    ],
)
@pytest.mark.slow
def test_layers_import_only_what_they_should(module, unwanted):
    code = f"import sys, {module}; print(*sys.modules)"
    assert not unwanted.intersection(
        subprocess.check_output([sys.executable, "-c", code], text=True, cwd=STUDIO).split()
    )


def test_the_reference_gives_every_settings_default():
    reference = (STUDIO / "docs" / "reference.md").read_text(encoding="utf-8")
    assert [name for name in SETTINGS if f"| `{name}` | {getattr(Config, name)} " not in reference] == []


@pytest.mark.parametrize("settings", [{"w_event": 0, "w_structure": 0, "w_upper": 0}, {"learning_rate": 0}])
def test_a_training_that_cannot_learn_is_refused(segcl, corpus_file, tmp_path, settings):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    for command in ("train", "benchmark"):
        status, _, err = segcl(command, corpus_file, "--out", tmp_path / "out", *flags)
        assert (status, "set the epochs to 0" in err, (tmp_path / "out").exists()) == (1, True, False)
    with pytest.raises(SEGCLError, match="set the epochs to 0"):
        SEGCL(**settings).fit(["The bank bought a mill.", "The bank sold a mill."])
