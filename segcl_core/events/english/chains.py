"""Rules for infinitives and gerunds. The predicate keeps the governing verb, so a plan is not shown as a fact."""

from msgspec.structs import replace

from segcl_core.events.english import lexicon
from segcl_core.events.english.arguments import complement_words, core_phrase, is_linking_phrase, read_preposition
from segcl_core.events.english.clauses import Clause, Known
from segcl_core.events.english.phrases import EnglishTree
from segcl_core.events.english.verbs import is_infinitive, is_small_clause, own_subjects, verb_group
from segcl_core.parsing.document import Token

LONGEST_CHAIN = 16  # tokens that a predicate may inherit


def control(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann refused to sell the ship" gives (Ann, refused to sell, the ship). Also covers "seems to"."""
    governor = tree.head(verb)
    if verb.relation != "xcomp" or own_subjects(tree, verb):
        return None
    if governor.relation in ("acomp", "oprd") and (outer := known.get(tree.head(governor))):  # is unable to sell
        degree = [word for word in tree.children(governor, "advmod") if word.lemma in ("too", "enough")]
        is_doer = degree or governor.lemma in lexicon.BEFORE_INFINITIVE  # not in "is hard to sell"
        return _chained(tree, verb, outer, [*degree, governor], None if is_doer else (), is_helper=bool(is_doer))
    if not (outer := known.get(governor)):
        return None
    between = complement_words(tree, governor, before=verb)
    helpers = lexicon.PASSIVE_HELPERS if outer.doer_role == "target" else lexicon.HELPERS
    return _chained(tree, verb, outer, between, _doers(tree, outer, verb), not between and governor.lemma in helpers)


def object_control(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann wants Bob to sell the ship" gives (Ann, wants Bob to sell, the ship)."""
    subject, outer = tree.child(verb, *lexicon.SUBJECTS), known.get(tree.head(verb))
    if verb.relation not in ("ccomp", "xcomp") or not subject or not outer or not is_small_clause(tree, verb):
        return None
    between = core_phrase(tree, subject, whole_list=True).tokens
    return _chained(tree, verb, outer, [*tree.children(verb, "mark"), *between], own_subjects(tree, verb))


def prepositional_gerund(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann left without paying the bill" gives (Ann, left without paying, the bill)."""
    if verb.relation != "pcomp" or own_subjects(tree, verb):
        return None
    preposition = tree.head(verb)
    link, _ = read_preposition(tree, preposition)
    governor = tree.head(preposition)
    if not (outer := known.get(governor)):
        return _through_noun(tree, verb, governor, known, link) or Clause(verb, (), tuple(link))
    if verb.index < governor.index:
        return Clause(verb, outer.doers, tuple(link))
    if preposition.lemma in lexicon.COMPLEMENT_PREPOSITIONS:
        doers = _doers(tree, outer, verb)
    else:  # in "was caught by tracing a call", the subject did not trace it
        is_open = governor.lemma in lexicon.PUNISHING and tree.child(governor, "dobj") and preposition.lemma == "after"
        doers = () if is_open or (preposition.lemma == "by" and outer.doer_role == "target") else None
    return _chained(tree, verb, outer, [*complement_words(tree, governor, before=preposition), *link], doers)


def purpose(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann borrowed money to buy a ship" gives (Ann, borrowed money to buy, a ship)."""
    if not is_infinitive(tree, verb) or own_subjects(tree, verb) or verb.head == verb.index:
        return None
    governor = tree.head(verb)
    if is_linking_phrase(tree, tree.head(governor)):  # in order to
        governor = tree.head(tree.head(governor))
    if not (outer := known.get(governor)):
        return _through_noun(tree, verb, governor, known, []) or Clause(verb, ())
    if verb.index < governor.index:
        return Clause(verb, outer.doers if outer.doer_role == "actor" else ())
    doers = _doers(tree, outer, verb) if governor.lemma in lexicon.ACTING_ON_DOER else None
    is_unnamed = outer.doer_role != "actor" and governor.lemma not in lexicon.BEFORE_INFINITIVE
    return _chained(tree, verb, outer, complement_words(tree, governor, before=verb), () if is_unnamed else doers)


def _doers(tree: EnglishTree, outer: Clause, verb: Token) -> tuple[Token, ...] | None:
    """Who does `verb`: the object of the outer verb ("accused *Bob* of lying"), nobody known, or None for its doers."""
    governor = outer.verb
    after = [noun for word in tree.children(governor, "prep")[:1] for noun in tree.children(word, "pobj")]
    objects = tree.children(governor, "dobj", "dative") or after * (governor.lemma in lexicon.ACTING_ON_DOER)
    objects = [noun for noun in objects if noun.index < verb.index and not tree.is_a(noun, lexicon.TIMES)]
    if not objects or outer.doer_role == "target" or governor.lemma in lexicon.ACTING_AS_DOER:
        return () if outer.doer_role == "other" and tree.child(governor, *lexicon.OBJECTS) else None
    if governor.lemma in lexicon.ACTING_ON_DOER or tree.head(verb).lemma in ("of", "from", "into"):
        return (objects[0],)
    return ()


def _through_noun(tree: EnglishTree, verb: Token, noun: Token, known: Known, link: list[Token]) -> Clause | None:
    """Chain across the object that `verb` depends on: "announced plans to build", "foiled a plot to kidnap"."""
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
    owners = tuple(owner for owner in tree.children(noun, "poss") if owner.pos != "PRON")
    is_own = (governor.lemma in lexicon.OWNING or noun.pos == "ADJ") and not tree.child(noun, "prep")
    is_own |= noun.pos == "ADJ" and noun.lemma in lexicon.BEFORE_GERUND  # is guilty of lying
    return _chained(tree, verb, outer, between, owners or (None if is_own else ()))


def _chained(
    tree: EnglishTree,
    verb: Token,
    outer: Clause,
    between: list[Token],
    doers: tuple[Token, ...] | None,
    is_helper: bool = False,
) -> Clause:
    """The clause of `verb`, whose predicate continues that of `outer` after the words `between`.

    A chain that grows too long loses the words between its verbs, and then all but its first and last verb.
    """
    inherited = [*outer.words(tree), *between]
    if len(inherited) > LONGEST_CHAIN:
        inherited = [word for word in inherited if word.pos in (*lexicon.VERBS, "PART") or word.relation == "neg"]
        inherited += between[-1:] if verb.relation == "pcomp" else []
    if len(inherited) > LONGEST_CHAIN:
        inherited = [*sorted(inherited, key=lambda word: word.index)[:4], *verb_group(tree, outer.verb)]
    others = outer.others if doers is None else doers
    clause = Clause(verb, outer.subjects, tuple(inherited), others=others, antecedent=outer.antecedent)
    helpers = (*outer.own_words(tree), *between)[-LONGEST_CHAIN:]
    return replace(clause, helpers=helpers, negated=outer.negated) if is_helper else clause
