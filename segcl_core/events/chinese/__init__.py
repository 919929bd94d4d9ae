"""Event blocks from a Chinese sentence, parsed by spaCy or by LTP.

The parse is relabelled (`ltp_labels`) and repaired (`segmentation`, `voice`, `repairs`, `arguments`).
Each predicate is then read as a clause (`clauses`), from which `rules` and `adjuncts` make the blocks.
`roles`, `times`, `places`, `stance`, `sources` and `stretches` complete each block.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from segcl_core.events.blocks import EventBlock, Stretch
from segcl_core.events.chinese.adjuncts import ADJUNCT_RULES, is_background
from segcl_core.events.chinese.arguments import repair_arguments
from segcl_core.events.chinese.attachment import attached, inherits_from, outside
from segcl_core.events.chinese.clarity import is_clear_party, main_verbs
from segcl_core.events.chinese.clauses import Clause, Triple, read_clause
from segcl_core.events.chinese.lexicon import NEGATED_ALONE, PREVENTIVES, RESULT_LINKS
from segcl_core.events.chinese.ltp_labels import relabel
from segcl_core.events.chinese.phrases import Phrase
from segcl_core.events.chinese.places import place_runs
from segcl_core.events.chinese.predicates import is_denied, is_predicate, negator
from segcl_core.events.chinese.repairs import repair_verbs
from segcl_core.events.chinese.roles import adjunct_role, object_role, subject_role
from segcl_core.events.chinese.rules import CLAUSE_RULES
from segcl_core.events.chinese.segmentation import with_cut_tokens, with_whole_tokens
from segcl_core.events.chinese.sources import source_of
from segcl_core.events.chinese.stance import Cue, is_ahead, stance_of
from segcl_core.events.chinese.stretches import Outline, stretch
from segcl_core.events.chinese.times import time_runs
from segcl_core.events.chinese.words import Word, read_words
from segcl_core.events.circumstances import with_circumstances
from segcl_core.events.like_verbs import is_listed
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
    located = [*place_runs(words, sentence.entities, {word for run in dates for word in run})]
    settings = {word for run in (*dates, *located) for word in run}
    blocks = {clause.verb: found for clause in clauses if (found := _clause_blocks(clause, settings))}
    verbs = list(blocks)
    times = [*attached(dates, verbs)]
    places = [*attached(sorted(located, key=len, reverse=True), verbs)]  # the fullest place comes first
    mains = set(main_verbs([verb for verb in verbs if verb not in settings]))
    cues: dict[Word, Cue] = {}
    outline = Outline(sentence, settings)
    for clause in (clause for clause in clauses if clause.verb in blocks):
        verb = clause.verb
        source, saying = source_of(verb, clauses) or (None, None)
        cue = cues[verb] = stance_of(verb, cues)
        quoted = stretch(clause, cue, (*(source.words if source else ()), saying) if saying else (), outline)
        quoted = quoted if verb in mains else quoted._replace(flaw="fragment")
        stance = cue.stance or ("unconfirmed" if saying and not source else "")
        for block in blocks[verb]:
            whole = with_circumstances(block, inherits_from(verb, verbs), outside(times, block), outside(places, block))
            told = stance or ("planned" if is_ahead(verb, whole.time) else "")
            yield replace(whole, stance=told, claimed_by=source.element() if source else None, stretch=quoted)


def _clause_blocks(clause: Clause, settings: set[Word]) -> list[EventBlock]:
    found = ((name, triples) for name, rule in CLAUSE_RULES.items() if (triples := list(rule(clause))))
    rule_name, triples = next(found, ("", []))
    if not triples:
        return []
    subject, _, target = triples[0]
    adjuncts = [
        _block(clause, triple, name, settings, is_adjunct=True)
        for name, more in ADJUNCT_RULES.items()
        if subject
        for triple in more(clause, triples[0])
    ]
    if adjuncts and not target:
        del triples[0]  # (他, 获胜, —) adds nothing to (他, 获胜, 在决赛中)
    main = [_block(clause, triple, rule_name, settings) for triple in triples]
    if rule_name == "coordination":  # half of a list would mislead
        doubted = {
            role: "other" for role in ("doer_role", "object_role") if any(getattr(b, role) == "other" for b in main)
        }
        main = [replace(block, **doubted) for block in main]
    return main + adjuncts[:MOST_ADJUNCTS]


def _block(clause: Clause, triple: Triple, rule: str, settings: set[Word], is_adjunct: bool = False) -> EventBlock:
    """A verb of refusing is an event of its own, so it is no part of the next one's verb."""
    subject, predicate, target = triple
    refused = max((link.index for link in clause.chain[1:] if link.lemma in PREVENTIVES | NEGATED_ALONE), default=-1)
    words = [word for word in predicate.words if word in clause.words and word.index > refused]
    words = [word for word in words if word is clause.verb or word not in settings]
    negation = negator(clause.verb, words)
    doer = next(iter(clause.subjects), None) if rule == "negated_pivot" else subject
    has_target = target and is_clear_party(target, clause.verb, settings)
    first = subject.element() if subject else None
    own = doer.element() if doer and doer is not subject else None
    return EventBlock(
        first,
        predicate.element(),
        target.element() if target else None,
        rule,
        Phrase(clause.verb, tuple(words), negation + clause.verb.lemma).element(),
        first if doer is subject else own,
        Stretch(clause.verb.token, clause.verb.token),  # until its stance and source are known
        subject_role(triple) if doer and is_clear_party(doer, clause.verb, settings) else "other",
        adjunct_role(triple) if is_adjunct else object_role(triple) if has_target else "other",
        has_negation=bool(negation) and not is_listed(negation + clause.verb.lemma),  # 不敌 is to lose
    )
