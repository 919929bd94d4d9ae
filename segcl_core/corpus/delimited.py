"""Read CSV, TSV and similar files. Guess the separator, and whether quotation marks enclose cells or are text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from statistics import mean
from typing import Any

from segcl_core.corpus.names import roles_in
from segcl_core.corpus.table import SAMPLE, Row, Table, named_header, table_of_rows, usual_width
from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\uffff"  # no text has this code point, so each line becomes one cell

csv.field_size_limit(2**31 - 1)


def read_delimited(text: str, name: str, header_row: int | None, is_plain: bool = False) -> Table:
    """In a plain file (.txt) without tabs or a header, commas and quotation marks are part of the text."""
    if declared := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):  # Excel declares the separator so
        text = text[declared.end() - 1 :]
    separator = declared[1] if declared and declared[1] in _SEPARATORS else _separator(text, is_plain)
    rows, notes = _all_rows(text, name, separator)
    return read_cells(rows, name, header_row).with_notes(notes)


def read_cells(rows: list[Row], name: str, header_row: int | None) -> Table:
    """Make a table of rows. Split rows that are in one cell, as when Excel expects semicolons but finds commas."""
    written = [row for row in rows[:SAMPLE] if row.cells]
    if len(written) > 1 and all(row.filled == 1 for row in written[1:]) and header_row is None:
        for separator in _SEPARATORS:
            header = separator.join(filter(None, written[0].cells))
            is_packed = mean(separator in "".join(row.cells) for row in written[1:]) > 0.5
            if is_packed and len(roles_in(header.split(separator))) > 1:
                body = ["".join(row.cells) for row in rows if row.line > written[0].line]
                inner, notes = _all_rows("\n".join([header, *body]), name, separator)
                note = N_(
                    "Each row was in a single cell, so it was split. Spreadsheets sometimes save CSV files like this."
                )
                return table_of_rows(inner, name, None).with_notes([note, *notes])
    return table_of_rows(rows, name, header_row)


def _separator(text: str, is_plain: bool) -> str:
    """The separator that gives a header of known names, or else the one that gives most rows the same width."""
    with_header, with_equal_rows = [], []
    for separator in (*_SEPARATORS, _NO_SEPARATOR):
        rows = [row for row in islice(_rows(text, separator), SAMPLE) if row.cells]
        if not rows:
            continue
        if (at := named_header(rows)) is not None:
            fit = mean(len(row.cells) <= len(rows[at].cells) for row in rows[at:])
            with_header.append((rows[at].filled, fit, separator == _NO_SEPARATOR, separator))
        width = usual_width(rows)
        share = mean(len(row.cells) == width for row in rows)
        if width > 1 and share > 0.5 and (separator == "\t" or not (is_plain or _is_prose(text, separator))):
            with_equal_rows.append((separator == "\t", share, width, separator))
    header_cells, fit, _, best = max(with_header, default=(0, 0, False, ""))
    if header_cells > 1 or fit == 1:  # `fit` is the share of rows that are not wider than the header
        tied = [entry[-1] for entry in with_header if entry[:2] == (header_cells, fit)]
        return next((each for each in tied if each in {entry[-1] for entry in with_equal_rows}), best)
    return max(with_equal_rows)[-1] if with_equal_rows else _NO_SEPARATOR


def _is_prose(text: str, separator: str) -> bool:
    """In ordinary sentences a space follows each comma. In a table, some cells start directly after the separator."""
    return not re.search(rf'{re.escape(separator)}(?! [^"]|\d\d\d\b)', text[:100_000])


def _all_rows(text: str, name: str, separator: str) -> tuple[list[Row], list[str]]:
    """The rows, and notes about them. Many TSV files use no quoting, so an opening quotation mark may be text."""
    rows: list[Row] = []
    try:
        rows.extend(_rows(text, separator, strict=True))
        if separator == "\t" and len(rows) < text.rstrip("\n").count("\n") + 1:
            literal = _literal_rows(text, separator)
            if literal and usual_width([row for row in literal if row.cells]) > 1:
                return literal, []
        return rows, []
    except csv.Error as error:
        is_cut_short = "end of data" in str(error) and separator != "\t"
        if not is_cut_short and (literal := _literal_rows(text, separator)):
            return literal, [
                N_("Quotation marks were read as part of the texts, since they do not enclose whole cells.")
            ]
    line = rows[-1].line + sum(cell.count("\n") for cell in rows[-1].cells) + 1 if rows else 1
    raise SEGCLError(
        N_(
            "{name}, line {line}: not valid CSV, since a quoted cell that begins there is not closed properly. "
            'Inside quotes, a quotation mark is written twice ("").'
        ).format(name=name, line=line)
    )


def _literal_rows(text: str, separator: str) -> list[Row]:
    """The rows with quotation marks read as text, or no rows if they then differ in width."""
    rows = list(_rows(text, separator, quoting=csv.QUOTE_NONE))
    return rows if len({len(row.cells) for row in rows if row.cells}) == 1 else []


def _rows(text: str, separator: str, **dialect: Any) -> Iterator[Row]:
    lines = list(io.StringIO(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, **dialect)
    line = 1
    for cells in reader:
        is_blank = not "".join(cells).strip() and lines[line - 1].strip() != '""'  # a line of "" is an empty text
        yield Row(line, [] if is_blank else cells)
        line = reader.line_num + 1
