"""Entities, and the words of a text that mention them."""

from typing import Literal, NamedTuple

from msgspec import Struct

from segcl_core.parsing.document import Token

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
"""The type of an entity, by the parser's label."""

MentionKind = Literal["name", "pronoun", "possessive", "description"]


class Entity(Struct, frozen=True):
    name: str  # its fullest name in the text
    type: str  # a value of ENTITY_TYPES
    gender: str = ""  # "he" or "she" where a title or a given name shows it
    has_article: bool = False  # whether the text writes "the" before the name


class Mention(Struct, frozen=True):
    """Neighbouring tokens of one sentence that stand for an entity: "Quill", "she", "her", "the minister"."""

    sentence: int
    tokens: tuple[Token, ...]
    entity: Entity
    kind: MentionKind = "name"


class WrittenName(NamedTuple):
    """One use of a name, before it is known which entity the name stands for."""

    tokens: tuple[Token, ...]  # with a title such as "Mr", which the entity's name replaces too
    spelling: str  # without the title
    words: tuple[str, ...]  # for comparing names: lower-case words, or in Chinese the characters
    type: str  # a value of ENTITY_TYPES, or empty for a proper noun that the parser took for no entity
    is_type_certain: bool = False  # whether the words show the type, whatever the parser says
    title: str = ""  # as written
    gender: str = ""  # as the title shows it
    has_article: bool = False
    acronym: str = ""  # the acronym that follows in brackets, in lower case


def plain(token: Token) -> str:
    """The token as the word lists have it."""
    return token.text.lower().replace(".", "")


def is_word(token: Token) -> bool:
    return token.text.isalnum() or any(map(str.isalnum, token.text))
