"""Event rules."""

from collections.abc import Iterator

from segcl_core.events.blocks import EventBlock
from segcl_core.events.tree import Tree, element
from segcl_core.parsing.document import Sentence


def extract(sentence: Sentence) -> Iterator[EventBlock]:
    tree = Tree(sentence)
    for verb in sentence.tokens:
        ends = tree.child(verb, "nsubj", "nsubjpass"), tree.child(verb, "dobj", "attr")
        subject, target = (end and element(end, tree.subtree(end)) for end in ends)
        if subject or target:
            yield EventBlock(subject, element(verb, [verb]), target, "clause")
