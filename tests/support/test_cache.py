import os
from pathlib import Path

import diskcache
import pytest
from saved_files import save

from segcl_core.errors import SEGCLError
from segcl_core.support.cache import Cache, digest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SEGCL_RESULTS", str(tmp_path / "cache"))
    return tmp_path / "cache"


def cache_of(code="parsing", setting=1, on_disk=True):
    return Cache([code], [setting], on_disk)


@pytest.mark.parametrize("on_disk", [True, False])
def test_results_of_any_size_come_back_and_only_a_disk_cache_writes_them(folder, on_disk):
    results = {"a": b"\0\1", "half \ud83d": b"", "large": bytes(3_000_000)}
    cache = cache_of(on_disk=on_disk)
    cache.put(results.items())
    assert cache.get(["new", *results]) == [None, *results.values()]
    assert cache.missing([*results, "new"]) == ["new"]
    assert cache_of(on_disk=on_disk).get(["a"]) == [b"\0\1"]
    assert folder.exists() == on_disk


def test_other_code_or_settings_find_no_result():
    cache_of().put([("a", b"1")])
    assert cache_of(setting=2).get(["a"]) == cache_of(code="support/cache").get(["a"]) == [None]


def test_a_cache_that_names_a_missing_module_fails():
    with pytest.raises(ModuleNotFoundError, match="segcl_core/parsing/moved"):
        cache_of(code="parsing/moved")


def test_a_stored_pickle_is_not_loaded(folder):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(folder / "unpickled"),)

    cache = cache_of()
    with diskcache.Cache(folder / "segcl-results") as store:
        store[digest(cache.scope + "a")] = Trap()
    assert cache.get(["a"]) == [None]
    assert not (folder / "unpickled").exists()


@pytest.mark.parametrize("file", ["cache", "cache/segcl-results/cache.db"], ids=["not a folder", "damaged"])
@pytest.mark.parametrize(("method", "argument"), [("get", ["a"]), ("missing", ["a"]), ("put", [("a", b"1")])])
def test_an_unusable_cache_is_explained(tmp_path, file, method, argument):
    save(tmp_path, file, "This is not a database. " * 50)
    with pytest.raises(SEGCLError, match=r"cache .*segcl-results cannot be used.*set SEGCL_RESULTS"):
        getattr(cache_of(), method)(argument)


@pytest.mark.parametrize(
    "kept", [["models/a"], ["cache.db", "prepared/2024/texts.csv", "results.csv", "segcl-results/notes.txt"]]
)
def test_clear_cache_deletes_the_cache_and_nothing_else(segcl, folder, kept):
    cache_of().put([("a", b"1")])
    name = digest("a corpus")[:32]
    prepared = [f"{name}/a", f".{name}.0123abcd.new/a", f".{name}.0123abcd.lock", ".gone.0123abcd.new/a"]
    for file in ("results.sqlite", *(f"prepared/{file}" for file in prepared), *kept):
        save(folder, file, "")
    assert segcl("clear-cache")[0] == 0
    assert sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()) == kept
    assert {path.name for path in folder.iterdir()} == {file.partition("/")[0] for file in kept}
    assert cache_of().get(["a"]) == [None]


def test_a_cache_in_use_keeps_working_after_clear_cache(segcl):
    cache = cache_of()
    cache.put([("a", b"1")])
    assert segcl("clear-cache")[0] == 0
    cache.put([("b", b"2")])
    assert cache.get(["a", "b"]) == [b"1", b"2"]
    assert cache_of().get(["a", "b"]) == [None, None]


@pytest.mark.parametrize("name", ["segcl-results/cache.db-wal", "results.sqlite", f"prepared/{'a' * 32}/tensors"])
def test_clear_cache_succeeds_when_another_process_deletes_a_file_first(segcl, folder, monkeypatch, name):
    """SQLite deletes its log when the last user of the cache ends, which may be at any moment."""
    save(folder, name, "")

    def too_late(remove):
        return lambda path, *arguments, **options: [remove(path, *arguments, **options) for _ in range(2)][-1]

    monkeypatch.setattr(Path, "unlink", too_late(Path.unlink))
    monkeypatch.setattr(Path, "rename", too_late(Path.rename))
    assert segcl("clear-cache") == (0, "", "")
    assert not (folder / name).exists()
