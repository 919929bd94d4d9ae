"""A view of an inspection as the plain data that the explorer's scripts draw."""

from collections.abc import Iterator, Sequence
from html import unescape
from itertools import accumulate, groupby, pairwise, repeat
from typing import Any

from segcl_core.events.event import Event
from segcl_core.events.extraction import Extraction
from segcl_core.events.stance import TITLES
from segcl_core.export.article_view.network import network_content
from segcl_core.export.article_view.script import reasons, script_content
from segcl_core.export.article_view.texts import explorer_texts, mark_titles
from segcl_core.export.article_view.view import View
from segcl_core.export.palette import KINDS, ROLES, SCRIPT
from segcl_core.graph.structure import Triple
from segcl_core.parsing.languages import LANGUAGE_NAMES
from segcl_core.pipeline.article import Inspection
from segcl_core.pipeline.dates import event_date
from segcl_core.skeleton.events import Match
from segcl_core.skeleton.patterns import Pattern, describe
from segcl_core.support.cache import digest
from segcl_core.translation import _


def explorer_content(view: View) -> dict[str, Any]:
    inspection = view.inspection
    extraction, graph = inspection.extraction, inspection.graph
    parse, no_event = extraction.parse, inspection.sentences_without_event()
    of_block = {event.blocks[0]: event for event in graph.events}
    return {
        "article": article_id(inspection),
        "step": view.step,
        "skeletonOnly": view.skeleton_only,
        "colours": KINDS | ROLES | {"script": SCRIPT},
        "language": parse.language,
        "parser": f"{_(LANGUAGE_NAMES[parse.language])} · {parse.parser}",
        "texts": explorer_texts(),
        "marks": list(mark_titles()),
        "events": [_event(view, match, rank, of_block) for rank, match in enumerate(view.events, start=1)],
        "pieces": list(marked_text(extraction, graph.triples)),
        "sentences": [
            {
                "tokens": [[token.text, token.pos, token.head, token.relation] for token in sentence.tokens],
                "noEvent": _(no_event[i]) if i in no_event else None,
            }
            for i, sentence in enumerate(parse.sentences)
        ],
        "blocks": [
            {
                "phrases": block.phrases,
                "stance": _(TITLES[block.stance]) if block.stance else "",
                "sentence": sentence,
                "rule": _(block.rule.replace("_", " ")),
                "nodes": triple.nodes if triple else [],
                "inSkeleton": inspection.is_skeleton_event(event),
            }
            for event, ((sentence, block), triple) in enumerate(zip(extraction.blocks, graph.triples, strict=True))
        ],
        "patterns": [
            {
                "id": _pattern_id(pattern),
                "text": describe(pattern.code),
                "support": inspection.support_in_words(pattern),
                "nodes": sorted(frozenset[int]().union(*pattern.occurrences)),
                "sentences": inspection.sentences_of(pattern),
            }
            for pattern in inspection.skeleton.patterns
        ],
        "script": script_content(inspection),
        "network": network_content(view),
    }


def article_id(inspection: Inspection) -> str:
    """Stays the same for as long as the numbers of the nodes and blocks keep their meaning."""
    parse = inspection.extraction.parse
    return f"{digest(parse.text)} {parse.parser} {len(inspection.graph.nodes)}"


def _pattern_id(pattern: Pattern) -> str:
    return " ".join([pattern.source, *(str(part) for step in pattern.code for part in step)])


def _event(view: View, match: Match, rank: int, of_block: dict[int, Event]) -> dict[str, Any]:
    inspection = view.inspection
    event, in_skeleton = match.event, rank <= len(inspection.story)
    triples = [triple for number in match.blocks if (triple := inspection.graph.triples[number])]
    quoted = [of_block[block] for block in match.blocks if block in of_block]
    main = [triple for triple in triples if triple.predicate == triples[0].predicate]
    return {
        "id": match.blocks[0],
        "rank": rank,
        "quote": list(_with_other_verbs(event, [each for each in quoted if each is not event])),
        "tags": event_tags(event),
        "why": [*filter(None, [event_date(event, view.date)]), *reasons(inspection, match, in_skeleton)],
        "inSkeleton": in_skeleton,
        "sentences": [event.sentence_number - 1],
        "blocks": match.blocks,
        "patterns": [_pattern_id(pattern) for pattern in match.patterns],
        "subjects": list(dict.fromkeys(triple.subject for triple in main if triple.subject is not None)),
        "predicates": list(dict.fromkeys(triple.predicate for triple in triples)),
        "nodes": list(dict.fromkeys([*(node for triple in triples for node in triple.nodes), *sorted(match.nodes)])),
    }


def _with_other_verbs(event: Event, others: Sequence[Event]) -> Iterator[tuple[str, str, str]]:
    """The quote's parts. The graph draws each event of the quote, so the verbs of the others are marked too."""
    verbs: list[tuple[int, int]] = []
    for other in others:
        ends = accumulate(piece.length for piece in other.pieces)
        verbs += [(end - p.length, end) for p, end in zip(other.pieces, ends, strict=True) if p.mark == "action"]
    start = 0
    for length, mark, name in event.pieces:
        inside = {cut for verb in verbs for cut in verb if start < cut < start + length and not mark}
        for first, stop in pairwise(sorted({start, start := start + length, *inside})):
            is_verb = any(low <= first < high for low, high in verbs)
            yield unescape(event.quote[first:stop]), mark or "verb" * is_verb, name * (stop == start)


def event_tags(event: Event) -> list[str]:
    """Why an event is no plain fact, in the reader's language."""
    tags = [_("negated")] * (event.denied and event.stance != "denied")
    tags += [_(TITLES[event.stance])] if event.stance else []
    is_named = any(piece.mark == "source" for piece in event.pieces) or event.claimed_by in event.quote
    source = _(TITLES["claimed"]) if is_named else _("according to {source}").format(source=event.claimed_by)
    return tags + [source] * bool(event.claimed_by)


def marked_text(
    extraction: Extraction, triples: Sequence[Triple | None] = ()
) -> Iterator[tuple[str, int | None, str, int | None]]:
    """Split the text into pieces of (characters, sentence, role, node). Where phrases nest, the shortest is marked.

    `triples` gives the nodes of each event block. Without it, no piece has a node.
    """
    text, sentences = extraction.parse.text, extraction.parse.sentences
    sentence_at: list[int | None] = [None] * len(text)
    for i, sentence in enumerate(sentences):
        start, end = sentence.tokens[0].start, sentence.tokens[-1].end
        sentence_at[start:end] = [i] * (end - start)
    phrase_at: list[tuple[str, int | None]] = [("", None)] * len(text)
    phrases = [
        (element.tokens, role, node)
        for (_sentence, block), triple in zip(extraction.blocks, triples or repeat(None), strict=False)
        for role, element, node in zip(
            ROLES, (block.doer, block.verb, block.object), triple or repeat(None), strict=False
        )
        if element
    ]
    for tokens, role, node in sorted(phrases, key=lambda phrase: -len(phrase[0])):
        for token, following in zip(tokens, (*tokens[1:], None), strict=False):
            end = following.start if following and following.index == token.index + 1 else token.end
            phrase_at[token.start : end] = [(role, node)] * (end - token.start)
    marks = zip(text, sentence_at, phrase_at, strict=True)
    for (number, (role, node)), run in groupby(marks, key=lambda mark: mark[1:]):
        yield "".join(mark[0] for mark in run), number, role, node
