"""A script laid out to be read from top to bottom: its steps in a column, and each party once, beside its steps."""

from statistics import fmean
from typing import Any

from segcl_core.export.article_view.network import clipped, label_width
from segcl_core.export.article_view.script import party_words
from segcl_core.skeleton.scripts import Script
from segcl_core.translation import _, joined

_COMMON = 0.15  # a step with this share of the texts is drawn solid
_ROW, _GAP = 36, 46  # pixels


def script_shape(script: Script) -> dict[str, Any]:
    """A party stands on the left if it first acts, and on the right if it is first acted on."""
    labels = [f"{clipped(step.verbs[0])}  {script.share(step):.0%}" for step in script.steps]
    width, tip = max(map(label_width, labels)), _("{verbs}: in {support:,} of {texts:,} texts")
    nodes: list[dict[str, Any]] = [
        {
            "label": label,
            "kind": "predicate",
            "solid": script.share(step) >= _COMMON,
            "width": width,
            "x": 0,
            "y": row * _ROW,
        }
        | {"title": tip.format(verbs=joined(step.verbs), support=step.support, texts=script.texts)}
        for row, (label, step) in enumerate(zip(labels, script.steps, strict=True))
    ]
    edges = [_edge(row - 1, row, "next", _("usually comes before")) for row in range(1, len(nodes))]
    free = {side: {row * _ROW for row in range(len(nodes) + len(script.parties))} for side in (-1, 1)}
    slots = [(party, row, role) for row, step in enumerate(script.steps) for role, party in step.parties.items()]
    by_party = {party: [slot[1:] for slot in slots if slot[0] == party] for party, _row, _role in slots}
    for party, own in sorted(by_party.items(), key=lambda pair: len(pair[1])):
        words, side = party_words(script.parties[party]), -1 if own[0][1] == "actor" else 1
        y = min(sorted(free[side]), key=lambda y: abs(y - _ROW * fmean(row for row, _role in own)))
        free[side].remove(y)
        for row, role in own:
            ends = (len(nodes), row) if role == "actor" else (row, len(nodes))
            edges.append(_edge(*ends, "subject" if role == "actor" else "object", _(role)))
        size, kind = label_width(clipped(words)), "entity" if script.parties[party].isupper() else "argument"
        place = {"x": side * ((width + size) / 2 + _GAP), "y": y}
        nodes.append({"label": clipped(words), "title": words, "kind": kind, "width": size} | place)
    return {"nodes": nodes, "edges": edges}


def _edge(source: int, target: int, reason: str, title: str) -> dict[str, Any]:
    return {"source": source, "target": target, "reason": reason, "title": title}
