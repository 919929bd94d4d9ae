"""Event rules for spaCy's English parses.

`clauses` finds each verb's subject, `complements` its objects, and `assembly` pairs them. `nominal` needs no verb.
"""

from collections.abc import Iterator

from segcl_core.events.blocks import EventBlock
from segcl_core.events.english.assembly import clause_blocks
from segcl_core.events.english.clauses import find_clauses
from segcl_core.events.english.nominal import apposition
from segcl_core.events.english.phrases import EnglishTree
from segcl_core.parsing.document import Sentence


def extract(sentence: Sentence) -> Iterator[EventBlock]:
    tree = EnglishTree(sentence)
    clauses = find_clauses(tree)
    continued = {word for clause in clauses for word in clause.inherited}
    for clause in clauses:
        yield from clause_blocks(tree, clause, clause.verb in continued)
    yield from apposition(tree)
