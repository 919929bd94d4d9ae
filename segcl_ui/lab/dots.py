"""The data from which dots.js draws the lab's points, an ordinary graph, and a copy's damage."""

from typing import Any

from segcl_core.export.palette import CLASSES
from segcl_core.teaching.lab.copies import Copy
from segcl_core.teaching.lab.data import LabData
from segcl_core.teaching.lab.graphs import TOPICS
from segcl_core.teaching.lab.layout import layout_of
from segcl_core.translation import _, joined

_OTHER = "#c4c4c4"


def dots(data: LabData) -> dict[str, Any]:
    """The largest classes get a colour each."""
    colours = dict(zip(data.largest_classes(len(CLASSES) - 1), CLASSES, strict=False))
    has_others = bool(colours) and not all(label in colours for label in data.labels)
    shown = {
        "classes": [
            *((_title(label), colour) for label, colour in colours.items()),
            *[(_("other or no class"), _OTHER)] * has_others,
        ],
        "colours": [colours.get(label or "", _OTHER if colours else CLASSES[0]) for label in data.labels],
        "titles": [
            f"{_title(label)}: {name}" if label else name for label, name in zip(data.labels, data.names, strict=True)
        ],
    }
    if data.has_events:
        return shown
    layout = layout_of(data)
    return shown | {"places": layout.places.astype(float).round(3).tolist(), "links": layout.edges}


def _title(label: str) -> str:
    return _(label) if label in TOPICS else label


def damage(copy: Copy) -> dict[str, Any]:
    """The numbers of what is dropped, and a sentence that counts it."""
    lost = {
        name: [i for i, is_kept in enumerate(getattr(copy, name)) if not is_kept]
        for name in ("nodes", "edges", "inputs")
    }
    texts = {
        "nodes": _("{lost:,} of {all:,} nodes"),
        "edges": _("{lost:,} of {all:,} edges"),
        "inputs": _("{lost:,} of {all:,} features"),
    }
    counts = [texts[name].format(lost=len(some), all=len(getattr(copy, name))) for name, some in lost.items() if some]
    note = _("Dropped: {parts}.").format(parts=joined(counts)) if counts else _("The graph is whole.")
    return {"dropped": lost, "inputs": len(copy.inputs), "note": note}
