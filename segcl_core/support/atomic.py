"""Write files and folders atomically: even after a crash, a reader finds all of the old content or all of the new."""

import errno
import glob
import json
import os
import re
import shutil
import time
import uuid
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 1)  # seconds
_LEFTOVER = re.compile(r"\.(?P<name>.+)\.[0-9a-f]{8}\.lock")


def write_file(path: Path, content: bytes) -> None:
    clear_parts(path)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        scratch.write_bytes(content)
        _replace(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)


def clear_parts(path: Path) -> None:
    """Delete what a killed process had written of this file."""
    for part in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
        import psutil

        process = part.name.removeprefix(f".{path.name}.").removesuffix(".part")
        if re.fullmatch("[0-9]{1,9}", process) and not psutil.pid_exists(int(process)):
            part.unlink(missing_ok=True)


def _replace(scratch: Path, path: Path) -> None:
    """Windows refuses to replace a file while another program reads it, so wait for the reader."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            scratch.replace(path)
            return
        time.sleep(pause)
    scratch.replace(path)


def write_json(path: Path, value: Any) -> None:
    # UTF-8 cannot encode half of a surrogate pair, so it is written as a JSON escape.
    write_file(path, json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace"))


def write_result(path: Path, content: bytes) -> None:
    """Write a file that the user has asked for, or raise an error that says why it cannot be written."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():  # a pipe or a device is written to, never replaced
            path.write_bytes(content)
        else:
            write_file(path.resolve(), content)
    except (OSError, ValueError) as error:
        raise SEGCLError(
            N_("Cannot write {path}: {reason}.").format(path=path, reason=getattr(error, "strerror", error))
        ) from error


@contextmanager
def new_folder(folder: Path, own_files: Collection[str] = (), overwrite: bool = False) -> Iterator[Path]:
    """A hidden scratch folder that becomes `folder` when the block ends without an error.

    Without `overwrite`, FileExistsError is raised if `folder` then holds files, so only one of two writers succeeds.
    With `overwrite`, the files named in `own_files` are replaced, and everything else in `folder` is kept.
    """
    folder.parent.mkdir(parents=True, exist_ok=True)
    clear_leftovers(folder.parent, own_files)
    lock = folder.with_name(f".{folder.name}.{uuid.uuid4().hex[:8]}.lock")
    scratch = lock.with_suffix(".new")
    try:
        with FileLock(lock):  # the operating system releases the lock if this process is killed
            try:
                scratch.mkdir()
                yield scratch
                for path in filter(Path.is_file, scratch.iterdir()):
                    with path.open("rb+") as file:
                        os.fsync(file.fileno())
                if overwrite and folder.exists():
                    folder.rename(lock.with_suffix(".old"))
                _rename_to_free_name(scratch, folder)
            finally:
                _clean_up(lock, folder, own_files)
    finally:
        if not lock.with_suffix(".old").exists():
            lock.unlink(missing_ok=True)


def clear_leftovers(parent: Path, own_files: Collection[str]) -> None:
    """Clean up after killed processes. A process that is still writing holds its lock, so its files are kept."""
    for lock in {path.with_suffix(".lock") for end in ("new", "old") for path in parent.glob(f".*.{end}")}:
        if found := _LEFTOVER.fullmatch(lock.name):
            with suppress(OSError):  # this includes the lock's Timeout
                with FileLock(lock, timeout=0):
                    _clean_up(lock, parent / found["name"], own_files)
                lock.unlink(missing_ok=True)


def _rename_to_free_name(scratch: Path, folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()  # only if it is empty; Windows does not rename onto an empty folder
    try:
        scratch.rename(folder)  # no system renames onto a folder that holds files
    except OSError as error:
        if folder.exists():
            raise FileExistsError(errno.EEXIST, N_("another program wrote there in the meantime")) from error
        raise


def _clean_up(lock: Path, folder: Path, own_files: Collection[str]) -> None:
    """Delete the scratch folder. Put the earlier folder back, or move the user's files from it into the new folder."""
    earlier = lock.with_suffix(".old")
    if earlier.exists() and not folder.exists():
        earlier.rename(folder)
    shutil.rmtree(lock.with_suffix(".new"), ignore_errors=True)
    if earlier.exists():
        for path in list(earlier.iterdir()):
            if path.name in own_files:
                path.unlink()
            else:
                path.rename(folder / path.name)
        earlier.rmdir()


def remove_folder(folder: Path) -> None:
    """Hide the folder and then delete it, so that nobody reads a half-deleted folder. A link's target is kept."""
    with suppress(FileNotFoundError):
        if folder.is_symlink():
            folder.unlink()
        else:
            shutil.rmtree(folder.rename(folder.with_name(f".gone.{uuid.uuid4().hex[:8]}.new")), ignore_errors=True)
