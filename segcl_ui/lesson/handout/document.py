"""What the handouts share: the page around them, and their equations and Markdown as HTML."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from importlib.resources import files

from latex2mathml.converter import convert
from markdown_it import MarkdownIt

from segcl_core.teaching.lesson import Lesson
from segcl_core.translation import current_language
from segcl_ui.lesson import STYLE

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{title} · SE-GCL Studio</title>
{tables}
<style>{css}</style>
<h1>{title}</h1>
{body}
</html>
"""

markdown = lru_cache(maxsize=256)(MarkdownIt("commonmark", {"html": False}).render)


def document(title: str, body: str) -> bytes:
    page = _PAGE.format(
        language=current_language(), title=escape(title), tables=STYLE, css=source("page.css"), body=body
    )
    return page.encode(errors="replace")  # a pasted text may hold half of a surrogate pair


def source(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def quotation(lesson: Lesson) -> str:
    parse = lesson.inspection.extraction.parse
    return f'<blockquote lang="{parse.language}">{escape(parse.text)}</blockquote>'


def equations_html(lines: Sequence[str]) -> str:
    return f'<div class="equations">{"".join(map(_mathml, lines))}</div>' if lines else ""


@lru_cache(maxsize=256)
def _mathml(latex: str) -> str:
    """Browsers draw MathML themselves, so the file needs no fonts or scripts for it."""
    return convert(latex, display="block")
