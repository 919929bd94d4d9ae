"""Put a clause's subjects, predicate and complements together as event blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from segcl_core.events.blocks import Element, EventBlock
from segcl_core.events.english.arguments import core_phrase
from segcl_core.events.english.clauses import Clause
from segcl_core.events.english.complements import Complement, find_complements
from segcl_core.events.english.phrases import EnglishTree, is_punct, noun_phrase, phrase
from segcl_core.events.english.roles import object_role
from segcl_core.parsing.document import Token, spell

LARGEST_PRODUCT = 12  # the most blocks that pairing every subject with every complement may give


def clause_blocks(tree: EnglishTree, clause: Clause, is_continued: bool) -> Iterator[EventBlock]:
    """The clause's blocks. `is_continued` is true if a longer predicate includes this verb: "tried" to go."""
    subjects = [_subject(tree, clause, noun) for noun in clause.subjects if not is_punct(noun)]
    complements = [found for found in find_complements(tree, clause) if not is_punct(found[1].object.head)]
    if not complements and not is_continued:
        yield from subject_only(tree, clause, subjects)
    for subject, (rule, complement) in _pairs(subjects or [None], complements):
        link, target = _with_opening_preposition(tree, complement)
        predicate, role = _predicate(tree, clause, link), object_role(tree, clause, complement)
        yield EventBlock(subject, predicate, target, clause.rule or rule, clause.subject_role, role)


def subject_only(tree: EnglishTree, clause: Clause, subjects: list[Element]) -> Iterator[EventBlock]:
    """Example: "The ship sank" gives (The ship, sank, )."""
    for subject in subjects:
        rule = clause.rule or "subject_only"
        yield EventBlock(subject, _predicate(tree, clause, ()), None, rule, clause.subject_role)


def _subject(tree: EnglishTree, clause: Clause, noun: Token) -> Element:
    """The subject's phrase, with the antecedent in place of "whose" or the "which" of "two of which"."""
    subject = noun_phrase(tree, noun)
    first, last = subject.tokens[0], subject.tokens[-1]
    if clause.antecedent is None or len(subject.tokens) == 1:
        return subject
    owner = core_phrase(tree, clause.antecedent).text
    if first.text == "whose":
        return replace(subject, text=f"{owner}'s {spell(subject.tokens[1:])}")
    if first.text == "which":  # parsers take the "which" of "which nurses praised" for a determiner
        return phrase(tree, noun, subject.tokens[1:])
    if last.text in ("which", "whom"):
        return replace(subject, text=f"{spell(subject.tokens[:-1])} {owner}")
    return subject


def _with_opening_preposition(tree: EnglishTree, complement: Complement) -> tuple[tuple[Token, ...], Element]:
    """A phrase that opens the sentence stays in one piece: (Ann, sold the ship, In May)."""
    link, target = complement.link, complement.object
    opening = [word for word in link if word.index < target.tokens[0].index]
    if (
        opening
        and opening[0].index == 0
        and opening[0].relation == "prep"
        and len(opening) == target.tokens[0].index <= 2
    ):
        rest = tuple(word for word in link if word not in opening)
        return rest, phrase(tree, target.head, [*opening, *target.tokens], target.key)
    return link, target


def _pairs(
    subjects: Sequence[Element | None], complements: list[tuple[str, Complement]]
) -> list[tuple[Element | None, tuple[str, Complement]]]:
    """All pairs. If both lists are long, pair each member with the other list's first, which gives the same graph."""
    if len(subjects) * len(complements) <= LARGEST_PRODUCT:
        return list(product(subjects, complements))
    return [*product(subjects[:1], complements), *product(subjects[1:], complements[:1])]


def _predicate(tree: EnglishTree, clause: Clause, link: Sequence[Token]) -> Element:
    """The verb group and then the link, even where the sentence has them the other way round ("In May, she left")."""
    words = clause.words(tree)
    whole = phrase(tree, clause.verb, [*words, *link], clause.key(tree))
    group = phrase(tree, clause.verb, words).tokens
    runs: list[list[Token]] = []
    for word in [*group, *(word for word in link if word not in group)]:
        if runs and word.index > runs[-1][-1].index:
            runs[-1].append(word)
        else:
            runs.append([word])
    for run in runs:
        while run and is_punct(run[-1]):
            run.pop()
    text = " ".join(_uncapitalised(run, clause.verb) for run in runs if run)
    return replace(whole, text=text, stance=clause.stance)


def _uncapitalised(run: list[Token], verb: Token) -> str:
    """The words as text. A word such as "Did" or "After" that starts the sentence is put in lower case."""
    text = spell(run)
    is_opening = run[0].index == 0 and run[0] is not verb and run[0].pos != "PROPN" and run[0].text.istitle()
    return text[0].lower() + text[1:] if is_opening and run[0].text != "I" else text
