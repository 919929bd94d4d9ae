"""Verb groups: a verb with its auxiliaries, negation, adverbs and particle."""

from segcl_core.events.english import lexicon
from segcl_core.events.english.phrases import EnglishTree, is_negative, is_punct, members, neither
from segcl_core.parsing.document import Token

LONGEST_GROUP = 10  # words in a verb group


def is_verb(tree: EnglishTree, token: Token) -> bool:
    """Whether `token` heads a clause. A word with a subject can be a verb even if its tag says otherwise."""
    if is_punct(token) or token.relation in lexicon.AUXILIARIES:
        return False
    if tree.child(token, *lexicon.SUBJECTS):
        return token.pos not in lexicon.NOUNS or bool(tree.child(token, *lexicon.OBJECTS, "prep", "aux", "det"))
    is_in_compound = tree.joins_name(token) or tree.is_hyphen(token.index + 1)
    return token.pos in lexicon.VERBS and token.relation in lexicon.CLAUSES and not is_in_compound


def is_infinitive(tree: EnglishTree, verb: Token) -> bool:
    return any(word.lemma == "to" for word in tree.children(verb, "aux"))


def is_finite(tree: EnglishTree, verb: Token) -> bool:
    return any(word.tag in lexicon.FINITE_TAGS for word in [verb, *tree.children(verb, *lexicon.AUXILIARIES)])


def verb_group(tree: EnglishTree, verb: Token) -> list[Token]:
    """The words of the predicate, without its objects and prepositions: "has not formally given up"."""
    words = [verb, *negations(tree, verb), *tree.children(verb, *lexicon.AUXILIARIES, "prt", "expl")]
    words += [word for word in tree.children(verb, "advmod") if _is_part_of_verb(tree, word)]
    for noun in tree.children(verb, *lexicon.SUBJECTS, *lexicon.OBJECTS):
        words += neither(tree, noun)
    return words[:LONGEST_GROUP]


def _is_part_of_verb(tree: EnglishTree, adverb: Token) -> bool:
    if adverb.lemma in lexicon.HEDGES:
        return True
    if adverb.lemma in lexicon.LINKING_ADVERBS | lexicon.FOCUS_WORDS or adverb.tag == "WRB" or tree.children(adverb):
        return False
    is_predicative = tree.head(adverb).lemma == "be" and not tree.child(tree.head(adverb), *lexicon.OBJECTS)
    if adverb.index < adverb.head:
        return not adverb.is_stop and adverb.head - adverb.index <= 2
    return is_predicative or (adverb.index == adverb.head + 1) or not adverb.is_stop


def hedges(tree: EnglishTree, verb: Token) -> list[Token]:
    """The adverbs that make `verb` less than certain: "allegedly", "almost"."""
    return [word for word in tree.children(verb, "advmod") if word.lemma in lexicon.HEDGES]


def negations(tree: EnglishTree, verb: Token) -> list[Token]:
    """The words that negate `verb`: "not", "never", "no longer", "neither". "Not only" is no negation."""
    found = []
    for governor in [verb, *tree.children(verb, *lexicon.AUXILIARIES)]:
        for word in tree.children(governor, "neg", "advmod", "preconj"):
            group = [word, *tree.children(word, "neg", "advmod", "det")]
            is_negator = word.relation == "neg" or any(part.lemma in lexicon.NEGATIVE_ADVERBS for part in group)
            last = max(part.index for part in group)
            is_either_way = tree.text_at(last - 2) == "whether"  # whether or not
            if is_negator and not is_either_way and not {tree.text_at(last), tree.text_at(last + 1)} & {"only", "just"}:
                found += group
    openers = tree.children(verb, "cc")
    found += [word for word in openers if word.lemma in ("neither", "nor") and word.index < verb.index]
    if verb.lemma == "have" and tree.text_at(verb.index + 1) == "yet":  # has yet to sell
        found.append(tree.tokens[verb.index + 1])
    if verb.relation == "conj":
        found += [word for word in conjunction(tree, verb) if word.lemma == "nor"]
    return found


def conjunction(tree: EnglishTree, verb: Token) -> list[Token]:
    """The "and", "or" or "but" between a coordinated verb and the one before it, if there is one."""
    return [word for word in tree.children(tree.head(verb), "cc") if verb.head < word.index < verb.index][-1:]


def may_be_passive(tree: EnglishTree, verb: Token) -> bool:
    """Whether a verb after "and" could share a reported "be": "said that it would be in a trust and voted"."""
    if verb.relation != "conj" or verb.tag not in ("VBD", "VBN") or verb.text.lower() in lexicon.PAST_ONLY:
        return False
    if tree.child(verb, *lexicon.SUBJECTS, *lexicon.AUXILIARIES, "dobj", "ccomp", "xcomp") or tree.is_set_off(verb):
        return False
    reports = [word for word in tree.children(tree.head(verb), "ccomp") if verb.head < word.index < verb.index]
    words = [word for report in reports for word in (report, *tree.children(report, "auxpass"))]
    return verb.lemma not in lexicon.NEVER_PASSIVE and any(word.text == "be" for word in words)


def is_after_but(tree: EnglishTree, verb: Token) -> bool:
    return any(word.lemma in ("but", "yet") for word in conjunction(tree, verb))


def is_negated(tree: EnglishTree, verb: Token) -> bool:
    """Whether an adverb, or a negative subject or object, negates `verb`."""
    nouns = tree.children(verb, *lexicon.SUBJECTS, "dobj", "attr")
    return bool(negations(tree, verb)) or any(is_negative(tree, noun) for noun in nouns)


def verb_key(tree: EnglishTree, verb: Token) -> str:
    """The lemma with its particle: "take over"."""
    return " ".join(word.lemma for word in [verb, *tree.children(verb, "prt")[:2]])


def is_small_clause(tree: EnglishTree, verb: Token) -> bool:
    """Whether the verb's subject is really the object of the verb above: "wants Bob to go", "let Bob go"."""
    if verb.index < verb.head or is_finite(tree, verb):
        return False
    return is_infinitive(tree, verb) or not (tree.child(verb, "mark") or tree.head(verb).lemma in lexicon.SAYING_VERBS)


def is_run_on(tree: EnglishTree, verb: Token) -> bool:
    """Parsers make the first of two clauses that a comma or a semicolon joins a complement of the second."""
    governor = tree.head(verb)
    if verb.relation != "ccomp" or verb.index > governor.index:
        return False
    is_parted = any(word.text == ";" and verb.index < word.index < governor.index for word in tree.children(governor))
    has_own = any(word.index > governor.index for word in tree.children(governor, "ccomp", *lexicon.OBJECTS))
    is_speech = governor.lemma in lexicon.SPEECH_VERBS or governor.lemma in lexicon.BEFORE_CLAUSE
    return is_parted or not is_speech or (has_own and governor.lemma not in lexicon.PLAIN_SAYING)


def own_subjects(tree: EnglishTree, verb: Token) -> tuple[Token, ...]:
    """The heads of the subjects that depend on `verb` itself."""
    subjects = tree.children(verb, *lexicon.SUBJECTS)
    return tuple(members(tree, subjects[-1])) if subjects else ()
