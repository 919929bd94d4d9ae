"""Decide which names in a text stand for the same entity."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from segcl_core.events.english import lexicon as english_words
from segcl_core.events.mentions import Entity, Mention, WrittenName
from segcl_core.names.chinese_names import chinese_names
from segcl_core.names.english_names import english_names, head_of, is_acronym
from segcl_core.names.short_forms import Shortening, Words, chinese_short_forms, english_short_forms
from segcl_core.parsing.document import Sentence
from segcl_core.parsing.languages import HAN

_LONGEST_NAME = 24  # words or Chinese characters; a longer name has no short forms
_MOST_NAMESAKES = 32  # a short form of more names than this joins none of them, which keeps the time linear
_LATEST_FULL_NAME = 3  # sentences after a surname; a full name that comes later is often a relative's


@dataclass(eq=False)
class _Name:
    """All the uses of one name."""

    words: Words
    first_sentence: int
    is_shared: bool  # whether a Mr and a Mrs both have this name
    uses: list[WrittenName] = field(default_factory=list)
    type: str = ""
    gender: str = ""

    @property
    def is_chinese(self) -> bool:
        return bool(HAN.search(self.uses[0].spelling))


def find_mentions(sentences: Sequence[Sentence]) -> list[Mention]:
    """Every use of an entity's name, in reading order."""
    found = [
        (i, use)
        for i, sentence in enumerate(sentences)
        for use in (english_names if sentence.scheme == "spacy-en" else chinese_names)(sentence)
    ]
    genders: dict[Words, set[str]] = defaultdict(set)
    for _, use in found:
        genders[use.words] |= {use.gender} - {""}
    names: dict[tuple[Words, str], _Name] = {}
    name_of_use = []
    for i, use in found:
        is_shared = len(genders[use.words]) > 1
        name = names.setdefault((use.words, use.gender if is_shared else ""), _Name(use.words, i, is_shared))
        name.uses.append(use)
        name_of_use.append(name)
    for name in names.values():
        name.type, name.gender = _type(name.uses), _gender(name)
    entities = {}
    for group in _groups(list(names.values())):
        entities.update(dict.fromkeys(group, _entity(group)))
    mentions = (Mention(i, use.tokens, entities[name]) for (i, use), name in zip(found, name_of_use, strict=True))
    return [mention for mention in mentions if mention.entity.type]


def _type(uses: Sequence[WrittenName]) -> str:
    """The type that the words show, or else the type that the parser gives most often."""
    types = [use.type for use in uses if use.is_type_certain] or [use.type for use in uses if use.type]
    return Counter(types).most_common(1)[0][0] if types else ""


def _gender(name: _Name) -> str:
    from_given_name = english_words.GIVEN_NAMES.get(name.words[0], "") if len(name.words) > 1 else ""
    return next((use.gender for use in name.uses if use.gender), from_given_name)


def _groups(names: Sequence[_Name]) -> list[list[_Name]]:
    """The names of each entity, the fullest first. A short name joins a group only if exactly one group fits."""
    groups: dict[_Name, list[_Name]] = {}
    fuller: dict[Words, list[tuple[_Name, Shortening]]] = defaultdict(list)
    miscut = _miscut_names(names)
    for name in sorted(names, key=lambda name: (-len(name.words), -len("".join(name.words)))):
        if name in miscut:
            continue
        options = [] if name.is_shared or len(fuller[name.words]) > _MOST_NAMESAKES else fuller[name.words]
        fitting = {long for long, shortening in options if _fits(name, long, shortening)}
        if len(fitting) > 1 and name.type == "PERSON":  # "Bush" is George Bush, and not Bush Industries
            fitting = {long for long in fitting if long.type == "PERSON"}
        if len(fitting) > 1 and all(long.type == "PERSON" for long in fitting):
            name.type = "PERSON"  # one of two Smiths
        full = fitting.pop() if len(fitting) == 1 else name
        if full.type == "PERSON" and full.first_sentence > name.first_sentence + _LATEST_FULL_NAME:
            full = name
        groups.setdefault(full, []).append(name)
        full.gender = full.gender or name.gender
        if full is name and len(name.words) <= _LONGEST_NAME:
            short_forms = chinese_short_forms if name.is_chinese else english_short_forms
            for form, shortening in dict.fromkeys(short_forms(name.words, name.type)):
                fuller[form].append((name, shortening))
        for acronym in {use.acronym for use in name.uses} - {""}:
            fuller[(acronym,)].append((full, "acronym"))
    group_of = {name: group for group in groups.values() for name in group}
    for name, right_name in miscut.items():
        group_of[right_name].append(name)
    return list(groups.values())


def _miscut_names(names: Sequence[_Name]) -> dict[_Name, _Name]:
    """The Chinese tokeniser sometimes joins a name to the next word: 王健说 occurs once, and 王健 several times."""
    people = {name.words: name for name in names if name.is_chinese and name.type == "PERSON"}
    return {
        name: short
        for name in people.values()
        for extra in (1, 2)
        if len(name.uses) == 1 and len(name.words) - extra > 1 and "·" not in name.words
        if (short := people.get(name.words[:-extra])) and len(short.uses) > 2
    }


def _fits(short: _Name, long: _Name, shortening: Shortening) -> bool:
    """Whether a name that has the words of a short form is used as that short form."""
    if short.gender and long.gender and short.gender != long.gender:
        return False
    certain_type = short.type if any(use.is_type_certain for use in short.uses) else ""
    if shortening == "acronym":  # "US" is not the University of Sydney, and "Who" is no acronym
        is_written_so = any(is_acronym(use.spelling) for use in short.uses)
        is_country = " ".join(long.words) in english_words.COUNTRIES
        return is_written_so and (is_country or short.words[0] not in english_words.COUNTRIES)
    if shortening == "same":
        return True
    if shortening == "later":
        return long.first_sentence <= short.first_sentence and short.type in (long.type, "")
    if shortening == "given name" and short.first_sentence < long.first_sentence and certain_type != "PERSON":
        return False  # a text gives the full name first, so "Tesco" is not short for a later "Tesco Polska"
    if certain_type:  # China is not China Airlines
        return certain_type == ("ORG" if shortening == "organisation" else "PERSON")
    # The parser takes rare surnames and brands for places. Unlike a place, such a name is often the subject of a verb.
    acts = any(head_of(use.tokens).relation in ("nsubj", "SBV") and not use.has_article for use in short.uses)
    if shortening == "organisation" and short.is_chinese:
        return not any(use.type in ("PLACE", "GROUP") for use in short.uses)
    if shortening == "surname":
        owns = any(head_of(use.tokens).relation == "poss" and not use.has_article for use in short.uses)
        return (acts or owns) and "PLACE" not in (short.type, long.type) and short.type != "GROUP"
    return short.type not in ("PLACE", "GROUP") or (acts and not _follows_in(short))


def _follows_in(name: _Name) -> bool:
    """Whether a name is used more often as a place is, after a preposition, than as a subject."""
    relations = Counter(head_of(use.tokens).relation for use in name.uses if use.type == "PLACE")
    return relations["pobj"] > relations["nsubj"]


def _entity(group: Sequence[_Name]) -> Entity:
    """The entity under its fullest name. A lone surname keeps its title: "Mrs Smith", "Pope Francis"."""
    full = _fullest(group)
    uses = [use for name in group for use in name.uses]
    spelling = max(
        (use.spelling for use in full.uses), key=lambda text: (not text.isupper(), text[0].isupper(), len(text))
    )
    title = next((use.title for use in full.uses if use.title), "")
    if title and len(set(full.words) - english_words.GENERATIONS) == 1:
        spelling = f"{title} {spelling}"
    is_certain = any(use.is_type_certain for use in uses)
    entity_type = _type(uses) if is_certain or not full.type else full.type
    if len(group) > 1 and group[-1].words == full.words[-1:] and group[-1].type == "PERSON" and not is_certain:
        entity_type = "PERSON"  # the parser took only the surname for a person
    has_article = entity_type != "PERSON" and 2 * sum(use.has_article for use in full.uses) >= len(full.uses)
    return Entity(spelling, entity_type, full.gender if entity_type == "PERSON" else "", has_article)


def _fullest(group: Sequence[_Name]) -> _Name:
    """The longest name, unless the parser seems to have taken in a word beside it, as in "Tom Reed Image".

    That is so if the name occurs once, and the text also has it without that word, as a given name and a surname.
    """
    longest = group[0]
    if longest.type == "PERSON" and len(longest.uses) == 1 and len(longest.words) == 3:
        for name in group[1:]:
            is_part = name.words in (longest.words[:2], longest.words[1:])
            if is_part and name.words[0] in english_words.GIVEN_NAMES:
                return name
    return longest
