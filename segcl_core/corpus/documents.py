"""A corpus and its documents."""

import random
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from segcl_core.corpus.days import span
from segcl_core.errors import SEGCLError
from segcl_core.translation import N_, _, ngettext


@dataclass(frozen=True, slots=True)
class Document:
    id: str | int
    text: str
    label: str = ""  # several are separated by ";"
    title: str = ""  # shown on the map; only `text` is analysed
    split: str = ""
    columns: dict[str, str] = field(default_factory=dict, hash=False)  # the table's other cells, such as a URL
    date: str = ""  # YYYY-MM-DD, or YYYY-MM or YYYY if the corpus says no more; `columns` has it as it was written

    def __post_init__(self) -> None:
        if self.date:
            span(self.date)  # raises ValueError if a stored date is none

    @property
    def labels(self) -> list[str]:
        return split_labels(self.label)

    def as_json(self) -> dict[str, Any]:
        stored = {"id": self.id, "text": self.text, "label": self.label, "title": self.title, "split": self.split}
        return stored | {name: value for name in ("columns", "date") if (value := getattr(self, name))}


def split_labels(label: str) -> list[str]:
    return [*dict.fromkeys(filter(None, (" ".join(part.split()) for part in label.replace("；", ";").split(";"))))]


def column_names(documents: Iterable[Document], taken: Collection[str]) -> dict[str, str]:
    """The heading of each of the texts' other columns, in a table that already has the headings `taken`."""
    headings: dict[str, str] = {}
    for name in dict.fromkeys(name for document in documents for name in document.columns):
        heading = name
        while heading in taken or heading in headings.values():
            heading = f"text_{heading}"
        headings[name] = heading
    return headings


@dataclass(frozen=True)
class Corpus:
    name: str
    documents: tuple[Document, ...]
    notes: tuple[str, ...] = ()  # messages for the user about how the file was read
    dates_question: str = ""  # what the user must say before all dates can be read

    @property
    def texts(self) -> list[str]:
        return [document.text for document in self.documents]

    @property
    def summary(self) -> str:
        labels = {document.label for document in self.documents} - {""}
        texts = ngettext("{count:,} text", "{count:,} texts", len(self.documents)).format(count=len(self.documents))
        classes = ngettext("{count:,} label", "{count:,} labels", len(labels)) if labels else _("no labels")
        return _("{name}: {texts}, {labels}").format(
            name=self.name, texts=texts, labels=classes.format(count=len(labels))
        )

    def sample(self, size: int) -> "Corpus":
        """A random sample of the documents, in their original order. It is the same on every call."""
        if size >= len(self.documents):
            return self
        rows = sorted(random.Random(0).sample(range(len(self.documents)), size))
        return Corpus(f"{size}-of-{self.name}", tuple(self.documents[row] for row in rows))

    def training_rows(self) -> list[int]:
        """The rows whose split is "train", or all of them where no row has a split."""
        splits = [document.split.strip().lower() for document in self.documents]
        rows = [row for row, split in enumerate(splits) if split == "train"] if any(splits) else [*range(len(splits))]
        if not rows:
            raise SEGCLError(
                N_("{name} has a 'split' column, but no row says 'train', so there is nothing to train on.").format(
                    name=self.name
                )
            )
        return rows
