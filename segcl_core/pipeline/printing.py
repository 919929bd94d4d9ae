"""One article's events, story and graph as JSON or as text, for the command line and the exports."""

from typing import Any

from segcl_core.events.extraction import Extraction
from segcl_core.pipeline.article import Inspection
from segcl_core.skeleton.patterns import Pattern, describe
from segcl_core.support.languages import LANGUAGE_NAMES


def events_as_json(extraction: Extraction) -> list[dict[str, Any]]:
    events = []
    for sentence, block in extraction.events:
        slots = dict(zip(("subject", "predicate", "object"), block.phrases, strict=True))
        tokens = [token for element in block.elements for token in (element.head, *element.tokens)]
        span = {"start": min(token.start for token in tokens), "end": max(token.end for token in tokens)}
        details = {
            "time": block.time.text if block.time else "",
            "place": block.place.text if block.place else "",
            "subject_role": block.subject_role if block.subject else "",
            "object_role": block.object_role if block.object else "",
            "negated": block.negated,
            "planned": block.planned,
            "claimed_by": block.claimed_by.text if block.claimed_by else "",
            "sentence_number": sentence + 1,
        }
        events.append(slots | {"sentence": sentence, **span, "rule": block.rule} | details)
    return events


def story_as_json(inspection: Inspection) -> list[dict[str, Any]]:
    return [
        {
            **event.shown._asdict(),
            "claimed_by": event.claimed_by,
            "sentence": event.sentence,
            "sentence_number": event.sentence + 1,
            "score": round(event.score, 4),
            "patterns": [_pattern_as_json(pattern) for pattern in event.patterns],
            "written": event.written._asdict(),
        }
        for event in inspection.story
    ]


def story_with_notes(inspection: Inspection) -> tuple[list[dict[str, Any]], list[str]]:
    return story_as_json(inspection), inspection.notes()


def _pattern_as_json(pattern: Pattern) -> dict[str, Any]:
    return {"pattern": describe(pattern.code), "source": pattern.source, "support": pattern.support}


def _placed_patterns(inspection: Inspection, by_kind: bool) -> list[dict[str, Any]]:
    return [
        _pattern_as_json(pattern) | {"occurrences": [sorted(nodes) for nodes in pattern.occurrences]}
        for pattern in inspection.skeleton.patterns
        if pattern.by_kind == by_kind
    ]


def as_json(inspection: Inspection, with_context: bool) -> dict[str, Any]:
    graph, parse = inspection.graph, inspection.extraction.parse
    shown = range(len(graph.nodes)) if with_context else graph.event_nodes
    return {
        "language": parse.language,
        "parser": parse.parser,
        "events": events_as_json(inspection.extraction),
        "nodes": [
            {
                "id": i,
                "text": node.text,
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
        "story": story_as_json(inspection),
        "notes": inspection.notes(),
    }


def as_text(inspection: Inspection) -> str:
    graph, parse, skeleton = inspection.graph, inspection.extraction.parse, inspection.skeleton
    lines = [
        f"{LANGUAGE_NAMES[parse.language]}, parsed by {parse.parser}",
        f"{len(graph.event_nodes)} event nodes, {len(skeleton.nodes)} of them in the skeleton",
        "",
        "Story, most central event first, with its sentence",
        *(f"  {event.sentence + 1:3}  {event.text}" for event in inspection.story),
        "",
        "Event blocks, by sentence (* in the skeleton)",
    ]
    for event, (sentence, block) in enumerate(inspection.extraction.events):
        mark = "*" if inspection.is_skeleton_event(event) else " "
        lines.append(f"{mark} {sentence + 1:3}  " + " | ".join(phrase or "–" for phrase in block.phrases))
    lines += ["", "Matched patterns, with their support"]
    for pattern in skeleton.patterns:
        lines.append(f"  {describe(pattern.code)}  ({inspection.support_in_words(pattern)})")
    return "\n".join(lines)
