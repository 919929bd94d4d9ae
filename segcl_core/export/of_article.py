"""The files that an inspected article can be exported as."""

import io
import re

from segcl_core.events.event import Slots
from segcl_core.export import Export
from segcl_core.export.article_view.view import View
from segcl_core.export.cells import as_csv, as_json
from segcl_core.export.graph_objects import as_networkx
from segcl_core.pipeline.dates import event_date
from segcl_core.pipeline.readings import STORY_FIELDS, blocks_as_json, script_as_json, story_as_json
from segcl_core.skeleton.patterns import describe
from segcl_core.translation import N_

_TRIPLE_FIELDS = ("subject", "predicate", "object", "sentence", "start", "end", "rule")
_DETAIL_FIELDS = ("time", "place", "subject_role", "object_role", "negated", "planned", "claimed_by")
EVENT_FIELDS = (*_TRIPLE_FIELDS, *_DETAIL_FIELDS, "sentence_number", "uncertain", "stance")
_NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def _story_table(view: View) -> bytes:
    written = (f"written_{slot}" for slot in Slots._fields)
    details = ("claimed_by", "sentence_number", "score", "pattern", "source", "support", "actor", "actor_sentences")
    rows = []
    for rank, match in enumerate(view.events, start=1):
        event, pattern, actor = match.event, match.patterns[0], view.inspection.actor_of(match)
        place = (event.claimed_by, event.sentence_number, round(match.score, 4))
        of_actor = (actor.text, len(actor.sentences)) if actor else ("", 0)
        reasons = (describe(pattern.code), pattern.source, pattern.support, *of_actor)
        in_skeleton = rank <= len(view.inspection.story)
        quoted = (getattr(event, name) for name in STORY_FIELDS)
        rows.append(
            (
                rank,
                in_skeleton,
                *event.told.shown,
                *place,
                *reasons,
                *event.told.written,
                *quoted,
                event_date(event, view.date),
            )
        )
    return as_csv(("rank", "in_skeleton", *Slots._fields, *details, *written, *STORY_FIELDS, "when"), rows)


def _event_table(view: View) -> bytes:
    columns = (*_TRIPLE_FIELDS, "in_skeleton", *EVENT_FIELDS[len(_TRIPLE_FIELDS) :])
    events = (
        event | {"in_skeleton": view.inspection.is_skeleton_event(number)}
        for number, event in enumerate(blocks_as_json(view.inspection.extraction))
    )
    return as_csv(columns, ([event[column] for column in columns] for event in events))


def _pattern_table(view: View) -> bytes:
    rows = ((describe(p.code), p.source, p.support, len(p.occurrences)) for p in view.inspection.skeleton.patterns)
    return as_csv(("pattern", "source", "support", "occurrences"), rows)


def _graphml(view: View) -> bytes:
    import networkx

    graph = as_networkx(view)
    for node in graph.nodes.values():
        node["label"] = _NOT_XML.sub("", node["label"])
    file = io.BytesIO()
    networkx.write_graphml(graph, file)
    return file.getvalue()


OF_ARTICLE: dict[str, Export[View]] = {
    "story.csv": Export(N_("A row for each event, in the order of the story."), _story_table),
    "story.json": Export(
        N_("An object for each event of the skeleton."), lambda view: as_json(story_as_json(view.inspection, view.date))
    ),
    "script.json": Export(
        N_("The script that the article follows, with the events of each step."),
        lambda view: as_json(script_as_json(view.inspection)),
    ),
    "events.csv": Export(N_("A row for each event block."), _event_table),
    "events.json": Export(
        N_("An object for each event block."), lambda view: as_json(blocks_as_json(view.inspection.extraction))
    ),
    "patterns.csv": Export(N_("The matched patterns, with their source and support."), _pattern_table),
    "graph.graphml": Export(N_("The directed graph, for Gephi, Cytoscape or NetworkX."), _graphml),
}
