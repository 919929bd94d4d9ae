"""Who says that an event happened."""

from segcl_core.events.english import lexicon
from segcl_core.events.english.clauses import Known
from segcl_core.events.english.phrases import EnglishTree
from segcl_core.events.english.verbs import is_run_on
from segcl_core.parsing.document import Token


def source_of(tree: EnglishTree, verb: Token, known: Known) -> tuple[Token, Token] | None:
    """The source, and the word that gives it: "police" and "said" in "Police said the ship sank".

    Also "according to police" and "police accused him of sinking it".
    """
    for word in tree.path_to_root(verb):
        if _is_reply(tree, word):
            return None
        governor = tree.head(tree.head(word)) if word.relation == "pcomp" else tree.head(word)
        is_report = word.relation == "ccomp" and not is_run_on(tree, word)
        is_charge = word.relation == "pcomp" and lexicon.BEFORE_GERUND.get(governor.lemma) == "alleged"
        is_charge &= tree.head(word).lemma not in lexicon.CIRCUMSTANCES
        asides = [aside for aside in tree.children(word, "parataxis") if aside not in tree.path_to_root(verb)]
        for other in (*asides, *[governor] * (is_report or is_charge)):
            report = known.get(other)
            if report and (other.lemma in lexicon.SAYING_VERBS or is_charge) and report.doer_role == "actor":
                speakers = [word for word in report.doers[:1] if not tree.is_a(word, lexicon.TIMES)]  # said Tuesday
                return (speakers[0], other) if speakers and not report.negated else None
        for according in (each for each in tree.children(word, "prep") if each.text.lower() == "according"):
            source = tree.child(tree.child(according, "prep") or according, "pobj")
            is_apart = any(mark.text == ";" for mark in tree.tokens[verb.index : according.index])
            return (source, according) if source and source not in tree.path_to_root(verb) and not is_apart else None
    return None


def _is_reply(tree: EnglishTree, verb: Token) -> bool:
    """Example: "denied" in "said it sank, which the navy denied". Within quotation marks, it is still the report."""
    remark = tree.head(verb) if verb.relation == "relcl" and not tree.is_set_off(verb) else verb
    is_remark = remark.relation in ("relcl", "appos", "advcl", "npadvmod") and remark.index > remark.head
    if verb.lemma not in lexicon.REPLYING or not is_remark or not tree.is_set_off(remark):
        return False
    is_quoted = sum(word.text in '"“”' for word in tree.tokens[: verb.index]) % 2 == 1
    return not is_quoted and any(word.lemma != "who" for word in tree.children(verb, *lexicon.SUBJECTS))
