"""Read a saved RSS or Atom feed, with a row for each item."""

import io
import re
from typing import Any

from segcl_core.corpus.table import Table
from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

FEED_ENDINGS = (".xml", ".rss", ".atom", ".rdf")


def is_feed(data: bytes) -> bool:
    return bool(re.match(rb"(?:[^<]{0,20}<[?!][^>]*>)*[^<]{0,20}<(?:rss|feed|rdf:RDF)[\s>]", data[:2000]))


def read_feed(data: bytes, name: str) -> Table:
    import feedparser

    feed = feedparser.parse(io.BytesIO(data))  # a stream, because it would open bytes that spell a path or an address
    if not feed.entries:
        raise SEGCLError(N_("{name} is not an RSS or Atom feed that has items.").format(name=name))
    items = feed.entries
    titles = [_plain(item.get("title_detail")) for item in items]
    bodies = [_plain((item.get("content") or [item.get("summary_detail")])[0]) for item in items]
    columns: dict[str, list[Any]] = {
        "id": [item.get("id") or item.get("link") for item in items],
        "title": titles,
        "text": ["\n\n".join(filter(None, parts)) for parts in zip(titles, bodies, strict=True)],
        "label": [(item.get("tags") or [{}])[0].get("term") for item in items],
        "published": [item.get("published") or dict(item).get("updated") for item in items],
        "link": [item.get("link") for item in items],
    }
    notes = [N_("The feed is not well-formed XML, so items may be missing.")] if feed.bozo else []
    return Table(name, {key: cells for key, cells in columns.items() if any(cells) or key == "text"}).with_notes(notes)


def _plain(detail: Any) -> str:
    """The words of a title or a body, with an empty line after each paragraph."""
    from lxml import html

    if not detail or "html" not in detail.type:
        return str(detail.value).strip() if detail else ""
    root = html.fragment_fromstring(detail.value, create_parent=True)
    for block in root.iter("p", "div", "br", "li", "tr", "blockquote", "figcaption", "h1", "h2", "h3", "h4"):
        block.tail = "\n\n" + (block.tail or "")
    return re.sub(r"\s*\n\s*\n\s*", "\n\n", root.text_content()).strip()
