"""Cache the results of slow stages. A result is found again by its text, its settings and its code."""

import hashlib
import json
import os
import re
import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache, cached_property
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

import diskcache
from cachetools import LRUCache

from segcl_core.errors import SEGCLError
from segcl_core.support.checksums import checksum
from segcl_core.support.folders import PACKAGE, results_folder
from segcl_core.translation import N_

DATABASE_FOLDER = "segcl-results"
_LIMIT, _USUAL_GB = "SEGCL_CACHE_GB", "6"
_OPTIONS = {"eviction_policy": "least-recently-stored", "disk_min_file_size": 2**30, "sqlite_secure_delete": 1}
_PATIENCE = 600  # seconds that another process may hold the database
_recent: LRUCache[str, bytes] = LRUCache(2**28, getsizeof=len)  # of all caches that are not on disk
_recent_lock = Lock()

T = TypeVar("T")


@contextmanager
def cache_errors(folder: Path | None = None) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, diskcache.Timeout) as error:
        raise SEGCLError(
            N_(
                "The cache {folder} cannot be used ({reason}). Delete it, or set SEGCL_RESULTS to another folder."
            ).format(
                folder=folder or results_folder() / DATABASE_FOLDER, reason=getattr(error, "strerror", "") or error
            )
        ) from error


class Cache:
    """The results of one stage. `code` names the modules and packages that they depend on; `settings` is all else.

    A cache that is not `on_disk` is in this process's memory. On disk, a result may be dropped at any time.
    """

    def __init__(self, code: Sequence[str], settings: Sequence[Any], on_disk: bool) -> None:
        self.scope = scope(code, settings)
        self.on_disk = on_disk
        self._held: dict[str, bytes] = {}

    @cache_errors()
    def get(self, keys: Sequence[str]) -> list[bytes | None]:
        """None for a result that is missing or damaged, so that it is made again."""
        return [*map(self._read, keys)]

    @cache_errors()
    def missing(self, keys: Iterable[str]) -> list[str]:
        return [key for key in keys if self._read(key) is None]

    @cache_errors()
    def put(self, results: Iterable[tuple[str, bytes]], text_of: Callable[[str], str] = str) -> None:
        """`text_of` gives a key's text, with which the result is forgotten. Most keys are their text."""
        named = [(digest(self.scope + key), value, text_mark(text_of(key))) for key, value in results]
        if self.on_disk:
            with self._database.transact():
                for name, value, mark in named:
                    self._database.set(name, _seal(name, value) + value, tag=mark)
        else:
            self._held |= (fresh := {name: value for name, value, _mark in named})
            with _recent_lock:
                _recent.update(fresh)

    def computed(self, key: str, compute: Callable[[], T]) -> T:
        """The stored result, or else that of `compute`, which is then stored. JSON must be able to hold it."""
        if stored := self.get([key])[0]:
            return unpack(stored)
        self.put([(key, pack(result := compute()))])
        return result

    def _read(self, key: str) -> bytes | None:
        name = digest(self.scope + key)
        if self.on_disk:
            stored = self._database.get(name)
            return stored[8:] if isinstance(stored, bytes) and stored[:8] == _seal(name, stored[8:]) else None
        with _recent_lock:
            return self._held.setdefault(name, _recent[name]) if name in _recent else self._held.get(name)

    @cached_property
    def _database(self) -> diskcache.Cache:
        return _open_database()


def forget_results(marks: Collection[str]) -> None:
    """Overwrite the results of the texts that have these marks, also in the database's log."""
    if (file := results_folder() / DATABASE_FOLDER / "cache.db").is_file():
        with cache_errors(), _open_database() as database:
            with database.transact():
                for mark in marks:
                    database.evict(mark)
            with closing(sqlite3.connect(file)) as connection:
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def text_mark(text: str) -> str:
    return digest(text)[:16]


def half_of_limit() -> int:
    """In bytes. One half of the cache is for the results of single texts, and one for those of whole corpora."""
    if not re.fullmatch(r"\d+(\.\d+)?", given := os.environ.get(_LIMIT) or _USUAL_GB):
        raise SEGCLError(N_("{name} must be a number of gigabytes; got {value}.").format(name=_LIMIT, value=given))
    return int(float(given) * 1e9 / 2)


def _open_database() -> diskcache.Cache:
    folder = results_folder() / DATABASE_FOLDER
    database = diskcache.Cache(folder, _PATIENCE, _NoPickle, size_limit=half_of_limit(), **_OPTIONS)
    if not database.tag_index:  # results without marks could never be forgotten
        database.clear()
        database.create_tag_index()
    return database


def _seal(name: str, value: bytes) -> bytes:
    return checksum([name.encode(), value]).encode()


class _NoPickle(diskcache.Disk):
    def fetch(self, mode: int, filename: str | None, value: bytes, read: bool) -> bytes:
        """Return the stored bytes. diskcache would load a stored pickle, and a pickle can run code."""
        return value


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
