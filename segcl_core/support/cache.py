"""Cache the results of slow stages on disk. A result is found again by its text, its settings and its code."""

import hashlib
import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

import diskcache

from segcl_core.errors import SEGCLError
from segcl_core.support.atomic import remove_folder
from segcl_core.support.checksums import checksum
from segcl_core.support.folders import PACKAGE, cache_folder
from segcl_core.support.translation import N_

_DATABASE_FOLDER = "segcl-results"
_OPTIONS = {"eviction_policy": "none", "disk_min_file_size": 2**30, "timeout": 600}  # keep all results, in one file

T = TypeVar("T")


@contextmanager
def _explain_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, diskcache.Timeout) as error:
        raise SEGCLError(
            N_(
                "The cache {folder} cannot be used ({reason}). Delete it, or set SEGCL_RESULTS to another folder."
            ).format(folder=results_folder() / _DATABASE_FOLDER, reason=error)
        ) from error


class Cache:
    """The results of one stage. `code` names the modules and packages that they depend on; `settings` is all else.

    A cache that is not `on_disk` is kept in memory only, so that a pasted article is never saved.
    """

    def __init__(self, code: Sequence[str], settings: Sequence[Any], on_disk: bool) -> None:
        self.scope = scope(code, settings)
        self.on_disk = on_disk

    @_explain_errors()
    def get(self, keys: Sequence[str]) -> list[bytes | None]:
        """None for a result that is missing or damaged, so that it is made again."""
        return [*map(self._read, keys)]

    @_explain_errors()
    def missing(self, keys: Iterable[str]) -> list[str]:
        return [key for key in keys if self._read(key) is None]

    @_explain_errors()
    def put(self, results: Iterable[tuple[str, bytes]]) -> None:
        named = [(digest(self.scope + key), value) for key, value in results]
        with self._store.transact() if self.on_disk else nullcontext():
            for name, value in named:
                self._store[name] = _seal(name, value) + value

    def computed(self, key: str, compute: Callable[[], T]) -> T:
        """The stored result, or else that of `compute`, which is then stored. JSON must be able to hold it."""
        if stored := self.get([key])[0]:
            return unpack(stored)
        self.put([(key, pack(result := compute()))])
        return result

    def _read(self, key: str) -> bytes | None:
        stored = self._store.get(name := digest(self.scope + key))
        return stored[8:] if isinstance(stored, bytes) and stored[:8] == _seal(name, stored[8:]) else None

    @cached_property
    def _store(self) -> Any:
        return diskcache.Cache(results_folder() / _DATABASE_FOLDER, disk=_NoPickle, **_OPTIONS) if self.on_disk else {}


def _seal(name: str, value: bytes) -> bytes:
    return checksum([name.encode(), value]).encode()


class _NoPickle(diskcache.Disk):
    def fetch(self, mode: int, filename: str | None, value: bytes, read: bool) -> bytes:
        """Return the stored bytes. diskcache would load a stored pickle, and a pickle can run code."""
        return value


def results_folder() -> Path:
    """The folder of the cached results and the prepared corpora."""
    return Path(os.environ.get("SEGCL_RESULTS") or cache_folder()).absolute()


def clear_results() -> None:
    """Delete the cache, and the results.sqlite of version 0.1.0. Any other file in the folder may be the user's."""
    root, name = results_folder(), "[0-9a-f]" * 32  # the name of a prepared corpus
    tables = f"events/{name}.parquet"
    for pattern in ("results.sqlite", f"{_DATABASE_FOLDER}/cache.db*", f"prepared/.{name}.*.lock", tables):
        for file in root.glob(pattern):
            file.unlink()
    for pattern in (name, f".{name}.*", ".gone.*.new"):  # the hidden folders are left by a killed process
        for folder in root.glob(f"prepared/{pattern}"):
            remove_folder(folder)
    for folder in (root / _DATABASE_FOLDER, root / "prepared", root / "events"):
        with suppress(OSError):  # it is missing, or it still holds files
            folder.rmdir()


def scope(code: Sequence[str], settings: Sequence[Any]) -> str:
    """A hash that changes whenever the settings change, or the source of the named modules and packages."""
    return digest(repr([[_source_hash(name) for name in code], settings]))


def pack(value: Any) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 1)


def unpack(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


@cache
def _source_hash(name: str) -> str:
    paths = sorted([*PACKAGE.glob(f"{name}.py"), *PACKAGE.glob(f"{name}/**/*.py"), *PACKAGE.glob(f"{name}/*.json")])
    if not paths:
        raise ModuleNotFoundError(f"A cache depends on segcl_core/{name}, which does not exist.")
    return digest("".join(path.read_text(encoding="utf-8") for path in paths))
