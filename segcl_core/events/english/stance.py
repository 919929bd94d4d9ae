"""Clauses that a sentence mentions without asserting them: conditions, questions, denials and wishes."""

from segcl_core.events.english import lexicon
from segcl_core.events.english.phrases import EnglishTree, is_negative
from segcl_core.events.english.verbs import is_negated, is_small_clause
from segcl_core.parsing.document import Token


def stance(tree: EnglishTree, verb: Token) -> str:
    """A word for why the clause of `verb` is not asserted, such as "if" or "denied"; empty if it is asserted."""
    return _condition(tree, verb) or _question(tree, verb) or _attitude(tree, verb)


def _condition(tree: EnglishTree, verb: Token) -> str:
    """The conjunction of "if Ann sells" or "whether to sell"; "if" for "had Ann sold"."""
    for word in tree.children(verb, "mark"):
        if word.lemma in lexicon.CONDITIONS:
            return "as if" if tree.text_at(word.index - 1) == "as" else word.lemma
    is_inverted = verb.relation == "advcl" and tree.text_at(tree.start(verb)) in ("had", "should", "were")
    return "if" if is_inverted and tree.child(verb, *lexicon.SUBJECTS) else ""


def _question(tree: EnglishTree, verb: Token) -> str:
    return "asked" if any(mark.text == "?" for mark in tree.children(verb, "punct")) else ""


def _attitude(tree: EnglishTree, verb: Token) -> str:
    """The attitude that the governing word expresses to a that-clause: "denied that", "no sign that", "hopes that"."""
    governor = tree.head(verb)
    if verb.relation not in ("ccomp", "acl") or verb.index < verb.head:
        return ""
    if not tree.child(verb, *lexicon.SUBJECTS) or is_small_clause(tree, verb):
        return ""
    if tree.tokens[tree.start(verb)].tag == "WRB":  # "disputes where it landed" still says that it landed
        return ""
    words = [governor, *tree.children(governor, "acomp")]
    if governor.relation in lexicon.OBJECTS:  # denied reports that, is not true that
        governor = tree.head(governor)
        words.append(governor)
    lemmas = [word.lemma for word in words]
    is_reversed = is_negated(tree, governor) or is_negative(tree, governor)
    if lexicon.DENIALS.intersection(lemmas):
        return "" if is_reversed else "denied"
    if is_reversed:
        return "unconfirmed"
    if lexicon.DEMANDS.intersection(lemmas) and verb.tag == "VB" and not tree.child(verb, "aux"):
        return "demanded"
    return next((lexicon.ATTITUDES[lemma] for lemma in lemmas if lemma in lexicon.ATTITUDES), "")
