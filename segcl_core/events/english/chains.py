"""Rules for infinitives and gerunds. The predicate keeps the governing verb, so a plan is not shown as a fact."""

from dataclasses import replace

from segcl_core.events.english import lexicon
from segcl_core.events.english.arguments import complement_words, core_phrase, is_linking_phrase, read_preposition
from segcl_core.events.english.clauses import Clause, Known
from segcl_core.events.english.phrases import EnglishTree
from segcl_core.events.english.verbs import is_infinitive, is_small_clause, own_subjects, verb_group, verb_key
from segcl_core.parsing.document import Token

LONGEST_CHAIN = 16  # tokens that a predicate may inherit


def control(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann refused to sell the ship" gives (Ann, refused to sell, the ship). Also covers "seems to"."""
    governor = tree.head(verb)
    if verb.relation != "xcomp" or own_subjects(tree, verb):
        return None
    if governor.relation in ("acomp", "oprd") and (outer := known.get(tree.head(governor))):  # is unable to sell
        return _chained(tree, verb, outer, [governor], (_outer_key(outer, governor.lemma), _to(tree, verb)))
    if outer := known.get(governor):
        return _controlled(tree, verb, outer, complement_words(tree, governor, before=verb))
    return None


def object_control(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann wants Bob to sell the ship" gives (Ann, wants Bob to sell, the ship)."""
    subject, outer = tree.child(verb, *lexicon.SUBJECTS), known.get(tree.head(verb))
    if verb.relation not in ("ccomp", "xcomp") or not subject or not outer or not is_small_clause(tree, verb):
        return None
    between = core_phrase(tree, subject, whole_list=True).tokens
    return _controlled(tree, verb, outer, [*tree.children(verb, "mark"), *between])


def prepositional_gerund(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann left without paying the bill" gives (Ann, left without paying, the bill)."""
    if verb.relation != "pcomp" or own_subjects(tree, verb):
        return None
    preposition = tree.head(verb)
    link, _ = read_preposition(tree, preposition)
    link_key = " ".join(word.lemma for word in link)
    governor = tree.head(preposition)
    if outer := known.get(governor):
        key: tuple[str, ...] = (link_key,)
        if link_key in lexicon.COMPLEMENT_PREPOSITIONS:
            key = (_outer_key(outer, verb_key(tree, governor)), link_key)
        elif link_key in lexicon.FACTUAL_PREPOSITIONS and not outer.negated:
            key = ()
        if verb.index < governor.index:
            return Clause(verb, outer.subjects, tuple(link), key, stance=outer.stance)
        return _chained(tree, verb, outer, [*complement_words(tree, governor, before=preposition), *link], key)
    return _through_noun(tree, verb, governor, known, link) or Clause(verb, (), tuple(link), (link_key,))


def purpose(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann borrowed money to buy a ship" gives (Ann, borrowed money to buy, a ship)."""
    if not is_infinitive(tree, verb) or own_subjects(tree, verb) or verb.head == verb.index:
        return None
    governor = tree.head(verb)
    if is_linking_phrase(tree, tree.head(governor)):  # in order to
        governor = tree.head(tree.head(governor))
    outer = known.get(governor)
    if outer is None:
        return _through_noun(tree, verb, governor, known, []) or Clause(verb, (), inherited_key=("to",))
    if verb.index < governor.index:
        return Clause(verb, outer.subjects, inherited_key=("to",), stance=outer.stance)
    return _chained(tree, verb, outer, complement_words(tree, governor, before=verb), ("to",))


def _controlled(tree: EnglishTree, verb: Token, outer: Clause, between: list[Token]) -> Clause:
    adjective = tree.child(outer.verb, "acomp")  # it is illegal to sell
    outer_key = adjective.lemma if adjective else verb_key(tree, outer.verb)
    if outer_key in lexicon.LIGHT_VERBS and not between:
        return replace(_chained(tree, verb, outer, [], outer.inherited_key), negated=outer.negated)
    return _chained(tree, verb, outer, between, (_outer_key(outer, outer_key), _to(tree, verb)))


def _through_noun(tree: EnglishTree, verb: Token, noun: Token, known: Known, link: list[Token]) -> Clause | None:
    """Chain across the object that `verb` depends on: "announced plans to build", "called for talks on ending"."""
    between = [*core_phrase(tree, noun, without=link).tokens, *link]
    governor = tree.head(noun)
    if noun.relation == "pobj":
        preposition, governor = governor, tree.head(governor)
        between += [*complement_words(tree, governor, before=preposition), *read_preposition(tree, preposition)[0]]
    elif noun.relation not in lexicon.OBJECTS:
        return None
    outer = known.get(governor)
    if outer is None or noun.index < governor.index:
        return None
    link_key = " ".join(word.lemma for word in link) or "to"
    return _chained(tree, verb, outer, between, (_outer_key(outer, noun.lemma), link_key))


def _chained(tree: EnglishTree, verb: Token, outer: Clause, between: list[Token], key: tuple[str, ...]) -> Clause:
    """The clause of `verb`, whose predicate continues that of `outer` after the words `between`.

    A chain that grows too long loses the words between its verbs, and then all but its first and last verb.
    """
    words = outer.words(tree)
    inherited = [*words, *between]
    if len(inherited) > LONGEST_CHAIN:
        inherited = [word for word in inherited if word.pos in (*lexicon.VERBS, "PART") or word.relation == "neg"]
        inherited += between[-1:] if verb.relation == "pcomp" else []
    if len(inherited) > LONGEST_CHAIN:
        inherited = [*sorted(inherited, key=lambda word: word.index)[:4], *verb_group(tree, outer.verb)]
    return Clause(verb, outer.subjects, tuple(inherited), key, stance=outer.stance, antecedent=outer.antecedent)


def _outer_key(outer: Clause, word: str) -> str:
    return f"not {word}" if outer.negated else word


def _to(tree: EnglishTree, verb: Token) -> str:
    return "to" if is_infinitive(tree, verb) else ""
