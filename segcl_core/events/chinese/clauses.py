"""A clause: one predicate and the phrases around it, ready for the rules."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from segcl_core.events.chinese.lexicon import NEGATORS
from segcl_core.events.chinese.ltp_roles import role_phrases
from segcl_core.events.chinese.phrases import Phrase, noun_phrases
from segcl_core.events.chinese.predicates import chain, conjoined_verb, negator, predicate_words
from segcl_core.events.chinese.subjects import Source, find_subject
from segcl_core.events.chinese.words import Word, in_order
from segcl_core.parsing.document import Span

Triple = tuple[Phrase | None, Phrase, Phrase | None]
MOST_PAIRS = 6


class Clause(Struct, frozen=True):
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

    def triples(self) -> Iterator[Triple]:
        return pairs(self.subjects, self.predicate(), self.objects)


def read_clause(verb: Word, roles: tuple[Span, ...] = ()) -> Clause:
    subject, source = find_subject(verb)
    subjects = noun_phrases(subject) if subject else []
    words = predicate_words(verb)
    for role in roles:
        if role.label.startswith("ARGM") and role.stop - role.start == 1:
            words += [word for word in verb.sentence[role.start : role.stop] if word.lemma in NEGATORS]
    if verb.relation != "acl" and not any(word.relation == "auxpass" for word in words):
        subjects = role_phrases(verb, roles, "A0") or subjects
    subjects = [found.without(*words) for found in subjects]
    objects = noun_phrases(*_objects(verb))
    if not objects and (goal := _goal(verb)) and goal.preposition:
        words.append(goal.preposition)
        objects = [found.without(goal.preposition) for found in noun_phrases(goal)]
    return Clause(verb, chain(verb), in_order(words), subjects, source, objects, roles)


def pairs(subjects: Sequence[Phrase], predicate: Phrase, objects: Sequence[Phrase]) -> Iterator[Triple]:
    """All subject-object pairs. If both lists are long, each item is paired with the first of the other list."""
    for row, subject in enumerate(subjects or [None]):
        for column, target in enumerate(objects or [None]):
            if (subject or target) and (row == 0 or column == 0 or len(subjects) * len(objects) <= MOST_PAIRS):
                yield subject, predicate, target


def with_object(predicate: Phrase, target: Phrase | None) -> Phrase:
    """Move an object into its predicate, to make room for a further phrase: 申请 + 贷款."""
    added = [word for word in target.core() if word not in predicate.words] if target else []
    return replace(predicate, words=(*predicate.words, *added))


def _objects(verb: Word) -> list[Word]:
    """The verb's first object, or the object that it shares with the next verb: 研发和生产电池."""
    heads = verb.after("dobj") or verb.before("fronted")
    for other in verb.after("conj"):
        if not heads and conjoined_verb(other) and other.index == verb.index + 2:
            heads = other.after("dobj")
    return [head for head in heads[:1] if head.section <= verb.section + 1]


def _goal(verb: Word) -> Word | None:
    """The noun of a preposition that follows the verb: 北京 in 出生在北京."""
    for noun in verb.after("nmod:prep"):
        if noun.preposition and noun.preposition.section == verb.section and noun.preposition.index > verb.index:
            return noun
    return None
