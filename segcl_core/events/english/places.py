"""Find the phrases of an English sentence that say where something happens."""

from collections.abc import Iterator, Sequence

from segcl_core.events.circumstances import Circumstance
from segcl_core.events.english import lexicon
from segcl_core.events.english.clauses import Known
from segcl_core.events.english.lexicon import (
    BEFORE_DIRECTION,
    DIRECTING,
    DIRECTIONS,
    DISTANCES,
    LOCATING,
    LOCATION_NOUNS,
    MOTION_VERBS,
    RAIDS,
    REACHING_VERBS,
    ROUTES,
)
from segcl_core.events.english.phrases import EnglishTree, noun_phrase
from segcl_core.events.english.times import attached
from segcl_core.parsing.document import Token

NAMED_PLACES = ("GPE", "LOC", "FAC")
_TOPICAL = lexicon.DISCUSSING | lexicon.FORESEEING | lexicon.PUNISHING  # "was jailed for a theft in Leeds"


def place_phrases(tree: EnglishTree, known: Known, times: Sequence[Circumstance]) -> Iterator[Circumstance]:
    """The sentence's places. Places that follow each other are one phrase: "at a store, near the river"."""
    timed = {word for time in times for word in time.element.tokens}
    places: list[tuple[Token, list[Token]]] = []
    for noun in tree.tokens:
        if noun in timed or (places and noun in places[-1][1]):
            continue
        words = measured_place(tree, noun) or place_after_preposition(tree, noun) or place_reached(tree, noun)
        words = [word for word in words if not any(noun.index < time.index <= word.index for time in timed)]
        if words and places and _continues(tree, places[-1][1][-1], words[0]):
            places[-1][1].extend(tree.tokens[places[-1][1][-1].index + 1 : words[-1].index + 1])
        elif words:
            places.append((noun, words))
    return filter(None, (attached(tree, known, noun, words, _TOPICAL) for noun, words in places))


def place_after_preposition(tree: EnglishTree, noun: Token) -> list[Token]:
    """Example: "a store in Leeds" in "A fire broke out at a store in Leeds". "Paid to Peru" names no place."""
    preposition = tree.head(noun)
    if noun.relation != "pobj" or not _is_place(tree, noun):
        return []
    governor = tree.head(preposition)
    is_term = tree.is_a(governor, lexicon.TIMES) or governor.lemma in ("life", "sentence", "term")
    if is_term and noun.pos == "NOUN" and not tree.child(noun, "det"):  # six years in prison
        return []
    is_aimed = preposition.lemma == "on" or (governor.lemma, preposition.lemma) in lexicon.PREPOSITIONAL_VERBS
    if is_aimed and tree.is_a(noun, ("GPE",)):
        return []  # tariffs on China; fired at Israel
    is_directed = preposition.lemma in DIRECTING and governor.lemma in MOTION_VERBS and governor.pos != "NOUN"
    is_between = preposition.lemma == "between" and (governor.lemma in ROUTES or _is_place(tree, governor))
    is_scene = preposition.lemma == "of" and governor.lemma in RAIDS
    return _whole_place(tree, noun) if preposition.lemma in LOCATING or is_directed or is_between or is_scene else []


def place_reached(tree: EnglishTree, noun: Token) -> list[Token]:
    """Example: "southern Iran" in "An earthquake hit southern Iran"."""
    is_idiom = noun.tag == "NN" and not tree.children(noun)  # leave office
    is_reached = noun.relation == "dobj" and not is_idiom and tree.head(noun).lemma in REACHING_VERBS
    return _whole_place(tree, noun) if is_reached and _is_place(tree, noun) else []


def measured_place(tree: EnglishTree, direction: Token) -> list[Token]:
    """Example: "about 14 miles north of Leeds" in "The quake struck about 14 miles north of Leeds"."""
    of = direction.index + 1
    is_distance = direction.lemma in DISTANCES and tree.text_at(of) in ("from", "off", "outside")
    is_direction = direction.text.lower() in DIRECTIONS and tree.text_at(of) == "of" and direction.relation != "pobj"
    noun = tree.child(tree.tokens[of], "pobj") if is_distance or is_direction else None
    if noun is None or noun.index < of:
        return []
    start = direction.index
    while start and (tree.tokens[start - 1].pos == "NUM" or tree.text_at(start - 1) in BEFORE_DIRECTION):
        start -= 1
    return list(tree.tokens[start : _whole_place(tree, noun)[-1].index + 1])


def _is_place(tree: EnglishTree, noun: Token) -> bool:
    """A place name, a noun for a place, or what "at" or "into" takes with a name in it: "at a Leeds bakery"."""
    is_unsure = noun.lemma in lexicon.OFTEN_ABSTRACT and noun.pos == "NOUN"
    if is_unsure and tree.head(noun).lemma in ("in", "into", "on", "from"):
        is_named = any(tree.is_a(word, NAMED_PLACES) for word in tree.subtree(noun) if word.index > noun.index)
        return is_named or any(word.lemma in ("a", "an") or word.relation == "poss" for word in tree.children(noun))
    if tree.is_a(noun, NAMED_PLACES) or noun.lemma in LOCATION_NOUNS:
        return True
    if tree.head(noun).lemma not in ("at", "near", "outside", "inside", "into") or tree.is_a(noun, lexicon.TIMES):
        return False
    if tree.head(tree.head(noun)).lemma.endswith(("or", "er", "ist", "ee")) and tree.is_a(noun, ("ORG",)):
        return False  # "a director at Acme" names an employer
    has_name = any(tree.is_a(word, (*NAMED_PLACES, "ORG")) for word in [noun, *tree.children(noun, "compound", "nmod")])
    return has_name and (tree.head(tree.head(noun)).lemma, tree.head(noun).lemma) not in lexicon.PREPOSITIONAL_VERBS


def _whole_place(tree: EnglishTree, noun: Token) -> list[Token]:
    """The noun's phrase with the places that it lies in: "a store in Leeds, England"."""
    other = [
        word
        for word in tree.subtree(noun)
        if word.relation == "prep" and word.lemma != "of" and not tree.joins_name(word)
        if not any(_is_place(tree, inner) for inner in tree.children(word, "pobj"))
    ]
    other += [word for word in tree.children(noun, "conj") if word.pos == "NOUN" and not _is_place(tree, word)]
    words = list(noun_phrase(tree, noun, other, whole_list=True).tokens)
    while tree.text_at(words[-1].index + 1) == "," and words[-1].index + 2 < len(tree.tokens):
        following = tree.tokens[words[-1].index + 2]
        span = tree.entity(following)
        if span is None or span.label not in NAMED_PLACES or following.relation not in ("appos", "compound", "conj"):
            break
        owner = next(word for word in tree.path_to_root(following) if word.relation != "compound")
        if owner.relation in lexicon.SUBJECTS and owner.index > following.index:  # In Leeds, UK police chief Lee said
            break
        words += tree.tokens[following.index : span.stop]
    return words


def _continues(tree: EnglishTree, last: Token, first: Token) -> bool:
    """Whether only a comma, "and" or a preposition of place lies between two places."""
    between = [word.lemma for word in tree.tokens[last.index + 1 : first.index]]
    return len(between) <= 3 and all(word in LOCATING or word in (",", "and", "just") for word in between)
