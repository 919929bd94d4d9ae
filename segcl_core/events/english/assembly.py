"""Put a clause's subjects, predicate and complements together as event blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from segcl_core.events.blocks import Element, EventBlock
from segcl_core.events.english.clauses import Clause
from segcl_core.events.english.complements import Complement, find_complements
from segcl_core.events.english.phrases import EnglishTree, is_mark, noun_phrase, phrase
from segcl_core.parsing.document import Token, spell

LARGEST_PRODUCT = 12  # blocks from pairing every subject of a verb with every complement


def clause_blocks(tree: EnglishTree, clause: Clause, is_continued: bool) -> Iterator[EventBlock]:
    """The clause's blocks. `is_continued` says that another clause's predicate holds this one's: "tried to go"."""
    subjects = [noun_phrase(tree, noun) for noun in clause.subjects if not is_mark(noun)]
    complements = find_complements(tree, clause)
    if not complements and not is_continued:
        yield from subject_only(tree, clause, subjects)
    for subject, (rule, complement) in _pairs(subjects or [None], complements):
        yield EventBlock(subject, _predicate(tree, clause, complement.link), complement.object, clause.rule or rule)


def subject_only(tree: EnglishTree, clause: Clause, subjects: list[Element]) -> Iterator[EventBlock]:
    """Example: "The ship sank": (The ship, sank, )."""
    for subject in subjects:
        yield EventBlock(subject, _predicate(tree, clause, ()), None, clause.rule or subject_only.__name__)


def _pairs(
    subjects: Sequence[Element | None], complements: list[tuple[str, Complement]]
) -> list[tuple[Element | None, tuple[str, Complement]]]:
    """Every pair; or, of two long lists, each member with the other list's first. The graph is the same."""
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
    text = " ".join(map(spell, runs))
    if clause.stance:
        return replace(whole, text=f"({clause.stance}) {text}", key=f"({clause.stance}) {whole.key}")
    return replace(whole, text=text)
