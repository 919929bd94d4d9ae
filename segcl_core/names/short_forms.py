"""The shorter forms in which a text may repeat a name."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from segcl_core.events.chinese import lexicon as chinese_words
from segcl_core.events.english import lexicon as english_words
from segcl_core.events.english.lexicon import NAMES_ON_THEIR_OWN, PARTICLES
from segcl_core.names.english_names import head_noun

Words = tuple[str, ...]
Shortening = Literal["personal", "given name", "surname", "organisation", "later", "acronym", "same"]
"""How a name was shortened. `proper_names` has a condition for each way."""

_BUSINESS_ENDING = re.compile(
    r"(?:股份|控股|科技)?(?:集团)?(?:股份)?(?:有限)?(?:责任)?(?:公司|集团)$|(?:大学|俱乐部|队|网)$"
)
_NATIONAL_BEGINNING = re.compile(r"^(?:中国|国家)(?=...)")
_WORLD_BODIES = {"un", "united nations", "eu", "european union"}
_NATIONALITY_STEMS = {
    word[:4] for word in (*english_words.COUNTRIES, "french", "dutch", "swiss", "spanish") if " " not in word
}


def english_short_forms(name: Words, entity_type: str) -> Iterator[tuple[Words, Shortening]]:
    if entity_type == "PERSON":
        yield from ((form, "personal") for form in _personal_forms(name))
        yield from (
            (name[:cut], "given name") for cut in range(1, len(name)) if name[0] not in english_words.PLACE_QUALIFIERS
        )
        return
    noun = head_noun(name)
    has_noun = noun in english_words.ORGANISATION_NOUNS or noun in english_words.PLACE_NOUNS
    yield from (((acronym,), "acronym") for acronym in _acronyms(name))
    if name == ("united", "states", "of", "america"):
        yield from ((form, "same") for form in (name[:2], ("us",)))
    if len(name) in (2, 3) and not has_noun and entity_type != "GROUP" and _may_be_personal(name):
        yield name[-1:], "surname"
    if has_noun and len(name) > 1 and noun not in NAMES_ON_THEIR_OWN:
        yield (noun,), "later"  # the Hospital for Halden District Hospital
    if name[:2] == ("united", "states") and len(name) > 2:
        yield ("us", *name[2:]), "same"
    if entity_type != "ORG":
        return
    for cut in range(1, len(name)):
        start, rest = name[:cut], name[cut:]
        if set(rest) <= english_words.BUSINESS_WORDS or rest == ("university",):
            yield start, "organisation"  # Halden for Halden Foods
        elif rest[0] in ("of", "for") and (cut > 1 or start == ("house",)):
            yield start, "later"  # Max Planck Institute for the Max Planck Institute for Chemistry
        elif len(name) == 2 and name[1].endswith("s") and not _is_national(start):
            yield start, "later"  # Halden for Halden Textiles; no list can hold every line of business
        elif len(rest) > 1 and rest[0] not in english_words.SMALL_WORDS and _is_national(start):
            yield rest, "later"  # Security Council for the UN Security Council
            yield from (((acronym,), "acronym") for acronym in _acronyms(rest))


def _personal_forms(name: Words) -> Iterator[Words]:
    """ "Quill" and "Ada Quill" for "Ada May Quill"; "Chris Cassidy" for "Christopher Cassidy"."""
    if len(name) > 1 and name[-1] in english_words.GENERATIONS:
        name = name[:-1]
        yield name
    if len(name) < 2 or name[0] in english_words.PLACE_QUALIFIERS:
        return
    for cut in range(1, len(name)):
        yield (name[0], *name[cut:])
        if (
            len(name) - cut == 1
            or name[cut] in PARTICLES
            or (len(name) == 3 and name[1] not in english_words.GIVEN_NAMES)
        ):
            yield name[cut:]
    yield name[0][0], name[-1]
    for length in range(3, min(len(name[0]) - 1, 6)):
        yield from ((name[0][:length] + ending, name[-1]) for ending in ("", "ie", "y"))


def _may_be_personal(name: Words) -> bool:
    """Whether a name that the parser gave another type could be a person's. "American Samoa" could not."""
    others = (english_words.PLACE_QUALIFIERS, english_words.BUSINESS_WORDS, english_words.SMALL_WORDS)
    return all(other.isdisjoint(name) for other in others) and name[0] not in english_words.COUNTRIES


def _is_national(start: Words) -> bool:
    text = " ".join(start)
    is_nationality = len(start) == 1 and text[:4] in _NATIONALITY_STEMS
    return is_nationality or text in english_words.COUNTRIES or text in _WORLD_BODIES


def _acronyms(name: Words) -> set[str]:
    """The initials with and without those of small words: "boe" and "be" for the Bank of England."""
    initials = ("".join(word[0] for word in name if word not in skipped) for skipped in (english_words.SMALL_WORDS, ()))
    return {acronym for acronym in initials if len(acronym) > 1}


def chinese_short_forms(name: Words, entity_type: str) -> Iterator[tuple[Words, Shortening]]:
    text = "".join(name)
    if entity_type == "PERSON" and "·" in text:
        yield from ((tuple(part), "personal") for part in text.split("·") if len(part) > 1)
    elif entity_type == "PERSON" and text[0] in chinese_words.SURNAMES and len(text) in (2, 3) and "某" not in text:
        yield from ((tuple(text[0] + title), "later") for title in chinese_words.JOB_TITLES)  # 温总理 for 温家宝
    elif entity_type == "PLACE" and len(text) > 2 and text.endswith(tuple("省市县区州")):
        yield name[:-1], "same"  # 北京 for 北京市
    elif entity_type == "ORG":
        yield tuple(_NATIONAL_BEGINNING.sub("", text)), "organisation"  # 农业部 for 中国农业部
        if len(brand := _BUSINESS_ENDING.sub("", text)) > 1:
            yield tuple(brand), "organisation"  # 万科 for 万科集团
        yield from ((form, "organisation") for form in _abbreviations(name))


def _abbreviations(name: Words) -> Iterator[Words]:
    """The first character, perhaps one from the middle, and one of the last two: 欧盟, 北大, 中新社."""
    if not 4 <= len(name) <= 12:
        return
    last = name[-2] if name[-2:] == ("大", "学") else name[-1]
    for count in (0, 1):
        for middle in combinations(name[2:-1], count):
            yield name[0], *middle, last
