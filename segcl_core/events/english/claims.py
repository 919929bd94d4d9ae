"""Whether an event is negated or only planned, and who says that it happened."""

from segcl_core.events.blocks import Element
from segcl_core.events.english import lexicon
from segcl_core.events.english.clauses import Clause, Known
from segcl_core.events.english.phrases import EnglishTree, noun_phrase
from segcl_core.parsing.document import Token


def negated(clause: Clause) -> bool:
    """Example: "Ann did not sign", "Ann refused to sign", "Ann denied that she signed"."""
    outer = clause.inherited_key[0].split() if clause.inherited_key else []
    is_refused = not lexicon.REFUSALS.isdisjoint(outer) or any(
        word.lemma == "without" for word in clause.inherited[-1:]
    )
    return clause.negated or clause.stance == "denied" or is_refused != ("not" in outer)


def planned(tree: EnglishTree, clause: Clause) -> bool:
    """Example: "Acme will cut jobs", "Acme plans to cut jobs", and the headline "Acme to cut jobs"."""
    words = clause.words(tree)
    if any(word.tag == "MD" and word.lemma in lexicon.FUTURE_MODALS for word in words):
        return True
    if any(word.lemma == "would" for word in words) and not any(word.lemma == "have" for word in words):
        return clause.verb.relation != "ROOT"  # said that it would cut jobs
    infinitive = next((word for word in words if word.tag == "TO"), None)
    if infinitive is None:
        return any(word.lemma in ("plan", "consider", "propose") for word in clause.inherited)
    before = [word for word in words if word.index < infinitive.index]
    if not before:
        return clause.rule == "headline_infinitive" or clause.verb.relation == "ROOT"
    is_future = tree.text_at(infinitive.index - 1) in ("going", "about", "is", "are")
    return is_future or any(word.lemma in lexicon.PLANS for word in before)


def claimed_by(tree: EnglishTree, verb: Token, known: Known) -> Element | None:
    """Example: "police" in "Police said the ship sank" and in "The ship sank, according to police"."""
    for word in tree.path_to_root(verb):
        reporting = [aside for aside in tree.children(word, "parataxis") if aside != verb]
        if word.relation == "ccomp":
            reporting.append(tree.head(word))
        for other in reporting:
            report = known.get(other)
            if report and other.lemma in lexicon.SAYING_VERBS and report.subjects and report.subject_role == "actor":
                return noun_phrase(tree, report.subjects[0])
        if source := _according_to(tree, word):
            return None if source in tree.path_to_root(verb) else noun_phrase(tree, source)
    return None


def _according_to(tree: EnglishTree, verb: Token) -> Token | None:
    for word in tree.children(verb, "prep"):
        if word.text.lower() == "according" and (to := tree.child(word, "prep")):
            return tree.child(to, "pobj")
    return None
