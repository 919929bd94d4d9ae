"""Time the Lab page in Chromium. The figures are the CPU time of a server with one thread for its computations."""

import os
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from benchmarks.measuring import ONE_THREAD, Figure
from benchmarks.startup import APP, chromium, served
from segcl_core.methods.views import VIEWS
from segcl_core.teaching.lab.experiment import FRAMES

_HEAVIEST = "{0}={1}&{0}-depth=8&{0}-share=0.1&{0}-views=" + ",".join(VIEWS)
_PAIRS = {
    "DGI and GRACE on the communities": "demo=communities",
    "GRACE and BGRL": "a=GRACE&b=BGRL&demo=en",
    "DGI and BGRL, each with all views and 8 layers": "&".join(
        [_HEAVIEST.format("a", "DGI"), _HEAVIEST.format("b", "BGRL"), "demo=en"]
    ),
}


def first_points_and_end(_: Path, scratch: Path) -> Iterator[Figure]:
    with chromium() as browser, patch.dict(os.environ, ONE_THREAD), served(APP, scratch / "runs") as (address, server):

        def seconds(query: str) -> list[float]:
            marks = [sum(server.cpu_times()[:2])]
            with browser.new_page() as page:
                page.goto(f"{address}/lab?{query}")
                for drawn in (".point", f".race[data-frame='{FRAMES}']"):
                    page.locator(drawn).first.wait_for(timeout=300_000)
                    marks.append(sum(server.cpu_times()[:2]))
            return [mark - marks[0] for mark in marks[1:]]

        seconds("demo=zh")  # a new server must import PyTorch
        for name, query in _PAIRS.items():
            first, end = seconds(query)
            yield Figure(f"Lab, first points of {name}", first, "the limit", 2, 1)
            yield Figure("The end of their training", end, "the limit", 15, 1)
