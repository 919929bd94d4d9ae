"""The noun phrases of a sentence, with the facts that decide which of them can stand for the same entity."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from segcl_core.events.chinese import lexicon as chinese_words
from segcl_core.events.english import lexicon as english_words
from segcl_core.events.english.lexicon import NAMED_WITH_OF
from segcl_core.events.mentions import Entity, Mention, plain
from segcl_core.events.tree import Tree
from segcl_core.names import chinese_names, english_names
from segcl_core.names.english_names import head_of
from segcl_core.parsing.document import Token, spell

Category = Literal["person", "thing", "plural", "speaker", "speakers"]
"""Which pronouns fit a phrase: "he" or "she", "it", "they", "I", or "we"."""

SUBJECTS = ("nsubj", "nsubjpass", "top", "SBV")
MODIFIERS = ("compound", "nmod", "amod", "compound:nn", "nmod:assmod", "name", "ATT")
_PRONOUN_TABLE: tuple[tuple[str, Category, str], ...] = (
    ("he him his 他", "person", "he"),
    ("she her 她", "person", "she"),
    ("it its 它 其", "thing", ""),
    ("they them their 他们 她们 它们 他俩", "plural", ""),
    ("i me my 我", "speaker", ""),
    ("we us our 我们", "speakers", ""),
)
PRONOUNS = {word: (category, gender) for words, category, gender in _PRONOUN_TABLE for word in words.split()}
_AGE = re.compile(r"(\d{1,3})[- ]years?[- ]old")


@dataclass(eq=False, slots=True)
class NounPhrase:
    sentence: int
    tree: Tree
    tokens: tuple[Token, ...]  # the name, the pronoun or the main noun
    head: Token  # the word that ties the phrase to its sentence: "coach" in "the coach, Ana Ruiz,"
    form: Literal["name", "pronoun", "noun"]
    category: Category
    gender: str = ""
    entity: Entity | None = None  # None for as long as the phrase is not resolved
    nouns: tuple[Token, ...] = ()  # the nouns that describe a name: "coach"
    quotation: int = 0  # the number of the quotation that holds the phrase, or 0

    @property
    def is_chinese(self) -> bool:
        return self.tree.sentence.scheme != "spacy-en"

    @property
    def is_subject(self) -> bool:
        return self.head.relation in SUBJECTS

    @property
    def verb(self) -> Token:
        """The word that the phrase depends on, which for a subject is its verb."""
        return self.tree.head(self.head)

    @property
    def is_speaking(self) -> bool:
        verbs = chinese_words.QUOTING_VERBS if self.is_chinese else english_words.QUOTING_VERBS
        return self.head.relation != "nsubjpass" and self.is_subject and self.verb.lemma in verbs


def noun_phrases(number: int, tree: Tree, names: Sequence[Mention]) -> list[NounPhrase]:
    """The names, pronouns and other nouns of sentence `number`, in reading order."""
    taken = {token for mention in names for token in mention.tokens}
    phrases = [_name_phrase(tree, mention, taken) for mention in names]
    taken.update(noun for phrase in phrases for noun in phrase.nouns)
    phrases += filter(None, (_other_phrase(number, tree, token) for token in tree.tokens if token not in taken))
    return sorted(phrases, key=lambda phrase: phrase.tokens[0].index)


def age_in(tokens: Sequence[Token]) -> str:
    """The 45 of "45-year-old", or nothing."""
    match = _AGE.search(spell(tokens).replace(" - ", "-"))
    return match[1] if match else ""


def _name_phrase(tree: Tree, mention: Mention, in_names: set[Token]) -> NounPhrase:
    entity = mention.entity
    is_chinese = tree.sentence.scheme != "spacy-en"
    is_person = entity.type == "PERSON"
    head = head_of(mention.tokens)
    gender_of = chinese_names.person_gender if is_chinese else english_names.person_gender
    beside = _chinese_titles(tree, mention.tokens) if is_chinese else _english_descriptions(tree, mention.tokens)
    nouns = tuple(n for n in beside if n not in in_names and (gender_of(n) is not None) == is_person)
    if tree.head(head) in nouns and head.relation not in SUBJECTS:
        head = tree.head(head)
    gender = entity.gender or next(filter(None, map(gender_of, nouns)), "")
    is_plural = entity.type == "GROUP" and head.tag in ("NNS", "NNPS")
    category: Category = "person" if is_person else "plural" if is_plural else "thing"
    phrase = NounPhrase(mention.sentence, tree, mention.tokens, head, "name", category, gender, entity, nouns)
    if is_person and head.relation == "compound":  # "the Quill government"
        phrase.category = "thing"
    elif _is_doubtful(phrase, entity):  # nothing is resolved to it, but it may be who "he" is
        may_be_person = is_person and (phrase.is_subject or not is_chinese)
        phrase.entity, phrase.category = None, "person" if may_be_person else "thing"
    elif is_chinese and phrase.is_subject and entity.name not in chinese_words.COUNTRIES:
        is_foreign = entity.type == "ORG" and chinese_names.is_foreign(entity.name)
        if is_foreign or chinese_names.is_nickname(entity.name):  # the parser often gives these another type
            phrase.category = "person"
    return phrase


def _is_doubtful(phrase: NounPhrase, entity: Entity) -> bool:
    """Whether the parser has probably found a name where there is none, or the name is only a byline or a gloss."""
    if not phrase.is_chinese:
        is_lone_word = " " not in entity.name and phrase.head.relation not in (*SUBJECTS, "poss", "dobj", "conj")
        is_aside = any(token.text == ")" for token in phrase.tree.tokens[phrase.tokens[-1].index + 1 :][:1])
        return entity.name.islower() or (entity.type == "PERSON" and (is_aside or (is_lone_word and not phrase.nouns)))
    start = phrase.tokens[0].index
    before = phrase.tree.tokens[start - 1].text if start else ""
    is_aside = before.endswith(("记者", "通讯员", "编辑")) or (entity.name.isascii() and before.endswith(("(", "（")))
    return entity.type == "PERSON" and (is_aside or not chinese_names.looks_like_person(entity.name))


def _english_descriptions(tree: Tree, name: Sequence[Token]) -> Iterator[Token]:
    """The "coach" of "coach Ruiz", "Ruiz, the coach,", "the coach, Ruiz," and "Ruiz is a coach"."""
    head = head_of(name)
    governor = tree.head(head)
    if head.relation in MODIFIERS:
        return
    titles = [word for word in tree.children(head, "compound", "nmod") if word.index < name[0].index]
    yield from (word for word in titles if word.index == name[0].index - 1 or plain(word) in english_words.PERSON_NOUNS)
    yield from (word for word in tree.children(head, "appos") if not tree.child(word, "conj") or word.pos == "NOUN")
    if head.relation == "appos":
        yield governor
    elif head.relation == "nsubj" and governor.lemma == "be" and not tree.child(governor, "neg"):
        yield from tree.children(governor, "attr")
    elif governor.lemma == "of" and tree.head(governor).lemma in NAMED_WITH_OF:
        yield tree.head(governor)


def _chinese_titles(tree: Tree, name: Sequence[Token]) -> Iterator[Token]:
    """The 司机 of 司机张某, and the 教授 of 王健教授."""
    before, after = name[0].index - 1, name[-1].index + 1
    if before >= 0 and chinese_names.person_gender(tree.tokens[before]) is not None:
        yield tree.tokens[before]
    if after < len(tree.tokens) and tree.tokens[after].lemma in (*chinese_words.JOB_TITLES, "先生", "女士"):
        yield tree.tokens[after]


def _is_someone(noun: Token) -> bool:
    return noun.pos == "PROPN" or english_names.person_gender(noun) is not None


def _other_phrase(number: int, tree: Tree, token: Token) -> NounPhrase | None:
    is_chinese = tree.sentence.scheme != "spacy-en"
    word = token.lemma if is_chinese else token.text.lower()
    if word in PRONOUNS and token.pos == "PRON" and token.text not in ("US", "IT"):
        return NounPhrase(number, tree, (token,), token, "pronoun", *PRONOUNS[word])
    if not is_chinese and word == "old" and not (token.relation in MODIFIERS and _is_someone(tree.head(token))):
        is_age = age_in(tree.tokens[max(0, token.index - 4) : token.index + 1]) and token.relation != "acomp"
        return NounPhrase(number, tree, (token,), token, "noun", "person") if is_age else None
    if word.startswith("该") and word[1:] in (*chinese_words.ENDINGS_BY_NOUN, "国"):  # whatever the parser's tag
        return NounPhrase(number, tree, (token,), token, "noun", "thing")
    if is_chinese and chinese_names.may_be_missed_name(token):
        return NounPhrase(number, tree, (token,), token, "noun", "person")
    if token.pos not in ("NOUN", "PROPN") or (not is_chinese and token.relation in (*MODIFIERS, "npadvmod")):
        return None
    if token.tag in ("NNS", "NNPS") or word.endswith("们"):
        return NounPhrase(number, tree, (token,), token, "noun", "plural")
    gender = _noun_gender(tree, token, is_chinese)
    return NounPhrase(number, tree, (token,), token, "noun", "thing" if gender is None else "person", gender or "")


def _noun_gender(tree: Tree, noun: Token, is_chinese: bool) -> str | None:
    """The gender of the person whom a noun stands for ("" if it is not known), or None if the noun is a thing."""
    if is_chinese and noun.relation in MODIFIERS and tree.head(noun).pos == "NOUN":
        return None
    gender = (chinese_names if is_chinese else english_names).person_gender(noun)
    if gender is not None or noun.relation not in SUBJECTS:
        return gender
    is_unknown_name = noun.pos == "PROPN" and noun.text.lower() not in english_words.DESCRIBING_NOUNS
    return "" if is_unknown_name or tree.head(noun).lemma in chinese_words.PLAIN_SAYING else None
