"""A corpus's occurrences as one HTML file, which works offline and prints. The Events page shows the same markup."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from html import unescape
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from segcl_core.corpus import Document
from segcl_core.export.article_view import source_of
from segcl_core.export.article_view.content import event_tags
from segcl_core.export.article_view.texts import mark_titles
from segcl_core.export.palette import ROLES
from segcl_core.search.mentions import Mention
from segcl_core.search.occurrences import Occurrence, opening
from segcl_core.translation import _, current_language, ngettext

_OUTLETS = ("source", "outlet", "publisher", "newspaper", "site", "来源", "媒体")  # names of a corpus's own columns


def report_page(name: str, found: Sequence[Occurrence]) -> bytes:
    return _filled("report.html", name=name, found=found, css=occurrence_css()).encode(errors="replace")


def occurrence_html(occurrence: Occurrence) -> str:
    """Each link has the position of its event as `data-event`."""
    return _filled("occurrence.html", occurrence=occurrence)


@cache
def occurrence_css() -> str:
    colours = " ".join(f"--{role}: {colour};" for role, colour in ROLES.items())
    own = (Path(__file__).parent / "templates/occurrence.css").read_text(encoding="utf-8")
    return f".occurrence {{ {colours} }}\n{source_of('quote.css')}{own}"


def source_name(document: Document) -> str:
    """Its outlet, if the corpus names one, or else its id. Then its date."""
    outlet = next((cell for name, cell in document.columns.items() if name.lower() in _OUTLETS and cell), "")
    return " · ".join(filter(None, [outlet or _("Text {id}").format(id=document.id), document.date]))


def extent(occurrence: Occurrence) -> str:
    """Example: "4 texts · 2024-03-04 – 2024-03-06"."""
    texts = ngettext("{count:,} text", "{count:,} texts", count := len(occurrence.rows)).format(count=count)
    return " · ".join(filter(None, [texts, " – ".join(occurrence.days)]))


def _stretches(text: str, mentions: Iterable[Mention]) -> Iterator[tuple[str, list[int]]]:
    """The whole text in parts, each with the events that it is the quote of. Quotes that overlap are one part."""
    done = 0
    quoted: list[tuple[int, int, list[int]]] = []
    for start, end, position in sorted({(each.event.start, each.event.end, each.position) for each in mentions}):
        first, last, others = quoted.pop() if quoted and start < quoted[-1][1] else (start, end, [])
        quoted.append((first, max(last, end), [*others, position]))
    for start, end, positions in quoted:
        yield from ((unescape(text[done:start]), []), (unescape(text[start : (done := end)]), positions))
    yield unescape(text[done:]), []


def _articles(occurrence: Occurrence) -> Iterator[tuple[int, Document, Iterator[tuple[str, list[int]]]]]:
    mentions = [mention for entry in occurrence.timeline for mention in entry.sources]
    for row, document in zip(occurrence.rows, occurrence.documents, strict=True):
        yield row, document, _stretches(document.text, (mention for mention in mentions if mention.row == row))


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    helpers = (event_tags, extent, opening, source_name)
    templates.globals |= {helper.__name__: helper for helper in helpers} | {"articles": _articles}
    return templates


def _filled(template: str, **values: object) -> str:
    texts = mark_titles() | {
        "actors": _("Main actors, with the number of texts in which they act:"),
        "no_date": _("no date"),
        "no_event": _("No event was found in these texts."),
        "differ": _("The sources differ"),
        "sources": _("{count:,} sources"),
        "others": _("and {count:,} more"),
        "report": _("What happened: {name}"),
        "counts": _("Texts: {texts:,}. Occurrences that several texts report: {groups:,}."),
        "about": _(
            "Each statement is a quote, and its link leads to its place in the article. A program grouped the texts, "
            "joined their events and worked out the dates, and it makes mistakes. An entry with no date stands where "
            "such an event usually comes."
        ),
        "occurrence": _("Occurrence"),
        "texts": _("Texts"),
        "dates": _("Dates of the texts"),
        "differences": _("Differences"),
        "alone": _("Reported by one text"),
        "articles": _("The articles"),
        "back": _("Back to its timeline"),
    }
    return _templates().get_template(template).render(values, texts=texts, language=current_language())
