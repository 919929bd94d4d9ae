"""The corpora that a user has added to the Events page. They are kept beside the runs, so a reload finds them."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from segcl_core.corpus import Corpus, Document
from segcl_core.errors import SEGCLError
from segcl_core.runs.folder_names import name_from
from segcl_core.runs.run import runs_in
from segcl_core.runs.upgrade import upgraded_documents
from segcl_core.support.atomic import write_result
from segcl_core.support.cache import digest
from segcl_core.translation import N_

FOLDER = ".events"  # in the folder of the user's runs
_FORMAT = 2
_ENDING = ".corpus.json"


@dataclass(frozen=True)
class KeptCorpus:
    file: Path

    @property
    def key(self) -> str:
        """The corpus's name and a short hash of its rows: "news.3f9a01c2"."""
        return self.file.name.removesuffix(_ENDING)

    def read(self) -> Corpus:
        try:
            stored = json.loads(self.file.read_bytes())
            documents = msgspec.convert(stored["documents"], list[Document])
            return Corpus(stored["name"], tuple(upgraded_documents(documents, "corpus", stored["format"])))
        except (OSError, ValueError, KeyError, TypeError) as error:
            message = N_("The corpus in {file} cannot be read ({reason}). Remove it, and add it again.")
            raise SEGCLError(message.format(file=self.file, reason=error)) from error


def keep_corpus(corpus: Corpus, home: Path) -> KeptCorpus:
    content = json.dumps(
        {"format": _FORMAT, "name": corpus.name, "documents": [row.as_json() for row in corpus.documents]}
    )
    write_result(file := home / FOLDER / f"{name_from(corpus.name)}.{digest(content)[:8]}{_ENDING}", content.encode())
    return KeptCorpus(file)


def kept_corpora(home: Path) -> list[KeptCorpus]:
    """The newest comes first."""
    files = (home / FOLDER).glob(f"[!.]*{_ENDING}")
    return [*map(KeptCorpus, sorted(files, key=lambda file: -file.stat().st_mtime_ns))]


def stored_texts(home: Path) -> Iterator[list[str]]:
    """The texts of each corpus and run in a user's folder that can be read."""
    for kept in kept_corpora(home):
        with suppress(SEGCLError):
            yield kept.read().texts
    for run in runs_in(home):
        with suppress(SEGCLError):
            yield [document.text for document in run.documents]
