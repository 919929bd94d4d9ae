"""Join the names that different texts have for one entity."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from segcl_core.events.chinese.lexicon import NAME_SEPARATORS
from segcl_core.events.english.lexicon import COUNTRIES, COURTESY_TITLES
from segcl_core.names.short_forms import chinese_short_forms, english_short_forms
from segcl_core.parsing.languages import HAN

_SAFE_WAYS = ("personal", "organisation", "acronym", "same")  # "the Hospital" is clear only in one text
_MAJORITY = 0.75  # of the texts with any full name that fits a short one
_MOST_ACRONYMS = 10  # times as many texts as its full name; a commoner acronym probably means something else
_FEW_NAMES = 200  # among more names, "Hill" too often fits the full name of one single text by chance

Words = tuple[str, ...]


def join_names(uses: Iterable[tuple[str, str, int]], shortened: Iterable[tuple[str, str]] = ()) -> dict[str, str]:
    """For each spelling, its entity's name. A use is a spelling, a type of entity, and a number of texts.

    `shortened` has each spelling that some text uses for a fuller name, with that name. "Quill" or "Mrs Quill" joins
    "Ada Quill" only if a text calls her so, and no text calls anyone else so.
    """
    meant: dict[Words, set[Words]] = defaultdict(set)
    for spelling, entity in shortened:
        meant[_words(spelling)] |= {_words(entity)} - {_words(spelling)}
    spellings: dict[Words, Counter[str]] = defaultdict(Counter)
    types: dict[Words, Counter[str]] = defaultdict(Counter)
    for spelling, kind, texts in uses:
        spellings[_words(spelling)][spelling] += texts
        types[_words(spelling)][kind] += texts
    kinds = {name: counts.most_common(1)[0][0] for name, counts in types.items()}
    counts = {name: counts.total() for name, counts in spellings.items()}
    fuller: dict[Words, dict[Words, str]] = defaultdict(dict)
    for short in meant.keys() & kinds.keys():
        is_personal = len(meant[short]) == 1 and kinds.get(full := min(meant[short])) == "PERSON"
        if is_personal and kinds[short] != "PLACE" and " ".join(short) not in COUNTRIES:
            fuller[short][full] = "used"
    for name, kind in kinds.items():
        for short, way in _short_forms(name, kind):
            if short in kinds and short != name:
                fuller[short].setdefault(name, way)

    def fits(short: Words, full: Words, way: str) -> bool:
        is_guess = len(short) == 1 and way != "same" and not (way == "acronym" and len(short[0]) > 3)
        if is_guess and counts[full] < 2 and len(kinds) > _FEW_NAMES:
            return False
        if way == "personal":  # George W. Bush is not George H. W. Bush, and any Bush may be a relative
            return len(short) == 2 and not HAN.search(short[0])
        if way == "acronym":
            if meant.get(short) and full not in meant[short]:  # the texts spell it out as something else
                return False
            return all(map(str.isupper, spellings[short])) and counts[short] <= _MOST_ACRONYMS * counts[full]
        if way == "used":  # another Quill in the corpus makes a lone "Quill" unclear
            return not any(other != full and other not in meant for other in fuller[short])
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
    """A title stays, because Mr Smith is not Mrs Smith."""
    if HAN.search(spelling):
        return tuple("·" if character in NAME_SEPARATORS else character for character in spelling)
    return tuple(spelling.casefold().replace(".", "").removeprefix("the ").split()) or (spelling,)


def _short_forms(name: Words, kind: str) -> Iterator[tuple[Words, str]]:
    is_chinese = HAN.search(whole := "".join(name))
    for short, way in (chinese_short_forms if is_chinese else english_short_forms)(name, kind):
        if way in _SAFE_WAYS and (not is_chinese or "".join(short) in whole):  # 北大 fits too many names of a corpus
            yield short, way


def likely_spellings(name: str, names: Iterable[str]) -> list[str]:
    """The other names that may stand for the same entity: one has all parts of the other, or is its acronym."""
    own = set(_parts(name))

    def is_like(other: str) -> bool:
        if HAN.search(name + other) and min(len(name), len(other)) > 1 and (name in other or other in name):
            return True
        parts = set(_parts(other))
        short, full = sorted((name, other), key=len)
        return own <= parts or parts <= own or (_words(short), "acronym") in english_short_forms(_words(full), "ORG")

    return [other for other in names if other != name and is_like(other)]


def _parts(name: str) -> list[str]:
    words = "".join(_words(name)).split("·") if HAN.search(name) else _words(name)
    return [word for word in words if word not in COURTESY_TITLES] or [name]


def _usual_name(group: Counter[str]) -> str:
    """The most common spelling that has several parts, or else the most common one."""
    return max(group, key=lambda name: (len(_parts(name)) > 1, group[name], len(name), name))
