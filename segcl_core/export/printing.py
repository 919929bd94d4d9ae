"""One article's events, story and graph as JSON or as text, for the command line and the exports."""

from typing import Any

from segcl_core.export.article_view.script import step_words
from segcl_core.parsing.languages import LANGUAGE_NAMES
from segcl_core.pipeline.article import Inspection
from segcl_core.pipeline.readings import blocks_as_json, pattern_as_json, script_as_json, story_as_json
from segcl_core.skeleton.patterns import describe


def _placed_patterns(inspection: Inspection, by_kind: bool) -> list[dict[str, Any]]:
    return [
        pattern_as_json(pattern) | {"occurrences": [sorted(nodes) for nodes in pattern.occurrences]}
        for pattern in inspection.skeleton.patterns
        if pattern.by_kind == by_kind
    ]


def as_json(inspection: Inspection, with_context: bool, date: str = "") -> dict[str, Any]:
    graph, parse = inspection.graph, inspection.extraction.parse
    shown = range(len(graph.nodes)) if with_context else graph.event_nodes
    return {
        "language": parse.language,
        "parser": parse.parser,
        "events": blocks_as_json(inspection.extraction),
        "nodes": [
            {
                "id": i,
                "text": node.text,
                "stance": node.stance,
                "kind": "context" if node.is_context else node.kind,
                "in_skeleton": i in inspection.skeleton.nodes,
                "sentences": node.sentences,
                "words": node.words,
            }
            for i, node in zip(shown, graph.nodes, strict=False)
        ],
        "edges": [
            {
                "source": e.source,
                "target": e.target,
                "reason": e.reason,
                "in_skeleton": inspection.in_skeleton(e),
                "role": e.role,
            }
            for e in graph.edges
            if e.source in shown and e.target in shown
        ],
        "patterns": _placed_patterns(inspection, by_kind=False),
        "kind_patterns": _placed_patterns(inspection, by_kind=True),
        "story": story_as_json(inspection, date),
        "script": script_as_json(inspection),
        "notes": inspection.notes(),
    }


def _tag(stance: str) -> str:
    return f"  ({stance})" if stance else ""


def _script_lines(inspection: Inspection) -> list[str]:
    if not (fit := inspection.fit):
        return ["No script fits this text."]
    title = f"Reads like: {fit.script.title()} (steps with their support in {fit.script.texts} texts; * in this one)"
    return [title, *(f"{' *'[bool(own)]} {step.support:4}  {step_words(fit.script, step)}" for step, own in fit.steps)]


def as_text(inspection: Inspection) -> str:
    graph, parse, skeleton = inspection.graph, inspection.extraction.parse, inspection.skeleton
    lines = [
        f"{LANGUAGE_NAMES[parse.language]}, parsed by {parse.parser}",
        f"{len(graph.event_nodes)} event nodes, {len(skeleton.nodes)} of them in the skeleton",
        "",
        "Story, most central event first, with its sentence",
        *(
            f"  {match.event.sentence_number:3}  {match.event.line}{_tag(match.event.stance)}"
            for match in inspection.story
        ),
        "",
        *_script_lines(inspection),
        "",
        "Event blocks, by sentence (* in the skeleton)",
    ]
    for event, (sentence, block) in enumerate(inspection.extraction.blocks):
        mark = "*" if inspection.is_skeleton_event(event) else " "
        lines.append(
            f"{mark} {sentence + 1:3}  " + " | ".join(phrase or "–" for phrase in block.phrases) + _tag(block.stance)
        )
    lines += ["", "Matched patterns, with their support"]
    for pattern in skeleton.patterns:
        lines.append(f"  {describe(pattern.code)}  ({inspection.support_in_words(pattern)})")
    return "\n".join(lines)
