"""Read JSON and JSON Lines, in the layouts that scripts and pandas write."""

import json
import re
from collections.abc import Iterator
from typing import Any

from segcl_core.corpus.names import roles_in
from segcl_core.corpus.table import Row, Table, cell_text, table_of_records, table_of_rows, without_clashes
from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

_BETWEEN_VALUES = re.compile(r"[\s,\x1e\0]*")
_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=without_clashes)  # a string may hold a line break


def read_json(text: str, name: str) -> Table:
    values = list(_values(text, name))
    items = _unwrapped(values[0]) if len(values) == 1 else values
    if items and all(isinstance(item, list) and not any(isinstance(cell, dict) for cell in item) for item in items):
        return table_of_rows([Row(i, [*map(cell_text, item)]) for i, item in enumerate(items, start=1)], name, None)
    items = [record for item in items for record in (item if isinstance(item, list) else [item])]
    for number, item in enumerate(items, start=1):
        if not isinstance(item, dict | str | None):
            raise SEGCLError(
                N_('{name}, item {number}: expected an object such as {{"text": "..."}}.').format(
                    name=name, number=number
                )
            )
    return table_of_records([_flat(item) if isinstance(item, dict) else {"text": item} for item in items], name)


def _values(text: str, name: str) -> Iterator[Any]:
    """The JSON values in the text. A value may be on one line or spread over several."""
    position = 0
    while (gap := _BETWEEN_VALUES.match(text, position)) and gap.end() < len(text):
        try:
            value, position = _DECODER.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            line = text.count("\n", 0, gap.end()) + 1
            raise SEGCLError(
                N_("{name}, line {line}: not valid JSON ({reason}).").format(name=name, line=line, reason=error)
            ) from error
        yield value


def _unwrapped(value: Any) -> list[Any]:
    """Find the records in a file that holds a single JSON value."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if isinstance(value.get("columns"), list) and _is_list_of(value.get("data"), list):
        return [without_clashes(zip(map(cell_text, value["columns"]), row, strict=False)) for row in value["data"]]
    if "text" in roles_in(key for key, cell in value.items() if isinstance(cell, str) and key != "description"):
        return [value]
    if lists := {key: cell for key, cell in value.items() if _is_list_of(cell, dict)}:
        is_split = len(lists) > 1 and "train" in lists
        return [({"split": key} if is_split else {}) | record for key, records in lists.items() for record in records]
    cells = list(value.values())
    if _is_list_of(cells, list) and len(set(map(len, cells))) == 1 and roles_in(value):  # a list for each column
        return [dict(zip(value, row, strict=True)) for row in zip(*cells, strict=True)]
    if _is_list_of(cells, list):  # a list for each class
        return [{"label": key, "text": text} for key, texts in value.items() for text in texts]
    if _is_list_of(cells, dict) and roles_in(cells[0]):  # a record for each id
        return [without_clashes([("key", key), *record.items()]) for key, record in value.items()]
    if _is_list_of(cells, dict):  # for each column, an object that maps row numbers to cells
        rows = dict.fromkeys(row for column in cells for row in column)
        return [{key: column.get(row) for key, column in value.items()} for row in rows]
    return [value]


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, kind) for item in value)


def _flat(record: dict[str, Any]) -> dict[str, Any]:
    """{"data": {"text": …}} gives the column "data.text"."""
    pairs: list[tuple[str, Any]] = []
    for key, value in record.items():
        pairs += (
            [(f"{key}.{inner}", cell) for inner, cell in value.items()] if isinstance(value, dict) else [(key, value)]
        )
    return without_clashes(pairs)
