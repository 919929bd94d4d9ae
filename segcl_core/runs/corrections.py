"""The user's corrections of the names and the occurrences in a corpus. A corpus that changes keeps them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from filelock import FileLock

from segcl_core.corpus.table import cell_text
from segcl_core.errors import SEGCLError
from segcl_core.runs.corpora import FOLDER, stored_texts
from segcl_core.support.atomic import write_result
from segcl_core.support.cache import digest, text_mark
from segcl_core.translation import N_

_MARKS = ".texts"
_SHARED = 0.5  # of the texts of the smaller of two corpora, if they are to count as one


@dataclass(frozen=True)
class Identity:
    """Identifies a corpus by its texts, whatever their order."""

    key: str
    marks: frozenset[str]

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Identity":
        return cls(digest("".join(sorted(map(digest, texts))))[:32], frozenset(map(text_mark, texts)))


@dataclass(frozen=True)
class Corrections:
    """The names that a user has given to spellings or, for "groups", to texts. They win over those that are found."""

    corpus: Identity
    home: Path  # the folder of the user's runs
    kind: Literal["names", "groups"] = "names"

    @property
    def file(self) -> Path:
        return self.home / FOLDER / f"{self.corpus.key}.{self.kind}.json"

    def read(self) -> dict[str, str]:
        """Until names are corrected in this very corpus, they are those of the corpus that is most like it."""
        if not (file := self._nearest_file()):
            return {}
        try:
            names = json.loads(file.read_bytes())[self.kind]
            return {cell_text(spelling): cell_text(str(name)) for spelling, name in names.items()}
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            message = N_("The corrections in {file} cannot be read ({reason}). Repair the file, or delete it.")
            raise SEGCLError(message.format(file=file, reason=error)) from error

    def merge(self, names: Mapping[str, str], merged: Iterable[str], into: str) -> None:
        """Give all spellings of the names `merged` the name `into`. `names` has each spelling's name now.

        A phrase that was not taken for a name becomes a spelling.
        """
        group = {*merged, into}
        self.change(dict.fromkeys([*merged, *(spelling for spelling, name in names.items() if name in group)], into))

    def split(self, names: Mapping[str, str], spelling: str) -> None:
        """Make a spelling a name of its own. If the group was named after it, the others take another's."""
        rest = [other for other, name in names.items() if name == spelling and other != spelling]
        self.change({spelling: spelling} | dict.fromkeys(rest, max(rest, key=len, default="")))

    def reset(self) -> None:
        self.change(None)

    def change(self, changes: dict[str, str] | None) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.file.with_suffix(".lock")):  # two tabs may correct names at once
            stored = {"format": 1, self.kind: {} if changes is None else self.read() | changes}
            _write_marks(self.file, self.corpus.marks)
            write_result(self.file, json.dumps(stored, ensure_ascii=False, indent=1).encode(errors="backslashreplace"))

    def _nearest_file(self) -> Path | None:
        own, found = self.corpus.marks, []
        if self.file.exists():
            if not (marks_file := _marks_file(self.file)).exists() or not marks_file.stat().st_size:
                with suppress(SEGCLError):
                    _write_marks(self.file, own)
            return self.file
        files = [*self.file.parent.glob(f"[!.]*.{self.kind}.json")]
        if unlisted := [file for file in files if not _marks_file(file).exists()]:
            self._list_texts(unlisted)
        for file in files:
            with suppress(OSError):
                marks = set(_marks_file(file).read_text("latin-1").split())
                if (shared := len(own & marks)) and shared >= _SHARED * min(len(own), len(marks)):
                    found.append((shared / len(own | marks), file.stat().st_mtime_ns, file))
        return max(found)[-1] if found else None

    def _list_texts(self, files: list[Path]) -> None:
        """A names file may have come without its list of texts. They are sought once among the stored corpora."""
        known = {each.key: each.marks for each in map(Identity.of, stored_texts(self.home))}
        for file in files:
            with suppress(SEGCLError):
                _write_marks(file, known.get(_marks_file(file).stem, ()))


def _marks_file(file: Path) -> Path:
    return file.with_name(file.name.partition(".")[0] + _MARKS)


def _write_marks(file: Path, marks: Iterable[str]) -> None:
    write_result(_marks_file(file), "\n".join(sorted(marks)).encode())
