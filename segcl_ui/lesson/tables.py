"""The lesson's tables as HTML. Every cell is escaped, because it may hold a user's text."""

import html
import re
from collections.abc import Sequence

from segcl_ui.lesson.steps.slide import Row, Table

_SUBSCRIPTS = str.maketrans("ᵢⱼₑₛᵤ", "ijesu")  # most fonts draw these too small to read


def pairs_html(kind: str, pairs: Sequence[tuple[str, str]]) -> str:
    """`kind` is the table's CSS class."""
    return f'<table class="{kind}" data-name="{kind}"><tbody>{"".join(_row(pair, 2) for pair in pairs)}</tbody></table>'


def tables_html(tables: Sequence[Table]) -> str:
    in_order = sorted(tables, key=lambda table: table.is_folded)
    return f'<div class="worked">{"".join(map(_table, in_order))}</div>'


def _table(table: Table) -> str:
    width = max(map(len, (table.heads, *table.rows, *table.results)))
    head = "".join(f"<th>{_text(name)}</th>" for name in table.heads)
    body, foot = ("".join(_row(row, width) for row in rows) for rows in (table.rows, table.results))
    content = (
        f'<div><table data-name="{table.name}"><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody><tfoot>{foot}</tfoot></table></div>"
    )
    if table.is_folded:
        return f"<details><summary>{_text(table.caption)}</summary>{content}</details>"
    return f"<figure><figcaption>{_text(table.caption)}</figcaption>{content}</figure>"


def _row(row: Row, width: int) -> str:
    name, *cells = map(_text, row)
    return f'<tr><th colspan="{width - len(cells)}">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'


def _text(text: str) -> str:
    return re.sub("[ᵢⱼₑₛᵤ]+", lambda match: f"<sub>{match[0].translate(_SUBSCRIPTS)}</sub>", html.escape(text))
