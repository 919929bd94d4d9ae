"""What is kept between trainings, and parsing in shards, in processes and on a cluster."""

import numpy as np
import psutil
import pytest

from segcl_core import SEGCL, SEGCLError
from segcl_core.config import Config
from segcl_core.parsing.parser import Parser
from segcl_core.pipeline import graphs as analysis
from segcl_core.pipeline import preparation, shards
from segcl_core.runs.run import Run
from segcl_core.support import cache
from segcl_core.support.parallel import SCHEDULER
from segcl_core.support.progress import silent


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEGCL_RESULTS", str(tmp_path / "cache"))
    monkeypatch.setenv(SCHEDULER, "")  # so that it is put back after --scheduler
    monkeypatch.setattr(shards, "_SHARD", 1)  # a shard for each text
    cache._recent.clear()
    preparation._remembered.cache_clear()


@pytest.fixture
def texts(stories):
    return [story.text for story in stories]


@pytest.fixture
def parsed(monkeypatch):
    """The texts that this process has parsed."""
    seen, parse_all = [], Parser.parse_all
    monkeypatch.setattr(Parser, "parse_all", lambda parser, texts: seen.extend(texts) or parse_all(parser, texts))
    return seen


def graphs_of(texts, progress=silent, cached=False, **settings):
    return list(analysis.build_graphs(texts, Parser("en"), Config(**settings), progress, cached))


def test_no_text_is_parsed_twice_and_sliders_prepare_nothing_again(texts, parsed, monkeypatch):
    first = SEGCL().fit_transform(texts[:6])
    SEGCL(y=0.5).fit(texts[:8])
    assert parsed == texts[:8]
    monkeypatch.setattr(preparation, "fit_words_and_patterns", lambda *_: pytest.fail("mined again"))
    assert not np.allclose(SEGCL(eta=0.2, theta=0.1, w_event=2, w_structure=3).fit_transform(texts[:6]), first)
    np.testing.assert_array_equal(SEGCL().fit_transform(texts[:6]), first)


def test_cached_graphs_follow_the_settings(texts):
    for settings in ({}, {"y": 0.3}, {"preset": "paper"}):
        assert graphs_of(texts[:3], cached=True, **settings) == graphs_of(texts[:3], **settings)


def test_an_interrupted_parse_goes_on_from_its_last_shard(texts, parsed):
    def interrupt(stage, done, total):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        graphs_of(texts[:6], interrupt, cached=True)
    graphs_of(texts[:6], cached=True)
    assert parsed == texts[:6]


@pytest.mark.slow
def test_local_processes_give_the_same_graphs(texts, parsed):
    shared = graphs_of(texts, workers=2)
    assert parsed == []
    assert shared == graphs_of(texts, cached=True, workers=1)


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "memory_limit": 0}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
        yield cluster


@pytest.mark.slow
def test_a_cluster_gives_the_same_run_as_one_process(segcl, cluster, corpus_file, parsed, tmp_path):
    assert segcl("train", corpus_file, "--out", tmp_path / "a", "--scheduler", cluster.scheduler_address)[0] == 0
    assert parsed == []
    segcl("clear-cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(SCHEDULER)
        segcl("train", corpus_file, "--out", tmp_path / "b", "--workers", 1)
    assert len(parsed) == 12
    np.testing.assert_array_equal(Run(tmp_path / "a").embeddings(), Run(tmp_path / "b").embeddings())


@pytest.mark.slow
def test_a_cluster_survives_a_killed_worker(cluster, texts, monkeypatch):
    texts = [f"{text}\n\nReport {number}." for number in range(5) for text in texts]
    expected, unfinished = graphs_of(texts, cached=True, workers=1), []

    def kill_a_worker(stage, done, total):
        if done and not unfinished:
            nanny = cluster.workers[0]
            unfinished.append(len(cluster.scheduler.workers[nanny.worker_address].processing))
            psutil.Process(nanny.pid).kill()

    monkeypatch.setenv(SCHEDULER, cluster.scheduler_address)
    assert graphs_of(texts, kill_a_worker) == expected
    assert unfinished[0] > 0


def test_a_scheduler_address_that_is_none_is_explained(texts, monkeypatch):
    pytest.importorskip("distributed", reason="the cluster extra is not installed")
    monkeypatch.setenv(SCHEDULER, "nonsense://")
    with pytest.raises(SEGCLError, match="No Dask scheduler answers at nonsense://"):
        graphs_of(texts)
