"""Read a file, and decode its bytes as text."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

# If all encodings were allowed, a short Windows-1252 file would often be read in a wrong one.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "big5", "cp1252"]
_CHUNK = 2_000_000  # bytes that are checked; small samples would miss a single accent that shows the encoding
_MAX_NOISE = 2  # charset-normalizer's threshold; at 1, it refuses Chinese news that has symbols or private characters

_USUAL_UTF8 = re.compile("[\xa0-\u017f\u2010-\u20cf\u3000-\u9fff\uff01-\uffef\U0001f300-\U0001faff]")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise SEGCLError(N_("Cannot read {path}: {reason}.").format(path=path, reason=error.strerror)) from error


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path.name)


def decode(data: bytes, name: str, encoding: str = "") -> str:
    """Without an `encoding`, it is guessed."""
    if encoding:
        try:
            return plain_lines(data.decode(encoding))
        except LookupError as error:
            raise SEGCLError(N_("There is no text encoding called “{encoding}”.").format(encoding=encoding)) from error
        except UnicodeError as error:
            _refuse_damaged_utf8(data, name, encoding)
            raise SEGCLError(
                N_("{phrase} is not text in {encoding}.").format(phrase=name, encoding=encoding)
            ) from error
    data = data[: len(data) - (len(data) - len(data.rstrip(b"\0"))) // 2 * 2]  # padding; in pairs, for UTF-16
    match = from_bytes(
        data, steps=1, chunk_size=_CHUNK, threshold=_MAX_NOISE, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    _refuse_damaged_utf8(data, name, match.encoding if match else "")
    if match is None:
        raise SEGCLError(
            N_(
                "{phrase} is not text in UTF-8, UTF-16, GBK, Big5 or Windows-1252. Name its encoding (--encoding), or "
                "save it again as UTF-8."
            ).format(phrase=name)
        )
    return plain_lines(str(match))


def _refuse_damaged_utf8(data: bytes, name: str, encoding: str) -> None:
    """One bad byte makes a UTF-8 file valid in another encoding only, in which all of its good lines would be wrong."""
    text = "" if encoding in ("ascii", "utf_8") else data.decode(errors="replace")
    bad, good = text.count("\ufffd"), len(_USUAL_UTF8.findall(text))
    if bad and good * (20 if encoding == "cp1252" else 1) >= bad:  # GBK and Big5 often spell UTF-8 by chance
        message = N_(
            "{phrase}, line {line}: the text is in UTF-8, but this line has a byte that is not. Correct the line, or "
            "name the encoding (--encoding)."
        )
        raise SEGCLError(message.format(phrase=name, line=plain_lines(text.partition("\ufffd")[0]).count("\n") + 1))


def plain_lines(text: str) -> str:
    """Use one kind of line end, and remove NULs and byte order marks, which joined files have in the middle."""
    return re.sub(r"\r\r?\n|\r", "\n", text).replace("\ufeff", "").replace("\0", "")
