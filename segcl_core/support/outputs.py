"""Write the files that a user asks for. Only a file that the program itself wrote is replaced without being told to."""

from contextlib import suppress
from hashlib import file_digest, sha256
from pathlib import Path

from segcl_core.errors import SEGCLError
from segcl_core.support.atomic import write_result
from segcl_core.support.cache import digest
from segcl_core.support.folders import results_folder
from segcl_core.translation import N_


def is_replaceable(path: Path) -> bool:
    """Whether nothing would be lost: there is no file, or it is empty, or it is as `write_output` left it."""
    if not path.is_file() or not path.stat().st_size:
        return True
    with path.open("rb") as file:
        return _receipt(path).is_file() and _receipt(path).read_bytes() == file_digest(file, "sha256").digest()


def foreign_file_error(path: Path) -> SEGCLError:
    message = N_(
        "{path} exists, and segcl did not write it, or it has been changed since. Choose another --out, or replace it "
        "with --overwrite."
    )
    return SEGCLError(message.format(path=path))


def write_output(path: Path, content: bytes) -> None:
    write_result(path, content)
    with suppress(SEGCLError):  # without a receipt, the file is only kept more safely
        write_result(_receipt(path), sha256(content).digest())


def _receipt(path: Path) -> Path:
    return results_folder() / "exported" / digest(str(path.resolve()))[:32]
