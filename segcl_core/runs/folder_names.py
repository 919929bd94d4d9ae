"""The names of runs. A name that is typed or found in a zip cannot leave the runs folder."""

import re

from segcl_core.errors import SEGCLError
from segcl_core.translation import N_

LONGEST_NAME = 60  # characters
_NAME = re.compile(r"\w([\w .,+=()-]*[\w)])?")
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # by Windows


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name) or _RESERVED.fullmatch(name) or len(name) > LONGEST_NAME:
        raise SEGCLError(
            N_(
                "'{name}' cannot name a run. Use up to {limit} letters, digits, spaces and - _ . , + = ( ), "
                "beginning and ending with a letter or a digit."
            ).format(name=name[:LONGEST_NAME], limit=LONGEST_NAME)
        )


def name_from(file_name: str) -> str:
    """A valid name for a run, made from the name of any file."""
    name = re.sub(r"[^\w-]+", "-", file_name.split(".")[0])[:36].strip("-")
    return name if name and not _RESERVED.fullmatch(name) else "run"
