"""Verb groups: a verb with its auxiliaries, negation, adverbs and particle."""

from segcl_core.events.english import labels
from segcl_core.events.english.phrases import EnglishTree, is_mark, is_negative, neither
from segcl_core.parsing.document import Token


def is_verb(tree: EnglishTree, token: Token) -> bool:
    """Whether `token` heads a clause. A word with a subject does, however it is tagged."""
    if is_mark(token) or token.relation in labels.AUXILIARIES:
        return False
    if tree.child(token, *labels.SUBJECTS):
        return True
    return token.pos in labels.VERBS and token.relation in labels.CLAUSES and not tree.joins_name(token)


def is_infinitive(tree: EnglishTree, verb: Token) -> bool:
    return any(word.lemma == "to" for word in tree.children(verb, "aux"))


def is_finite(tree: EnglishTree, verb: Token) -> bool:
    return any(word.tag in labels.FINITE_TAGS for word in [verb, *tree.children(verb, *labels.AUXILIARIES)])


def verb_group(tree: EnglishTree, verb: Token) -> list[Token]:
    """Example: "has not yet formally given up": every word of the predicate but its objects and prepositions."""
    words = [verb, *tree.children(verb, *labels.AUXILIARIES, "prt", "expl"), *negations(tree, verb)]
    words += [word for word in tree.children(verb, "advmod") if _is_part_of_verb(tree, word)]
    if tree.text_at(verb.index - 1) == "-" and verb.index > 1 and not tree.tokens[verb.index - 1].space:
        words.append(tree.tokens[verb.index - 2])  # re-elected
    for noun in tree.children(verb, *labels.SUBJECTS, *labels.OBJECTS):
        words += neither(tree, noun)
    return words


def _is_part_of_verb(tree: EnglishTree, adverb: Token) -> bool:
    if adverb.lemma in labels.HEDGES:
        return True
    if adverb.lemma in labels.LINKING_ADVERBS or adverb.tag == "WRB" or tree.children(adverb):
        return False
    return adverb.index == adverb.head + 1 or not adverb.is_stop


def negations(tree: EnglishTree, verb: Token) -> list[Token]:
    """The words that negate `verb`: "not", "never", "no longer", "neither". "Not only" does not."""
    found = []
    for governor in [verb, *tree.children(verb, *labels.AUXILIARIES)]:
        for word in tree.children(governor, "neg", "advmod", "preconj"):
            group = [word, *tree.children(word, "neg", "advmod", "det")]
            is_negator = word.relation == "neg" or any(part.lemma in labels.NEGATIVE_ADVERBS for part in group)
            last = max(part.index for part in group)
            if is_negator and not {tree.text_at(last), tree.text_at(last + 1)} & {"only", "just"}:
                found += group
    found += [word for word in tree.children(verb, "cc") if word.lemma == "nor" and word.index < verb.index]
    if verb.relation == "conj":
        found += [word for word in conjunction(tree, verb) if word.lemma == "nor"]
    return found


def conjunction(tree: EnglishTree, verb: Token) -> list[Token]:
    """The "and", "or" or "but" between a coordinated verb and the one before it, if there is one."""
    return [word for word in tree.children(tree.head(verb), "cc") if verb.head < word.index < verb.index][-1:]


def is_negated(tree: EnglishTree, verb: Token) -> bool:
    """Whether an adverb, or a negative subject or object, negates `verb`."""
    nouns = tree.children(verb, *labels.SUBJECTS, "dobj", "attr")
    return bool(negations(tree, verb)) or any(is_negative(tree, noun) for noun in nouns)


def verb_key(tree: EnglishTree, verb: Token) -> str:
    """Example: "take over": the lemma with its particle."""
    return " ".join(word.lemma for word in [verb, *tree.children(verb, "prt")])


def stance(tree: EnglishTree, verb: Token) -> str:
    """A word for why the clause of `verb` is not asserted, such as "if" or "denied"; empty if it is asserted."""
    for word in tree.children(verb, "mark"):
        if word.lemma in labels.CONDITIONS:
            return "as if" if tree.text_at(word.index - 1) == "as" else word.lemma
    if verb.relation not in ("ccomp", "acl") or not tree.child(verb, *labels.SUBJECTS):
        return ""
    governor = tree.head(verb)
    if verb.relation == "acl":  # denied reports that ...
        if is_negative(tree, governor):
            return "unconfirmed"
        governor = tree.head(governor)
    elif verb.index < governor.index and not is_infinitive(tree, verb):
        return ""
    words = {word.lemma for word in [governor, *tree.children(governor, "acomp")]}
    negated = is_negated(tree, governor)
    if words & labels.DENIALS:
        return "" if negated else "denied"
    if words & labels.WISHES and verb.tag == "VB" and not tree.child(verb, "aux"):
        return "wished"
    return "unconfirmed" if negated and "doubt" not in {word.lemma for word in tree.children(governor)} else ""
