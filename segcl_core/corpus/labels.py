"""Join labels that differ only in letter case, Unicode form or width."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from segcl_core.corpus.documents import Document
from segcl_core.support.wording import listed
from segcl_core.translation import N_


def with_joined_labels(documents: Sequence[Document]) -> tuple[list[Document], list[str]]:
    """The documents with the most common spelling of each label, and a note if any has changed."""
    spellings = defaultdict(list)
    for label, _ in Counter(document.label for document in documents).most_common():
        spellings[unicodedata.normalize("NFKC", label).casefold()].append(label)
    joined = {other: usual for usual, *others in spellings.values() for other in others}
    note = N_("Joined labels that differ only in letter case, Unicode form or width: {labels}.").format(
        labels=listed(f"{other} → {usual}" for other, usual in joined.items())
    )
    renamed = [replace(each, label=joined[each.label]) if each.label in joined else each for each in documents]
    return renamed, [note] if joined else []
