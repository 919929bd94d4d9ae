"""A verb's objects and prepositional phrases, as the tree gives them."""

from collections.abc import Iterable

from segcl_core.events.blocks import Element
from segcl_core.events.english import labels
from segcl_core.events.english.phrases import EnglishTree, is_mark, noun_phrase
from segcl_core.parsing.document import Token


def objects_of(tree: EnglishTree, verb: Token) -> list[Token]:
    """The first word of each object or predicative, in reading order. A relative pronoun is not one."""
    return [
        word
        for word in tree.children(verb, *labels.OBJECTS, "dative")
        if not is_mark(word) and not is_relative_pronoun(word) and not tree.child(word, "pobj")
    ]


def is_relative_pronoun(word: Token) -> bool:
    return word.text.lower() in labels.RELATIVE_PRONOUNS and word.tag != "DT"


def prepositions_of(tree: EnglishTree, governor: Token) -> list[Token]:
    """The prepositions that depend on `governor`, with those coordinated to them: "in Rome and in Oslo"."""
    found = [
        word for word in tree.children(governor, *labels.PREPOSITIONS) if word.relation != "dative" or word.pos == "ADP"
    ]
    for word in found:
        found.extend(other for other in tree.children(word, "conj") if other.pos == "ADP")
    return sorted(found, key=lambda word: word.index)


def unfold(tree: EnglishTree, preposition: Token) -> tuple[list[Token], Token | None]:
    """The words of a preposition ("in", "out of", "such as", "in front of") and the head of its object."""
    words = [preposition]
    words += [
        word
        for word in tree.children(preposition, "amod", "advmod", "neg", "pcomp")
        if (word.is_stop or word.pos == "ADP") and word.pos not in labels.VERBS and not tree.children(word)
    ]
    noun = tree.child(preposition, "pobj")
    inner = tree.child(preposition, "prep", "pcomp")
    if noun is None and inner is not None and inner.pos == "ADP":
        return [*words, inner], tree.child(inner, "pobj")
    if noun is not None and noun.tag == "NN" and noun.index == preposition.index + 1:
        inner = tree.child(noun, "prep")
        if inner is not None and (preposition.lemma, noun.lemma) in labels.COMPLEX_PREPOSITIONS:
            return [*words, noun, inner], tree.child(inner, "pobj")
    return words, noun


def loose_prepositions(tree: EnglishTree, noun: Token) -> list[Token]:
    """The prepositions after `noun` that could as well depend on the verb: "a school in Rome", not "a cup of tea"."""
    inner = [tree.child(word, "pobj") for word in tree.children(noun, "prep") if word.lemma == "of"]
    return [
        word
        for governor in [noun, *filter(None, inner)]
        for word in prepositions_of(tree, governor)
        if word.index > noun.index and word.lemma not in ("of", "than", "per") and not tree.joins_name(word)
    ]


def core_phrase(tree: EnglishTree, noun: Token, whole_list: bool = False, without: Iterable[Token] = ()) -> Element:
    """An object's phrase, less the parts that get blocks of their own."""
    parts = [*loose_prepositions(tree, noun), *tree.children(noun, "xcomp"), *without]
    return noun_phrase(tree, noun, parts, whole_list)


def complement_words(tree: EnglishTree, verb: Token, before: Token) -> list[Token]:
    """What must stand between `verb` and a later phrase for the predicate to make sense.

    That is its objects ("sold *the ship* to"), or else the phrase it selects ("talked *to Bob* about").
    """
    if nouns := objects_of(tree, verb):
        nouns = [noun for noun in nouns if noun.index < before.index or before.index < verb.index]
        return [word for noun in nouns for word in core_phrase(tree, noun, whole_list=True).tokens]
    for preposition in prepositions_of(tree, verb):
        words, noun = unfold(tree, preposition)
        is_selected = preposition.lemma in labels.COMPLEMENT_PREPOSITIONS and 0 < preposition.index - verb.index <= 2
        is_earlier = preposition.index < before.index or before.index < verb.index
        if is_selected and is_earlier and noun and not tree.is_a(noun, labels.TIMES) and before.relation != "conj":
            return [*words, *core_phrase(tree, noun, whole_list=True).tokens]
    return []
