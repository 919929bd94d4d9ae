"""A corpus's labels: several for one text, and those that differ only in letter case, Unicode form or width."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from segcl_core.corpus.documents import Document
from segcl_core.corpus.table import cell_text
from segcl_core.support.wording import listed
from segcl_core.translation import N_

SEPARATOR = "; "
_PLURAL = re.compile("labels|tags|topics|categories|classes", re.IGNORECASE)
_WRITTEN_LIST = re.compile(r"\[\s*(?:(?:'[^']*'|\"[^\"]*\"),?\s*)*\]")  # as pandas writes a list to CSV


def label_cells(column: str, cells: Sequence[Any]) -> list[str]:
    """Each text's labels as one cell. A comma or a bar divides them only in a column such as "labels", and only if
    one of the parts is also another text's whole label: "Fire, explosion" may be one label."""
    texts = [cell_text(cell).strip() for cell in cells]
    whole = {*texts} if _PLURAL.fullmatch(column) else set()
    is_divided = any(whole.intersection(re.split(" *[,，|] *", text)) - {text} for text in whole)

    def parts(cell: Any, text: str) -> list[str]:
        if _WRITTEN_LIST.fullmatch(text):
            return [quoted[1:-1] for quoted in re.findall(r"'[^']*'|\"[^\"]*\"", text)]
        if isinstance(cell, list):
            return text.split("\n")
        return re.split("[,，|]", text) if is_divided else [text.replace("\n", ", ")]

    return [
        SEPARATOR.join(filter(None, (" ".join(p.split()) for p in parts(*each))))
        for each in zip(cells, texts, strict=True)
    ]


def labelled_rows(documents: Sequence[Document]) -> list[int]:
    """The texts to learn labels from. If there is a split, only its training part."""
    has_split = any(document.split == "train" for document in documents)
    return [row for row, each in enumerate(documents) if each.label and (each.split == "train" or not has_split)]


def with_joined_labels(documents: Sequence[Document]) -> tuple[list[Document], list[str]]:
    """The documents with the most common spelling of each label, and a note if any has changed."""
    spellings = defaultdict(list)
    for label, _ in Counter(label for document in documents for label in document.labels).most_common():
        spellings[unicodedata.normalize("NFKC", label).casefold()].append(label)
    joined = {other: usual for usual, *others in spellings.values() for other in others}
    note = N_("Joined labels that differ only in letter case, Unicode form or width: {labels}.").format(
        labels=listed(f"{other} → {usual}" for other, usual in joined.items())
    )
    renamed = [
        replace(each, label=SEPARATOR.join(joined.get(label, label) for label in each.labels))
        if joined.keys() & each.labels
        else each
        for each in documents
    ]
    return renamed, [note] if joined else []
