"""Give each event block its time and place. The rules of each language find the candidate phrases."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from segcl_core.events.blocks import Element, EventBlock


class Circumstance(Struct, frozen=True):
    """A phrase that names a time or a place."""

    element: Element
    verb: int | None  # the index of the verb whose clause holds the phrase
    noun: int | None = None  # the index of the noun that it describes instead of the verb: "Friday's *attack*"


def with_circumstances(
    block: EventBlock, verbs: Sequence[int], times: Sequence[Circumstance], places: Sequence[Circumstance]
) -> EventBlock:
    """Fill in the block's time and place. `verbs` are its verb and then the verbs that it may inherit from."""
    role = block.object_role
    if role != "target" and _as_object(block, times):  # "sued by Monday" names no actor
        role = "time"
    elif role == "other" and _as_object(block, places):
        role = "place"
    return replace(block, object_role=role, time=_choose(block, verbs, times), place=_choose(block, verbs, places))


def _as_object(block: EventBlock, found: Sequence[Circumstance]) -> Element | None:
    return next((each.element for each in found if block.object and block.object.head in each.element.tokens), None)


def _choose(block: EventBlock, verbs: Sequence[int], found: Sequence[Circumstance]) -> Element | None:
    """The block's object if it is such a phrase; else that of the nearest verb; else that of its object or subject."""
    if element := _as_object(block, found):
        return element
    for verb in verbs:
        for each in found:
            if each.verb == verb and each.noun is None:
                return each.element
    for party in filter(None, (block.object, block.doer)):
        for each in found:
            if each.noun == party.head.index:
                return each.element
    return None
