"""Bring what an earlier release stored up to date, in memory. No other file knows an earlier format."""

from typing import Literal

from segcl_core.corpus import Document
from segcl_core.corpus.dates import dated, dates_in

_FIRST_WITH_DATES = {"run": 3, "corpus": 2}


def upgraded_documents(documents: list[Document], kind: Literal["run", "corpus"], version: int) -> list[Document]:
    return documents if version >= _FIRST_WITH_DATES[kind] else dated(documents, dates_in(documents))
