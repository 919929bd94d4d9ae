"""A pasted text inside an address, so that a link or a reload shows the same lesson and the server stores nothing."""

import base64
import zlib
from typing import NamedTuple

from segcl_core.errors import SEGCLError
from segcl_core.pipeline.article import LONGEST_ARTICLE
from segcl_core.translation import N_

LONGEST = 6000  # characters in the address; many proxies refuse a request line of 8,000


class LinkedText(NamedTuple):
    text: str
    is_whole: bool


def pack_text(text: str) -> str:
    """A text that is too long is cut. The lesson reads only its first sentences."""
    kept = text[:LONGEST_ARTICLE]
    while len(packed := _packed(("w" if kept == text else "c") + kept)) > LONGEST:
        kept = kept[: int(0.95 * len(kept) * LONGEST / len(packed))]
    return packed


def unpack_text(packed: str) -> LinkedText:
    reader = zlib.decompressobj()
    try:
        content = reader.decompress(base64.urlsafe_b64decode(packed + "=="), 4 * LONGEST_ARTICLE + 2)
        if reader.eof:
            return LinkedText(content[1:].decode(errors="surrogatepass"), content[:1] == b"w")
    except (ValueError, zlib.error):
        pass
    raise SEGCLError(
        N_("The link’s text is missing, because the link is damaged or incomplete. Open Article and paste the text.")
    )


def _packed(content: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(content.encode(errors="surrogatepass"), 9)).decode().rstrip("=")
