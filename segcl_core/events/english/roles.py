"""Who did it, and to whom: the same answer for an active and a passive sentence."""

from segcl_core.events.english import lexicon
from segcl_core.events.english.arguments import objects_of
from segcl_core.events.english.clauses import Clause
from segcl_core.events.english.complements import Complement
from segcl_core.events.english.phrases import EnglishTree
from segcl_core.events.english.verbs import may_be_passive
from segcl_core.events.role import Role
from segcl_core.parsing.document import Token


def doer_role(tree: EnglishTree, clause: Clause) -> Role:
    """Example: Ann is the actor of "Ann sued Bob", the target of "Ann was sued", and neither in "Ann is a pilot"."""
    verb = clause.verb
    if is_passive(tree, clause):
        return "target"
    is_state = verb.lemma in lexicon.COPULAS and not tree.child(verb, "dobj")
    return "other" if is_state or may_be_passive(tree, verb) else "actor"


def is_passive(tree: EnglishTree, clause: Clause) -> bool:
    """Example: "was killed", "got killed", "a man killed by police", and the headline "Five killed in crash"."""
    verb = clause.verb
    if tree.child(verb, "agent"):
        return True
    if verb.tag not in ("VBN", "VBD"):
        return verb.tag != "VBG" and tree.child(verb, "auxpass") is not None
    auxiliaries = tree.children(verb, *lexicon.AUXILIARIES)
    auxiliaries = auxiliaries or [word for word in clause.shared if word.relation in lexicon.AUXILIARIES]
    if auxiliaries:
        return any(word.relation == "auxpass" or word.lemma in ("be", "get") for word in auxiliaries)
    if verb.lemma in lexicon.NEED_A_LISTENER and any(said.index < verb.index for said in tree.children(verb, "ccomp")):
        return not tree.child(verb, "dobj", "dative", "npadvmod", "prep")
    if tree.child(verb, "dobj", "ccomp") or clause.antecedent or _shares_object(tree, verb):
        return False
    is_participle = verb.tag == "VBN" and verb.relation in ("acl", "advcl", "xcomp", "ccomp", "oprd")
    is_participle |= (
        verb.tag == "VBN"
        and verb.lemma not in lexicon.NEVER_PASSIVE
        and not clause.rule
        and tree.sentence.part == "headline"
    )
    return is_participle or verb.lemma in lexicon.ALWAYS_TRANSITIVE


def object_role(tree: EnglishTree, clause: Clause, complement: Complement) -> Role:
    """Example: Bob is the target of "Ann sued Bob" and "Ann fired at Bob", and the actor of "Ann was sued by Bob"."""
    noun = complement.object.head
    last = complement.link[-1] if complement.link else None
    if clause.verb.lemma in lexicon.NEED_AN_OBJECT and noun.tag == "NN" and noun.index == clause.verb.index + 1:
        return "other"  # took place, made sense
    if last is None or (last.pos != "ADP" and last.relation not in ("prep", "agent")):
        is_acted_on = _list_head(tree, noun).relation not in ("attr", "acomp", "oprd", "npadvmod", "advmod", "ccomp")
        return "target" if (is_acted_on or noun == clause.antecedent) and clause.doer_role != "other" else "other"
    if tree.is_a(noun, lexicon.TIMES):
        return "other"
    if last.lemma == "by" and clause.doer_role == "target":
        is_second = any(word.lemma == "by" for word in complement.link[:-1])  # was eased by cuts by Japan
        return "other" if is_second or tree.is_a(noun, lexicon.AMOUNTS) else "actor"
    is_next = len(complement.link) == 1 and last.head == clause.verb.index and not objects_of(tree, clause.verb)
    is_against = last.lemma == "against" and clause.verb.lemma not in lexicon.UNWILLED  # rose 4% against 3%
    is_aimed = is_against or (is_next and (clause.verb.lemma, last.lemma) in lexicon.PREPOSITIONAL_VERBS)
    return "target" if is_aimed and clause.doer_role == "actor" else "other"


def _shares_object(tree: EnglishTree, verb: Token) -> bool:
    """Whether the next verb's object is also this verb's: "shot and killed a man"."""
    following = tree.child(verb, "conj")
    return following is not None and following.index - verb.index <= 2 and tree.child(following, "dobj") is not None


def _list_head(tree: EnglishTree, noun: Token) -> Token:
    while noun.relation in ("conj", "appos") and noun.head != noun.index:
        noun = tree.head(noun)
    return noun
