"""What a step of the lesson shows. Every text is in the reader's language."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from segcl_core.corpus import Document
from segcl_core.teaching.lesson import Lesson
from segcl_core.translation import _

Row = Sequence[str]


@dataclass(frozen=True)
class Table:
    """A calculation in plain text: `rows` are given or come from an earlier step, and `results` follow from them.

    A row that is shorter than the others has a name that spans the missing columns.
    """

    name: str  # the same in every language, and unique in its step
    caption: str
    heads: Row  # may be empty
    rows: Sequence[Row]
    results: Sequence[Row] = ()
    is_folded: bool = False  # it is long, and only for looking numbers up


@dataclass(frozen=True)
class Slide:
    title: str
    explanation: str  # Markdown, so it must not contain a user's text
    equations: Sequence[str]  # LaTeX, one line each
    symbols: Sequence[tuple[str, str]]  # those that appear here first, with their meanings; plain text
    numbers: Sequence[tuple[str, str]] = ()  # plain text
    tables: Sequence[Table] = ()
    figure: dict[str, Any] = field(default_factory=dict)  # its "kind" names the script's function that draws it
    functions: Sequence[Callable[..., Any]] = ()
    note: str = ""  # Markdown: how this differs from the paper, and what our ablations found
    highlight: dict[str, Any] = field(default_factory=dict)  # see graph.js
    skeleton: frozenset[int] | None = None  # the model's skeleton, if the step shows it instead of the graph's
    rings: dict[int, str] = field(default_factory=dict)  # maps a node to the name of a colour
    badges: dict[int, str] = field(default_factory=dict)
    absent: frozenset[int] = frozenset()  # nodes that the model leaves out
    legend: dict[str, str] = field(default_factory=dict)  # maps a symbol's CSS class to its meaning
    controls: Sequence[str] = ("node",)


def listed(names: Sequence[str], most: int = 6) -> str:
    if len(names) > most:
        return _("{names} and {count} more").format(names=", ".join(names[:most]), count=len(names) - most)
    return ", ".join(names) or "–"


def node_name(lesson: Lesson, node: int) -> str:
    return f"{node + 1} · {lesson.excerpt.labels[node]}"


def text_name(document: Document) -> str:
    name = " ".join((document.title or document.text).split()) or str(document.id)
    return name if len(name) <= 60 else f"{name[:59]}…"
