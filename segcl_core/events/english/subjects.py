"""Rules for verbs that take their subject from a noun or from another verb."""

from msgspec.structs import replace

from segcl_core.events.english import lexicon
from segcl_core.events.english.arguments import is_relative_pronoun
from segcl_core.events.english.clauses import MOST_SHARED, Clause, Known
from segcl_core.events.english.nominal import name_and_role
from segcl_core.events.english.phrases import EnglishTree, is_negative, members
from segcl_core.events.english.verbs import (
    LONGEST_GROUP,
    conjunction,
    hedges,
    is_after_but,
    is_finite,
    is_infinitive,
    negations,
    own_subjects,
)
from segcl_core.parsing.document import Token

_SAME_FORM = (("VBD", "VBN"), ("VBN", "VBD"), ("VBP", "VB"), ("VB", "VBP"))  # tags that taggers confuse


def relative_clause(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann met the pilot who landed the jet" gives (the pilot, landed, the jet)."""
    focus = _cleft_focus(tree, verb) or _reported_subject(tree, verb)
    if (verb.relation != "relcl" and not focus) or is_infinitive(tree, verb):
        return None
    noun = focus or _antecedent(tree, verb)
    subjects = own_subjects(tree, verb)
    if not subjects or subjects[0].text.lower() in lexicon.RELATIVE_PRONOUNS:
        return Clause(verb, (noun,))
    return Clause(verb, subjects, antecedent=noun)


def reduced_relative(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "A bridge built by the army collapsed" gives (A bridge, built by, the army)."""
    if verb.relation != "acl" or is_infinitive(tree, verb) or own_subjects(tree, verb):
        return None
    return Clause(verb, (_antecedent(tree, verb),))


def headline_infinitive(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Acme to buy Zenith" gives (Acme, to buy, Zenith)."""
    noun = tree.head(verb)
    if not is_infinitive(tree, verb) or own_subjects(tree, verb) or noun is verb or noun in known:
        return None
    first = tree.head(noun) if noun.relation == "conj" else noun
    if noun.pos not in lexicon.NOUNS or first.relation not in ("ROOT", "appos", "dep"):
        return None
    return Clause(verb, tuple(members(tree, first)))


def participle(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "The storm hit the coast, killing two people" gives (The storm, killing, two people)."""
    main = known.get(tree.head(verb))
    if verb.relation != "advcl" or main is None or own_subjects(tree, verb):
        return None
    has_report = main.verb.relation == "parataxis" or tree.child(main.verb, "ccomp")
    if has_report and main.verb.lemma in lexicon.SAYING_VERBS and verb.lemma not in lexicon.SPEAKERS_ACTS:
        return Clause(verb, ())  # it sank, police said, killing two
    return Clause(verb, main.doers[:MOST_SHARED])


def coordinated_verb(tree: EnglishTree, verb: Token, known: Known) -> Clause | None:
    """Example: "Ann did not buy ships or sell cars" gives (Ann, did not sell, cars)."""
    first = known.get(tree.head(verb))
    if verb.relation != "conj" or first is None or own_subjects(tree, verb):
        return None
    is_nobody = any(_is_nobody(tree, subject) for subject in first.subjects[:1])
    clause = replace(first, verb=verb, subjects=first.subjects[:MOST_SHARED], negated=is_nobody)
    if is_infinitive(tree, verb):
        return replace(clause, shared=())
    if _has_own_tense(tree, verb, first):
        return replace(clause, inherited=(), helpers=(), others=None, shared=())
    auxiliaries, negation = _shared_words(tree, verb, first)
    doubts = [word for word in [*first.shared, *hedges(tree, first.verb)] if word.lemma in lexicon.HEDGES]
    if is_after_but(tree, verb):  # nearly fell, but won
        doubts = [word for word in doubts if lexicon.HEDGES[word.lemma] != "denied"]
    shared = (*negation, *doubts, *auxiliaries)[:LONGEST_GROUP]
    return replace(clause, shared=shared, negated=is_nobody or bool(negation))


def _shared_words(tree: EnglishTree, verb: Token, first: Clause) -> tuple[list[Token], list[Token]]:
    """The auxiliaries and the negation of the verb before that also hold for `verb`."""
    # The first verb may itself share auxiliaries and a negation with a still earlier one.
    auxiliaries = [word for word in first.shared if word.relation in lexicon.AUXILIARIES]
    negation = [word for word in first.shared if word not in auxiliaries and word.lemma not in lexicon.HEDGES]
    auxiliaries += tree.children(first.verb, *lexicon.AUXILIARIES)
    negation += negations(tree, first.verb)
    if tree.child(verb, *lexicon.AUXILIARIES) or verb.tag == "VB":  # may sell or be sold; may be sold or close
        auxiliaries = [word for word in auxiliaries if word.tag in ("MD", "TO") or word.lemma == "do"]
    joined_by = {word.lemma for word in conjunction(tree, verb)}
    is_own = "and" in joined_by and not auxiliaries  # never smoked and lived long
    if is_own or is_after_but(tree, verb) or negations(tree, verb):
        negation = []
        auxiliaries = [word for word in auxiliaries if word.lemma != "do"]
    return auxiliaries, negation


def _has_own_tense(tree: EnglishTree, verb: Token, first: Clause) -> bool:
    """Whether a coordinated verb has its own tense. If so, it shares only the subject."""
    if not is_finite(tree, verb):
        return False
    if tree.child(verb, *lexicon.AUXILIARIES):
        return True
    if first.verb.tag == "VBN" and verb.text.lower() in lexicon.PAST_ONLY:
        return True  # was founded and grew
    if tree.child(first.verb, "auxpass") and (tree.child(verb, "dobj") or verb.lemma in lexicon.NEVER_PASSIVE):
        return True  # was hired and sold ships
    return verb.tag != first.verb.tag and (verb.tag, first.verb.tag) not in _SAME_FORM


def _is_nobody(tree: EnglishTree, subject: Token) -> bool:
    return subject.relation in lexicon.SUBJECTS and is_negative(tree, subject)


def _reported_subject(tree: EnglishTree, verb: Token) -> Token | None:
    """The "man" of "the man who police say stabbed the guard"."""
    saying = tree.head(verb)
    if verb.relation != "ccomp" or saying.relation != "relcl" or not is_finite(tree, verb) or tree.child(verb, "expl"):
        return None
    if tree.head(saying).relation == "pobj" and tree.is_set_off(saying):  # it may be about an earlier noun
        return None
    lacks_own, lacks_source = (all(map(is_relative_pronoun, own_subjects(tree, each))) for each in (verb, saying))
    return _antecedent(tree, saying) if lacks_own and not lacks_source else None


def _cleft_focus(tree: EnglishTree, verb: Token) -> Token | None:
    """The "Ann" of "It was Ann that sued Bob". Parsers attach such a clause to "was", and not to the noun."""
    copula = tree.head(verb)
    focus = tree.child(copula, "attr")
    has_it = any(subject.lemma == "it" for subject in tree.children(copula, "nsubj"))
    if verb.relation != "ccomp" or copula.lemma != "be" or not has_it or focus is None:
        return None
    is_definite = focus.pos == "PROPN" or focus.tag == "NNS" or tree.text_at(tree.start(focus)) == "the"  # not "a pity"
    return focus if is_definite and tree.text_at(tree.start(verb)) in lexicon.RELATIVE_PRONOUNS else None


def _antecedent(tree: EnglishTree, verb: Token) -> Token:
    """The noun that a relative clause describes; in "Ann, a pilot who ...", the name."""
    noun = tree.head(verb)
    pair = name_and_role(tree, noun)
    return pair[0] if pair else noun
