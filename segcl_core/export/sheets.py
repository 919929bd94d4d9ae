"""A table as CSV, xlsx or Parquet."""

import io
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from segcl_core.errors import SEGCLError
from segcl_core.export.cells import as_csv
from segcl_core.translation import N_

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_XLSX_ROWS = 1_048_575  # below the headings
_LONGEST_CELL, _EXACT_DIGITS = 32_767, 15


def _rows(table: "DataFrame") -> Iterator[tuple[Any, ...]]:
    return table.astype(object).where(table.notna(), "").itertuples(index=False)


def _xlsx(table: "DataFrame") -> bytes:
    import xlsxwriter

    if len(table) > MOST_XLSX_ROWS:
        raise SEGCLError(N_("An xlsx sheet cannot hold {rows:,} rows. Choose CSV or Parquet.").format(rows=len(table)))
    columns = [
        column for name in table.columns for column in _xlsx_columns(name, [row[0] for row in _rows(table[[name]])])
    ]
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as workbook:  # no text goes into a temp file
        sheet = workbook.add_worksheet()
        sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))  # never a formula or a link
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(columns) - 1, 18)
        sheet.write_row(0, 0, [name for name, _cells in columns], workbook.add_format({"bold": True}))
        for number, (_name, cells) in enumerate(columns):
            for row, cell in enumerate(cells, start=1):
                if cell != "":
                    sheet.write(row, number, cell)
    return file.getvalue()


def _xlsx_columns(name: str, cells: list[Any]) -> Iterator[tuple[str, list[Any]]]:
    """Numbers that Excel would round become text, and a text too long for a cell goes on in further columns."""
    if any(isinstance(cell, int) and abs(cell) >= 10**_EXACT_DIGITS for cell in cells):
        cells = [*map(str, cells)]
    parts = [_cell_parts(cell) if isinstance(cell, str) and 2 * len(cell) > _LONGEST_CELL else [cell] for cell in cells]
    for number in range(max(map(len, parts), default=1)):
        heading = f"{name} (part {number + 1})" if number else name
        yield heading, [own[number] if number < len(own) else "" for own in parts]


def _cell_parts(text: str) -> list[str]:
    """Excel counts a character such as an emoji twice."""
    size = _LONGEST_CELL if max(text) <= "\uffff" else _LONGEST_CELL // 2
    return [text[start : start + size] for start in range(0, len(text), size)]


SHEETS: dict[str, Callable[["DataFrame"], bytes]] = {
    ".csv": lambda table: as_csv(table.columns, _rows(table)),
    ".xlsx": _xlsx,
    ".parquet": lambda table: table.to_parquet(index=False),
}
