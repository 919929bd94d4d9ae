"""Rules that find a clause's objects, each with the words that link it to the verb."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from segcl_core.events.blocks import Element
from segcl_core.events.english import lexicon
from segcl_core.events.english.arguments import (
    complement_words,
    core_phrase,
    is_relative_pronoun,
    later_prepositions,
    objects_of,
    prepositions_of,
    read_preposition,
)
from segcl_core.events.english.clauses import MOST_SHARED, Clause
from segcl_core.events.english.phrases import EnglishTree, is_punct, members, neither, phrase
from segcl_core.events.english.verbs import is_after_but, is_run_on, is_small_clause
from segcl_core.parsing.document import Token

LONGEST_LINK = 10  # tokens between a verb and its object
LONGEST_QUOTE = 14  # words of a clause that may stand as an object


class Complement(Struct, frozen=True):
    link: tuple[Token, ...]  # words added to the predicate: "the ship to" in (Ann, sold the ship to, Bob)
    object: Element


def find_complements(tree: EnglishTree, clause: Clause) -> list[tuple[str, Complement]]:
    """Each complement of the clause, with the name of the rule that found it."""
    found = [(name, complement) for name, rule in _RULES.items() for complement in rule(tree, clause)]
    nested = [
        (name, inner)
        for _, outer in found
        if outer.object.head.relation != "ccomp"
        for name, rule in _NESTED_RULES.items()
        for inner in rule(tree, outer)
        if len(inner.link) <= LONGEST_LINK
    ]
    return [(rule, complement) for rule, complement in found if not _is_incomplete(tree, complement)] + nested


def _is_incomplete(tree: EnglishTree, complement: Complement) -> bool:
    """Whether the object is an adjective that a longer block completes: "is able" (to pay), "is kind" (to Bob)."""
    word = complement.object.head
    if word.pos != "ADJ" or word.relation == "ccomp":
        return False
    return bool(tree.child(word, "xcomp") or later_prepositions(tree, word))


def direct_object(tree: EnglishTree, clause: Clause) -> Iterator[Complement]:
    """Example: "Ann bought a ship and two cars" gives (Ann, bought, a ship), (Ann, bought, two cars)."""
    for noun in objects_of(tree, clause.verb):
        if noun.relation in ("dobj", "dative"):
            yield from _after_objects(tree, clause, noun)


def copula(tree: EnglishTree, clause: Clause) -> Iterator[Complement]:
    """Example: "Ann is a pilot" gives (Ann, is, a pilot). Likewise "became", "seems" and "was elected"."""
    for noun in objects_of(tree, clause.verb):
        if noun.relation not in ("dobj", "dative"):
            yield from _after_objects(tree, clause, noun)


def shared_object(tree: EnglishTree, clause: Clause) -> Iterator[Complement]:
    """Example: "Ann builds and sells ships" gives (Ann, builds, ships)."""
    verb = clause.verb
    while (following := tree.child(verb, "conj")) and following.index - verb.index <= 3:
        if tree.child(following, *lexicon.SUBJECTS, *lexicon.AUXILIARIES) or objects_of(tree, verb):
            return
        if prepositions_of(tree, verb) or following.index > clause.verb.index + 2 * MOST_SHARED:
            return
        if is_after_but(tree, following) or verb.lemma in lexicon.OFTEN_ALONE:
            return
        verb = following
        if noun := tree.child(verb, "dobj"):
            yield from _per_member(tree, [], noun)[:MOST_SHARED]


def relative_object(tree: EnglishTree, clause: Clause) -> Iterator[Complement]:
    """Example: "The ship that Ann bought sank" gives (Ann, bought, The ship)."""
    if clause.antecedent and _lacks_object(tree, clause):
        yield Complement((), core_phrase(tree, clause.antecedent))


def passive_agent(tree: EnglishTree, clause: Clause) -> Iterator[Complement]:
    """Example: "The ship was bought by Ann" gives (The ship, was bought by, Ann). Two verbs may share an agent."""
    following = tree.child(clause.verb, "conj")
    is_shared = following and following.index - clause.verb.index == 2 and clause.doer_role == "target"
    for preposition in prepositions_of(tree, following if following and is_shared else clause.verb):
        if preposition.relation == "agent":
            yield from _after_preposition(tree, clause, preposition)


def prepositional_object(tree: EnglishTree, clause: Clause) -> Iterator[Complement]:
    """Example: "Ann sold the ship to Bob" gives (Ann, sold the ship to, Bob)."""
    for preposition in prepositions_of(tree, clause.verb):
        if preposition.relation != "agent":
            yield from _after_preposition(tree, clause, preposition)
    for adverb in tree.children(clause.verb, "advmod", "prt"):  # moved away from
        for preposition in prepositions_of(tree, adverb):
            words, noun = read_preposition(tree, preposition)
            yield from _per_member(tree, [*complement_words(tree, clause.verb, adverb), adverb, *words], noun)


def time_or_measure(tree: EnglishTree, clause: Clause) -> Iterator[Complement]:
    """Example: "Ann sold the ship last year" gives (Ann, sold the ship, last year). Also "rose 5%"."""
    if tree.child(clause.verb, "ccomp"):
        return
    candidates = tree.children(clause.verb, "npadvmod", "advmod")
    for target in tree.children(clause.verb, "dobj"):  # parsers often hang "last year" on the object
        candidates += [word for word in tree.children(target, "npadvmod") if word.index > target.index]
    for noun in candidates:
        is_phrase = noun.relation == "npadvmod" or tree.child(noun, "npadvmod")
        if is_phrase and tree.entity(noun) and not tree.is_a(noun, lexicon.NAMES):
            yield from _per_member(tree, complement_words(tree, clause.verb, noun), noun)


def reported_speech(tree: EnglishTree, clause: Clause) -> Iterator[Complement]:
    """Example: "Ann said that the ship sank" gives (Ann, said, the ship sank). A long report is no object."""
    for verb in tree.children(clause.verb, "ccomp"):
        if is_run_on(tree, verb) or not tree.child(verb, *lexicon.SUBJECTS, "expl") or is_small_clause(tree, verb):
            continue
        words = [word for word in tree.subtree(verb) if not is_punct(word)]
        if 0 < len(words) <= LONGEST_QUOTE:
            link = complement_words(tree, clause.verb, verb) if verb.index > clause.verb.index else []
            yield Complement(tuple(link), phrase(tree, verb, words))


def phrase_after_object(tree: EnglishTree, outer: Complement) -> Iterator[Complement]:
    """Example: "Ann opened a school in Rome" gives (Ann, opened a school in, Rome)."""
    for preposition in later_prepositions(tree, outer.object.head):
        words, noun = read_preposition(tree, preposition)
        if not _gives_examples(words):
            yield from _per_member(tree, [*outer.link, *outer.object.tokens, *words], noun)


def listed_example(tree: EnglishTree, outer: Complement) -> Iterator[Complement]:
    """Example: "Ann visited ports such as Oslo" gives (Ann, visited, Oslo)."""
    for preposition in later_prepositions(tree, outer.object.head):
        words, noun = read_preposition(tree, preposition)
        if _gives_examples(words):
            yield from _per_member(tree, list(outer.link), noun)


def name_inside_object(tree: EnglishTree, outer: Complement) -> Iterator[Complement]:
    """Example: "Ann became the mayor of Rome" gives (Ann, became the mayor of, Rome), so that Rome is a node."""
    if tree.is_a(outer.object.head, lexicon.NAMES):
        return
    for preposition in tree.children(outer.object.head, "prep"):
        noun = tree.child(preposition, "pobj")
        if noun and noun in outer.object.tokens and tree.is_a(noun, lexicon.NAMES):
            before = [word for word in outer.object.tokens if word.index <= preposition.index]
            yield from _per_member(tree, [*outer.link, *before], noun)


def _gives_examples(preposition: list[Token]) -> bool:
    return tuple(word.text.lower() for word in preposition) in lexicon.EXAMPLE_PREPOSITIONS


def _per_member(tree: EnglishTree, link: list[Token], first: Token | None) -> list[Complement]:
    """A complement for each member of the list that starts at `first`."""
    if first is None or is_punct(first) or is_relative_pronoun(first):
        return []
    if tree.head(first).lemma in lexicon.COLLECTIVE_PREPOSITIONS:
        return [Complement(tuple(link), core_phrase(tree, first, whole_list=True))]
    return [Complement((*link, *neither(tree, first)), core_phrase(tree, noun)) for noun in members(tree, first)]


def _after_objects(tree: EnglishTree, clause: Clause, noun: Token) -> list[Complement]:
    """With two objects, the first becomes part of the predicate: "gave Bob a ship", "named Bob captain"."""
    nouns = objects_of(tree, clause.verb)
    if noun is not nouns[-1]:
        return []
    link = [word for earlier in nouns[:-1][:2] for word in core_phrase(tree, earlier, whole_list=True).tokens]
    return _per_member(tree, link, noun)


def _after_preposition(tree: EnglishTree, clause: Clause, preposition: Token) -> list[Complement]:
    words, noun = read_preposition(tree, preposition)
    between = complement_words(tree, clause.verb, preposition)
    if clause.antecedent:
        if is_relative_pronoun(noun) if noun else not tree.children(preposition):
            return [Complement((*between, *words), core_phrase(tree, clause.antecedent))]
        if _lacks_object(tree, clause):
            between = list(core_phrase(tree, clause.antecedent).tokens)
    return _per_member(tree, [*between, *words], noun)


def _lacks_object(tree: EnglishTree, clause: Clause) -> bool:
    """Whether the noun that the relative clause describes is the verb's object."""
    verb = clause.verb
    if any(map(is_relative_pronoun, tree.children(verb, "dobj"))):
        return True
    if objects_of(tree, verb) or tree.child(verb, "xcomp", "ccomp", "auxpass"):
        return False
    if verb.relation == "conj" and verb.index - verb.head <= 2:  # that Ann bought and sold
        verb = tree.head(verb)
    if verb.relation not in ("relcl", "ccomp"):
        return False
    opening = tree.tokens[tree.start(verb)]
    is_stranded = any(not tree.children(word) for word in prepositions_of(tree, verb))
    is_time = clause.antecedent is not None and tree.is_a(clause.antecedent, lexicon.TIMES)
    return not (is_stranded or is_time or opening.tag in ("WRB", "WP$") or opening.pos == "ADP")


_RULES: dict[str, Callable[[EnglishTree, Clause], Iterator[Complement]]] = {
    "direct_object": direct_object,
    "copula": copula,
    "shared_object": shared_object,
    "relative_object": relative_object,
    "passive_agent": passive_agent,
    "prepositional_object": prepositional_object,
    "time_or_measure": time_or_measure,
    "reported_speech": reported_speech,
}
_NESTED_RULES = {
    "phrase_after_object": phrase_after_object,
    "listed_example": listed_example,
    "name_inside_object": name_inside_object,
}
