"""A statement while it is being put together from event blocks."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from segcl_core.events.blocks import Element, EventBlock
from segcl_core.events.event import Flaw
from segcl_core.parsing.document import Token, spell

Numbered = tuple[int, EventBlock]
"""An event block with its position in `Extraction.blocks`."""


class Draft(NamedTuple):
    blocks: list[Numbered]  # the main block first
    subject: Element | None
    predicate: Element
    object: Element | None
    time: Element | None
    place: Element | None
    flaw: Flaw


def by_verb(blocks: Iterable[Numbered]) -> list[list[Numbered]]:
    """The blocks of each predicate node. The main block, which has the shortest predicate, comes first."""
    groups: dict[tuple[int, str, str], list[Numbered]] = {}
    for number, block in blocks:
        groups.setdefault((block.predicate.head.index, block.predicate.key, block.predicate.stance), []).append(
            (number, block)
        )
    return [
        sorted(group, key=lambda item: (is_setting(item[1]), len(item[1].predicate.tokens)))
        for group in groups.values()
    ]


def is_setting(block: EventBlock) -> bool:
    """Whether a block only carries a time or a place."""
    return block.object_role in ("time", "place")


def time_and_place(blocks: Sequence[Numbered]) -> tuple[Element | None, Element | None]:
    return (
        next((block.time for _, block in blocks if block.time), None),
        next((block.place for _, block in blocks if block.place), None),
    )


def indices(*elements: Element | None) -> set[int]:
    return {token.index for element in elements if element for token in element.tokens}


def phrase(words: Iterable[Token], head: Token | None = None) -> Element | None:
    tokens = tuple(words)
    return Element(spell(tokens), tokens, head or tokens[-1], "") if tokens else None
