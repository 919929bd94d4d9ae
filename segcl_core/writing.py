"""Write files and folders so that a reader, or a crash, finds the old content or the new and never a part."""

import json
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from segcl_core.errors import SEGCLError

_LEFTOVER = re.compile(r"\.(?P<name>.+)\.[0-9a-f]{8}\.lock")


def write_file(path: Path, content: bytes) -> None:
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        scratch.write_bytes(content)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_json(path: Path, value: Any) -> None:
    # A lone surrogate is written as its JSON escape.
    write_file(path, json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace"))


def write_result(path: Path, content: bytes) -> None:
    """A file that the user has asked for."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
            path.write_bytes(content)
        else:
            write_file(path.resolve(), content)
    except (OSError, ValueError) as error:
        raise SEGCLError(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from error


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """A hidden scratch folder that takes the place of `folder` when the block ends well."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    clear_leftovers(folder.parent)
    lock = folder.with_name(f".{folder.name}.{uuid.uuid4().hex[:8]}.lock")
    scratch = lock.with_suffix(".new")
    try:
        with FileLock(lock):  # the system frees it if this process is killed
            try:
                scratch.mkdir()
                yield scratch
                for path in filter(Path.is_file, scratch.iterdir()):
                    with path.open("rb+") as file:
                        os.fsync(file.fileno())
                if folder.exists():
                    folder.rename(lock.with_suffix(".old"))
                scratch.rename(folder)
            finally:
                _clear(lock, folder)
    finally:
        if not lock.with_suffix(".old").exists():
            lock.unlink(missing_ok=True)


def clear_leftovers(parent: Path) -> None:
    """Undo what killed writers left in a folder. A living writer holds its lock, and is left alone."""
    for lock in {path.with_suffix(".lock") for end in ("new", "old") for path in parent.glob(f".*.{end}")}:
        if found := _LEFTOVER.fullmatch(lock.name):
            with suppress(OSError):  # a Timeout is one
                with FileLock(lock, timeout=0):
                    _clear(lock, parent / found["name"])
                lock.unlink(missing_ok=True)


def _clear(lock: Path, folder: Path) -> None:
    earlier = lock.with_suffix(".old")
    if earlier.exists() and not folder.exists():
        earlier.rename(folder)
    shutil.rmtree(lock.with_suffix(".new"), ignore_errors=True)
    remove_folder(earlier)


def remove_folder(folder: Path) -> None:
    """Out of sight first, so that no half of it is ever taken for the whole. Of a link, only the link goes."""
    if folder.is_symlink():
        folder.unlink()
    elif folder.exists():
        shutil.rmtree(folder.rename(folder.with_name(f".gone.{uuid.uuid4().hex[:8]}.new")), ignore_errors=True)
