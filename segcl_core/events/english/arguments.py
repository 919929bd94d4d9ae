"""A verb's objects and prepositional phrases, read from the dependency tree."""

from collections.abc import Iterable

from segcl_core.events.blocks import Element
from segcl_core.events.english import lexicon
from segcl_core.events.english.phrases import EnglishTree, is_contrast, is_punct, noun_phrase
from segcl_core.parsing.document import Token


def objects_of(tree: EnglishTree, verb: Token) -> list[Token]:
    """The head of each object or predicative, in reading order. Relative pronouns are left out."""
    return [
        word
        for word in tree.children(verb, *lexicon.OBJECTS, "dative")
        if not is_punct(word) and not is_relative_pronoun(word) and not tree.child(word, "pobj")
    ]


def is_relative_pronoun(word: Token) -> bool:
    return word.tag == "WP" or (word.text.lower() in lexicon.RELATIVE_PRONOUNS and word.tag != "DT")


def prepositions_of(tree: EnglishTree, governor: Token) -> list[Token]:
    """The prepositions that depend on `governor`, with those coordinated to them: "in Rome and in Oslo"."""
    found = [
        word
        for word in tree.children(governor, *lexicon.PREPOSITIONS)
        if word.relation != "dative" or word.pos == "ADP"
    ]
    for word in found:
        found.extend(other for other in tree.children(word, "conj") if other.pos == "ADP")
    kept = [word for word in found if not is_contrast(tree, word) and not is_linking_phrase(tree, word)]
    return sorted(kept, key=lambda word: word.index)


def is_linking_phrase(tree: EnglishTree, preposition: Token) -> bool:
    """Whether the preposition starts a phrase such as "for example" or "in fact", which names no participant."""
    noun = tree.child(preposition, "pobj", "amod", "advmod")
    if noun is None or tree.child(noun, "prep", "amod", "compound", "poss"):
        return False
    return (preposition.lemma, noun.lemma) in lexicon.LINKING_PHRASES


def read_preposition(tree: EnglishTree, preposition: Token) -> tuple[list[Token], Token | None]:
    """The words of a preposition ("in", "out of", "such as", "in front of") and the head of its object."""
    words = [preposition]
    words += [
        word
        for word in tree.children(preposition, "amod", "advmod", "neg", "pcomp")
        if abs(word.index - preposition.index) == 1
        and word.pos not in lexicon.VERBS
        and word.lemma not in lexicon.FOCUS_WORDS
        and not tree.children(word)
    ]
    words.sort(key=lambda word: word.index)
    noun = tree.child(preposition, "pobj")
    inner = tree.child(preposition, "prep", "pcomp")
    if noun is None and inner is not None and inner.pos == "ADP":
        return [*words, inner], tree.child(inner, "pobj")
    if noun is not None and noun.tag == "NN" and noun.index == preposition.index + 1:
        inner = tree.child(noun, "prep")
        if inner is not None and (preposition.lemma, noun.lemma) in lexicon.COMPLEX_PREPOSITIONS:
            return [*words, noun, inner], tree.child(inner, "pobj")
    return words, noun


def later_prepositions(tree: EnglishTree, noun: Token) -> list[Token]:
    """The prepositions after `noun` that could as well depend on the verb: "a school in Rome", not "a cup of tea"."""
    inner = [tree.child(word, "pobj") for word in tree.children(noun, "prep") if word.lemma == "of"]
    return [
        word
        for governor in [noun, *filter(None, inner)]
        for word in prepositions_of(tree, governor)
        if word.index > noun.index and not tree.joins_name(word)
        if word.lemma not in ("of", "than", "per") or tree.child(word, "pcomp")
    ]


def core_phrase(tree: EnglishTree, noun: Token, whole_list: bool = False, without: Iterable[Token] = ()) -> Element:
    """An object's phrase, without the parts that get separate blocks."""
    parts = [*later_prepositions(tree, noun), *tree.children(noun, "xcomp"), *without]
    return noun_phrase(tree, noun, parts, whole_list)


def complement_words(tree: EnglishTree, verb: Token, before: Token) -> list[Token]:
    """The words that a predicate must keep between `verb` and the later phrase `before`.

    These are the verb's objects ("sold *the ship* to"), or else a phrase that it requires ("talked *to Bob* about").
    """
    if nouns := objects_of(tree, verb):
        nouns = [noun for noun in nouns[:2] if noun.index < before.index or before.index < verb.index]
        return [word for noun in nouns for word in core_phrase(tree, noun, whole_list=True).tokens]
    for preposition in prepositions_of(tree, verb)[:2]:
        words, noun = read_preposition(tree, preposition)
        is_required = verb.lemma == "be" or preposition.lemma in lexicon.COMPLEMENT_PREPOSITIONS
        is_selected = is_required and 0 < preposition.index - verb.index <= 2
        is_earlier = preposition.index < before.index or before.index < verb.index
        if is_selected and is_earlier and noun and not tree.is_a(noun, lexicon.TIMES) and before.relation != "conj":
            return [*words, *core_phrase(tree, noun, whole_list=True).tokens]
    return []
