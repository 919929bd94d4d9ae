"""Event blocks from a Chinese sentence, parsed by spaCy or by LTP.

The parse is relabelled (`ltp_labels`) and repaired (`segmentation`, `voice`, `repairs`, `arguments`).
Each predicate is then read as a clause (`clauses`), from which `rules` and `adjuncts` make the blocks.
`roles`, `times`, `places` and `claims` complete each block.
"""

from collections.abc import Iterator
from dataclasses import replace

from segcl_core.events.blocks import EventBlock
from segcl_core.events.chinese import claims
from segcl_core.events.chinese.adjuncts import ADJUNCT_RULES, is_background
from segcl_core.events.chinese.arguments import repair_arguments
from segcl_core.events.chinese.attachment import attached, inherits_from
from segcl_core.events.chinese.clauses import Clause, Triple, read_clause
from segcl_core.events.chinese.lexicon import RESULT_LINKS
from segcl_core.events.chinese.ltp_labels import relabel
from segcl_core.events.chinese.places import place_runs
from segcl_core.events.chinese.predicates import is_denied, is_predicate
from segcl_core.events.chinese.repairs import repair_verbs
from segcl_core.events.chinese.roles import adjunct_role, object_role, subject_role
from segcl_core.events.chinese.rules import CLAUSE_RULES
from segcl_core.events.chinese.segmentation import with_cut_tokens, with_whole_tokens
from segcl_core.events.chinese.times import time_runs
from segcl_core.events.chinese.words import read_words
from segcl_core.events.circumstances import with_circumstances
from segcl_core.parsing.document import Sentence

MOST_ADJUNCTS = 4  # blocks for one clause


def extract(sentence: Sentence) -> Iterator[EventBlock]:
    cut = with_cut_tokens(sentence) if sentence.scheme == "spacy-zh" else sentence
    return _blocks(sentence) if cut is sentence else (with_whole_tokens(block, sentence) for block in _blocks(cut))


def _blocks(sentence: Sentence) -> Iterator[EventBlock]:
    words = read_words(sentence)
    if sentence.scheme == "ltp":
        relabel(words)
    repair_verbs(words, sentence.entities)
    dates = time_runs(words)
    repair_arguments(words, dates)
    roles = {frame.predicate: frame.roles for frame in sentence.frames}
    clauses = [
        read_clause(verb, roles.get(verb.index, ()))
        for verb in words
        if is_predicate(verb) and not is_background(verb) and not is_denied(verb) and verb.lemma not in RESULT_LINKS
    ]
    blocks = {clause.verb: found for clause in clauses if (found := _clause_blocks(clause))}
    verbs = list(blocks)
    times = [attached(run, verbs) for run in dates]
    located = place_runs(words, sentence.entities, {word for run in dates for word in run})
    places = [attached(run, verbs) for run in sorted(located, key=len, reverse=True)]  # the fullest place comes first
    for verb, found in blocks.items():
        sources, speaker = inherits_from(verb, verbs), claims.claimed_by(verb, clauses)
        yield from (replace(with_circumstances(block, sources, times, places), claimed_by=speaker) for block in found)


def _clause_blocks(clause: Clause) -> list[EventBlock]:
    found = ((name, triples) for name, rule in CLAUSE_RULES.items() if (triples := list(rule(clause))))
    rule_name, triples = next(found, ("", []))
    if not triples:
        return []
    subject, _, target = triples[0]
    adjuncts = [
        _block(triple, name, is_adjunct=True)
        for name, more in ADJUNCT_RULES.items()
        if subject
        for triple in more(clause, triples[0])
    ]
    if adjuncts and not target:
        del triples[0]  # (他, 获胜, —) adds nothing to (他, 获胜, 在决赛中)
    return [_block(triple, rule_name) for triple in triples] + adjuncts[:MOST_ADJUNCTS]


def _block(triple: Triple, rule: str, is_adjunct: bool = False) -> EventBlock:
    subject, predicate, target = triple
    return EventBlock(
        subject.element() if subject else None,
        predicate.element(),
        target.element() if target else None,
        rule,
        subject_role(triple),
        adjunct_role(triple) if is_adjunct else object_role(triple),
        negated=claims.negated(predicate),
        planned=claims.planned(predicate),
    )
