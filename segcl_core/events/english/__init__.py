"""Event rules for spaCy's English parses.

`subjects` and `chains` give each verb a clause, `complements` finds its objects, and `assembly` makes the blocks.
`nominal` has the rules for statements without a verb. `roles`, `times`, `places`, `stance`, `sources` and `stretches`
complete each block.
"""

from collections.abc import Iterator
from itertools import chain, islice

from msgspec.structs import replace

from segcl_core.events.blocks import EventBlock
from segcl_core.events.circumstances import with_circumstances
from segcl_core.events.english import chains, lexicon, subjects
from segcl_core.events.english.assembly import clause_blocks
from segcl_core.events.english.clauses import Clause, Known
from segcl_core.events.english.nominal import apposition
from segcl_core.events.english.phrases import EnglishTree, noun_phrase
from segcl_core.events.english.places import place_phrases
from segcl_core.events.english.repairs import repaired
from segcl_core.events.english.roles import doer_role
from segcl_core.events.english.sources import source_of
from segcl_core.events.english.stance import is_ahead, with_stance
from segcl_core.events.english.stretches import stretch
from segcl_core.events.english.times import time_phrases
from segcl_core.events.english.verbs import is_after_but, is_negated, is_verb, own_subjects
from segcl_core.parsing.document import Sentence, Token

BLOCKS_PER_TOKEN = 2  # a limit; only a list of verbs combined with a list of nouns can reach it

CLAUSE_RULES = {
    "relative_clause": subjects.relative_clause,
    "reduced_relative": subjects.reduced_relative,
    "coordinated_verb": subjects.coordinated_verb,
    "headline_infinitive": subjects.headline_infinitive,
    "control": chains.control,
    "object_control": chains.object_control,
    "prepositional_gerund": chains.prepositional_gerund,
    "purpose": chains.purpose,
    "participle": subjects.participle,
}


def extract(sentence: Sentence) -> Iterator[EventBlock]:
    tree = repaired(sentence)
    clauses: dict[Token, Clause] = {}
    for verb in tree.top_down():
        if is_verb(tree, verb):
            clauses[verb] = _clause(tree, verb, clauses)
    return islice(chain(_verbal_blocks(tree, clauses), apposition(tree)), BLOCKS_PER_TOKEN * len(tree.tokens))


def _verbal_blocks(tree: EnglishTree, clauses: Known) -> Iterator[EventBlock]:
    helpers = {word for clause in clauses.values() for word in clause.helpers}
    times = list(time_phrases(tree, clauses))
    places = list(place_phrases(tree, clauses, times))
    with_own = {found.verb for found in (*times, *places) if found.noun is None}
    for verb, clause in clauses.items():
        if blocks := list(clause_blocks(tree, clause, stretch(tree, clause, clauses), verb in helpers)):
            above, said = _inherits_from(tree, verb, clauses, with_own), source_of(tree, verb, clauses)
            source = noun_phrase(tree, said[0]) if said else None
            for block in blocks:
                whole = with_circumstances(block, above, times, places)
                stance = whole.stance or ("planned" if is_ahead(tree, clause, whole.time) else "")
                yield replace(whole, claimed_by=source, stance=stance)


def _inherits_from(tree: EnglishTree, verb: Token, known: Known, with_own: set[int | None]) -> list[int]:
    """The verb, then the verbs above it that share their time and place with it.

    A clause with a subject inherits nothing: "said on Friday that the ship sank". Nor does a coordinated verb that has
    a tense of its own, or is in `with_own` and so has a time or a place: "was born in Ohio and died in 2020".
    """
    found = []
    for word in tree.path_to_root(verb):
        if word in known:
            found.append(word.index)
            has_subject = tree.child(word, *lexicon.SUBJECTS) and not known[word].inherited
            is_later = word.relation == "conj" and (
                word.index in with_own or tree.child(word, *lexicon.AUXILIARIES) or is_after_but(tree, word)
            )
            is_unreal = known[word].inherited and known[word].stance  # agreed on Monday to sell
            is_earlier = word.relation == "pcomp" or tree.child(word, "mark")  # fined on Monday for lying
            if (
                has_subject
                or is_later
                or is_unreal
                or (is_earlier and not known[word].helpers)
                or word.relation in ("relcl", "acl")
            ):
                break
    return found


def _clause(tree: EnglishTree, verb: Token, known: Known) -> Clause:
    """The clause from the first rule that fits the verb, or else the verb with the subjects that the parser gave it."""
    clause = Clause(verb, own_subjects(tree, verb))
    for name, rule in CLAUSE_RULES.items():
        if found := rule(tree, verb, known):
            clause = replace(found, rule=name)
            break
    clause = replace(clause, negated=clause.negated or is_negated(tree, verb), doer_role=doer_role(tree, clause))
    return with_stance(tree, clause, known)
