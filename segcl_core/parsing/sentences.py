"""The limit on the length of a sentence."""

import re

from segcl_core.translation import N_

LONGEST_SEGMENT = 1000  # characters; a parser's memory grows with the length, and only a list is longer
OVERLONG_NOTE = N_(
    "A sentence of more than 1,000 characters is parsed in parts, so the end of a long list may be in no event."
)
_END = re.compile(r"[.!?][\"”’')\]]*\s|[。！？]|\n\s*\n")


def has_overlong_sentence(text: str) -> bool:
    """A quick guess, which needs no parser: whether so much text has commas, but no end of a sentence or paragraph."""
    parts = _END.split(text) if len(text) > LONGEST_SEGMENT else []
    return any(len(part) > LONGEST_SEGMENT and len(re.findall("[,;，、；]", part)) > 20 for part in parts)
