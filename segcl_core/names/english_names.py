"""Find the names in an English sentence, and correct the limits and types that the parser gives them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from segcl_core.events.english import lexicon as words
from segcl_core.events.mentions import ENTITY_TYPES, WrittenName, is_word, plain
from segcl_core.events.tree import Tree
from segcl_core.parsing.document import Sentence, Span, Token, spell

_NOT_AT_ENDS = {"a", "an", "'s", "’s", *words.SMALL_WORDS}
_TITLES = words.COURTESY_TITLES | words.RANK_TITLES
_ACRONYM = re.compile(r"[A-Z][A-Za-z&.]*[A-Z]\.?")
_LONGEST_NAME = 12  # tokens


def english_names(sentence: Sentence) -> Iterator[WrittenName]:
    tree = Tree(sentence)
    for span in _joined(sentence.tokens, _spans(sentence)):
        if name := _written_name(tree, span):
            yield name


def is_acronym(spelling: str) -> bool:
    return bool(_ACRONYM.fullmatch(spelling))


def person_gender(noun: Token) -> str | None:
    """The gender of a noun for one person ("" if it fits both), or None for any other word."""
    word = plain(noun).rpartition("-")[2]
    if word in words.PERSON_NOUNS:
        return words.PERSON_NOUNS[word]
    if noun.pos != "NOUN" or len(word) < 7:
        return None
    return (
        "she" if word.endswith("woman") else "" if word.endswith(("man", "person", "ist", "ician", "arian")) else None
    )


def head_noun(name: Sequence[str]) -> str:
    """The word that says what kind of thing a name stands for: "bank" in "Bank of England"."""
    return next((name[i - 1] for i in range(1, len(name)) if name[i] in ("of", "for", "on")), name[-1])


def head_of(tokens: Sequence[Token]) -> Token:
    """The last of these neighbouring tokens that depends on a word outside them."""
    inside = range(tokens[0].index, tokens[-1].index + 1)
    return next((t for t in reversed(tokens) if t.head not in inside or t.head == t.index), tokens[-1])


def _spans(sentence: Sentence) -> list[Span]:
    """The parser's entities and, with no type, the proper nouns that it missed."""
    covered = {i for span in sentence.entities for i in range(span.start, span.stop)}
    spans = [Span(s.start, s.stop, ENTITY_TYPES[s.label]) for s in sentence.entities if s.label in ENTITY_TYPES]
    for is_name, tokens in groupby(sentence.tokens, key=lambda t: _may_be_name(t) and t.index not in covered):
        if is_name and (run := list(tokens)):
            spans.append(Span(run[0].index, run[-1].index + 1, ""))
    return sorted(spans, key=lambda span: span.start)


def _may_be_name(token: Token) -> bool:
    return token.pos == "PROPN" or (token.text.istitle() and token.relation == "nsubj" and token.pos != "PRON")


def _joined(tokens: Sequence[Token], spans: Sequence[Span]) -> list[Span]:
    """Join the parts of a name that the parser has cut in two: "Ada Quill" and "Hospital", or "Ada" and "Quill"."""
    joined: list[Span] = []
    for span in spans:
        before = joined[-1] if joined else None
        if before and before.stop == span.start and span.stop - before.start <= _LONGEST_NAME:
            left, right = tokens[before.start : before.stop], tokens[span.start : span.stop]
            is_compound = left[-1].relation in ("compound", "nmod") and before.label != "GROUP"
            kind = _type_of_noun(plain(right[-1])) if len(right) == 1 and right[0].text.istitle() else ""
            is_given_name = len(left) == 1 and plain(left[0]) in words.GIVEN_NAMES and span.label in ("", "PERSON")
            if is_compound and person_gender(right[0]) is None and (kind or is_given_name):
                joined[-1] = Span(before.start, span.stop, kind or "PERSON")
                continue
        joined.append(span)
    return joined


def _type_of_noun(noun: str) -> str:
    if noun in words.ORGANISATION_NOUNS or noun in words.LEGAL_FORMS:
        return "ORG"
    return "PLACE" if noun in words.PLACE_NOUNS else ""


def _written_name(tree: Tree, span: Span) -> WrittenName | None:
    name = _trimmed(list(takewhile(_goes_on_name, tree.tokens[span.start : span.stop])))
    if not name or not _words(name):
        return None
    kind = _type_from_words(_words(name), span.label)
    title = None
    if not kind:
        name = _without_titles(_without_seat(tree, name) if span.label == "PERSON" else name, span.label)
        if not _words(name) or _is_only_a_title(name, span.label):
            return None
        before = tree.tokens[name[0].index - 1] if name[0].index else None
        if before and before.text[0].isupper() and plain(before) in _TITLES:
            title = before
        if title or _is_called_a_person(tree, name, span.label):
            kind = "PERSON"
        elif before and before.text in words.COMPANY_NOUNS and span.label != "GROUP":  # the retailer Tesco
            kind = "ORG"
    start = title.index if title else name[0].index
    after = [token.text for token in tree.tokens[name[-1].index + 1 : name[-1].index + 4]]
    has_acronym = after[::2] == ["(", ")"] and is_acronym(after[1]) and after[1][0] == name[0].text[0]
    compared = _words(name)
    return WrittenName(
        tree.tokens[start : name[-1].index + 1],
        spell(name),
        compared[:-1] if len(compared) > 1 and compared[-1] in words.LEGAL_FORMS else compared,
        kind or span.label,
        is_type_certain=bool(kind),
        title=title.text if title else "",
        gender=_TITLES[plain(title)] if title else "",
        has_article=start > 0 and plain(tree.tokens[start - 1]) == "the" and head_of(name).relation != "compound",
        acronym=after[1].lower().replace(".", "") if has_acronym else "",
    )


def _goes_on_name(token: Token) -> bool:
    """A name ends before a bracket, and before the day of "Acme Monday announced"."""
    return token.text not in "([" and not (token.relation == "npadvmod" and plain(token) in words.DAYS)


def _words(name: Sequence[Token]) -> tuple[str, ...]:
    return tuple(plain(token) for token in name if is_word(token) and plain(token) != "the")


def _trimmed(tokens: list[Token]) -> list[Token]:
    """Without the articles, prepositions and marks at either end."""
    kept = [i for i, t in enumerate(tokens) if is_word(t) and (plain(t) not in _NOT_AT_ENDS or is_acronym(t.text))]
    return tokens[kept[0] : kept[-1] + 1] if kept else []


def _type_from_words(name: Sequence[str], label: str) -> str:
    """The type that a name's words show. A country's name may be a person's too, as "Jordan" is."""
    if " ".join(name) in words.COUNTRIES:
        return "PLACE" if label != "PERSON" or name[0] not in ("jordan", "chad", "georgia", "israel") else ""
    if name[0] in words.PLACE_QUALIFIERS and " ".join(name[1:]) in words.COUNTRIES:
        return "PLACE"
    is_office = any(word in words.PERSON_NOUNS for word in name[:-1]) and not label
    if label in ("NAME", "GROUP") or is_office or (not label and len(name) == 1):
        return ""
    kind = _type_of_noun(head_noun(name))
    return label if kind and label in ("ORG", "PLACE") else kind


def _without_seat(tree: Tree, name: list[Token]) -> list[Token]:
    """In "Mayor of London Ken Livingstone", the parser takes "London" for part of the person's name."""
    before = tree.tokens[max(0, name[0].index - 2) : name[0].index]
    if len(before) == 2 and before[0].text.istitle() and before[1].text in ("of", "for", "from"):
        starts = [i for i, token in enumerate(name[:-1]) if plain(token) in words.GIVEN_NAMES]
        is_seat = len(name) == 3 and all(map(is_word, name)) and person_gender(before[0]) is not None
        return name[starts[0] :] if starts else name[is_seat:]
    return name


def _without_titles(name: list[Token], label: str) -> list[Token]:
    """ "Prime Minister Ada Quill MP" without "Prime Minister" and "MP". "General Motors" keeps its words."""
    may_be_person = label in ("PERSON", "")
    for i in reversed(range(len(name) - 1)):
        word = plain(name[i])
        is_rank = word in words.RANK_TITLES and i == 0  # "Martin Luther King Jr." has no title
        is_job = word in words.PERSON_NOUNS and word not in words.RANK_TITLES and is_word(name[i + 1])
        is_title = word in words.COURTESY_TITLES or (may_be_person and (is_rank or is_job))
        if is_title and plain(name[i + 1]) not in words.SMALL_WORDS:
            name = _trimmed(name[i + 1 :])
            break
    if len(name) > 1 and plain(name[-1]) in words.LETTERS_AFTER_NAME:
        name = _trimmed(name[:-1])
    return name


def _is_only_a_title(name: Sequence[Token], label: str) -> bool:
    """Whether this is only a title, such as "Minister of Health" or "Mr". "Stephen King" and "Bishop" are names."""
    noun = head_noun(_words(name))
    if noun in words.COURTESY_TITLES:
        return len(name) == 1 and not is_acronym(name[0].text)
    return noun in words.PERSON_NOUNS and label != "PERSON" and (not label or noun not in words.RANK_TITLES)


def _is_called_a_person(tree: Tree, name: Sequence[Token], label: str) -> bool:
    """Whether a noun for a person stands beside the name: "President Geingob", "Hage Geingob, the president"."""
    head = head_of(name)
    if label == "GROUP" or head.relation in ("compound", "nmod", "amod") or is_acronym(name[-1].text):
        return False
    if label != "PERSON" and len(name) > 3:
        return False
    before = tree.tokens[name[0].index - 1] if name[0].index else None
    nouns = [before] if before and before.relation == "compound" else []
    if len(name) > 1 and head.relation != "pobj":  # after a preposition, an apposition is often attached wrongly
        nouns += [*tree.children(head, "appos"), *([tree.head(head)] if head.relation == "appos" else [])]
    return label != "PLACE" and any(person_gender(noun) is not None for noun in nouns)
