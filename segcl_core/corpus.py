"""Read a corpus: JSON Lines or CSV, gzipped or not."""

import csv
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from segcl_core.errors import SEGCLError


@dataclass(frozen=True, slots=True)
class Document:
    id: str | int
    text: str
    label: str = ""
    title: str = ""  # shown on the map; only `text` is analysed
    split: str = ""


@dataclass(frozen=True)
class Corpus:
    name: str
    documents: tuple[Document, ...]
    notes: tuple[str, ...] = ()  # what a user should know of how it was read

    @property
    def texts(self) -> list[str]:
        return [document.text for document in self.documents]

    def training_rows(self) -> list[int]:
        """The rows whose split is "train", or all of them where no row has a split."""
        splits = [document.split.strip().lower() for document in self.documents]
        rows = [row for row, split in enumerate(splits) if split == "train" or not any(splits)]
        if not rows:
            raise SEGCLError(f"{self.name} has a 'split' column, but no row says 'train' in it: nothing to fit on.")
        return rows


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), path.name)
    except OSError as error:
        raise SEGCLError(f"Cannot read {path}: {error.strerror}.") from error


def decode(data: bytes, name: str) -> str:
    try:
        return (gzip.decompress(data) if name.lower().endswith(".gz") else data).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise SEGCLError(f"{name} is not UTF-8 text (see byte {error.start}). Save it again as UTF-8.") from error
    except (OSError, EOFError, zlib.error) as error:
        raise SEGCLError(f"{name} is not a whole gzip file: {error}.") from error


def read_corpus(path: Path) -> Corpus:
    return parse_corpus(read_text(path), path.name)


def parse_corpus(content: str, name: str) -> Corpus:
    """Each row needs `text`, and may have `id`, `label`, `title` and `split`. The name's ending gives the format."""
    readers = {".jsonl": _json_rows, ".ndjson": _json_rows, ".csv": _csv_rows}
    reader = readers.get(Path(name.lower().removesuffix(".gz")).suffix)
    if reader is None:
        raise SEGCLError(f"{name} is not a corpus file that can be read. Give a .jsonl or .csv file, gzipped or not.")
    documents: list[Document] = []
    for line, given in reader(content, name):
        row = {key.strip().lower(): value for key, value in given.items()}
        if "text" not in row:
            raise SEGCLError(f"{name}, line {line}: there is no 'text' column, only: {', '.join(given) or 'none'}.")
        if not isinstance(row["text"], str | None):
            raise SEGCLError(f"{name}, line {line}: 'text' must be a string, not {type(row['text']).__name__}.")
        cells = ("" if row.get(key) is None else str(row[key]) for key in ("text", "label", "title", "split"))
        documents.append(Document(len(documents) if row.get("id") in (None, "") else row["id"], *cells))
    if not documents:
        raise SEGCLError(f"{name} holds no texts.")
    return Corpus(name, tuple(documents))


def _json_rows(content: str, name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(content.split("\n"), start=1):  # splitlines() would also split inside strings
        if line.strip():
            try:
                row = json.loads(line)
            except json.JSONDecodeError as error:
                raise SEGCLError(f"{name}, line {number}: not valid JSON ({error.msg}).") from error
            if not isinstance(row, dict):
                raise SEGCLError(f'{name}, line {number}: expected an object such as {{"text": "..."}}.')
            yield number, row


def _csv_rows(content: str, name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    csv.field_size_limit(2**31 - 1)
    reader = csv.DictReader(io.StringIO(content, newline=""), strict=True)
    try:
        for row in reader:
            if None in row:
                raise SEGCLError(
                    f"{name}, line {reader.line_num}: more cells than the header has. Quote texts that hold commas."
                )
            yield reader.line_num, row
    except csv.Error as error:
        raise SEGCLError(f"{name}, after line {reader.line_num}: not valid CSV ({error}).") from error
