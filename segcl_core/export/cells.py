"""Writes rows as CSV, TSV or JSON. A spreadsheet never runs a user's text in these files as a formula."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")


def _escaped(cell: Any) -> Any:
    """A spreadsheet would run a cell that begins like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def as_csv(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> bytes:
    """Excel needs the byte order mark to read Chinese. The quotes stop a semicolon from starting a new cell."""
    text = io.StringIO()
    is_plain = all(re.fullmatch(r"\w+", name) for name in header)
    csv.writer(text, quoting=csv.QUOTE_MINIMAL if is_plain else csv.QUOTE_ALL).writerow(map(_escaped, header))
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_escaped, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def as_tsv(rows: Iterable[Iterable[Any]]) -> bytes:
    """For programs that do not understand quoting: tabs and line breaks in a cell become spaces."""
    lines = ("\t".join(_escaped(" ".join(str(cell).split()).lstrip('"')) for cell in row) for row in rows)
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")


def as_json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=1).encode(errors="backslashreplace")
