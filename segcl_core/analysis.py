"""`analyze`: the events, story and graph of texts, without any training."""

import html
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from segcl_core.config import Config
from segcl_core.corpus import Document
from segcl_core.corpus.checks import unreadable_notes
from segcl_core.corpus.given import Texts, as_texts
from segcl_core.errors import SEGCLError
from segcl_core.events.event import Event
from segcl_core.export.article_page import article_page
from segcl_core.export.article_view.view import View
from segcl_core.export.graph_objects import as_networkx, as_pyg, as_pyg_dataset
from segcl_core.names.resolution import extract
from segcl_core.parsing.choice import language_of, parser_for
from segcl_core.parsing.parser import Parser
from segcl_core.pipeline.article import Inspection, check_article, inspect, read_article
from segcl_core.pipeline.dates import dateline_date, event_date
from segcl_core.pipeline.readings import parses_of, read_texts, script_as_json, story_as_json
from segcl_core.runs.reading import reading_run
from segcl_core.runs.run import Run
from segcl_core.runs.scripts import named_library
from segcl_core.skeleton.patterns import describe
from segcl_core.support.progress_bars import showing_progress

if TYPE_CHECKING:
    from networkx import DiGraph
    from pandas import DataFrame
    from torch_geometric.data import Data, InMemoryDataset

    from segcl_core.search.table import EventTable

_Folder = str | PathLike[str] | None
_SETTINGS = ("language", "parser", "vectors", "y", "min_support", "sentence_support", "skeleton_share", "workers")


class Analysis:
    """One text's events, story, patterns and graph. A notebook draws it as the Inspect page does."""

    def __init__(self, inspection: Inspection, date: str) -> None:
        self._inspection, self._date = inspection, date

    @cached_property
    def events(self) -> list[Event]:
        """In reading order."""
        return [replace(event, when=event_date(event, self._date)) for event in self._inspection.events]

    @cached_property
    def story(self) -> list[dict[str, Any]]:
        """The skeleton's events, most central first, as `segcl story` prints them. `text` has each as one line."""
        told = zip(self._inspection.story, story_as_json(self._inspection, self._date), strict=True)
        return [{"text": match.event.line, **fields} for match, fields in told]

    @cached_property
    def script(self) -> dict[str, Any] | None:
        """The script that the text follows, as `segcl story` prints it. None if no script fits."""
        return script_as_json(self._inspection)

    @cached_property
    def patterns(self) -> list[dict[str, Any]]:
        """The patterns that match: `pattern`, `source`, `support`, and the nodes of each of its `occurrences`."""
        return [
            {"pattern": describe(p.code), "source": p.source, "support": p.support}
            | {"occurrences": [*map(sorted, p.occurrences)]}
            for p in self._inspection.skeleton.patterns
        ]

    def to_networkx(self, *, context: bool = False) -> "DiGraph":
        """With `context`, the words that are in no event get nodes too."""
        return as_networkx(View(self._inspection, with_context=context))

    def to_pyg(self, *, context: bool = False) -> "Data":
        """The same nodes as `to_networkx`, with pretrained word vectors as `x`, and each edge in both directions."""
        return as_pyg(View(self._inspection, with_context=context))

    def __repr__(self) -> str:
        nodes = len(self._inspection.graph.event_nodes)
        return f"<Analysis: {len(self.events)} events, a story of {len(self.story)}, {nodes} nodes>"

    def _repr_html_(self) -> str:
        page = html.escape(article_page(View(self._inspection, date=self._date)).decode())
        style = "width: 100%; height: 680px; border: 0"
        return f'<div><iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe></div>'


class Analyses(Sequence[Analysis]):
    """An `Analysis` for each text. Each is made when it is asked for, from its parse."""

    def __init__(
        self, documents: list[Document], parser: Parser, run: Run, config: Config, verbose: bool | None, cache: bool
    ) -> None:
        texts = [document.text for document in documents]
        self._texts, self._library, self._config, self._verbose = texts, named_library(run), config, verbose
        self._documents, self._cache = documents, cache
        for note in unreadable_notes(self._documents):
            warnings.warn(note[:], stacklevel=3)  # a plain str, which any tool can pass on
        with showing_progress(verbose) as progress:
            self._parse = parses_of(texts, parser, config, progress, cache)

    @cached_property
    def events(self) -> "DataFrame":
        """A row for each event, with names joined across the texts. `id` is the position of its text."""
        from segcl_core.search.table import Query

        return self._table.search(Query())

    @cached_property
    def groups(self) -> list[int]:
        """For each text, the number of its occurrence. The largest has the number 1."""
        from segcl_core.search.occurrences import group_numbers, occurrences

        return group_numbers(occurrences(self._table, {}))

    @cached_property
    def _table(self) -> "EventTable":
        from segcl_core.search.store import table_of
        from segcl_core.search.table import EventTable

        with showing_progress(self._verbose) as progress:
            found = table_of(read_texts(self._texts, self._library, self._config, progress, self._cache))
        return EventTable(found, self._documents, {})

    def to_pyg(self, *, context: bool = False) -> "InMemoryDataset":
        return as_pyg_dataset([analysis.to_pyg(context=context) for analysis in self])

    def __len__(self) -> int:
        return len(self._texts)

    def __getitem__(self, position: Any) -> Any:
        if isinstance(position, slice):
            return [self[row] for row in range(len(self))[position]]
        document = self._documents[position]
        return Analysis(inspect(extract(self._parse(document.text)), self._library, self._config), document.date)

    def __repr__(self) -> str:
        return f"<Analyses of {len(self):,} texts>"

    def _repr_html_(self) -> str | None:
        return self.events._repr_html_()


@overload
def analyze(
    text: str,
    *,
    date: Any = None,
    run: _Folder = None,
    verbose: bool | None = None,
    cache: bool = False,
    **settings: Any,
) -> Analysis: ...
@overload
def analyze(
    text: Texts,
    *,
    date: Any = None,
    run: _Folder = None,
    verbose: bool | None = None,
    cache: bool = False,
    **settings: Any,
) -> Analyses: ...
def analyze(
    text: str | Texts,
    *,
    date: Any = None,
    run: _Folder = None,
    verbose: bool | None = None,
    cache: bool = False,
    **settings: Any,
) -> Analysis | Analyses:
    """Analyse one text, or many. Patterns and settings come from the built-in run, unless `run` is another's folder.
    `date` is the day on which the text was written, or a list with one for each text. Events then get their `when`.

    >>> analyze("Two men were arrested by police in Leeds.").events[0].actor
    'police'
    """
    if unknown := [name for name in settings if name not in _SETTINGS]:
        raise SEGCLError(f"analyze has no setting called {unknown[0]}. Its settings are: {', '.join(_SETTINGS)}.")
    if isinstance(text, str):
        check_article(text)
    elif not (text := as_texts(text)):
        raise SEGCLError("There is no text to read: the list is empty.")
    texts = [text] if isinstance(text, str) else text
    documents = _dated(texts, date)
    source, config = reading_run(texts, settings, Path(run) if run else None)
    with showing_progress(verbose) as progress:
        if isinstance(text, str):
            extraction = read_article(
                text, language_of(texts, config.language), config.parser, progress, config.vectors
            )
            return Analysis(
                inspect(extraction, named_library(source), config), documents[0].date or dateline_date(text)
            )
        parser = parser_for(texts, config, progress)
    return Analyses(documents, parser, source, config, verbose, cache)


def _dated(texts: list[str], given: Any) -> list[Document]:
    dates = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given] * len(texts)
    if len(dates) != len(texts):
        raise SEGCLError(
            f"There are {len(texts):,} texts and {len(dates):,} dates. Give one date, or one for each text."
        )
    days = ["" if day is None or str(day) in ("nan", "NaT", "<NA>") else str(day)[:10] for day in dates]
    try:
        return [Document(row, text, date=day) for row, (text, day) in enumerate(zip(texts, days, strict=True))]
    except ValueError as error:
        raise SEGCLError(f"A date must be a date object, YYYY-MM-DD, YYYY-MM or YYYY ({error}).") from error
