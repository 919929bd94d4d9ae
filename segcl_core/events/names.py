"""One entity, one node: decide which names in a text stand for the same thing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from segcl_core.parsing.document import Sentence, Token, spell
from segcl_core.parsing.language import HAN

ENTITY_TYPES = {
    "PERSON": "PERSON",
    "ORG": "ORG",
    "GPE": "PLACE",
    "LOC": "PLACE",
    "FAC": "PLACE",
    "NORP": "GROUP",
    "PRODUCT": "NAME",
    "EVENT": "NAME",
    "WORK_OF_ART": "NAME",
    "LAW": "NAME",
}
_TITLES = {"mr": "he", "sir": "he", "mrs": "she", "ms": "she", "miss": "she", "dr": "", "prof": ""}
_NOT_PART_OF_NAME = {"the", "'s", "’s", "的", *_TITLES}
_COMPANY_SUFFIXES = {"inc", "corp", "ltd", "co", "plc", "llc"}
_SMALL_WORDS = {"of", "for", "and", "the", "on", "&"}
_PLACE_SUFFIXES = "市省县区州"


@dataclass(frozen=True, slots=True)
class Entity:
    name: str  # its fullest name in the text
    type: str  # a value of ENTITY_TYPES
    gender: str = ""  # "he" or "she" where a title shows it


@dataclass(frozen=True, slots=True)
class Mention:
    sentence: int
    tokens: tuple[Token, ...]
    entity: Entity


@dataclass(frozen=True, slots=True)
class _Name:
    words: tuple[str, ...]  # lower case; in Chinese, characters
    gender: str


def find_mentions(sentences: Sequence[Sentence]) -> list[Mention]:
    """Every naming of an entity. A short name joins a longer one only where just one fits."""
    found = [(i, *candidate) for i, sentence in enumerate(sentences) for candidate in _candidates(sentence)]
    genders = defaultdict(set)
    for _, tokens, _, gender in found:
        genders[_words(tokens)].add(gender)
    names = []
    votes: dict[_Name, Counter[str]] = defaultdict(Counter)
    spellings: dict[_Name, str] = {}
    subjects = set()
    for _, tokens, entity_type, gender in found:
        seen = genders[_words(tokens)] - {""}  # Mr Smith and Mrs Smith are two people
        name = _Name(_words(tokens), gender if len(seen) > 1 else "".join(seen))
        names.append(name)
        if tokens[-1].relation == "nsubj":
            subjects.add(name)
        votes[name].update([entity_type] if entity_type else [])
        title = {"he": "Mr ", "she": "Ms "}.get(gender, "") if len(seen) > 1 else ""
        spellings.setdefault(name, title + spell(tokens))

    entities: dict[_Name, Entity] = {}
    fuller: dict[str, list[_Name]] = defaultdict(list)  # by the words and initials that a short form may share
    for name in sorted(votes, key=lambda name: (-len(name.words), -len("".join(name.words)))):
        own_type = max(votes[name], key=votes[name].__getitem__, default="")
        # London is not Jack London, nor China China Mobile. But parsers take strange surnames for places, which
        # shows when the "place" does things.
        is_place = bool(own_type) and votes[name].keys() <= {"PLACE", "GROUP"}
        barred = set() if not is_place else {"ORG", "NAME"} if name in subjects else {"ORG", "NAME", "PERSON"}
        fitting = {
            entities[long]
            for long in fuller[name.words[0]]
            if _is_acronym(name, long, entities[long].type)
            or (entities[long].type not in barred and _shortens(name, long, entities[long].type))
        }
        is_shared = len(genders[name.words] - {""}) > 1
        if len(fitting) == 1 and not is_shared:
            entities[name] = fitting.pop()
        elif own_type:
            entities[name] = Entity(spellings[name], own_type, name.gender)
            for handle in {*name.words, *_acronyms(name.words)}:
                fuller[handle].append(name)
    return [
        Mention(i, tokens, entities[name])
        for (i, tokens, _, _), name in zip(found, names, strict=True)
        if name in entities
    ]


def _candidates(sentence: Sentence) -> Iterator[tuple[tuple[Token, ...], str, str]]:
    """The parser's entities and, with no type, the proper nouns that it missed; each with its title's gender."""
    covered = {i for span in sentence.entities for i in range(span.start, span.stop)}
    spans = [
        (sentence.tokens[span.start : span.stop], ENTITY_TYPES[span.label])
        for span in sentence.entities
        if span.label in ENTITY_TYPES
    ]
    runs = groupby(sentence.tokens, key=lambda token: _may_be_name(token) and token.index not in covered)
    spans += [(tuple(run), "") for is_name, run in runs if is_name]
    for tokens, entity_type in sorted(spans, key=lambda span: span[0][0].index):
        outside_brackets = takewhile(lambda token: token.text not in "(（", tokens)
        kept = [token for token in outside_brackets if _plain(token) not in _NOT_PART_OF_NAME and _is_word(token)]
        if kept:
            before = _plain(sentence.tokens[kept[0].index - 1]) if kept[0].index else ""
            name = sentence.tokens[kept[0].index : kept[-1].index + 1]
            yield name, "PERSON" if before in _TITLES else entity_type, _TITLES.get(before, "")


def _may_be_name(token: Token) -> bool:
    return token.pos == "PROPN" or (token.text.istitle() and token.relation == "nsubj" and token.pos != "PRON")


def _is_acronym(short: _Name, long: _Name, long_type: str) -> bool:
    """EU for European Union."""
    return long_type != "PERSON" and len(short.words) == 1 and short.words[0] in _acronyms(long.words)


def _shortens(short: _Name, long: _Name, long_type: str) -> bool:
    """Obama for Barack Obama, Halden for Halden Foods, 欧盟 for 欧洲联盟."""
    few, many = short.words, long.words
    if short.gender and long.gender and short.gender != long.gender:
        return False
    remaining = iter(many)
    if len(few) >= len(many) or not all(word in remaining for word in few):
        return False
    is_chinese = bool(HAN.match(many[0]))
    if is_chinese and len(few) < 2:
        return False
    if long_type == "PLACE":  # 北京 is 北京市, but York is not New York
        return is_chinese and few == many[:-1] and many[-1] in _PLACE_SUFFIXES
    if long_type == "PERSON":
        return few[-1] == many[-1] or few == many[: len(few)]
    if is_chinese:
        return long_type == "ORG" and few[0] == many[0] and (few == many[: len(few)] or len(few) <= 3)
    is_end = len(many) == 2 and few[0] == many[1]  # England is not the Bank of England
    return long_type in ("ORG", "NAME") and (few == many[: len(few)] or is_end)


def _acronyms(words: tuple[str, ...]) -> set[str]:
    if len(words) < 2 or HAN.match(words[0]):
        return set()
    return {"".join(word[0] for word in words if word not in skipped) for skipped in (_SMALL_WORDS, {"the"})}


def _words(tokens: Sequence[Token]) -> tuple[str, ...]:
    if any(HAN.search(token.text) for token in tokens):
        return tuple(character for token in tokens for character in token.lemma if character.isalnum()) or ("",)
    words = tuple(_plain(token) for token in tokens if _is_word(token))
    return words[:-1] if len(words) > 1 and words[-1] in _COMPANY_SUFFIXES else words


def _plain(token: Token) -> str:
    return token.text.lower().replace(".", "")


def _is_word(token: Token) -> bool:
    return any(map(str.isalnum, token.text))
