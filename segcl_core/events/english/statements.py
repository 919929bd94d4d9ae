"""English statements: a finite verb with its subject and the words that follow the verb.

The blocks give the subject, the verb group, the time and the place. The object is read from the parse in the order
of the sentence, without remarks between commas and without clauses that are statements themselves.
"""

import re
from collections.abc import Iterator, Sequence

from segcl_core.events.blocks import Element, EventBlock
from segcl_core.events.draft import Draft, Numbered, by_verb, indices, phrase, time_and_place
from segcl_core.events.english.lexicon import (
    NEED_AN_OBJECT,
    PLAIN_SAYING,
    SPEAKERS,
    SPEECH_VERBS,
    SUBJECTS,
    UNCLEAR_PRONOUNS,
    VERBS,
)
from segcl_core.events.event import Flaw
from segcl_core.events.tree import Tree
from segcl_core.parsing.document import Sentence, Token

USUAL_OBJECT = 24  # tokens; a longer object loses its optional parts, the last one first
LONGEST_STATEMENT = 45  # tokens
_COMPLEMENTS = ("dobj", "attr", "acomp", "oprd", "xcomp", "ccomp")
_NOT_FINITE = ("VB", "VBG", "VBN")
_OPEN_ENDINGS = ("IN", "TO", "CC", "DT", "WDT", "WP", "WRB", "POS", "PRP$")
_UNASSERTED = ("if", "as if", "unless", "whether", "lest", "asked")
_THIRD_PERSON = {"am": "is", "are": "is", "were": "was", "have": "has"}
_STOPS = (",", ":", ".")
_SEPARATORS = (",", ":", "-LRB-")  # tags; ":" is also the tag of a dash and a semicolon


def drafts(sentence: Sentence, blocks: Sequence[Numbered], resolved: set[int]) -> list[Draft]:
    """`resolved` holds the tokens that are known to stand for an entity."""
    tree = Tree(sentence)
    found: list[Draft] = []
    holders: dict[int, Draft] = {}  # by token of a predicate or object
    for group in sorted(by_verb(blocks), key=lambda group: group[0][1].predicate.head.index):
        predicate = group[0][1].predicate
        is_dependent = predicate.tokens and not tree.child(predicate.head, *SUBJECTS)
        if is_dependent and predicate.head.relation != "relcl" and (holder := holders.get(predicate.head.index)):
            holder.blocks.extend(group)  # "to sell" in "refused to sell"
            continue
        draft = _draft(tree, group)
        found.append(draft._replace(flaw=_flaw(tree, draft, resolved)))
        if found[-1].flaw != "fragment":
            holders |= dict.fromkeys(indices(draft.predicate, draft.object), draft)
    return found


def in_third_person(predicate: Element) -> str:
    """The predicate of "I" or "we", for use after the speaker's name: "have sold" becomes "has sold"."""
    verb = next((word.text for word in predicate.tokens if word.tag == "VBP" or word.text == "were"), None)
    if verb is None:
        return predicate.text
    regular = re.sub(r"(?<=[^aeiou])y$", "ie", verb) + (
        "es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s"
    )
    return re.sub(rf"\b{re.escape(verb)}", lambda _: _THIRD_PERSON.get(verb, regular), predicate.text, count=1)


def _draft(tree: Tree, group: list[Numbered]) -> Draft:
    main = group[0][1]
    time, place = time_and_place(group)
    if time and _measures_clause(tree, time):
        time = None
    if not main.predicate.tokens:  # the implied "is" of an apposition
        return Draft(group, main.subject, main.predicate, main.object, time, place, "")
    verb = _outer_verb(tree, main)
    subject = _subject(tree, verb, [block for _, block in group])
    time_words = _time_words(tree, time)
    predicate = _verb_group(main, verb, time_words)
    words = _words_after(tree, verb, indices(subject, predicate) | time_words)
    target = phrase(words)
    if main.object and main.object.head.index < verb.index and verb.relation == "relcl" and main.object != time:
        rest = (word for word in words if word.index in indices(main.predicate))  # "the house that Ann lives in"
        parts = [part for part in (phrase(rest), main.object) if part]
        target = Element(" ".join(part.text for part in parts), main.object.tokens, main.object.head, "")
    return Draft(group, subject, predicate, target, time, place, "")


def _measures_clause(tree: Tree, time: Element) -> bool:
    """In "five days after he left", the five days are not when anything happened. "On Monday after he left" is."""
    following = tree.tokens[time.tokens[-1].index + 1 :][:1]
    return time.head.relation != "pobj" and any(word.relation == "mark" for word in following)


def _outer_verb(tree: Tree, block: EventBlock) -> Token:
    """The first verb of a chain: "refused" for the predicate "refused to sell"."""
    verb = word = block.predicate.head
    inside = indices(block.predicate)
    while word.head != word.index and word.head in inside:
        word = tree.head(word)
        verb = word if word.pos in VERBS else verb
    return verb


def _subject(tree: Tree, verb: Token, blocks: Sequence[EventBlock]) -> Element | None:
    """The whole subject: "Ann and Bob", where each has a block, and "people who smoke", not "people"."""
    if there := tree.child(verb, "expl"):
        return phrase([there])
    subject, written = blocks[0].subject, tree.child(verb, *SUBJECTS)
    if subject is None or written is None or written.index not in indices(*(block.subject for block in blocks)):
        return subject
    words = _trimmed(tree.subtree(written, lambda word: not _is_remark(tree, word)))
    if not words or words[0].tag in ("WP$", "WDT") or words[-1].tag in ("WDT", "WP"):  # "whose son", "two of which"
        return subject
    return phrase(words, subject.head)


def _time_words(tree: Tree, time: Element | None) -> set[int]:
    """The time with its preposition, if it depends on a verb and can be taken out of the object."""
    if time is None:
        return set()
    top = tree.head(time.head) if time.head.relation == "pobj" else time.head
    words = {word.index for word in tree.subtree(top) if word.pos != "PUNCT"}
    is_free = tree.head(top).pos in VERBS and top.relation in ("prep", "npadvmod", "advmod")
    is_plain = top.relation != "prep" or top.index in indices(time) or top.lemma in ("in", "on", "at")
    return words if is_free and is_plain and words <= indices(time) | {top.index} else set()


def _verb_group(block: EventBlock, verb: Token, time_words: set[int]) -> Element:
    """The block's predicate, as far as its words follow the verb without a gap."""
    words = [word for word in block.predicate.tokens if word.index <= verb.index and word.index not in time_words]
    words = [word for word in words if word.pos != "PUNCT" and word.relation not in ("prep", "pobj", "expl")] or [verb]
    for word in sorted(block.predicate.tokens, key=lambda word: word.index):
        if word.index == words[-1].index + 1 and word.index not in time_words:
            if word.pos in ("NOUN", "PROPN", "DET", "NUM", "PRON", "PUNCT"):
                break
            words.append(word)
    text = phrase(words).text  # type: ignore[union-attr]
    return Element(text, tuple(words), verb, "", block.predicate.stance)


def _words_after(tree: Tree, verb: Token, taken: set[int]) -> list[Token]:
    def keep(word: Token) -> bool:
        if word.head != verb.index:
            return not _is_remark(tree, word) and not _is_side_clause(tree, word)
        is_apart = word.relation in ("conj", "cc", "parataxis", "dep") or _is_side_clause(tree, word)
        return word.index > verb.index and not is_apart and (_is_result(tree, word) or not _is_remark(tree, word))

    words = [word for word in tree.subtree(verb, keep) if word.index > verb.index and word.index not in taken]
    shown = {word.index for word in words} | taken
    for remark in [child for word in words for child in tree.children(word) if child.index not in shown]:
        if _is_remark(tree, remark) and not _describes_noun(tree, remark):  # what follows is often attached wrongly
            words = [word for word in words if word.index < remark.index]
    for optional in reversed(list(_optional_parts(tree, words))) if len(words) > USUAL_OBJECT else ():
        if len(words) > USUAL_OBJECT:
            dropped = set(tree.subtree(optional))
            words = [word for word in words if word not in dropped]
    return _trimmed(words)


def _optional_parts(tree: Tree, words: Sequence[Token]) -> Iterator[Token]:
    """Phrases that a verb can do without, once it has a complement: "after the vote", "to save money"."""
    for word in words[2:]:
        is_condition = any(mark.lemma in ("if", "unless") for mark in tree.children(word, "mark"))
        is_adjunct = word.relation == "prep" and word.lemma not in ("to", "into", "of", "with", "as", "from", "for")
        follows_complement = tree.head(word).pos in VERBS and word.index > word.head + 2
        if follows_complement and (is_adjunct or word.relation == "advcl") and not is_condition:
            yield word


def _is_result(tree: Tree, word: Token) -> bool:
    """The participle of "exploded, killing five people"."""
    return word.relation == "advcl" and word.tag == "VBG" and not tree.child(word, *SUBJECTS)


def _describes_noun(tree: Tree, remark: Token) -> bool:
    return remark.relation in ("appos", "relcl", "acl") and tree.head(remark).pos in ("NOUN", "PROPN")


def _is_side_clause(tree: Tree, word: Token) -> bool:
    """A clause after "and" or "but" that has its own subject is another statement. A source has its own slot."""
    return (word.relation == "conj" and bool(tree.child(word, *SUBJECTS))) or word.text.lower() == "according"


def _is_remark(tree: Tree, word: Token) -> bool:
    """Whether a word heads a phrase that a comma, a dash or a bracket sets apart."""
    if word.relation not in ("appos", "relcl", "acl", "advcl", "prep", "parataxis", "dep", "npadvmod", "advmod"):
        return False
    if word.index < word.head or any(mark.lemma in ("if", "unless") for mark in tree.children(word, "mark")):
        return False
    first = tree.subtree(word)[0]
    return first.tag in _SEPARATORS or tree.tokens[first.index - 1].tag in _SEPARATORS


def _trimmed(words: list[Token]) -> list[Token]:
    """Without the punctuation and conjunctions that removed words have left behind."""
    for marks in (("``", "''"), ("-LRB-", "-RRB-")):
        places = [i for i, word in enumerate(words) if word.tag in marks]
        if len(places) % 2 or any(
            second == first + 1 for first, second in zip(places[::2], places[1::2], strict=False)
        ):
            words = [word for word in words if word.tag not in marks]
    shown = {word.index for word in words if word.tag not in _STOPS}
    participles = {word.index for word in words[2:] if word.tag == "VBG" and word.relation == "advcl"}
    words = [
        word
        for word in words
        if word.tag not in _STOPS or word.index + 1 in participles or {word.index - 1, word.index + 1} <= shown
    ]
    while words and words[-1].tag in (*_STOPS, "CC"):
        words.pop()
    return words if any(word.pos != "PUNCT" for word in words) else []


def _flaw(tree: Tree, draft: Draft, resolved: set[int]) -> Flaw:
    if draft.subject is None or _is_fragment(tree, draft):
        return "fragment"
    verb = draft.predicate.head
    if draft.predicate.stance in _UNASSERTED or tree.tokens[-1].text == "?" or _is_embedded(tree, draft):
        return "not asserted"
    bare = [word for word in draft.subject.tokens if word == draft.subject.head and len(draft.subject.tokens) <= 2]
    bare += [word for word in draft.object.tokens[:1] if word.relation in ("dobj", "pobj")] if draft.object else []
    reported = [subject for report in tree.children(verb, "ccomp") for subject in tree.children(report, *SUBJECTS)]
    bare += [word for word in reported if word.index > verb.index and word.lemma not in ("he", "she", "they")]
    unclear = [word for word in bare if word.text.lower() in UNCLEAR_PRONOUNS]
    unclear += [word for word in draft.subject.tokens[:1] if word.tag == "PRP$"]
    if draft.object and verb.lemma not in SPEECH_VERBS:
        unclear += [word for word in draft.object.tokens if word.text.lower() in SPEAKERS and word.pos == "PRON"]
    return "pronoun" if any(word.index not in resolved for word in unclear) else ""


def _is_embedded(tree: Tree, draft: Draft) -> bool:
    """Whether the clause is only the content of another word, and names no source: "the view that it failed"."""
    verb = draft.predicate.head
    is_content = verb.relation in ("acl", "pcomp", "csubj") or (verb.relation == "ccomp" and verb.index > verb.head)
    is_marked = draft.blocks[0][1].claimed_by is not None or bool(draft.predicate.stance)
    opens_with_how = tree.subtree(verb)[0].tag in ("WRB", "WP")
    return bool(draft.predicate.tokens) and is_content and (opens_with_how or not is_marked)


def _is_fragment(tree: Tree, draft: Draft) -> bool:
    verb, words = draft.predicate.head, draft.predicate.tokens
    if not words:  # the implied "is" of an apposition
        return False
    shown = indices(draft.subject, draft.predicate, draft.object, draft.time)
    last = (draft.object or draft.predicate).tokens[-1]
    is_plain = not tree.child(verb, "auxpass", "prt")
    reports = tree.children(verb, "ccomp", "xcomp", *(() if verb.lemma in PLAIN_SAYING else ("dobj",)))
    is_generic = verb.relation == "relcl" and draft.subject is not None and draft.subject.tokens[0].tag == "NNS"
    return (
        not any(word.pos in VERBS and word.tag not in _NOT_FINITE for word in words)
        or is_generic  # "areas that rebels control" does not say that rebels control areas in general
        or (draft.subject is not None and draft.subject.head.lemma in ("today", "tonight", "yesterday"))
        or (verb.relation == "relcl" and is_plain and draft.object is None)
        or (verb.lemma == "have" and any(word.pos == "NUM" for word in tree.children(verb, "dobj")))  # of what?
        or any(_is_cut_off(tree, part) for part in (draft.subject, draft.object) if part)
        or len(shown) > LONGEST_STATEMENT
        or (last.tag in _OPEN_ENDINGS and last.relation != "prt")
        or any(_is_missing(tree, child, shown) for child in tree.children(verb, *_COMPLEMENTS))
        or (is_plain and verb.lemma in SPEECH_VERBS and not shown & {word.index for word in reports})
        or (is_plain and last == verb and verb.lemma in NEED_AN_OBJECT)
    )


def _is_cut_off(tree: Tree, part: Element) -> bool:
    """Whether a phrase ends inside a compound, such as "the Iran" of "the Iran–Iraq War", or in "and" and a quote."""
    last = part.tokens[-1]
    following = tree.tokens[last.index + 1 : last.index + 2]
    in_compound = not last.space and any(word.text in "-–/" and not word.space for word in following)
    return in_compound or (last.pos == "PUNCT" and any(word.pos == "CCONJ" for word in part.tokens[-2:]))


def _is_missing(tree: Tree, complement: Token, shown: set[int]) -> bool:
    """The parser also makes the first of two clauses that a comma joins a complement. Only speech verbs need it."""
    is_earlier_clause = complement.relation == "ccomp" and complement.index < complement.head
    if (
        is_earlier_clause
        and tree.head(complement).lemma not in SPEECH_VERBS
        and tree.child(tree.head(complement), *_COMPLEMENTS[:4])
    ):
        return False
    return complement.index not in shown and not (
        complement.tag in ("WDT", "WP") and tree.head(complement).relation == "relcl"
    )
