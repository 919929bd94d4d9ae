"""The table that every format is read into, and the search for its header row."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import mean, median, multimode
from typing import Any, NamedTuple, Self

from segcl_core.corpus.names import is_name, is_number, roles_in, size_in_words
from segcl_core.errors import SEGCLError
from segcl_core.support.wording import listed
from segcl_core.translation import N_, N_ngettext

SAMPLE = 200  # the number of rows from which a layout is guessed
_HEADER_WITHIN = 30  # the header is looked for in this many rows


@dataclass(frozen=True)
class Layout:
    """The user's choices for a file; the rest is guessed. A column is given by name or number, and "" means none."""

    text: tuple[str, ...] = ()  # several text columns are joined
    title: str | None = None
    label: str | None = None
    split: str | None = None
    id: str | None = None
    date: str | None = None
    date_order: str = ""  # one of `days.ORDERS`, for dates such as 02/03/2024
    header_row: int | None = None  # counted from 1; 0 means that there is no header
    sheet: str = ""
    encoding: str = ""  # of text files


GUESS = Layout()


@dataclass(frozen=True)
class Table:
    name: str
    columns: dict[str, list[Any]]  # each has a cell for every row
    has_header: bool = True
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()  # the sheets of its workbook; the sheet that was read comes first

    @property
    def rows(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def with_notes(self, notes: Iterable[str]) -> Self:
        return replace(self, notes=(*notes, *self.notes))


class Row(NamedTuple):
    line: int  # the line on which the row starts, counted from 1
    cells: list[str]  # a blank row has no cells

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


def cell_text(value: Any) -> str:
    """A value from JSON, Parquet or a sheet, as the user would have typed it."""
    if isinstance(value, str):
        # Half of a surrogate pair is replaced. A shortened tweet can end in one.
        return value if value.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", value)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, list):
        return "\n".join(str(item) if isinstance(item, list) else cell_text(item) for item in value)
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def without_clashes(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A name that has been taken gets a number, so that no value is lost."""
    named: dict[str, Any] = {}
    for name, value in pairs:
        key, number = name, 1
        while key in named:
            key = f"{name} ({(number := number + 1)})"
        named[key] = value
    return named


def table_of_records(records: Sequence[Mapping[str, Any]], name: str) -> Table:
    """Keys that differ only in letter case from one record to the next are one column."""
    spellings: dict[str, str] = {}
    columns: dict[str, list[Any]] = {}
    for row, record in enumerate(records):
        taken = set(record)
        for key, value in record.items():
            column = spellings.setdefault(key.strip().casefold(), key)
            taken.add(column := key if column in taken else column)
            if column not in columns:
                if len(columns) * len(records) > 100_000_000 or len(columns) > 10_000:
                    raise SEGCLError(
                        N_("The rows of {name} have too many different keys to be read as a table.").format(name=name)
                    )
                columns[column] = [None] * len(records)
            columns[column][row] = value
    return Table(name, dict(zip(_unique_names(map(cell_text, columns)), columns.values(), strict=True)))


def table_of_rows(rows: Sequence[Row], name: str, header_row: int | None) -> Table:
    """Find the header, and make a table of the rows below it. A note names each row that is skipped."""
    written = [row for row in rows if row.cells]
    if not written:
        raise SEGCLError(N_("{name} holds no texts.").format(name=name))
    at = _guessed_header(written[:SAMPLE]) if header_row is None else _given_header(written, header_row, name)
    header, body = (None, written) if at is None else (written[at], written[at + 1 :])
    notes = []
    if at:
        above = listed(f"“{' '.join(' '.join(row.cells).split())}”" for row in written[:at])
        notes.append(
            N_("The header is in row {line}. Skipped above it: {above}.").format(line=written[at].line, above=above)
        )
    if blank := [row.line for row in rows if not row.cells and written[at or 0].line < row.line < written[-1].line]:
        note = N_ngettext(
            "Skipped {count:,} blank row (row {rows}).", "Skipped {count:,} blank rows (row {rows}).", len(blank)
        )
        notes.append(note.format(count=len(blank), rows=listed(blank)))
    if header and (again := [row.line for row in body if row.cells == header.cells]):
        notes.append(N_("Skipped the header where it is repeated (row {again}).").format(again=listed(again)))
        body = [row for row in body if row.cells != header.cells]
    width = len(header.cells) if header else usual_width(body)
    names = header.cells if header else [""] * width
    if header and body and all(len(row.cells) == width + 1 and row.cells[0].isdigit() for row in body):
        names, width = ["", *names], width + 1  # R writes no heading above its row numbers
    notes += _check_widths(body, width, name)
    columns = [[row.cells[i] if i < len(row.cells) else "" for row in body] for i in range(width)]
    named = zip(_unique_names(names), names, columns, strict=True)
    kept = {key: cells for key, given, cells in named if given.strip() or any(cells)}
    return Table(name, kept, header is not None, tuple(notes))


def usual_width(rows: Sequence[Row]) -> int:
    return max(multimode(len(row.cells) for row in rows))


def named_header(rows: Sequence[Row]) -> int | None:
    """The row near the top with the most known column names. A single name is not enough, unless it is "text"."""
    found = []
    for at, row in enumerate(rows[:_HEADER_WITHIN]):
        roles = roles_in(row.cells)
        is_plain = all(is_name(cell) for cell in row.cells) and any(
            cell.strip().lower() == "text" for cell in row.cells
        )
        if len(roles) > 1 and all(len(cell) <= 100 for cell in row.cells):
            is_early = at == 0 or all(is_name(cell) for cell in row.cells if roles_in([cell]) or cell[-1:] == ".")
            found.append((is_early * len(roles), row.filled, -at))
        elif is_plain and sum(earlier.filled >= row.filled for earlier in rows[:at]) <= 3:
            found.append((1, row.filled, -at))
    best = max(found, default=(0, 0, 0))
    return -best[2] if best[0] else None


def _guessed_header(rows: Sequence[Row]) -> int | None:
    """A row of known names. Otherwise the first nearly full row, if its cells are names and unlike the cells below."""
    if (known := named_header(rows)) is not None:
        return known
    usual = median(row.filled for row in rows)
    at = next(at for at, row in enumerate(rows) if row.filled >= min(usual, max(2, usual - 1)))
    if usual == 1:  # with one column, a title above the header also looks like a full row
        at = next((i for i, row in enumerate(rows[:4]) if row.filled == 1 and "text" in roles_in(row.cells)), at)
    cells, below = rows[at].cells, rows[at + 1 :]
    columns = [[row.cells[i] for row in below if i < len(row.cells) and row.cells[i]] for i in range(len(cells))]
    pairs = [(cell, column) for cell, column in zip(cells, columns, strict=True) if column and cell.strip()]
    if len(cells) > 1 and [cell for cell in cells if cell] == [str(i) for i in range(len(pairs))] and len(pairs) > 1:
        return at  # pandas numbers the columns that have no names
    if not all(is_name(cell) and cell not in column for cell, column in pairs):
        return None
    is_unlike = (
        all(map(is_number, column)) or mean(map(size_in_words, column)) > 2 * max(1, size_in_words(cell))
        for cell, column in pairs
    )
    return at if any(is_unlike) or "text" in roles_in(cells) else None


def _given_header(rows: Sequence[Row], line: int, name: str) -> int | None:
    at = next((at for at, row in enumerate(rows) if row.line == line), None)
    if line and at is None:
        raise SEGCLError(
            N_("Row {line} of {name} is blank or missing, so it cannot be the header.").format(line=line, name=name)
        )
    return at


def _check_widths(rows: Sequence[Row], width: int, name: str) -> list[str]:
    for row in rows:
        if any(cell.strip() for cell in row.cells[width:]):
            raise SEGCLError(
                N_(
                    "{name}, line {line}: more cells than the {width} columns. Put quotes around a text that holds the "
                    "separator."
                ).format(name=name, line=row.line, width=width)
            )
    if short := [row.line for row in rows if len(row.cells) < width]:
        note = N_ngettext(
            "Fewer cells than columns in {count:,} row (line {lines}); missing cells are empty. If a text runs over "
            "several lines, put quotes around it.",
            "Fewer cells than columns in {count:,} rows (line {lines}); missing cells are empty. If a text runs over "
            "several lines, put quotes around it.",
            len(short),
        )
        return [note.format(count=len(short), lines=listed(short))]
    return []


def _unique_names(names: Iterable[str]) -> list[str]:
    distinct: dict[str, None] = {}
    for number, name in enumerate(names, start=1):
        key = " ".join(name.split()) or f"column {number}"
        while key in distinct:
            key += f" ({number})"
        distinct[key] = None
    return list(distinct)
