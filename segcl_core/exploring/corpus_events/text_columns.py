"""The columns that a corpus has beside its texts, and the date of each text."""

import re
from collections.abc import Collection, Sequence

import pandas as pd

from segcl_core.corpus.documents import Document, column_names

_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d{4}|[a-z]{3}.* \d{4}\b", re.IGNORECASE)
_DAY_FIRST = re.compile(r"(?:1[3-9]|[23]\d)[-/.]\d\d?[-/.]\d{4}|\d\d?\.\d\d?\.\d{4}")
_DATE_NAME = re.compile(r"date|time|publish|created|日期|时间", re.IGNORECASE)
_ZONE = r"(?<=\d)\s*(?:Z|GMT|UTC|[-+]\d\d:?\d\d)$"
_LONGEST_DATE = 40  # characters
_READABLE = 0.8  # of a column's filled cells must be dates


def text_table(documents: Sequence[Document], taken: Collection[str]) -> pd.DataFrame:
    """A row for each text: its id, and its other columns that are not empty. No heading is among `taken`."""
    usual = {name: [getattr(document, name) for document in documents] for name in ("label", "title", "split")}
    ids = [document.id for document in documents]
    columns = {"id": ids if len(set(map(type, ids))) == 1 else [*map(str, ids)]}
    columns |= {name: cells for name, cells in usual.items() if any(cells)}
    for name, heading in column_names(documents, {*taken, *columns}).items():
        columns[heading] = [document.columns.get(name, "") for document in documents]
    return pd.DataFrame(columns)


def text_dates(texts: pd.DataFrame) -> pd.Series | None:
    """The day of each text, from the first column that holds dates. A name such as "date" goes first."""
    for name in sorted(texts.columns.drop(["id", "title"], errors="ignore"), key=lambda n: not _DATE_NAME.search(n)):
        cells = texts[name].str.replace("[年月]", "-", regex=True).str.replace("日", " ").str.strip()
        filled = cells[cells != ""].tolist()
        is_compact = _DATE_NAME.search(name) and all(re.fullmatch(r"\d{4}(\d{4})?", cell) for cell in filled)
        looks = sum(len(cell) <= _LONGEST_DATE and bool(_DATE.search(cell)) for cell in filled)
        if filled and (is_compact or looks >= _READABLE * len(filled)):
            day_first = any(map(_DAY_FIRST.match, filled))
            local = cells.map(lambda cell: re.sub(_ZONE, "", cell) if ":" in cell else cell)
            days = pd.to_datetime(local, errors="coerce", format="mixed", dayfirst=day_first, utc=True)
            if days.count() >= _READABLE * len(filled):
                return days.dt.tz_localize(None).dt.normalize()
    return None
