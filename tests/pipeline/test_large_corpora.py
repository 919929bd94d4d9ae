"""Work that is split into parts gives the result of the whole."""

import json
import platform
import subprocess
import sys

import numpy as np
import psutil
import pytest

from segcl_core.config import Config
from segcl_core.corpus.samples import demo_corpus
from segcl_core.features.vocabulary import TermCounts
from segcl_core.learning import training
from segcl_core.parsing.parser import Parser
from segcl_core.parsing.vectors import load_vectors
from segcl_core.pipeline import model, passes
from segcl_core.pipeline.graphs import build_graphs
from segcl_core.pipeline.matches import MATCHES_FILE
from segcl_core.pipeline.preparation import prepare
from segcl_core.skeleton.patterns import mine_corpus
from segcl_core.support.folders import STUDIO
from segcl_core.support.progress import silent

TEXTS = ["…", *demo_corpus("en").texts[:49]]


@pytest.fixture(scope="module")
def graphs():
    return build_graphs(TEXTS, Parser("en"), Config(), silent, cached=True)


@pytest.mark.slow
def test_shards_count_and_sample_as_one_pass_does(graphs, monkeypatch):
    monkeypatch.setattr(passes, "_SHARD", 2000)
    monkeypatch.setattr(passes, "_MOST_MINED", 20)
    vocabulary, library = passes.fit_words_and_patterns(graphs, config := Config(workers=2), silent)
    assert list(vocabulary.idf.items()) == list(TermCounts.of(graphs, config).vocabulary(config).idf.items())
    assert library == mine_corpus(graphs[::3], config)


@pytest.mark.slow
def test_several_processes_write_the_same_tensors_and_matches(graphs, monkeypatch, tmp_path):
    fitted, written = passes.fit_words_and_patterns(graphs, Config(), silent), []
    for workers, size in ((1, 10**9), (2, 2000)):
        monkeypatch.setattr(passes, "_SHARD", size)
        (folder := tmp_path / str(workers)).mkdir()
        passes.write_tensors(folder, passes.tensor_shards(graphs, *fitted, Config(workers=workers), silent, False))
        written.append({path.name: path.read_bytes() for path in folder.iterdir()})
    assert written[0] == written[1]
    assert len(json.loads(written[1][MATCHES_FILE])) == len(TEXTS)


def test_embedding_in_parts_and_in_one_reading_changes_nothing(monkeypatch):
    prepared = prepare(TEXTS, rows := range(0, 45), Config(), silent)
    whole = model.Model.untrained(prepared).keep_readouts(prepared.training)
    expected = whole.embed(prepared.graphs)
    assert len(whole.training_readouts) == 44
    monkeypatch.setattr(model, "_EMBEDDED_AT_ONCE", 7)
    np.testing.assert_allclose(model.Model.untrained(prepared).embed(prepared.graphs, rows), expected, atol=1e-6)


def test_short_epochs_share_a_checkpoint(monkeypatch, tmp_path):
    prepared, now, saved = prepare(TEXTS, range(45), Config(epochs=7), silent), [0], []

    def take_four_seconds(_):
        now[0] += 4
        return True

    monkeypatch.setattr(model, "monotonic", lambda: now[0])
    monkeypatch.setattr(model, "save_checkpoint", lambda path, trainer, state: saved.append(state.epochs))
    model.Model.untrained(prepared).learn(prepared.training, silent, take_four_seconds, checkpoint=tmp_path / "c")
    assert saved == [1, 4, 7]


def test_the_command_counts_all_training_texts_when_a_sample_is_mined(segcl, tmp_path, monkeypatch):
    monkeypatch.setattr(passes, "_MOST_MINED", 5)
    (corpus := tmp_path / "corpus.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in TEXTS[1:14]))
    assert "Fitted on 13 of 13 texts" in segcl("train", corpus, "--out", tmp_path / "run", "--epochs", "1")[2]


def test_a_long_epoch_returns_freed_memory_as_it_goes(monkeypatch):
    prepared, steps, returned_at = prepare(TEXTS, range(45), Config(epochs=1, batch_size=4), silent), [], []
    monkeypatch.setattr(training, "_STEPS_PER_CLEANING", 5)
    monkeypatch.setattr(training, "return_freed_memory", lambda: returned_at.append(len(steps) + 1))
    model.Model.untrained(prepared).learn(prepared.training, silent, lambda record: not steps.append(record))
    assert returned_at == [5, 10]


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc keeps these gaps")
def test_the_gaps_between_kept_objects_are_returned():
    code = (
        "import psutil; from segcl_core.support.memory import return_freed_memory;"
        "kept = [b'x' * (50_000 + i) for i in range(2000)][99::100]; before = psutil.Process().memory_info().rss;"
        "return_freed_memory(); assert before - psutil.Process().memory_info().rss > 50e6"
    )
    subprocess.run([sys.executable, "-c", code], cwd=STUDIO, check=True)


@pytest.mark.slow
def test_training_again_imports_neither_the_parser_nor_pyg(segcl, corpus_file, tmp_path):
    assert segcl("train", corpus_file, "--out", tmp_path / "first")[0] == 0
    code = (
        "import sys; from segcl_core.cli import main; assert main(sys.argv[1:]) == 0;"
        "assert not (found := {'spacy', 'torch_geometric'} & set(sys.modules)), found"
    )
    arguments = ["train", corpus_file, "--out", tmp_path / "again", "--eta", "1", "--device", "cpu"]
    subprocess.run([sys.executable, "-c", code, *arguments], cwd=STUDIO, check=True)


@pytest.mark.skipif(platform.system() != "Linux", reason="only Linux lists a process's mapped files")
def test_word_vectors_that_were_read_do_not_stay_in_a_workers_memory():
    def mapped():
        return sum(each.path.endswith("vocab/vectors") for each in psutil.Process().memory_maps(grouped=False))

    before, vectors = mapped(), load_vectors("en", "full")
    assert vectors.lookup(["ship"]).any() and mapped() == before + 1
    del vectors
    assert mapped() == before


def test_a_text_with_half_a_surrogate_pair_has_a_graph():
    text = "Police arrested the driver \ud83d on Monday."
    (graph,) = build_graphs([text], Parser("en"), Config(), silent)
    assert [event.quote for event in graph.events] == ["Police arrested the driver ? on Monday"]
