"""The bilingual glossary, read from docs/glossary.md."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from segcl_core.support.folders import STUDIO

_GREEK = {"eta": "η", "theta": "θ", "tau": "τ", "rho": "ρ", "sigma": "σ", "zeta": "ζ"}


class Term(NamedTuple):
    english: str
    chinese: str
    meaning: str
    chinese_meaning: str


@cache
def glossary() -> dict[str, list[Term]]:
    """The terms under each heading."""
    sections = (STUDIO / "docs" / "glossary.md").read_text(encoding="utf-8").split("\n## ")[1:]
    found = {}
    for heading, *lines in map(str.splitlines, sections):
        rows = [line.strip("|").split("|") for line in lines if line.startswith("|")][2:]  # after the table's head
        found[heading] = [Term(*map(str.strip, row)) for row in rows]
    return found


def look_up(words: str) -> dict[str, list[Term]]:
    """The terms that hold all the words, in a name or a meaning. Failing that, those with a name of like spelling."""
    wanted = [*map(_plain, words.split())]
    if all(word in _GREEK for word in wanted):  # "eta" is also a part of "theta"
        wanted = [_GREEK[word] for word in wanted]

    def holds(term: Term) -> bool:
        return all(word in _plain(" ".join(term)) for word in wanted)

    def is_like(term: Term) -> bool:
        names = [*map(_plain, (term.english, *term.english.split(), term.chinese))]
        return bool(get_close_matches(_plain(words), names, cutoff=0.8 if words.isascii() else 0.5))

    return _terms(holds) or _terms(is_like)


def _terms(is_wanted: Callable[[Term], bool]) -> dict[str, list[Term]]:
    found = {heading: [*filter(is_wanted, terms)] for heading, terms in glossary().items()}
    return {heading: terms for heading, terms in found.items() if terms}


def _plain(text: str) -> str:
    """Without hyphens, plural endings and American spellings."""
    text = re.sub(r"ies\b", "y", text.casefold()).replace("iz", "is").replace("yz", "ys").replace("our", "or")
    return re.sub(r"[-–]|(?<=\w{3})(?<!s)s\b|(?<=ss|ch)es\b", "", text)
