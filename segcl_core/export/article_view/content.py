"""A view of an inspection as the plain data that the explorer's scripts draw."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, repeat
from typing import Any

from segcl_core.events.blocks import marked
from segcl_core.events.extraction import Extraction
from segcl_core.events.mentions import Mention
from segcl_core.export.article_view.network import ROW_COLUMNS, clipped, network_content
from segcl_core.export.article_view.texts import explorer_texts, tag_titles
from segcl_core.export.article_view.view import View
from segcl_core.export.palette import KINDS, ROLES
from segcl_core.graph.structure import Node, Triple
from segcl_core.parsing.document import spell
from segcl_core.parsing.languages import LANGUAGE_NAMES
from segcl_core.pipeline.article import Inspection
from segcl_core.skeleton.events import Match
from segcl_core.skeleton.patterns import Pattern, describe
from segcl_core.support.cache import digest
from segcl_core.translation import N_, _, ngettext

_FLAWS = {
    "pronoun": N_("not in the skeleton: it has an unresolved pronoun"),
    "not asserted": N_("not in the skeleton: the text does not assert it"),
    "fragment": N_("not in the skeleton: it is not a whole statement"),
}


def explorer_content(view: View) -> dict[str, Any]:
    inspection = view.inspection
    extraction, graph = inspection.extraction, inspection.graph
    parse, reasons = extraction.parse, inspection.sentences_without_event()
    mentions = {i: list(group) for i, group in groupby(extraction.mentions, key=lambda mention: mention.sentence)}
    in_skeleton = {_pattern_id(pattern): pattern for pattern in inspection.skeleton.patterns}
    patterns = in_skeleton | {_pattern_id(event.patterns[0]): event.patterns[0] for event in view.events}
    return {
        "article": article_id(inspection),
        "step": view.step,
        "skeletonOnly": view.skeleton_only,
        "colours": KINDS | ROLES,
        "language": parse.language,
        "source": f"{_(LANGUAGE_NAMES[parse.language])} · {parse.parser}",
        "texts": explorer_texts(),
        "events": [
            _event(inspection, match, rank, mentions.get(match.event.sentence_number - 1, []))
            for rank, match in enumerate(view.events, start=1)
        ],
        "pieces": list(marked_text(extraction, graph.triples)),
        "sentences": [
            {
                "tokens": [[token.text, token.pos, token.head, token.relation] for token in sentence.tokens],
                "noEvent": _(reasons[i]) if i in reasons else None,
            }
            for i, sentence in enumerate(parse.sentences)
        ],
        "blocks": [
            {
                "phrases": block.shown,
                "sentence": sentence,
                "rule": _(block.rule.replace("_", " ")),
                "nodes": triple.nodes if triple else [],
                "inSkeleton": inspection.is_skeleton_event(event),
            }
            for event, ((sentence, block), triple) in enumerate(zip(extraction.blocks, graph.triples, strict=True))
        ],
        "patterns": [
            {
                "id": name,
                "text": describe(pattern.code),
                "support": inspection.support_in_words(pattern),
                "nodes": sorted(frozenset[int]().union(*pattern.occurrences)),
                "sentences": inspection.sentences_of(pattern),
                "inSkeleton": name in in_skeleton,
            }
            for name, pattern in patterns.items()
        ],
        "network": network_content(view),
    }


def article_id(inspection: Inspection) -> str:
    """Stays the same for as long as the numbers of the nodes and blocks keep their meaning."""
    parse = inspection.extraction.parse
    return f"{digest(parse.text)} {parse.parser} {len(inspection.graph.nodes)}"


def _pattern_id(pattern: Pattern) -> str:
    return " ".join([pattern.source, *(str(part) for step in pattern.code for part in step)])


def _event(inspection: Inspection, match: Match, rank: int, mentions: Sequence[Mention]) -> dict[str, Any]:
    event, told, block = match.event, match.event.told, inspection.extraction.blocks[match.blocks[0]][1]
    triples = [triple for number in match.blocks if (triple := inspection.graph.triples[number])]
    main = [triple for triple in triples if triple.predicate == triples[0].predicate]
    names = (*ROLES, "when", "where")
    written_slots = told.written._replace(predicate=marked(event.stance, told.written.predicate))
    phrases = [
        (name, _with_written_words(shown, written, mentions))
        for name, shown, written in zip(names, event.shown, written_slots, strict=True)
    ]
    statement = " ".join(event.shown[:3])
    tags = [phrase for phrase, text in zip(phrases[3:], event.shown[3:], strict=True) if text not in statement]
    tags += [(name, []) for name, is_set in (("negated", block.negated), ("planned", block.planned)) if is_set]
    if told.source and block.claimed_by:
        tags.append(("according to", _with_written_words(told.source, block.claimed_by.text, mentions)))
    in_skeleton, titles = rank <= len(inspection.story), tag_titles()
    return {
        "id": match.blocks[0],
        "rank": rank,
        "slots": [phrase for phrase in phrases[:3] if phrase[1]],
        "tags": [(titles[name], pieces) for name, pieces in tags],
        "verb": verb if clipped(verb := event.shown.predicate, ROW_COLUMNS) == verb else "",
        "why": _reasons(match, inspection.actor_of(match), in_skeleton),
        "inSkeleton": in_skeleton,
        "sentences": [event.sentence_number - 1],
        "blocks": match.blocks,
        "patterns": [_pattern_id(pattern) for pattern in match.patterns],
        "subjects": list(dict.fromkeys(triple.subject for triple in main if triple.subject is not None)),
        "predicates": list(dict.fromkeys(triple.predicate for triple in triples)),
        "nodes": list(dict.fromkeys([*(node for triple in triples for node in triple.nodes), *sorted(match.nodes)])),
    }


def _with_written_words(shown: str, written: str, mentions: Sequence[Mention]) -> list[tuple[str, str]]:
    """Split a phrase after each resolved name, into pieces of (shown text, the words that the name replaced)."""
    pieces, rest = [], shown
    for mention in mentions:
        name, words = mention.entity.name, spell(mention.tokens)
        if name in rest and name not in written and re.search(rf"(?<![A-Za-z]){re.escape(words)}(?![A-Za-z])", written):
            end = rest.index(name) + len(name)
            end += 2 * rest.startswith("'s", end)
            pieces.append((rest[:end], words))
            rest = rest[end:]
    if rest:
        pieces.append((rest, "" if pieces or written in shown else written))
    return pieces


def _reasons(match: Match, actor: Node | None, in_skeleton: bool) -> list[str]:
    count = len(actor.sentences) if actor else 0
    reasons = [
        ngettext("actor in {count:,} sentence", "actor in {count:,} sentences", count).format(count=count)
    ] * bool(actor)
    if not in_skeleton:
        flaw = _FLAWS.get(match.event.told.flaw, N_("not in the skeleton: it ranks too low"))
        reasons.append(_("not in the skeleton: it repeats another event") if match.is_repeat else _(flaw))
    return reasons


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
            ROLES, (block.subject, block.predicate, block.object), triple or repeat(None), strict=False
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
