"""Put a clause's subjects, predicate and complements together as event blocks."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from segcl_core.events.blocks import Element, EventBlock, Stretch
from segcl_core.events.english.arguments import core_phrase
from segcl_core.events.english.clauses import Clause
from segcl_core.events.english.complements import Complement, find_complements
from segcl_core.events.english.phrases import EnglishTree, is_punct, noun_phrase, phrase
from segcl_core.events.english.roles import object_role
from segcl_core.events.english.verbs import verb_key
from segcl_core.parsing.document import Token, spell

LARGEST_PRODUCT = 12  # the most blocks that pairing every subject with every complement may give


def clause_blocks(tree: EnglishTree, clause: Clause, quoted: Stretch, is_helper: bool) -> Iterator[EventBlock]:
    """The clause's blocks. `is_helper` is true if the verb only helps another one: "began" to sell."""
    subjects = [_subject(tree, clause, noun) for noun in clause.subjects if not is_punct(noun)]
    complements = [found for found in find_complements(tree, clause) if not is_punct(found[1].object.head)]
    key = "not " * clause.negated + verb_key(tree, clause.verb)
    verb = _predicate(tree, clause.verb, clause.own_words(tree), (), key)
    others = [core_phrase(tree, noun, whole_list=True) for noun in clause.others or () if not is_punct(noun)]

    def block(subject: Element | None, link: Sequence[Token], target: Element | None, rule: str) -> EventBlock:
        predicate = _predicate(tree, clause.verb, clause.words(tree), link, key)
        doer = subject if clause.others is None else next(iter(others), None)
        made = EventBlock(subject, predicate, target, clause.rule or rule, verb, doer, quoted, clause.doer_role)
        return replace(made, has_negation=clause.negated, stance=clause.stance)

    if not complements and not is_helper:  # "The ship sank" gives (The ship, sank, )
        yield from (found for subject in subjects if (found := block(subject, (), None, "subject_only")).doer)
    for subject, (rule, complement) in _pairs(subjects or [None], complements):
        found = block(subject, *_with_opening_preposition(tree, complement), rule)
        yield replace(found, object_role=object_role(tree, clause, complement))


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


def _predicate(tree: EnglishTree, verb: Token, words: list[Token], link: Sequence[Token], key: str) -> Element:
    """The verb group and then the link, even where the sentence has them the other way round ("In May, she left")."""
    whole, group = phrase(tree, verb, [*words, *link], key), phrase(tree, verb, words).tokens
    runs: list[list[Token]] = []
    for word in [*group, *(word for word in link if word not in group)]:
        if runs and word.index > runs[-1][-1].index:
            runs[-1].append(word)
        else:
            runs.append([word])
    for run in runs:
        while run and is_punct(run[-1]):
            run.pop()
    text = " ".join(_uncapitalised(run, verb) for run in runs if run)
    return replace(whole, text=text)


def _uncapitalised(run: list[Token], verb: Token) -> str:
    """The words as text. A word such as "Did" or "After" that starts the sentence is put in lower case."""
    text = spell(run)
    is_opening = run[0].index == 0 and run[0] is not verb and run[0].pos != "PROPN" and run[0].text.istitle()
    return text[0].lower() + text[1:] if is_opening and run[0].text != "I" else text
