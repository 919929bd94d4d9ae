"""The bilingual glossary, read from docs/glossary.md."""

from functools import cache
from typing import NamedTuple

from segcl_core.support.folders import STUDIO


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
    """The terms that hold all the words, in a name or a meaning. Headings without such a term are left out."""
    wanted = words.casefold().split()
    found = {
        heading: [term for term in terms if all(word in " ".join(term).casefold() for word in wanted)]
        for heading, terms in glossary().items()
    }
    return {heading: terms for heading, terms in found.items() if terms}
