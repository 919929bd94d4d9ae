"""Choose the language and the parser for some texts."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from segcl_core.config import Config
from segcl_core.errors import SEGCLError
from segcl_core.parsing.languages import Language, detect_language
from segcl_core.parsing.parser import Parser
from segcl_core.support.progress import Progress
from segcl_core.translation import N_

_SAMPLE = 25  # texts


def parser_for(texts: Sequence[str], config: Config, progress: Progress) -> Parser:
    return Parser(language_of(texts, config.language), config.parser, progress)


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
