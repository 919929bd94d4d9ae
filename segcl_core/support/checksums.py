"""Checksums, which show that a file or a cached value is as it was written. They find damage, not forgery."""

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

_BLOCK = 2**22  # bytes
_ABOUT = re.compile(r"^(?:README|LICENSE|meta\.json|accuracy\.json)|(?:^|/)\.")  # files that no result depends on


def checksum(parts: Iterable[bytes | memoryview]) -> str:
    """The CRC-32 of the joined parts, as eight hexadecimal digits."""
    value = 0
    for part in parts:
        value = zlib.crc32(part, value)
    return f"{value:08x}"


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return checksum(iter(lambda: file.read(_BLOCK), b""))


def model_checksum(folder: Path) -> str:
    """Of a model's weights and settings, wherever it is installed. They are read again only when a file has changed."""
    files = sorted((path.relative_to(folder).as_posix(), path.stat()) for path in folder.rglob("*") if path.is_file())
    states = ((name, state.st_size, state.st_mtime_ns, state.st_ctime_ns) for name, state in files)
    return _checksum_of(folder, tuple(state for state in states if not _ABOUT.search(state[0])))


@lru_cache(maxsize=16)
def _checksum_of(folder: Path, states: tuple[tuple[str, int, int, int], ...]) -> str:
    return checksum(f"{name} {file_checksum(folder / name)}".encode() for name, *_state in states)


def file_checksums(folder: Path, names: Iterable[str]) -> dict[str, str]:
    """Of those of the named files that exist."""
    return {name: file_checksum(folder / name) for name in sorted(names) if (folder / name).is_file()}
