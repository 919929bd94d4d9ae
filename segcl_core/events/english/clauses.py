"""Rules that find each verb's subject, and the words that its predicate inherits from other verbs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from segcl_core.events.english import labels
from segcl_core.events.english.arguments import complement_words, core_phrase
from segcl_core.events.english.phrases import EnglishTree, is_negative, members
from segcl_core.events.english.verbs import (
    conjunction,
    is_finite,
    is_infinitive,
    is_negated,
    is_verb,
    negations,
    stance,
    verb_group,
    verb_key,
)
from segcl_core.parsing.document import Token

LONGEST_CHAIN = 14  # tokens that a predicate may inherit
MOST_SHARED = 4  # members of a list that a second verb may inherit


@dataclass(frozen=True, slots=True)
class Clause:
    """A verb, and all that its blocks have in common."""

    verb: Token
    subjects: tuple[Token, ...]
    inherited: tuple[Token, ...] = ()  # "refused" for "sell" in "refused to sell"
    inherited_key: str = ""  # "refuse to "
    negated: bool = False
    stance: str = ""  # "if", "denied": why the clause is not asserted
    antecedent: Token | None = None  # "ship" in "the ship that Ann bought", where it is not the subject
    rule: str = ""  # empty for a clause with a subject of its own

    def words(self, tree: EnglishTree) -> list[Token]:
        return [*self.inherited, *verb_group(tree, self.verb)]

    def key(self, tree: EnglishTree) -> str:
        return self.inherited_key + "not " * self.negated + verb_key(tree, self.verb)


Known = Mapping[Token, Clause]


def find_clauses(tree: EnglishTree) -> list[Clause]:
    """A clause for each verb, from the first rule that fits it."""
    known: dict[Token, Clause] = {}
    for verb in tree.top_down():
        if not is_verb(tree, verb):
            continue
        clause = Clause(verb, _own_subjects(tree, verb))
        for rule in _RULES:
            if found := rule(tree, verb, known):
                clause = replace(found, rule=rule.__name__)
                break
        known[verb] = replace(
            clause,
            negated=clause.negated or is_negated(tree, verb),
            stance=stance(tree, verb) or clause.stance or _outer_stance(tree, verb, known),
        )
    return list(known.values())


def relative_clause(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann met the pilot who landed the jet": (the pilot, landed, the jet)."""
    if verb.relation != "relcl" or is_infinitive(tree, verb):
        return None
    noun = tree.head(verb)
    subjects = _own_subjects(tree, verb)
    if not subjects or subjects[0].text.lower() in labels.RELATIVE_PRONOUNS:
        return Clause(verb, (noun,))
    return Clause(verb, subjects, antecedent=noun)


def reduced_relative(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "A bridge built by the army collapsed": (A bridge, built by, the army)."""
    if verb.relation != "acl" or is_infinitive(tree, verb) or _own_subjects(tree, verb):
        return None
    return Clause(verb, (tree.head(verb),))


def coordinated_verb(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann did not buy ships or sell cars": (Ann, did not sell, cars)."""
    first = known.get(tree.head(verb))
    if verb.relation != "conj" or first is None or _own_subjects(tree, verb):
        return None
    clause = replace(first, verb=verb, subjects=first.subjects[:MOST_SHARED], negated=False)
    if any(is_negative(tree, subject) for subject in first.subjects):
        clause = replace(clause, negated=True)
    own = tree.children(verb, *labels.AUXILIARIES)
    if is_infinitive(tree, verb):
        return replace(clause, inherited=tuple(word for word in first.inherited if word.tag != "TO"))
    auxiliaries = tree.children(first.verb, *labels.AUXILIARIES)
    shares_form = verb.tag == first.verb.tag or (verb.tag, first.verb.tag) in (("VBD", "VBN"), ("VBP", "VB"))
    if own and not is_finite(tree, verb):
        auxiliaries, shares_form = [word for word in auxiliaries if word.tag in ("MD", "TO")], True
    if is_finite(tree, verb) and (own or not shares_form or _is_active_after_passive(tree, verb, first.verb)):
        return replace(clause, inherited=())
    shared = [*first.inherited, *auxiliaries]
    joined_by = {word.lemma for word in conjunction(tree, verb)}
    if joined_by & {"but", "nor"} or negations(tree, verb):
        return replace(clause, inherited=tuple(shared))
    negation = negations(tree, first.verb) if auxiliaries or "and" not in joined_by else []
    is_inherited = first.negated and not is_negated(tree, first.verb)
    return replace(clause, inherited=(*shared, *negation), negated=clause.negated or bool(negation) or is_inherited)


def control(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann refused to sell the ship": (Ann, refused to sell, the ship). Raising ("seems to") works alike."""
    governor = tree.head(verb)
    if verb.relation != "xcomp" or _own_subjects(tree, verb):
        return None
    if governor.relation in ("acomp", "oprd"):  # is unable to sell
        return _chained(tree, verb, known.get(tree.head(governor)), [governor])
    return _chained(tree, verb, known.get(governor), complement_words(tree, governor, before=verb))


def object_control(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann wants Bob to sell the ship": (Ann, wants Bob to sell, the ship)."""
    subjects = _own_subjects(tree, verb)
    if verb.relation not in ("ccomp", "xcomp") or not subjects or not is_small_clause(tree, verb):
        return None
    between = core_phrase(tree, subjects[0], whole_list=True).tokens
    return _chained(tree, verb, known.get(tree.head(verb)), [*tree.children(verb, "mark"), *between])


def prepositional_gerund(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann left without paying the bill": (Ann, left without paying, the bill)."""
    if verb.relation != "pcomp" or _own_subjects(tree, verb):
        return None
    preposition = tree.head(verb)
    link = [preposition, *tree.children(preposition, "advmod")]
    governor = tree.head(preposition)
    if governor in known:
        between = complement_words(tree, governor, before=preposition)
        return _chained(tree, verb, known[governor], [*between, *link], preposition.lemma)
    return _through_noun(tree, verb, governor, known, link, preposition.lemma)


def purpose(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann borrowed money to buy a ship": (Ann, borrowed money to buy, a ship)."""
    if not is_infinitive(tree, verb) or _own_subjects(tree, verb):
        return None
    governor = tree.head(verb)
    if governor in known:
        return _chained(tree, verb, known[governor], complement_words(tree, governor, before=verb))
    return _through_noun(tree, verb, governor, known, [], "to")


def participle(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "The storm hit the coast, killing two people": (The storm, killing, two people)."""
    main = known.get(tree.head(verb))
    if verb.relation != "advcl" or main is None or _own_subjects(tree, verb):
        return None
    return Clause(verb, main.subjects[:MOST_SHARED], stance=main.stance)


def is_small_clause(tree: EnglishTree, verb: Token) -> bool:
    """Whether the verb's subject is really the object of the verb above: "wants Bob to go", "let Bob go"."""
    if verb.index < verb.head or is_finite(tree, verb):
        return False
    return is_infinitive(tree, verb) or not tree.child(verb, "mark")


def _own_subjects(tree: EnglishTree, verb: Token) -> tuple[Token, ...]:
    subjects = tree.children(verb, *labels.SUBJECTS)
    return tuple(members(tree, subjects[-1])) if subjects else ()


def _outer_stance(tree: EnglishTree, verb: Token, known: Known) -> str:
    outer = known.get(tree.head(verb))
    return outer.stance if outer and verb.relation in ("conj", "ccomp") else ""


def _is_active_after_passive(tree: EnglishTree, verb: Token, first: Token) -> bool:
    return verb.tag == "VBD" and tree.child(first, "auxpass") is not None


def _chained(
    tree: EnglishTree, verb: Token, outer: Clause | None, between: list[Token], link: str = ""
) -> Clause | None:
    """The clause of `verb`, whose predicate continues that of `outer` after the words `between`."""
    if outer is None:
        return None
    inherited = (*outer.words(tree), *between)
    if len(inherited) > LONGEST_CHAIN:
        return None
    adjectives = [word.lemma for word in between if word.relation == "acomp"]
    link = link or "to" * is_infinitive(tree, verb)
    key = " ".join([outer.key(tree), *adjectives, *link.split(), ""])
    return Clause(verb, outer.subjects[:MOST_SHARED], inherited, key, stance=outer.stance, antecedent=outer.antecedent)


def _through_noun(
    tree: EnglishTree, verb: Token, noun: Token, known: Known, link: list[Token], link_key: str
) -> Clause | None:
    """Chain across the object that `verb` depends on: "announced plans to build", "called for talks on ending"."""
    between = [*core_phrase(tree, noun).tokens, *link]
    governor = tree.head(noun)
    if noun.relation == "pobj":
        between.append(governor)
        governor = tree.head(governor)
        between += complement_words(tree, governor, before=tree.head(noun))
    elif noun.relation not in labels.OBJECTS:
        return None
    return _chained(tree, verb, known.get(governor), between, link_key)


_RULES: tuple[Callable[[EnglishTree, Token, Known], Clause | None], ...] = (
    relative_clause,
    reduced_relative,
    coordinated_verb,
    control,
    object_control,
    prepositional_gerund,
    purpose,
    participle,
)
