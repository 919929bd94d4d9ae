"""Read the text of one article from plain text, Markdown or a saved web page."""

import email
import re
from pathlib import PurePath

from segcl_core.corpus.archives import decompressed, is_zip
from segcl_core.corpus.files import decode
from segcl_core.corpus.pages import PAGE, main_text, page_date
from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

ARTICLE_ENDINGS = (".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml", ".mhtml", ".mht")
LARGEST_ARTICLE_MB = 20  # a saved page is mostly scripts and styles

_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*?\n(?:---|\.\.\.)\n", re.DOTALL)


def article_text(data: bytes, name: str, encoding: str = "") -> str:
    text, ending = _decoded(data, name, encoding)
    if ending == ".html":
        return main_text(text, name)
    return _without_markdown(text) if ending in (".md", ".markdown") else text


def article_date(data: bytes, name: str, encoding: str = "") -> str:
    """The day on which a saved page says that it was published. Empty for any other file."""
    text, ending = _decoded(data, name, encoding)
    return page_date(text) if ending == ".html" else ""


def _decoded(data: bytes, name: str, encoding: str) -> tuple[str, str]:
    """The file's text, and its ending, which is .html for any web page."""
    data, ending = decompressed(data, name), PurePath(name.lower().removesuffix(".gz")).suffix
    if len(data) > LARGEST_ARTICLE_MB * 10**6:
        raise SEGCLError(
            N_("{name} is larger than the limit of {limit} MB for an article. Split it up.").format(
                name=name, limit=LARGEST_ARTICLE_MB
            )
        )
    if is_zip(data) or data.startswith((b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"bplist")):
        raise SEGCLError(
            N_("{name} is not plain text, Markdown or a web page. Save it as .txt, or paste its text.").format(
                name=name
            )
        )
    if ending in (".mhtml", ".mht"):
        pages = (part for part in email.message_from_bytes(data).walk() if part.get_content_type() == "text/html")
        data = next((page for part in pages if isinstance(page := part.get_payload(decode=True), bytes)), data)
    text = decode(data, name, encoding)
    return text, ".html" if ending in (".htm", ".xhtml") or PAGE.match(text) else ending


def _without_markdown(text: str) -> str:
    """The words of headings, paragraphs and lists, without link addresses, images and code blocks."""
    from markdown_it import MarkdownIt

    paragraphs = (
        "".join(
            "\n" if part.type.endswith("break") else part.content
            for part in block.children
            if part.type not in ("image", "html_inline")
        )
        for block in MarkdownIt().enable(["table", "strikethrough"]).parse(_FRONT_MATTER.sub("", text))
        if block.children
    )
    return "\n\n".join(filter(str.strip, paragraphs))
