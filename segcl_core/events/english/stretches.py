"""The words that an English event is quoted in: the fewest that stand alone, and keep all that governs its verb."""

import re
from collections.abc import Iterator

from segcl_core.events.blocks import Flaw, Stretch
from segcl_core.events.english import lexicon
from segcl_core.events.english.clauses import Clause, Known, governing
from segcl_core.events.english.phrases import EnglishTree, is_negative, is_punct
from segcl_core.events.english.sources import source_of
from segcl_core.events.english.stance import conditions, sets_condition
from segcl_core.events.english.verbs import conjunction, is_finite, is_run_on
from segcl_core.events.tree import with_paired_marks
from segcl_core.parsing.document import Token

USUAL_LENGTH = 22  # tokens; a longer quote of a fact ends before "after", "because" and the like
LONGEST = 60  # tokens of a quote in the story
_BOILERPLATE = re.compile(
    r"\bthis (?:article|story|page|site|website|report was)\b|©|copyright|rights reserved|\bclick\b|newsletter"
    r"|cookies|(?:for|to) comment|contributed (?:to this|reporting)|\bwww\.|https?:"
    r"|not supported \w+ (?:this|your) |your browser",
    re.IGNORECASE,
)


def stretch(tree: EnglishTree, clause: Clause, known: Known) -> Stretch:
    if len(tree.tokens) > 2 * LONGEST:  # such a parse is not to be trusted, and the work would grow with its cube
        return Stretch(tree.tokens[0], tree.tokens[-1], "fragment")
    words, found = _clause_words(tree, clause, is_whole=True), source_of(tree, clause.verb, known)
    path = [clause]
    while outer := _needed(tree, path[-1], known, found is not None):
        link = path[-1].verb  # of a verb of speech, and of the first verb of a list, the opening is enough
        words += _clause_words(tree, outer, link.relation != "conj" and not _is_reported(tree, link))
        path.append(outer)
    top = path[-1]
    if top.verb.relation in ("relcl", "acl"):
        words += tree.subtree(tree.head(top.verb), lambda word: word.index < top.verb.head)
    if found:
        listeners = tree.children(found[1], "dobj", "dative") if found[1].lemma in lexicon.NEED_A_LISTENER else []
        words += [found[1], *listeners, *tree.subtree(found[0], lambda word: not _is_remark(tree, word))]
    indices = [word.index for word in words if not is_punct(word)] or [clause.verb.index]
    first, last = min(indices), max(indices)
    while tree.is_joined(last):  # a number or a name is never cut
        last += 1
    while tree.is_joined(first - 1):
        first -= 1
    quoted = with_paired_marks(tree.tokens, first, last)
    return Stretch(quoted[0], quoted[-1], _flaw(tree, path, quoted))


def _needed(tree: EnglishTree, clause: Clause, known: Known, has_source: bool) -> Clause | None:
    """The clause above, if this one takes its subject, its stance or its source from there."""
    verb, outer = clause.verb, governing(tree, clause.verb, known)
    if not outer or verb.relation == "parataxis" or is_run_on(tree, verb):
        return None
    if clause.frame or (has_source and source_of(tree, outer.verb, known)) or clause.inherited:
        return outer
    has_subject = tree.child(verb, *lexicon.SUBJECTS, "expl") and is_finite(tree, verb)
    is_apart = verb.relation == "advcl" or (verb.relation == "conj" and outer.verb.relation in ("ROOT", "advcl"))
    return None if verb.relation in ("relcl", "acl") or (has_subject and is_apart) else outer


def _is_reported(tree: EnglishTree, verb: Token) -> bool:
    return verb.relation == "ccomp" and is_finite(tree, verb) and tree.head(verb).lemma in lexicon.SAYING_VERBS


def _clause_words(tree: EnglishTree, clause: Clause, is_whole: bool) -> list[Token]:
    """The subject, the verb and what frames it; with `is_whole`, also what follows the verb."""
    verb, kept = clause.verb, conditions(tree, clause.verb)
    words = [verb, *(word for condition in kept for word in tree.subtree(condition))]
    for child in tree.children(verb):
        if child.index < verb.index and _opens(tree, child, clause):
            words += tree.subtree(child)
        elif child.relation in (*lexicon.SUBJECTS, "neg", "prt"):  # said Ann
            words += tree.subtree(child, lambda word: not _is_remark(tree, word))
    if not is_whole:
        return words
    following = [word for word in tree.subtree(verb, lambda word: not _is_aside(tree, word)) if word.index > verb.index]
    first = min(word.index for word in words)
    for optional in reversed([*_optional(tree, verb, following)]) if not (clause.stance or clause.negated) else ():
        if following[-1].index - first > USUAL_LENGTH:
            following = [word for word in following if word.index < tree.start(optional)] or following
    while following and (is_punct(following[-1]) or following[-1].relation == "cc"):
        following.pop()
    return [*words, *following]


def _opens(tree: EnglishTree, word: Token, clause: Clause) -> bool:
    """Whether words before the verb belong to its quote. Other clauses and linking words do not."""
    if word.relation == "mark":
        return bool(clause.frame)
    if word.relation in ("advmod", "prep", "npadvmod"):
        is_link = word.lemma in lexicon.LINKING_ADVERBS or word.tag == "WRB" or word.lemma == "despite"
        is_long = len(tree.subtree(word)) > 8 and not any(is_negative(tree, noun) for noun in tree.children(word))
        return bool(clause.stance and word.relation == "prep") or not (is_link or is_long)
    if word.relation == "ccomp":
        return not is_run_on(tree, word) and clause.verb.lemma not in lexicon.SAYING_VERBS
    return word.relation not in ("advcl", "cc", "punct", "parataxis", "dep", "intj", "meta", "conj")


def _is_aside(tree: EnglishTree, word: Token) -> bool:
    """Whether a quote can end before this branch: another clause after "and", or a remark after a comma."""
    head = tree.head(word)
    if word.relation == "conj" and word.pos in lexicon.VERBS:
        is_choice = any(each.lemma in ("or", "nor") for each in conjunction(tree, word))
        is_finished = word.index > head.index + 2 and (is_finite(tree, head) or tree.is_set_off(word))
        return bool(is_finished or tree.child(word, *lexicon.SUBJECTS)) and not is_choice
    if word.relation == "cc" or sets_condition(tree, word) or word.lemma in {*lexicon.LIMITING, *lexicon.HEDGES}:
        return word.relation == "cc"
    is_result = word.relation == "advcl" and word.tag == "VBG" and word.lemma not in lexicon.SPEECH_VERBS
    is_name = word.relation == "appos" and word.pos in ("PROPN", "NUM")
    return _is_remark(tree, word) and not is_result and not is_name


def _is_remark(tree: EnglishTree, word: Token) -> bool:
    """Whether a comma, a dash or a bracket sets a phrase apart from the word before it that it describes."""
    can_be = word.relation in ("appos", "relcl", "acl", "advcl", "prep", "parataxis", "dep", "npadvmod", "advmod")
    return can_be and word.index > word.head and tree.is_set_off(word) and not tree.joins_name(word)


def _optional(tree: EnglishTree, verb: Token, words: list[Token]) -> Iterator[Token]:
    """What only adds a circumstance to a fact: "after the vote", "because it lost", ", raising fears"."""
    for word in words[2:]:
        opener = tree.text_at(tree.start(word))
        is_adjunct = word.relation in ("advcl", "prep") and word.head == verb.index < tree.start(word) - 2
        is_toll = word.tag == "VBG" and any(each.pos == "NUM" for each in tree.subtree(word))  # , killing five
        is_remark = word.relation == "advcl" and tree.is_set_off(word) and not is_toll
        if is_adjunct and (opener in lexicon.CIRCUMSTANCES or is_remark):
            yield word


def _flaw(tree: EnglishTree, path: list[Clause], words: tuple[Token, ...]) -> Flaw:
    """`path` has the event's clause, and those above it that its quote holds."""
    clause, top, verb, last = path[0], path[-1], path[0].verb, words[-1]
    if any(each.verb.relation not in ("ccomp", "conj", "xcomp") for each in path[:-1]):  # the clause above tells it
        return "fragment"
    is_headline = tree.sentence.part == "headline"
    has_subject = top.subjects or tree.child(top.verb, "expl")
    is_tensed = is_finite(tree, top.verb) or top.verb.tag not in ("VBG", *(() if is_headline else ("VBN", "VB")))
    if not has_subject or not is_tensed or top.verb.relation not in ("ROOT", "conj", "advcl", "ccomp", "parataxis"):
        return "fragment" if top.rule != "headline_infinitive" else ""
    opener = tree.tokens[tree.start(top.verb)]
    is_bound = top.verb.relation == "advcl" and opener.lemma in lexicon.TIME_CONJUNCTIONS - {"after"} | {"so", "where"}
    is_inverted = any(noun.index > top.verb.index for noun in top.subjects) and words[0] == top.verb
    if is_bound or is_inverted or any(word.tag == "WDT" for word in words[:2]):  # "when it passed", "in which he won"
        return "fragment"
    if len(words) > LONGEST or (last.tag in ("IN", "TO", "CC", "DT", "WDT", "WP", "POS") and last.relation != "prt"):
        return "fragment"
    complements = tree.children(verb, *lexicon.OBJECTS, "xcomp", "prep", "prt", "auxpass")
    is_report = verb.lemma in lexicon.SAYING_VERBS and (
        verb.relation == "parataxis"
        or any(not is_run_on(tree, report) for report in tree.children(verb, "ccomp"))
        or not tree.child(verb, "xcomp", *() if verb.lemma in lexicon.PLAIN_SAYING else ("dobj", "prep"))
    )
    is_bare = not complements and not tree.child(verb, "ccomp") and verb.lemma in lexicon.NEED_AN_OBJECT
    if is_report or is_bare or len(words) < 3 or _BOILERPLATE.search(tree.sentence.text):
        return "empty"
    is_reported = any(_is_reported(tree, each.verb) for each in path)
    is_content = (
        len(path) > 1 and clause.frame and not clause.inherited and not is_reported
    )  # the clause above tells it
    return "not asserted" if is_content or top.stance == "asked" else ""
