"""Cache what is made of a whole corpus, such as its tensors, in a folder. Also remove texts from all caches."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from segcl_core.support.atomic import clear_leftovers, new_folder, remove_folder
from segcl_core.support.cache import DATABASE_FOLDER, cache_errors, forget_results, half_of_limit, text_mark
from segcl_core.support.checksums import file_checksums
from segcl_core.support.folders import results_folder

_NAME = "[0-9a-f]" * 32
_CHECKSUMS, _MARKS = "checksums.json", "texts.marks"


def corpus_folder(scope: str) -> Path:
    return results_folder() / "prepared" / scope[:32]


def filled(folder: Path, texts: Iterable[str], write: Callable[[Path], None]) -> Path:
    """A `corpus_folder`, which `write` has filled now or earlier. The least recently used ones make room for it."""
    with cache_errors(folder.parent):
        if folder.is_dir() and not _is_whole(folder):
            remove_folder(folder)
        if not folder.is_dir():
            with suppress(FileExistsError), new_folder(folder) as scratch:  # another process may finish first
                write(scratch)
                (scratch / _MARKS).write_text("\n".join(map(text_mark, texts)), encoding="ascii")
                (scratch / _CHECKSUMS).write_bytes(_checksums(scratch))
            _make_room(folder)
        folder.touch()
    return folder


def forget(texts: Iterable[str]) -> None:
    """Remove all that the cache holds of these texts. A folder that does not say whose it is goes too."""
    marks, root = set(map(text_mark, texts)), results_folder()
    with cache_errors(root):
        clear_leftovers(root / "prepared", ())
        for folder in root.glob(f"prepared/{_NAME}"):
            if not (file := folder / _MARKS).is_file() or marks.intersection(file.read_text("latin-1").split()):
                remove_folder(folder)
        _remove_earlier_files(root)
    forget_results(marks)


def clear_results() -> None:
    """Delete the cache. Any other file in its folder may be the user's."""
    root = results_folder()
    _remove_earlier_files(root)
    for file in (*root.glob(f"{DATABASE_FOLDER}/cache.db*"), *root.glob(f"prepared/.{_NAME}.*.lock")):
        file.unlink(missing_ok=True)  # SQLite deletes its log when the last process that uses the cache ends
    for pattern in (_NAME, f".{_NAME}.*", ".gone.*.new"):  # the hidden folders are left by a killed process
        for folder in root.glob(f"prepared/{pattern}"):
            remove_folder(folder)
    for folder in (root / DATABASE_FOLDER, root / "prepared", root / "events"):
        with suppress(OSError):  # it is missing, or it still holds files
            folder.rmdir()


def _remove_earlier_files(root: Path) -> None:
    """Earlier releases kept texts in these."""
    for file in (*root.glob("results.sqlite"), *root.glob(f"events/{_NAME}.parquet")):
        file.unlink(missing_ok=True)


def _make_room(newest: Path) -> None:
    room = half_of_limit()
    with suppress(FileNotFoundError):  # another process is making room too
        for folder in sorted(newest.parent.glob(_NAME), key=lambda path: (path != newest, -path.stat().st_mtime_ns)):
            room -= sum(file.stat().st_size for file in folder.iterdir())
            if room < 0 and folder != newest:
                remove_folder(folder)


def _checksums(folder: Path) -> bytes:
    return json.dumps(file_checksums(folder, {path.name for path in folder.glob("[!.]*")} - {_CHECKSUMS})).encode()


def _is_whole(folder: Path) -> bool:
    return (folder / _CHECKSUMS).is_file() and (folder / _CHECKSUMS).read_bytes() == _checksums(folder)
