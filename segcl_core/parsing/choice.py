"""Choose the language and the parser for some texts."""

import os
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import cast

import psutil

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.parsing.languages import Language, detect_language
from segcl_core.parsing.models import ACCURATE_LIBRARY, find_model
from segcl_core.parsing.parser import Parser
from segcl_core.support.progress import Progress
from segcl_core.translation import N_

ARTICLE_PARSER = "SEGCL_ARTICLE_PARSER"
_SAMPLE = 25  # texts
_LONGEST_FOR_ACCURATE = 30_000  # characters: a quarter of a minute on two cores
_ACCURATE_MEMORY = 4e9  # bytes


def parser_for(texts: Sequence[str], config: Config, progress: Progress) -> Parser:
    return Parser(language_of(texts, config.language), config.parser, progress, config.vectors)


def article_parser(text: str, language: Language, name: str) -> str:
    """For one English article, "auto" is the accurate parser, if that is installed and there is memory for it."""
    if name != "auto" or (name := os.environ.get(ARTICLE_PARSER) or name) != "auto":
        return name
    is_installed = language == "en" and find_spec(ACCURATE_LIBRARY) and find_model("accurate")
    return "accurate" if is_installed and len(text) <= _LONGEST_FOR_ACCURATE and _has_memory() else name


@cache
def _has_memory() -> bool:
    """Asked once, because the parser itself then takes the memory."""
    return psutil.virtual_memory().available >= _ACCURATE_MEMORY


def language_of(texts: Sequence[str], given: str = "auto") -> Language:
    """The given language or, for "auto", the most common language in an evenly spaced sample of the texts."""
    if given != "auto":
        return cast(Language, given)
    written = [text for text in texts if text.strip()]
    votes: Counter[Language | None] = Counter()
    problem = SEGCLError(N_("There is no text to read: every text is empty."))
    for text in written[:: max(1, len(written) // _SAMPLE)]:
        try:
            votes[detect_language(text)] += 1
        except SEGCLError as error:
            votes[None] += 1
            problem = error
    if language := max(votes, key=lambda language: (votes[language], language or ""), default=None):
        return language
    raise problem
