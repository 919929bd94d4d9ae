"""Mark an event's parties in its quote."""

import re
from collections.abc import Sequence
from itertools import pairwise

from segcl_core.events.blocks import Element, EventBlock
from segcl_core.events.event import Piece
from segcl_core.events.mentions import Entity, Mention
from segcl_core.parsing.document import spell


def pieces(blocks: Sequence[EventBlock], mentions: Sequence[Mention], text: str) -> tuple[Piece, ...]:
    """`blocks` are those of one verb. An entity's name follows the first words of the quote that do not spell it."""
    start, end = blocks[0].stretch.first.start, blocks[0].stretch.last.end
    marked: list[tuple[str, Element | None]] = [("source", blocks[0].claimed_by)]
    marked += [(role, part) for b in blocks for role, part in ((b.object_role, b.object), (b.doer_role, b.doer))]
    marked = [(role, part) for role, part in marked if role in ("source", "actor", "target")]
    marked += [(role, next(filter(None, (getattr(b, role) for b in blocks)), None)) for role in ("place", "time")]
    marks = [""] * (end - start)
    for mark, part in (*marked, ("action", blocks[0].verb)):
        inside = [token for token in part.tokens if start <= token.start < end] if part else []
        for token, following in zip(inside, [*inside[1:], None], strict=False):
            stop = following.start if following and following.index == token.index + 1 else token.end
            marks[token.start - start : stop - start] = [mark] * (stop - token.start)
    for gap in re.finditer(r"[\s\"“”‘’']+", text[start:end]):  # a mark runs on over a quotation mark
        if gap.start() and marks[gap.start() - 1 : gap.start()] == marks[gap.end() : gap.end() + 1]:
            marks[slice(*gap.span())] = [marks[gap.end()]] * len(gap[0])
    names: dict[int, str] = {}  # by the position that a name follows
    named: set[Entity] = set()
    for mention in (m for m in mentions if start <= m.tokens[0].start and m.tokens[-1].end <= end):
        if mention.entity not in named and _needs_name(mention, marks[mention.tokens[-1].end - 1 - start]):
            names[mention.tokens[-1].end - start] = mention.entity.name
        named.add(mention.entity)
    cuts = sorted({0, len(marks), *names, *(i for i in range(1, len(marks)) if marks[i] != marks[i - 1])})
    return tuple(Piece(b - a, marks[a], names.get(b, "")) for a, b in pairwise(cuts))  # type: ignore[arg-type]


def _needs_name(mention: Mention, mark: str) -> bool:
    """A pronoun or a description does. So does the short name of a party, but not that of anything else."""
    is_party = mark in ("actor", "target", "source") and mention.entity.type in ("PERSON", "ORG")
    is_shorter = len(mention.entity.name) > len(spell(mention.tokens)) + 1
    return mention.kind != "name" or (is_party and is_shorter)
