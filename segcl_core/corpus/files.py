"""Bytes from a path, and text from bytes."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from segcl_core.errors import SEGCLError

# Among all code pages, a short file in Windows-1252 would be taken for another.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "big5", "cp1252"]
_JUDGED = 2_000_000  # bytes; a few samples would miss the one accent that tells two code pages apart
_ODDNESS = 0.5  # at the usual 0.2, Chinese news with many symbols is refused


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise SEGCLError(f"Cannot read {path}: {error.strerror}.") from error


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path.name)


def decode(data: bytes, name: str) -> str:
    match = from_bytes(
        data, steps=1, chunk_size=_JUDGED, threshold=_ODDNESS, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise SEGCLError(f"{name} is not text in UTF-8, UTF-16, GBK, Big5 or Windows-1252. Save it again as UTF-8.")
    return plain_lines(str(match))


def plain_lines(text: str) -> str:
    """One kind of line end, and none of the byte order marks that joined files have inside them."""
    return re.sub(r"\r\r?\n|\r", "\n", text).replace("\ufeff", "")
