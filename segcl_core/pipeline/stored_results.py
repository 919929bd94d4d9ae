"""Results for the samples that ship with the app, so that the first screen does not wait for them.

`make demo` writes them. A result is found by its request, so any other request is simply not found.
"""

import json
from functools import cache
from typing import Any

from segcl_core.support.cache import digest
from segcl_core.support.folders import STUDIO

RESULTS_FILE = STUDIO / "assets" / "sample_results.json"


def stored_result(request: object) -> Any:
    """None if there is none."""
    return _results().get(request_name(request))


def request_name(request: object) -> str:
    return digest(repr(request))[:16]


@cache
def _results() -> dict[str, Any]:
    return json.loads(RESULTS_FILE.read_bytes())
