"""Choose the columns that hold the text, the label, the title, the split, the id and the date, and make a corpus."""

import re
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from segcl_core.corpus.checks import corpus_warnings
from segcl_core.corpus.dates import Dates, date_column, read_dates
from segcl_core.corpus.documents import Corpus, Document
from segcl_core.corpus.labels import label_cells, with_joined_labels
from segcl_core.corpus.names import Role, is_number, role_of, size_in_words
from segcl_core.corpus.table import SAMPLE, Layout, Table, cell_text
from segcl_core.corpus.trees import SPLITS
from segcl_core.errors import SEGCLError
from segcl_core.support.wording import listed
from segcl_core.translation import N_

LONGEST_TEXT = 1_000_000  # characters
_OTHER_ROLES: tuple[Role, ...] = ("split", "id", "label", "title")  # in the order in which they are guessed
_SOURCES = {
    "text": N_("text from “{column}”"),
    "title": N_("title from “{column}”"),
    "label": N_("label from “{column}”"),
    "split": N_("split from “{column}”"),
    "id": N_("id from “{column}”"),
    "date": N_("date from “{column}”"),
}
_TRAIN = {"train", "training", "train set", "training set", "训练", "训练集"}
_TEXT_WEIGHTS = {"text": 4, "title": 1, None: 1}  # by the role that a column's name suggests

Samples = dict[str, list[str]]  # for each column, some cells that are not empty, taken evenly from top to bottom


@dataclass(frozen=True)
class Columns:
    """The name of the column that has each role, or "" if no column has it."""

    text: tuple[str, ...]
    title: str
    label: str
    split: str
    id: str
    date: str

    @property
    def sources(self) -> list[str]:
        chosen = vars(self) | {"text": " + ".join(self.text)}
        return [_SOURCES[role].format(column=column) for role, column in chosen.items() if column]


def corpus_of(table: Table, layout: Layout) -> Corpus:
    columns = choose_columns(table, layout)
    notes = list(table.notes)
    named = [("text", name) for name in columns.text] + [*vars(columns).items()][1:]
    is_unusual = any(name and name.casefold() != role and not getattr(layout, role) for role, name in named)
    if is_unusual or not table.has_header:
        note = N_("Took {phrases}.") if table.has_header else N_("There is no header. Took {phrases}.")
        notes.append(note.format(phrases=columns.sources))
    if rivals := [name for name in table.columns if re.fullmatch(r"text( \(\d+\))?", name, re.IGNORECASE)][1:]:
        notes.append(
            N_("More than one column is called “text” (also {names}). Took {phrases}.").format(
                names=listed(rivals), phrases=columns.sources
            )
        )
    texts = [
        "\n".join(filter(None, map(cell_text, cells)))
        for cells in zip(*(table.columns[name] for name in columns.text), strict=True)
    ]
    if _is_ag_news(table):
        texts = [*map(clean_ag_news, texts)]
    names = (columns.id, columns.label, columns.title, columns.split)
    ids, *others = (table.columns[name] if name else [None] * table.rows for name in names)
    others[0] = label_cells(columns.label, others[0])
    unused = {
        name.removeprefix("columns.") if _is_stored(table) else name: cells
        for name, cells in table.columns.items()
        if name not in (*columns.text, *names, *["date"] * _is_stored(table))
    }
    dates = dates_of(table, columns.date, layout.date_order)
    documents = []
    for row, (text, given_id, *cells) in enumerate(zip(texts, ids, *others, strict=True)):
        label, title, split = (" ".join(cell_text(cell).replace("\n", ", ").split()) for cell in cells)
        split = "train" if split.casefold() in _TRAIN else split.casefold()
        rest = {name: cell for name, column in unused.items() if (cell := cell_text(column[row]).strip())}
        documents.append(Document(_id(given_id, row), text, label, title, split, rest, dates.days[row]))
        if len(text) > LONGEST_TEXT:
            raise SEGCLError(
                N_(
                    "{name}, id {id}: the text has {count:,} characters, and the limit is {limit:,}. Split it up."
                ).format(name=table.name, id=documents[-1].id, count=len(text), limit=LONGEST_TEXT)
            )
    documents, joined = with_joined_labels(documents)
    return Corpus(
        table.name, tuple(documents), (*notes, *joined, *dates.notes(), *corpus_warnings(documents)), dates.question
    )


def dates_of(table: Table, column: str, order: str = "") -> Dates:
    return read_dates(column, table.columns[column] if column else [""] * table.rows, order)


def choose_columns(table: Table, layout: Layout) -> Columns:
    """Use the columns that the user has chosen. Guess the others from their names, or else from their cells."""
    if not table.rows:
        raise SEGCLError(N_("{name} holds no texts.").format(name=table.name))
    step = -(-table.rows // SAMPLE)
    samples = {name: [*filter(str.strip, map(cell_text, cells[::step]))] for name, cells in table.columns.items()}
    chosen = {role: _column(table, given) for role in _OTHER_ROLES if (given := getattr(layout, role)) is not None}
    text = tuple(filter(None, (_column(table, given) for given in layout.text)))
    if _is_ag_news(table):
        label, title, description = [*table.columns][:3]
        text, chosen = text or (title, description), {"label": label, "title": title, **chosen}
    text = text or (_text_column({name: samples[name] for name in samples if name not in chosen.values()}, table),)
    others = {name: cells for name, cells in table.columns.items() if name not in text}
    others = {"date": others["date"]} if _is_stored(table) and "date" in others else others
    date = date_column(others) if layout.date is None else _column(table, layout.date)
    has_known_name = role_of(text[0])[0] == "text"
    for guess in (_by_name,) if has_known_name else (_by_name, _by_cells):
        for role in _OTHER_ROLES:
            unused = {name: cells for name, cells in samples.items() if name not in (*text, date, *chosen.values())}
            if role not in chosen and (found := guess(role, unused)):
                chosen[role] = found
    return Columns(text, **{role: chosen.get(role, "") for role in _OTHER_ROLES}, date=date)


def _column(table: Table, given: str) -> str:
    names = list(table.columns)
    spelt = {str(number): name for number, name in enumerate(names, start=1)} | {"": "", "none": ""}
    spelt |= {name.casefold(): name for name in reversed(names)}
    found = given if given in names else spelt.get(given.strip().casefold())
    if found is None:
        raise SEGCLError(
            N_("{name} has no column '{given}', only: {names}.").format(
                name=table.name, given=given, names=listed(names, 20)
            )
        )
    return found


def _text_column(samples: Samples, table: Table) -> str:
    """The column called "text", or else the column with the most words. A name such as "body" counts in its favour."""
    if usual := next((name for name in samples if name.casefold() == "text"), None):
        return usual

    def score(name: str) -> float:
        return _TEXT_WEIGHTS.get(role_of(name)[0], 0) * fmean(map(size_in_words, samples[name] or [""]))

    best = max(samples, key=score, default="")
    if not best or score(best) <= (1 if len(table.columns) > 1 else 0):
        raise SEGCLError(
            N_(
                "{name} has no 'text' column, and none that holds sentences, only: {columns}. Name the column to use "
                "(--text-column)."
            ).format(name=table.name, columns=listed(table.columns, 20))
        )
    return best


def _by_name(role: Role, samples: Samples) -> str:
    for name in sorted((name for name in samples if role_of(name)[0] == role), key=role_of):
        cells = samples[name]
        if name.casefold() == role or (role == "split" and _has_train(cells)):
            return name
        if role != "split" and (role != "id" or len(set(cells)) == len(cells)):
            return name
    return ""


def _by_cells(role: Role, samples: Samples) -> str:
    for name, cells in samples.items():
        if not cells or role_of(name)[0]:
            continue
        are_distinct, words = len(set(cells)) == len(cells), fmean(map(size_in_words, cells))
        fits = {
            "split": _has_train(cells) and {cell.casefold() for cell in cells} <= _TRAIN.union(SPLITS),
            "id": are_distinct and all(re.fullmatch(r"\S*\d\S*", cell[:200]) for cell in cells),
            "label": words <= 3 and (not are_distinct or (len(cells) < 20 and not any(map(is_number, cells)))),
            "title": words > 1,
        }
        if fits[role]:
            return name
    return ""


def clean_ag_news(text: str) -> str:
    """Remove the backslashes that AG News has in place of line breaks and before dollar signs."""
    return text.replace("\\$", "$").replace("\\", " ")


def _is_stored(table: Table) -> bool:
    """Whether this is a run's texts.json, which has the texts' other columns inside "columns"."""
    outer = {name for name in table.columns if not name.startswith("columns.")}
    return outer - {"date"} == {"id", "text", "label", "title", "split"} and len(outer) < len(table.columns)


def _is_ag_news(table: Table) -> bool:
    """AG News has a class from 1 to 4, a title and a description. The paper joins the last two into one text."""
    names = [name.casefold() for name in table.columns if name != "split"]
    if names not in (["column 1", "column 2", "column 3"], ["class index", "title", "description"]):
        return False
    classes, *prose = [*table.columns.values()][:3]
    are_prose = all(fmean(size_in_words(cell_text(cell)) for cell in cells[:SAMPLE]) > 1.5 for cells in prose)
    return are_prose and set(map(cell_text, classes)) <= set("1234")


def _has_train(cells: list[str]) -> bool:
    return any(cell.strip().casefold() in _TRAIN for cell in cells)


def _id(value: Any, row: int) -> str | int:
    text = cell_text(value).strip()
    is_whole = type(value) is int or (type(value) is float and value.is_integer())
    return int(value) if is_whole else text or row
