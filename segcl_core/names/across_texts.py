"""Join the names that different texts have for one entity."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from segcl_core.names.short_forms import chinese_short_forms, english_short_forms
from segcl_core.parsing.languages import HAN

_SAFE_WAYS = ("personal", "surname", "organisation", "acronym", "same")  # "the Hospital" is clear only in one text
_BEFORE_NAME = re.compile(r"^(?:the|mr|mrs|ms|dr) ")
_MAJORITY = 0.75  # of the texts with any full name that fits a short one
_MOST_ACRONYMS = 10  # times as many texts as its full name; a commoner acronym probably means something else
_FEW_NAMES = 200  # among more names, "Hill" too often fits the full name of one single text by chance

Words = tuple[str, ...]


def join_names(uses: Iterable[tuple[str, str, int]]) -> dict[str, str]:
    """For each spelling, its entity's name. A use is a spelling, a type of entity, and a number of texts.

    "Quill" joins "Ada Quill", unless other texts often have another Quill.
    """
    spellings: dict[Words, Counter[str]] = defaultdict(Counter)
    types: dict[Words, Counter[str]] = defaultdict(Counter)
    for spelling, kind, texts in uses:
        spellings[_words(spelling)][spelling] += texts
        types[_words(spelling)][kind] += texts
    kinds = {name: counts.most_common(1)[0][0] for name, counts in types.items()}
    counts = {name: counts.total() for name, counts in spellings.items()}
    fuller: dict[Words, dict[Words, str]] = defaultdict(dict)
    for name, kind in kinds.items():
        for short, way in _short_forms(name, kind):
            if short in kinds and short != name:
                fuller[short][name] = way

    def fits(short: Words, full: Words, way: str) -> bool:
        is_guess = len(short) == 1 and way != "same" and not (way == "acronym" and len(short[0]) > 3)
        if is_guess and counts[full] < 2 and len(kinds) > _FEW_NAMES:
            return False
        if way == "personal" and len(short) > 2 and not HAN.search(short[0]):
            return False  # George W. Bush is not George H. W. Bush
        if way == "acronym":
            return all(map(str.isupper, spellings[short])) and counts[short] <= _MOST_ACRONYMS * counts[full]
        if way == "surname":  # the parser did not take the full name for a person's
            return kinds[short] == "PERSON"
        return kinds[short] == kinds[full] or (kinds[short] != "PLACE" and counts[short] <= counts[full])

    roots: dict[Words, Words] = {}
    for name in sorted(kinds, key=lambda name: (-len(name), -len("".join(name)), name)):
        votes: Counter[Words] = Counter()
        for full, way in fuller[name].items():
            if full in roots and fits(name, full, way):
                votes[roots[full]] += counts[full]
        roots[name] = next((root for root, count in votes.items() if count >= _MAJORITY * votes.total()), name)
    groups: dict[Words, Counter[str]] = defaultdict(Counter)
    for name, root in roots.items():
        groups[root] += spellings[name]
    return {spelling: name for group in groups.values() for name in [_usual_name(group)] for spelling in group}


def _words(spelling: str) -> Words:
    if HAN.search(spelling):
        return tuple(spelling)
    return tuple(_BEFORE_NAME.sub("", spelling.casefold().replace(".", "")).split()) or (spelling,)


def _short_forms(name: Words, kind: str) -> Iterator[tuple[Words, str]]:
    is_chinese = HAN.search(whole := "".join(name))
    for short, way in (chinese_short_forms if is_chinese else english_short_forms)(name, kind):
        if way in _SAFE_WAYS and (not is_chinese or "".join(short) in whole):  # 北大 fits too many names of a corpus
            yield short, way


def _usual_name(group: Counter[str]) -> str:
    """The most common spelling that has several parts, or else the most common one."""
    return max(group, key=lambda name: (len(_words(name)) > 1, "·" in name, group[name], len(name), name))
