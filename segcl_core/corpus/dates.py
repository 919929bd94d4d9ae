"""Choose the column that dates the texts, and read it. An order of day and month is never guessed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from segcl_core.corpus.days import ORDERS, Numbers, Order, Readings, readings
from segcl_core.corpus.documents import Document
from segcl_core.corpus.names import role_of, words_of
from segcl_core.corpus.table import SAMPLE, cell_text
from segcl_core.support.wording import listed
from segcl_core.translation import N_, N_ngettext

_NAMES = (  # of columns, the best first; a column without such a name comes before the last
    re.compile(r"\bpub(?:lish|lic|date|time|\b)|\bissued\b|发布|發布|发表|發表|刊登|出版"),
    re.compile(r"^(?:date|日期)$"),
    re.compile(r"(?<!up)(?<!candi)(?<!man)(?<!vali)date[ds]?\b|\b(?:day|datetime|datum|fecha|dt)\b|日期"),
    re.compile(r"\b(?:created?|posted|timestamp|ts|epoch|year)\b|time\b|时间|時間|年份"),
)
_LATER = re.compile(
    r"updat|modif|edit|revis|crawl|scrap|fetch|retriev|access|load|collect|更新|修改|抓取|采集|採集|爬取"
)
_READABLE = 0.8  # of its filled cells must be dates, unless a column's name says that it has dates


@dataclass(frozen=True)
class Dates:
    column: str  # "" if there is none
    days: list[str]  # of each row; "" if it has none
    unread: list[str]  # the cells that are not dates
    doubt: str = ""  # a cell whose order is not known; no such cell has a day
    choices: tuple[tuple[Order, str], ...] = ()  # the orders that the column may have, each with that cell's day

    @property
    def question(self) -> str:
        message = N_("In the column “{column}”, {cell} could be {days}, so such dates are not used yet.")
        days = " / ".join(day for _, day in self.choices)
        return message.format(column=self.column, cell=self.doubt, days=days) if self.doubt else ""

    def notes(self) -> Iterator[str]:
        if self.unread:
            note = N_ngettext(
                "{count:,} cell of “{column}” is not a date: {cells}.",
                "{count:,} cells of “{column}” are not dates: {cells}.",
                len(self.unread),
            )
            yield note.format(count=len(self.unread), column=self.column, cells=listed(dict.fromkeys(self.unread)))
        if self.doubt:
            yield N_("{reason} Give the order of day, month and year (--date-order).").format(reason=self.question)


def date_column(columns: Mapping[str, Sequence[Any]]) -> str:
    """The day of publication goes before that of an update, and a well-filled column before a sparse one."""
    found: list[tuple[bool, bool, int, int, str]] = []
    for name, cells in columns.items():
        if role_of(name)[0] and _rank(name) >= len(_NAMES):
            continue
        written = [cell for cell in cells if cell is not None and cell != ""]
        sample = [cell_text(cell) for cell in written[:: len(written) // SAMPLE + 1]]
        dated = sum(bool(readings(cell, _numbers(name))) for cell in sample)
        if dated and (_rank(name) < 3 or dated >= _READABLE * len(sample)):
            is_sparse = 2 * dated * len(written) < len(sample) * len(cells)
            found.append((_rank(name) >= len(_NAMES), is_sparse, _rank(name), len(found), name))
    return min(found)[-1] if found else ""


def read_dates(column: str, cells: Sequence[Any], order: str = "") -> Dates:
    """`order` is that of the cells which could be read in several ways. Without it, the other cells may show it."""
    written = [cell_text(cell).strip() for cell in cells]
    numbers = "days" if _numbers(column) == "none" else _numbers(column)
    read = {cell: readings(cell, numbers) for cell in dict.fromkeys(written) if cell}
    orders = [each for each in ORDERS if each == order] or _possible_orders(read)
    days = {cell: {ways[each] for each in orders if each in ways} or {*ways.values()} for cell, ways in read.items()}
    doubt = next((cell for cell, found in days.items() if len(found) > 1), "")
    return Dates(
        column,
        [min(days[cell]) if cell and len(days[cell]) == 1 else "" for cell in written],
        [cell for cell in written if cell and not days[cell]],
        doubt,
        tuple((each, read[doubt][each]) for each in orders if doubt and each in read[doubt]),
    )


def date_summary(documents: Sequence[Document]) -> str:
    """The range of the dates, and how many texts have none."""
    days = sorted(filter(None, (document.date for document in documents)))
    if not days:
        return N_("No text has a date.")
    undated = len(documents) - len(days)
    message = N_ngettext(
        "Dates from {first} to {last}; {count:,} text has no date.",
        "Dates from {first} to {last}; {count:,} texts have no date.",
        undated,
    )
    return message.format(first=days[0], last=days[-1], count=undated)


def dates_in(documents: Sequence[Document], order: str = "") -> Dates:
    """The dates in the texts' other columns."""
    names = dict.fromkeys(name for document in documents for name in document.columns)
    columns = {name: [document.columns.get(name, "") for document in documents] for name in names}
    return read_dates(column := date_column(columns), columns.get(column, [""] * len(documents)), order)


def dated(documents: Sequence[Document], dates: Dates) -> list[Document]:
    return [replace(each, date=day) if day else each for each, day in zip(documents, dates.days, strict=True)]


def _possible_orders(read: Mapping[str, Readings]) -> list[Order]:
    """Those in which all cells are dates or, if the cells contradict each other, those in which any is."""
    open_cells = {cell: ways for cell, ways in read.items() if ways and (len(ways), len({*ways.values()})) != (3, 1)}
    years = {order: {ways[order][:4] for ways in open_cells.values() if order in ways} for order in ORDERS}
    orders = [order for order in ORDERS if all(order in ways for ways in open_cells.values())]
    orders = orders or [order for order in ORDERS if years[order]]
    if "ymd" in orders[1:] and len(years["ymd"]) >= len(years[orders[0]]):  # a year changes less often than a day
        orders.remove("ymd")
    if orders == ["dmy", "mdy"] and all(re.search(r"\d\. ?\d\d?\. ?\d", cell) for cell in open_cells):
        return ["dmy"]  # where dates have full stops, the month never comes first
    return orders


def _rank(name: str) -> int:
    words = " ".join(words_of(name))
    if _LATER.search(words):
        return len(_NAMES) + 1
    return next((rank for rank, pattern in enumerate(_NAMES) if pattern.search(words)), len(_NAMES))


def _numbers(name: str) -> Numbers:
    """A `time` of 1930 is half past seven."""
    words = " ".join(words_of(name))
    if re.search(r"(?<!date)(?<!date )time\b|时间|時間", words) and _rank(name):
        return "moments"
    is_dated = _rank(name) < len(_NAMES) or re.search(r"date|modified|日期", words)
    return "days" if is_dated else "none"
