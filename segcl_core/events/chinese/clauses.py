"""A clause: one predicate and the phrases around it, ready for the rules."""

from collections.abc import Iterable
from dataclasses import dataclass

from segcl_core.events.chinese.phrases import Phrase, noun_phrases
from segcl_core.events.chinese.predicates import chain, negator, partner, predicate_words
from segcl_core.events.chinese.subjects import Source, find_subject
from segcl_core.events.chinese.words import Word, in_order
from segcl_core.parsing.document import Span


@dataclass(frozen=True, slots=True)
class Clause:
    verb: Word
    chain: list[Word]  # the verb and those that govern it
    words: list[Word]  # of the predicate
    subjects: list[Phrase]
    source: Source
    objects: list[Phrase]
    roles: tuple[Span, ...]  # semantic roles, where the parser gives them

    def children(self, *relations: str) -> list[Word]:
        """The dependents of all the predicate's verbs."""
        return in_order(child for verb in self.chain for child in verb.children(*relations))

    def predicate(self, *added: Word, without: Iterable[Word] = ()) -> Phrase:
        words = in_order({*self.words, *added} - set(without) | {self.verb})
        return Phrase(self.verb, tuple(words), negator(self.verb, self.words) + self.verb.lemma)


def read_clause(verb: Word, roles: tuple[Span, ...] = ()) -> Clause:
    subject, source = find_subject(verb)
    words = predicate_words(verb)
    objects = _objects(verb)
    if not objects and (goal := _goal(verb)):
        preposition, noun = goal
        words = in_order([*words, preposition])
        objects = [_without(found, preposition) for found in noun_phrases(noun)]
    return Clause(verb, chain(verb), words, noun_phrases(subject) if subject else [], source, objects, roles)


def _objects(verb: Word) -> list[Phrase]:
    """The verb's own objects, or those that it shares with the next verb: 研发和生产电池."""
    heads = verb.after("dobj") or verb.before("fronted")
    for other in verb.after("conj"):
        if not heads and partner(other) and other.index == verb.index + 2:
            heads = other.after("dobj")
    return [found for head in heads if head.stretch <= verb.stretch + 1 for found in noun_phrases(head)]


def _goal(verb: Word) -> tuple[Word, Word] | None:
    """A preposition after the verb, and its noun: 出生 在 北京."""
    for noun in verb.after("nmod:prep"):
        markers = noun.before("case")
        if markers and markers[0].stretch == verb.stretch and markers[0].index > verb.index:
            return markers[0], noun
    return None


def _without(found: Phrase, word: Word) -> Phrase:
    return Phrase(found.head, tuple(other for other in found.words if other is not word))
