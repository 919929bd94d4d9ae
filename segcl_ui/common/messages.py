"""Show messages and tables that may quote a user's text or file name, which must not be read as Markdown."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import streamlit as st

from segcl_core.errors import SEGCLError
from segcl_core.support.memory import memory_advice
from segcl_core.support.progress import Progress
from segcl_core.translation import _, translated


def literal(text: str) -> str:
    """Markdown that shows `text` as it is. Word joiners stop Streamlit from detecting links and :emoji: codes."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
    return re.sub(r"(\\[:@]|www)(?=\S)", "\\1\u2060", escaped).replace("\n", "  \n")


def show_error(message: str) -> None:
    st.error(literal(translated(message)))


@contextmanager
def showing_errors() -> Iterator[None]:
    """If the block raises an error that the visitor can fix, show its message here and continue after the block."""
    try:
        with memory_advice():
            yield
    except SEGCLError as error:
        show_error(str(error))


def show_notes(notes: list[str]) -> None:
    for note in notes:
        st.info(literal(translated(note)))


def progress_text(stage: str, done: int, total: int) -> str:
    template = _("{stage}: {done} of {total}") if total else _("{stage}… {done} s") if done else "{stage}…"
    return literal(template.format(stage=translated(stage), done=done, total=total))


@contextmanager
def progress_line() -> Iterator[Progress]:
    """A line that appears only if there is progress to report, as when a model is fetched."""
    line = st.empty()

    def report(stage: str, done: int, total: int) -> None:
        line.info(progress_text(stage, done, total), icon="spinner")

    try:
        yield report
    finally:
        line.empty()


def show_table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """A small table whose cells stay text. `st.table` reads Markdown, and `st.dataframe` cuts long cells."""

    def line(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>"

    if rows:
        st.html(f'<table class="plain">{line("th", heads)}{"".join(line("td", row) for row in rows)}</table>')
