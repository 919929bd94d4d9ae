"""Rules for statements that have no verb."""

from collections.abc import Iterator

from segcl_core.events.blocks import Element, EventBlock, Stretch
from segcl_core.events.english import lexicon
from segcl_core.events.english.phrases import EnglishTree, is_next_member, is_punct, noun_phrase
from segcl_core.parsing.document import Token


def apposition(tree: EnglishTree) -> Iterator[EventBlock]:
    """Example: "Ann Lee, the mayor, resigned" gives (Ann Lee, is, the mayor)."""
    for second in tree.tokens:
        if pair := name_and_role(tree, second):
            name, role = pair
            predicate = Element("are" if role.tag == "NNS" else "is", (), second, "be")
            subject, target = noun_phrase(tree, name), noun_phrase(tree, role)
            words = sorted((*subject.tokens, *target.tokens), key=lambda word: word.index)
            quoted = Stretch(words[0], words[-1], "fragment")
            yield EventBlock(subject, predicate, target, "apposition", predicate, subject, quoted, "other")


def name_and_role(tree: EnglishTree, second: Token) -> tuple[Token, Token] | None:
    """The name and its description, in either order, if `second` is the second half of such an apposition."""
    if second.relation != "appos" or tree.joins_name(second) or is_next_member(tree, second):
        return None
    first = tree.head(second)
    if tree.text_at(tree.start(second) - 1) not in (",", "--", "—", "–") or is_punct(first) or is_punct(second):
        return None
    for name, role in (first, second), (second, first):
        is_name = name.pos == "PROPN" and not tree.is_a(name, lexicon.TIMES) and not _is_description(tree, name)
        agrees = role.tag != "NNS" or name.tag == "NNPS"
        if is_name and agrees and _is_description(tree, role):
            return name, role
    return None


def _is_description(tree: EnglishTree, noun: Token) -> bool:
    """Whether `noun` is a common noun, or a title used as a common noun: "a Senator"."""
    if noun.pos == "PROPN":
        return any(word.lemma in ("a", "an") for word in tree.children(noun, "det"))
    is_partitive = noun.lemma == "one" and tree.child(noun, "prep") is not None
    return is_partitive or (noun.pos == "NOUN" and not tree.is_a(noun, lexicon.TIMES))
