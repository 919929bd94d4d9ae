"""Find the entity that a description stands for: "the company", "the minister", "the 45-year-old", 该校."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from segcl_core.events.chinese import lexicon as chinese_words
from segcl_core.events.english import lexicon as english_words
from segcl_core.events.mentions import Entity, is_word, plain
from segcl_core.names.english_names import head_noun, person_gender
from segcl_core.names.noun_phrases import MODIFIERS, NounPhrase, age_in
from segcl_core.parsing.document import Token

_REACH = 2  # sentences, for a description that the text has not used for the entity before
_LONGEST_DESCRIPTION = 8  # tokens
_SYNONYMS = {"nation": "country", "firm": "company", "corporation": "company", "organization": "organisation"}
_QUALIFIERS = ("former", "vice", "deputy", "shadow", "late")
_CHINESE_DETERMINERS = ("该", "此", "这家", "这所", "这位", "这名", "该名", "该所")
_NOT_COMPANIES = english_words.ORGANISATION_NOUNS - english_words.BUSINESS_WORDS | {"house", "nations", "news", "press"}


class Descriptions:
    """Remembers how a text has described its entities so far, and resolves later descriptions from that."""

    def __init__(self) -> None:
        # For each noun, the last sentence that mentioned each entity that it describes. None is anything unnamed.
        self._described: dict[str, dict[Entity | None, int]] = defaultdict(dict)
        self._nouns: dict[Entity, set[str]] = defaultdict(set)
        self._modifiers: dict[Entity, set[str]] = defaultdict(set)

    def remember(self, phrase: NounPhrase) -> None:
        entity = phrase.entity
        nouns = _chinese_nouns(phrase) if phrase.is_chinese else _english_nouns(phrase)
        if entity:
            self._nouns[entity] |= nouns
            nouns = self._nouns[entity]
            described = [word for noun in (*phrase.nouns, phrase.head) for word in _before_noun(phrase, noun)]
            self._modifiers[entity].update(map(plain, described), entity.name.lower().split())
        for noun in nouns:
            self._described[noun].pop(entity, None)  # so that the most recent entity comes last
            self._described[noun][entity] = phrase.sentence

    def resolve(self, phrase: NounPhrase, earlier: Sequence[NounPhrase]) -> tuple[Entity, tuple[Token, ...]] | None:
        """The entity and the description's tokens, if the phrase is a description that fits just one entity."""
        tokens = _chinese_description(phrase) if phrase.is_chinese else _english_description(phrase)
        if not tokens:
            return None
        noun = _chinese_noun(phrase.head.lemma) if phrase.is_chinese else _noun(phrase, phrase.head)
        if self._described[noun]:
            entity = self._last_described(noun, phrase.sentence)
        else:
            entity = _by_category(noun, phrase, [p for p in earlier if phrase.sentence - p.sentence <= _REACH])
        if not entity or any(p.entity == entity and p.is_subject and _is_object_of(phrase, p) for p in earlier):
            return None
        if phrase.is_chinese:
            return (entity, tokens) if _is_only_one_nearby(entity, phrase, earlier) else None
        modifiers = {plain(token) for token in tokens[1:-1] if is_word(token)}
        if age_in(tokens) or modifiers <= self._modifiers[entity]:
            return entity, tokens
        return None

    def _last_described(self, noun: str, sentence: int) -> Entity | None:
        """The entity that the noun last fitted, unless it fitted another at about the same time."""
        latest = reversed(self._described[noun].items())
        entity, last = next(latest)
        _, before = next(latest, (None, None))
        if before is None:  # the text may have named other companies, and not called them companies
            return entity if noun not in english_words.COMPANY_NOUNS or sentence - last <= _REACH else None
        return entity if sentence - last <= _REACH and last - before > 1 else None


def _is_only_one_nearby(entity: Entity, phrase: NounPhrase, earlier: Sequence[NounPhrase]) -> bool:
    """该 points to something just mentioned. A company's short name has no ending, so any organisation is a rival."""
    last = next((p.sentence for p in reversed(earlier) if p.entity == entity), None)
    if last is None or phrase.sentence - last > _REACH:
        return False
    others = (p for p in earlier if p.sentence >= last and p.entity != entity)
    return entity.type != "ORG" or not any(_may_be_organisation(other) for other in others)


def _may_be_organisation(phrase: NounPhrase) -> bool:
    if phrase.entity:
        return phrase.entity.type == "ORG" and _may_be_company(phrase.entity)
    return phrase.head.pos == "PROPN" and phrase.is_subject


def _is_object_of(phrase: NounPhrase, subject: NounPhrase) -> bool:
    """In "Acme bought the company", the company is not Acme."""
    return phrase.sentence == subject.sentence and phrase.verb == subject.verb


def _noun(phrase: NounPhrase, noun: Token) -> str:
    """A noun with the words that change its meaning ("former president"), or the number of an age."""
    before = phrase.tree.tokens[max(0, noun.index - 4) : noun.index]
    if plain(noun) == "old":
        return age_in([*before, noun])
    qualifiers = [word for word in map(plain, before) if word in _QUALIFIERS]
    return " ".join([*qualifiers, _SYNONYMS.get(plain(noun), plain(noun))])


def _before_noun(phrase: NounPhrase, noun: Token) -> list[Token]:
    return [word for word in phrase.tree.children(noun, *MODIFIERS) if word.index < noun.index]


def _english_nouns(phrase: NounPhrase) -> set[str]:
    """The nouns and the age by which the text may later describe what this phrase stands for."""
    entity = phrase.entity
    if phrase.form != "name" or not entity:
        is_unnamed = phrase.head.relation != "attr" and not _english_description(phrase)
        return {_noun(phrase, phrase.head)} if phrase.form == "noun" and (entity or is_unnamed) else set()
    nouns = {_noun(phrase, noun) for noun in phrase.nouns if _is_describing(noun)}
    name = entity.name.lower().replace(".", "").removeprefix("the ")
    words = name.split()
    if entity.type == "PERSON":
        start = max(0, phrase.tokens[0].index - 8)
        nouns |= {age_in(phrase.tree.tokens[start : phrase.tokens[0].index])} - {""}
        nouns |= {word.text for word in phrase.tree.children(phrase.head, "appos") if word.text.isdigit()}
    elif name in english_words.COUNTRIES:
        nouns.add("country")
    elif words[-1] in english_words.LEGAL_FORMS:
        nouns.add("company")
    elif (noun := head_noun(words)) in ("airlines", "airways"):
        nouns |= {"airline", "company"}
    else:
        nouns.add(_SYNONYMS.get(noun, noun))
    return nouns | ({"company"} if nouns & english_words.COMPANY_NOUNS else set())


def _is_describing(noun: Token) -> bool:
    return plain(noun) in english_words.DESCRIBING_NOUNS or plain(noun) == "old" or person_gender(noun) is not None


def _english_description(phrase: NounPhrase) -> tuple[Token, ...]:
    """The tokens from "the" to the noun. "The minister of health" and "the company that won" explain themselves."""
    noun, tree = phrase.head, phrase.tree
    if phrase.category == "plural" or noun.relation in MODIFIERS or noun.relation in ("attr", "appos", "oprd", "ROOT"):
        return ()
    if not _is_describing(noun):
        return ()
    after = [word for word in tree.children(noun, "prep", "relcl", "acl", "appos") if word.index > noun.index]
    if any(word.relation != "prep" or word.lemma in ("of", "for", "in", "from", "at", "with") for word in after):
        return ()
    article = tree.child(noun, "det")
    start = article.index if article else noun.index - 5 if plain(noun) == "old" else noun.index
    if not 0 < noun.index - start < _LONGEST_DESCRIPTION or start < 0 or plain(tree.tokens[start]) != "the":
        return ()
    return tree.tokens[start : noun.index + 1]


def _by_category(noun: str, phrase: NounPhrase, recent: Sequence[NounPhrase]) -> Entity | None:
    """For a noun that is new in the text: the only company or person nearby, if it has been a subject."""
    if noun in english_words.COMPANY_NOUNS or noun == "公司":
        fitting = [p for p in recent if p.entity and p.entity.type == "ORG" and _may_be_company(p.entity)]
    elif (noun.isdigit() or noun in english_words.PUBLIC_FIGURES) and phrase.head.relation in (
        "nsubj",
        "nsubjpass",
        "poss",
    ):
        gender = english_words.PUBLIC_FIGURES.get(noun, "")
        fitting = [p for p in recent if p.category == "person" and (not gender or p.gender in (gender, ""))]
    else:
        return None
    is_clear = len({p.entity for p in fitting}) == 1 and any(p.is_subject for p in fitting)
    return fitting[0].entity if is_clear else None


def _may_be_company(entity: Entity) -> bool:
    is_public_body = entity.name.endswith(tuple("部局委会院府社报学队所"))
    return not is_public_body and _NOT_COMPANIES.isdisjoint(entity.name.lower().split())


def _chinese_noun(word: str) -> str:
    return word.removeprefix("该")


def _chinese_nouns(phrase: NounPhrase) -> set[str]:
    """The nouns that may follow 该 to stand for this phrase: 校, 学校 and 大学 for 北京大学."""
    if phrase.form == "pronoun" or (not phrase.entity and _chinese_description(phrase)):
        return set()
    if phrase.form == "noun" and phrase.entity:
        return {_chinese_noun(phrase.head.lemma)}
    text = "".join(token.lemma for token in phrase.tokens)
    if phrase.category == "person":
        return {noun.lemma for noun in phrase.nouns} if phrase.entity else {text}
    if text in chinese_words.COUNTRIES:
        return {"国"}
    return {text[-2:], text[-3:]} - {text[-1]} | _nouns_by_ending(text)


@lru_cache(maxsize=10_000)
def _nouns_by_ending(name: str) -> frozenset[str]:
    return frozenset(noun for noun, endings in chinese_words.ENDINGS_BY_NOUN.items() if name.endswith(endings))


def _chinese_description(phrase: NounPhrase) -> tuple[Token, ...]:
    """该 or 这家 with a noun that no other noun continues, as one token or two."""
    noun, tokens = phrase.head, phrase.tree.tokens
    if noun.lemma.startswith("该"):
        return (noun,)
    if noun.index and tokens[noun.index - 1].lemma in _CHINESE_DETERMINERS:
        is_known = noun.lemma in chinese_words.ENDINGS_BY_NOUN or noun.lemma in chinese_words.ORGANISATION_ENDINGS
        return tokens[noun.index - 1 : noun.index + 1] if is_known or noun.relation not in MODIFIERS else ()
    return ()
