"""Rules for statements that have no verb."""

from collections.abc import Iterator

from segcl_core.events.blocks import Element, EventBlock
from segcl_core.events.english import labels
from segcl_core.events.english.phrases import EnglishTree, is_next_member, noun_phrase


def apposition(tree: EnglishTree) -> Iterator[EventBlock]:
    """Example: "Ann Lee, the mayor, resigned": (Ann Lee, is, the mayor)."""
    for second in tree.tokens:
        if second.relation != "appos" or tree.joins_name(second) or is_next_member(tree, second):
            continue
        first = tree.head(second)
        name, role = (first, second) if first.pos == "PROPN" else (second, first)
        if name.pos == "PROPN" and role.pos == "NOUN" and tree.is_set_off(second) and not tree.is_a(role, labels.TIMES):
            predicate = Element("is", (), second, "be")
            yield EventBlock(noun_phrase(tree, name), predicate, noun_phrase(tree, role), apposition.__name__)
