"""The cache holds no text that the user has deleted or has not stored, and it stays small."""

import os
import re
import sqlite3
import zlib
from contextlib import closing, suppress

import diskcache
import numpy as np
import pytest
from saved_files import as_csv, save

from segcl_core import SEGCL, analyze
from segcl_core.parsing.parser import Parser
from segcl_core.runs.managing import delete_run
from segcl_core.runs.run import Run
from segcl_core.support.cache import Cache

SECRET = ["Zorblax bribed the mayor.", "Zorblax sued the mayor.", "The mayor thanked Zorblax."]
OTHER = ["The bank bought a mill.", "The bank sold a mill."]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SEGCL_RESULTS", str(tmp_path / "cache"))
    return tmp_path / "cache"


def holds(folder, word):
    """Also in compressed values, wherever they lie in a file."""
    for file in filter(os.path.isfile, folder.rglob("*")):
        parts = [content := file.read_bytes()]
        for start in re.finditer(b"\x78\x01", content):
            with suppress(zlib.error):
                parts.append(zlib.decompressobj().decompress(content[start.start() :]))
        if any(word in part.lower() for part in parts):
            return True
    return False


def trained(segcl, runs_folder, name, texts):
    file = save(runs_folder.parent, f"{name}.csv", as_csv([[text] for text in texts], ["text"]))
    assert segcl("train", file, "--out", runs_folder / name, "--epochs", 1)[0] == segcl("search", file)[0] == 0
    return Run(runs_folder / name)


def test_a_deleted_runs_texts_leave_the_cache_unless_another_run_has_them(segcl, cache, runs_folder):
    first, second = (trained(segcl, runs_folder, name, SECRET) for name in ("first", "second"))
    trained(segcl, runs_folder, "other", OTHER)
    with closing(sqlite3.connect(cache / "segcl-results" / "cache.db")) as app:  # it keeps the database's log
        app.execute("PRAGMA user_version").fetchall()
        delete_run(first)
        assert holds(cache, b"zorblax")
        delete_run(second)
        assert (holds(cache, b"zorblax"), holds(cache, b"bank")) == (False, True)


def test_a_removed_corpus_leaves_the_cache(segcl, cache, runs_folder, tmp_path):
    from segcl_core.corpus import read_corpus
    from segcl_core.runs.corpora import keep_corpus
    from segcl_core.runs.managing import delete_corpus

    segcl("search", file := save(tmp_path, "c.txt", "\n".join(SECRET)))
    assert holds(cache, b"zorblax")
    delete_corpus(keep_corpus(read_corpus(file), runs_folder))
    assert not holds(cache, b"zorblax")
    assert not holds(runs_folder, b"zorblax")


def test_what_an_earlier_release_cached_goes_too(segcl, cache, runs_folder):
    run = trained(segcl, runs_folder, "mine", SECRET)
    segcl("clear-cache")
    with diskcache.Cache(cache / "segcl-results") as earlier:
        earlier["a"] = b"Zorblax"
    for name in (f"prepared/{'a' * 32}/vocabulary.json", f"events/{'a' * 32}.parquet"):
        save(cache, name, "Zorblax")
    delete_run(run)
    assert not holds(cache, b"zorblax")


def test_python_writes_nothing_unless_asked_and_still_parses_once(cache, monkeypatch):
    embeddings = SEGCL(epochs=1).fit(SECRET).transform(SECRET)
    with monkeypatch.context() as patch:
        patch.setattr(Parser, "_parse_segments", lambda *_: pytest.fail("A text was parsed again."))
        assert len(analyze(SECRET).events) == 3
    assert not cache.exists()
    np.testing.assert_allclose(SEGCL(epochs=1, cache=True).fit(SECRET).transform(SECRET), embeddings, atol=1e-6)
    analyze(OTHER, cache=True)
    assert holds(cache, b"zorblax")
    assert holds(cache, b"bank")


def test_the_oldest_results_make_room(cache, monkeypatch):
    monkeypatch.setenv("SEGCL_CACHE_GB", "0.002")
    results = Cache(["parsing"], [], on_disk=True)
    for number in range(400):
        results.put([(str(number), os.urandom(20_000))])
    assert results.missing(["0", "399"]) == ["0"]
    assert len(results.missing(map(str, range(400)))) > 350


def test_a_corpus_that_is_larger_than_the_cache_gives_the_same_run(segcl, cache, runs_folder, monkeypatch):
    roomy = trained(segcl, runs_folder, "roomy", SECRET)
    segcl("clear-cache")
    monkeypatch.setenv("SEGCL_CACHE_GB", "0")
    np.testing.assert_array_equal(trained(segcl, runs_folder, "tight", SECRET).embeddings(), roomy.embeddings())
    assert len([*cache.glob("prepared/*")]) == 1
