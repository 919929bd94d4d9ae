"""Checksums, which show that a file or a cached value is as it was written. They find damage, not forgery."""

import zlib
from collections.abc import Iterable
from pathlib import Path

_BLOCK = 2**22  # bytes


def checksum(parts: Iterable[bytes | memoryview]) -> str:
    """The CRC-32 of the joined parts, as eight hexadecimal digits."""
    value = 0
    for part in parts:
        value = zlib.crc32(part, value)
    return f"{value:08x}"


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return checksum(iter(lambda: file.read(_BLOCK), b""))


def file_checksums(folder: Path, names: Iterable[str]) -> dict[str, str]:
    """Of those of the named files that exist."""
    return {name: file_checksum(folder / name) for name in sorted(names) if (folder / name).is_file()}
