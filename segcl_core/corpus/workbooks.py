"""Read one sheet of an xlsx, xls or ods workbook."""

import io
from dataclasses import replace

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from segcl_core.corpus.archives import opening
from segcl_core.corpus.delimited import read_cells
from segcl_core.corpus.files import plain_lines
from segcl_core.corpus.names import roles_in
from segcl_core.corpus.table import Layout, Row, Table, cell_text, named_header
from segcl_core.errors import SEGCLError
from segcl_core.support.wording import listed
from segcl_core.translation import N_

_MAX_CELLS = 20_000_000


def read_workbook(data: bytes, name: str, layout: Layout) -> Table:
    with opening(name, N_("a spreadsheet")), CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        loaded = (book.get_sheet_by_name(sheet.name, load_merged_cells=False) for sheet in found)
        sheets = {sheet.name: rows for sheet in loaded if (rows := _rows(sheet, name))}
    if not sheets:
        raise SEGCLError(
            N_("{name} holds no texts. If its cells are formulas, open it in Excel and save it again.").format(
                name=name
            )
        )
    if layout.sheet and layout.sheet not in sheets:
        raise SEGCLError(
            N_("{name} has no sheet called '{sheet}' with content, only: {sheets}.").format(
                name=name, sheet=layout.sheet, sheets=listed(sheets, 20)
            )
        )
    visible = {sheet.name for sheet in found if sheet.visible == SheetVisibleEnum.Visible}
    chosen = layout.sheet or max(sheets, key=lambda sheet: (sheet in visible, *_rank(sheets[sheet])))
    others = [sheet for sheet in sheets if sheet != chosen]
    notes = (
        [N_("Read the sheet '{chosen}'. Skipped: {others}.").format(chosen=chosen, others=listed(others))]
        if others
        else []
    )
    return replace(read_cells(sheets[chosen], name, layout.header_row).with_notes(notes), sheets=(chosen, *others))


def _rows(sheet: CalamineSheet, name: str) -> list[Row]:
    if sheet.height * sheet.width > _MAX_CELLS:
        raise SEGCLError(
            N_("The sheet '{name}' of {file} spans more than {limit:,} cells. Save it as CSV.").format(
                name=sheet.name, file=name, limit=_MAX_CELLS
            )
        )
    first = sheet.start[0] + 1 if sheet.start else 1
    grid = ([plain_lines(cell_text(value)) for value in values] for values in sheet.to_python())
    rows = [Row(line, cells if "".join(cells).strip() else []) for line, cells in enumerate(grid, start=first)]
    return rows if any(row.cells for row in rows) else []


def _rank(rows: list[Row]) -> tuple[bool, int]:
    """A sheet with rows below a known header ranks highest. Other sheets rank by how much text they hold."""
    written = [row for row in rows if row.cells]
    at = named_header(written)
    roles = set() if at is None or at + 1 == len(written) else roles_in(written[at].cells)
    if "text" in roles and len(roles) > 1:
        return True, 0
    return False, sum(len(cell) for row in written for cell in row.cells)
