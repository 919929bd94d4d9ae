"""Show how an uploaded corpus is read, and let the visitor correct the guesses."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

import streamlit as st

from segcl_core.corpus import Corpus, Layout, Table
from segcl_core.corpus.columns import Columns, choose_columns, corpus_of, dates_of
from segcl_core.corpus.dates import date_column, date_summary
from segcl_core.corpus.table import cell_text
from segcl_core.errors import SEGCLError
from segcl_core.translation import N_, _, ngettext, pgettext, translated
from segcl_ui.common.controls import encoding_choice
from segcl_ui.common.date_order import date_order_input
from segcl_ui.common.messages import literal, show_table

_ROWS, _CHARACTERS = 3, 60  # in the preview
_TITLES = {"text": N_("Text"), "title": N_("Title"), "label": N_("Label"), "split": N_("Split"), "date": N_("Date")}
_OPTIONAL = {
    "title": N_("The title is shown on the map. Only the text is analysed."),
    "label": N_("Labels colour the map and are needed for scores. Training never sees them."),
    "split": N_("Training uses only the rows marked `train`. All rows are embedded."),
    "date": N_("The day on which each text was published. Events can be filtered by it."),
}


class Upload:
    """An uploaded file or folder. It is read again only when the visitor changes its layout."""

    def __init__(self, key: str, name: str, read: Callable[[Layout], Table]) -> None:
        self.key, self.name = key, name
        self.table = lru_cache(maxsize=2)(read)
        self.guess = lru_cache(maxsize=1)(lambda sheet: _guessed_columns(self.table(sheet)))
        self.dates = lru_cache(maxsize=1)(lambda sheet, column: dates_of(self.table(sheet), column))
        self.corpus = lru_cache(maxsize=1)(lambda sheet, columns: corpus_of(self.table(sheet), columns))


def previewed_corpus(upload: Upload) -> Corpus:
    summary = st.empty()
    with st.expander(_("Columns and preview"), expanded=True):
        columns_row, preview = st.container(), st.container(key="preview")
        with st.container(horizontal=True):
            sheet = _sheet_layout(upload)
        with summary, st.spinner(_("Reading…")):
            table = upload.table(sheet)
        with columns_row:
            columns = _column_layout(table, upload.guess(sheet), key := f"{upload.key}-{sheet}")
            order = date_order_input(upload.dates(sheet, columns.date), f"order-{key}-{columns.date}")
            columns = replace(columns, date_order=order)
        with preview:
            if not columns.text:
                _show_rows({name: [*map(cell_text, cells[:_ROWS])] for name, cells in [*table.columns.items()][:6]})
                raise SEGCLError(_("Choose the column that holds the texts."))
            corpus: Corpus = upload.corpus(sheet, columns)
            roles = ["text", *(role for role in _OPTIONAL if any(getattr(d, role) for d in corpus.documents))]
            _show_rows({_(_TITLES[role]): [getattr(d, role) for d in corpus.documents[:_ROWS]] for role in roles})
        dates = [f":material/calendar_month: {literal(translated(date_summary(corpus.documents)))}"] * bool(
            columns.date
        )
        if lines := [*dates, *(f":material/info: {literal(translated(note))}" for note in corpus.notes)]:
            st.caption("  \n".join(lines))
    notes = ngettext("{corpus}, {count:,} note", "{corpus}, {count:,} notes", len(corpus.notes))
    summary.caption(
        literal(notes.format(corpus=corpus.summary, count=len(corpus.notes)) if corpus.notes else corpus.summary)
    )
    corpus.training_rows()  # raises now if the corpus cannot be trained on
    return corpus


def _sheet_layout(upload: Upload) -> Layout:
    row = st.number_input(
        _("Header row"),
        min_value=0,
        value=None,
        placeholder=_("Guessed"),
        help=_("For CSV, TSV and spreadsheets: the number of the row with the column names. Enter 0 for none."),
        key=f"header-{upload.key}",
        persist_state="session",
    )
    layout = Layout(header_row=row, encoding=encoding_choice(f"encoding-{upload.key}"))
    if len(sheets := upload.table(layout).sheets) < 2:
        return layout
    sheet = st.selectbox(
        _("Sheet"), sheets, help=_("Reads one sheet."), key=f"sheet-{upload.key}", persist_state="session"
    )
    return layout if sheet == sheets[0] else replace(layout, sheet=sheet)


def _guessed_columns(table: Table) -> Columns:
    try:
        return choose_columns(table, Layout())
    except SEGCLError:
        return Columns((), "", "", "", "", date_column(table.columns))


def _column_layout(table: Table, guess: Columns, key: str) -> Layout:
    names = list(table.columns)
    text = st.multiselect(
        _("Text"),
        names,
        guess.text,
        placeholder=_("Choose columns"),
        help=_("Several columns are joined."),
        key=f"text-{key}",
        persist_state="session",
    )
    title, label, split, date = (
        column.selectbox(
            _(_TITLES[role]),
            ["", *names],
            ["", *names].index(getattr(guess, role)),
            format_func=lambda name: name or pgettext("column", "None"),
            help=_(about),
            key=f"{role}-{key}",
            persist_state="session",
        )
        for column, (role, about) in zip([*st.columns(2), *st.columns(2)], _OPTIONAL.items(), strict=True)
    )
    return Layout(tuple(text), title, label, split, date=date)


def _show_rows(columns: dict[str, list[str]]) -> None:
    def opening(cell: str) -> str:
        return " ".join(cell[:_CHARACTERS].split()) + "…" * (len(cell) > _CHARACTERS)

    show_table(list(columns), [[*map(opening, row)] for row in zip(*columns.values(), strict=True)])
