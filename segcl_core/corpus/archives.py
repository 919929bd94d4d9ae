"""Unpack zip, tar and gzip files in memory, up to a size limit. Nothing is written to disk."""

import gzip
import io
import re
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from segcl_core.corpus.files import decode
from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

UNPACKED_MB = 500  # the limit on an archive's unpacked size
UNPACKED_RATIO = 10  # a large archive may instead unpack to this many times its packed size

Files = dict[PurePosixPath, bytes]

_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}
_UTF8_NAME = 0x800  # this flag of a zip entry says that its name is in UTF-8


@contextmanager
def opening(name: str, phrase: str) -> Iterator[None]:
    """Turn any error from a format's library into an error that names the file. `phrase` names the format."""
    try:
        yield
    except (SEGCLError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in a Rust library is not an Exception
        raise SEGCLError(
            N_(
                "{name} cannot be read as {phrase}: it is damaged, cut short or protected by a password ({reason})."
            ).format(name=name, phrase=phrase, reason=error)
        ) from error


def check_unpacked(size: int, packed: bytes, name: str) -> None:
    if size > (limit := _limit(packed)):
        raise SEGCLError(
            N_("{name} unpacks to more than the limit of {limit:,} MB. Unpack it, or split it.").format(
                name=name, limit=limit // 10**6
            )
        )


def decompressed(data: bytes, name: str) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    with opening(name, N_("a gzip file")), gzip.open(io.BytesIO(data)) as file:
        content = file.read(_limit(data) + 1)
    check_unpacked(len(content), data, name)
    return content


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_tar(data: bytes) -> bool:
    return data[257:263] in (b"ustar\0", b"ustar ")


def is_clutter(path: PurePosixPath) -> bool:
    """Whether this is a hidden or temporary file that an operating system or an editor has made."""
    return any(part.startswith((".", "~$")) or part.lower() in _SYSTEM_FILES for part in path.parts)


def open_zip(data: bytes, name: str) -> zipfile.ZipFile:
    with opening(name, N_("a zip file")):
        archive = zipfile.ZipFile(io.BytesIO(data))
    check_unpacked(sum(entry.file_size for entry in archive.infolist()), data, name)
    return archive


def zip_files(data: bytes, name: str) -> Files:
    with open_zip(data, name) as archive, opening(name, N_("a zip file")):
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
        names = [entry.filename.encode("utf-8" if entry.flag_bits & _UTF8_NAME else "cp437") for entry in entries]
        contents = [archive.open(entry).read(entry.file_size) for entry in entries]  # at most the declared size
    return _by_path(names, contents, name)


def tar_files(data: bytes, name: str) -> Files:
    with (
        opening(name, N_("a tar file")),
        tarfile.open(fileobj=io.BytesIO(data), mode="r:", encoding="latin-1") as archive,
    ):
        entries = [entry for entry in archive if entry.isfile()]
        check_unpacked(sum(entry.size for entry in entries), data, name)
        names = [entry.name.encode("utf-8" if "path" in entry.pax_headers else "latin-1") for entry in entries]
        contents = [file.read() for file in map(archive.extractfile, entries) if file]
    return _by_path(names, contents, name)


def _by_path(stored_names: list[bytes], contents: list[bytes], name: str) -> Files:
    """Decode the entries' names. Chinese Windows stores them in GBK, and PowerShell writes backslashes in them."""
    names = decode(
        b"\n".join(re.sub(rb"[\0-\x1f]", b" ", stored) for stored in stored_names),
        N_("A name in {name}").format(name=name),
    )
    named: Files = {}
    for text, content in zip(names.split("\n"), contents, strict=False):
        path = PurePosixPath(text.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts:
            raise SEGCLError(
                N_("{name} has an entry that points outside its folder ({text}). Pack the folder again.").format(
                    name=name, text=text
                )
            )
        if path in named:
            raise SEGCLError(N_("{name} holds {path} twice. Pack the folder again.").format(name=name, path=path))
        named[path] = content
    return named


def _limit(packed: bytes) -> int:
    return max(UNPACKED_MB * 10**6, UNPACKED_RATIO * len(packed))
