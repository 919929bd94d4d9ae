"""A table as CSV, xlsx or Parquet."""

import io
from collections.abc import Callable
from typing import TYPE_CHECKING

from segcl_core.errors import SEGCLError
from segcl_core.exploring.exports.cells import as_csv
from segcl_core.support.translation import N_

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_XLSX_ROWS = 1_048_575  # below the headings


def _csv(table: "DataFrame") -> bytes:
    return as_csv(table.columns, table.itertuples(index=False))


def _xlsx(table: "DataFrame") -> bytes:
    """Excel cuts a cell after 32,767 characters."""
    import xlsxwriter

    if len(table) > MOST_XLSX_ROWS:
        raise SEGCLError(N_("An xlsx sheet cannot hold {rows:,} rows. Choose CSV or Parquet.").format(rows=len(table)))
    with xlsxwriter.Workbook(file := io.BytesIO(), {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))  # never a formula or a link
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(table.columns) - 1, 18)
        sheet.write_row(0, 0, table.columns, workbook.add_format({"bold": True}))
        for number, row in enumerate(table.itertuples(index=False), start=1):
            for column, cell in enumerate(row):
                sheet.write(number, column, cell)
    return file.getvalue()


SHEETS: dict[str, Callable[["DataFrame"], bytes]] = {
    ".csv": _csv,
    ".xlsx": _xlsx,
    ".parquet": lambda table: table.to_parquet(index=False),
}
