"""Event blocks from a Chinese sentence, parsed by spaCy or by LTP."""

from collections.abc import Iterator

from segcl_core.events.blocks import EventBlock
from segcl_core.events.chinese.clauses import Clause, read_clause
from segcl_core.events.chinese.ltp_labels import relabel
from segcl_core.events.chinese.predicates import is_predicate
from segcl_core.events.chinese.repairs import repair
from segcl_core.events.chinese.rules import CORE_RULES, FURTHER_RULES, Triple
from segcl_core.events.chinese.words import read_words
from segcl_core.parsing.document import Sentence


def extract(sentence: Sentence) -> Iterator[EventBlock]:
    words = read_words(sentence)
    if sentence.scheme == "ltp":
        relabel(words)
    repair(words, sentence.entities)
    for verb in filter(is_predicate, words):
        yield from _clause_blocks(read_clause(verb))


def _clause_blocks(clause: Clause) -> list[EventBlock]:
    for rule in CORE_RULES:
        if core := list(rule(clause)):
            break
    else:
        return []
    further = [_block(triple, more.__name__) for more in FURTHER_RULES for triple in more(clause, core[0])]
    if further and core[0][2] is None:
        core = core[1:]  # (他, 出生, —) says nothing that (他, 出生, 在北京) does not
    return [_block(triple, rule.__name__) for triple in core] + further


def _block(triple: Triple, rule: str) -> EventBlock:
    subject, predicate, target = triple
    return EventBlock(subject and subject.element(), predicate.element(), target and target.element(), rule)
