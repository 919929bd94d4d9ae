"""An article's story, graph, text and tables as one component, in which a click on one part highlights the others.

The component uses the copy of vis-network that pyvis ships, so it makes no network request. The scripts in this
folder insert a user's words as text, never as markup.
"""

from functools import cache
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from typing import Any

_SCRIPTS = (
    "dom.js",
    "rows.js",
    "network.js",
    "selection.js",
    "quote.js",
    "story.js",
    "script.js",
    "arcs.js",
    "explorer.js",
)


def source_of(*names: str) -> str:
    return "\n".join(files(__name__).joinpath(name).read_text(encoding="utf-8") for name in names)


@cache
def explorer_sources() -> dict[str, Any]:
    return {
        "html": source_of("explorer.html"),
        "css": source_of("explorer.css", "quote.css"),
        "js": source_of(*_SCRIPTS),
    }


@cache
def vis_network() -> Path:
    """The library that the scripts know as `vis`. Importing pyvis would load IPython, and delay the first screen."""
    return Path(str(distribution("pyvis").locate_file("pyvis/lib/vis-9.1.2/vis-network.min.js")))
